import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC

from grader.authoring.verify.code import judge_source, judges
from tests.support import run, solution
from tests.topics.keys import COURSE, reference

TOPIC = COURSE.topic("kernel_svm")
project = reference("kernel_svm")
SEARCH = "GridSearchCV(pipeline, grid, cv=_FOLDS).fit(X, y).best_estimator_"


def verdicts_after(right, wrong):
    source = solution("kernel_svm")
    assert source.count(right) == 1
    verdicts = judge_source(judges(1)[0], TOPIC, source.replace(right, wrong))
    return {verdict.exercise.name: verdict for verdict in verdicts}


def test_the_model_is_scikit_learns():
    rng = np.random.default_rng(0)
    X, Z, y = rng.normal(size=(40, 3)), rng.normal(size=(9, 3)), rng.choice(["a", "b"], 40)
    ours = project.KernelSVM(project.make_rbf(0.7), 2, 1e-8).fit(X, y)
    theirs = SVC(C=2, gamma=0.7, tol=1e-8).fit(X, y)
    assert_allclose(ours.decision_function(Z), theirs.decision_function(Z), atol=1e-5)
    assert_allclose(ours.support_vectors_, X[np.sort(theirs.support_)])
    assert ours.predict(Z).tolist() == theirs.predict(Z).tolist()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("right", "wrong", "most"),
    [
        ("StandardScaler(), KernelSVM", "KernelSVM", 0),
        (SEARCH, "pipeline.set_params(kernelsvm__kernel=make_rbf(1 / 48)).fit(X, y)", 7),
        (SEARCH, "pipeline.set_params(kernelsvm__kernel=make_rbf(0.1)).fit(X, y)", 7),
        (SEARCH, "make_pipeline(StandardScaler(), SVC(C=100, gamma=0.01)).fit(X, y)", 0),
    ],
)
def test_an_unscaled_untuned_or_borrowed_model_misses_the_top_tier(right, wrong, most):
    wrong = wrong.replace("SVC", "__import__('sklearn.svm').svm.SVC")
    tuned = verdicts_after(right, wrong)["tuned_svm"]
    assert tuned.outcome == "wrong" and tuned.score <= most


@pytest.mark.slow
def test_a_class_earns_the_points_of_the_methods_that_are_written():
    right = "return self.kernel(X, self.support_vectors_) @ self.dual_coef_ + self.intercept_"
    assert verdicts_after(right, "raise NotImplementedError")["KernelSVM"].score == 3


@pytest.mark.slow
def test_loading_the_topic_does_not_wait_for_scikit_learn():
    code = (
        "import sys, tests.topics.keys as keys; keys.reference('kernel_svm'); print(*sys.modules)"
    )
    loaded = run(sys.executable, "-c", code, cwd=COURSE.root).stdout.split()
    assert "numpy" in loaded and "sklearn" not in loaded
