"""Code that is right on ordinary inputs only: it fails a public check, or passes every check."""

from itertools import combinations

import numpy as np
import pytest
from scipy.special import expit

from grader.authoring.verify.code import judges
from grader.authoring.verify.surprises import Surprises, surprises_in
from grader.checks.trial import TrustedFunction
from tests.topics.keys import COURSE, reference, verdict

newton, glm, smo = reference("newton"), reference("glm"), reference("smo")


def outcomes(topic, name, function):
    (exercise,) = [e for e in COURSE.topic(topic).exercises if e.name == name]
    return {judge.verdict(exercise, TrustedFunction(function)).outcome for judge in judges(5)}


def switching_at(limit):
    return lambda y, z: np.where(-y * z > limit, -y * z, np.log1p(np.exp(-y * z)))


def guarded_by(eps):
    return lambda y, p: -np.log(np.maximum(np.where(y == 1, p, 1 - p), eps))


def only_downhill(X, y, theta, rate, steps):
    for _ in range(steps):
        new = theta - rate * X.T @ (X @ theta - y)
        if np.linalg.norm(X @ new - y) > np.linalg.norm(X @ theta - y):
            break
        theta = new
    return theta


def centred_softmax(scores, limit=np.inf):
    powers = np.exp((scores - scores.mean(axis=1, keepdims=True)).clip(-limit, limit))
    return powers / powers.sum(axis=1, keepdims=True)


def damped(theta, gradient, hessian):
    return newton.newton_update(theta, gradient, hessian + 1e-8 * np.eye(len(theta)))


def damped_step(X, y, theta):
    return damped(theta, newton.logistic_gradient(X, y, theta), newton.logistic_hessian(X, theta))


def clipped_hessian(X, theta):
    p = expit(X @ theta).clip(0.001, 0.999)
    return X.T * (p * (1 - p)) @ X


def stopping_on(measure):
    def fit(X, y, max_steps, tolerance):
        theta, steps, moved = np.zeros(X.shape[1]), 0, np.inf
        while steps < max_steps and moved >= tolerance:
            new = newton.logistic_newton_step(X, y, theta)
            theta, steps, moved = new, steps + 1, measure(abs(new - theta))
        return theta, steps

    return fit


def by_the_root(X, Z, gamma):
    squares = np.sum(X * X, axis=1, keepdims=True) + np.sum(Z * Z, axis=1) - 2 * X @ Z.T
    return np.exp(-gamma * np.sqrt(squares) ** 2)


def skipping_below(least):
    def update(K, y, alpha, i, j, C):
        new = smo.pair_update(K, y, alpha, i, j, C)
        return new if abs(new - alpha).max() >= least else alpha

    return update


def forty_sweeps(K, y, C, tol):
    alpha = np.zeros(len(y))
    for i, j in 40 * list(combinations(range(len(y)), 2)):
        alpha = smo.pair_update(K, y, alpha, i, j, C)
    return alpha, smo.best_intercept(K, y, alpha)


def until_little_changes(K, y, C, tol):
    alpha, before = np.zeros(len(y)), np.inf
    while np.linalg.norm(alpha - before) >= tol:
        before = alpha
        for i, j in combinations(range(len(y)), 2):
            alpha = smo.pair_update(K, y, alpha, i, j, C)
    return alpha, smo.best_intercept(K, y, alpha)


def perceptron(points, labels):
    rows, w = np.column_stack([points, np.ones(len(points))]) * labels[:, None], np.zeros(3)
    for _ in range(1000):
        if (rows @ w > 0).all():
            return True
        w = w + rows[np.argmin(rows @ w)]
    return False


def padded_variances(X, priors, means, variances):
    return reference("naive_bayes").gaussian_log_joint(X, priors, means, variances + 1e-6)


# The topic, the exercise, the code, and the public check that it fails first.
WRONG = [
    ("rbf", "rbf_kernel", by_the_root, "kernel_of_coinciding_points"),
    ("vc_dimension", "is_separable", perceptron, "separable_by_a_hair"),
    ("losses", "logistic_loss", switching_at(5), "logistic_of_every_size"),
    ("losses", "logistic_loss", switching_at(800), "logistic_of_every_size"),
    ("losses", "cross_entropy", guarded_by(1e-3), "entropy_when_badly_wrong"),
    ("gradient_descent", "batch_descent", only_downhill, "descent_never_stops_early"),
    (
        "logistic",
        "logistic_labels",
        lambda X, theta, t: expit(X @ theta).round(2) >= t,
        "labels_near_and_far",
    ),
    ("logistic", "softmax", lambda scores: centred_softmax(scores, 500), "softmax_far_apart"),
    (
        "logistic",
        "softmax_probabilities",
        lambda X, Theta: centred_softmax(X @ Theta.T),
        "classes_of_huge_scores",
    ),
    ("newton", "newton_update", damped, "update_adds_nothing"),
    ("newton", "logistic_newton_step", damped_step, "step_in_full"),
    ("newton", "logistic_hessian", clipped_hessian, "hessian_when_confident"),
    ("newton", "fit_logistic", stopping_on(lambda move: move[0]), "fit_watches_every_entry"),
    ("newton", "fit_logistic", stopping_on(np.mean), "fit_watches_every_entry"),
    (
        "glm",
        "mean_from_natural",
        lambda eta, f: glm.mean_from_natural(eta.clip(-10, 10), f),
        "mean_of_a_large_eta",
    ),
    ("naive_bayes", "gaussian_log_joint", padded_variances, "gaussian_of_small_variances"),
    ("smo", "pair_update", skipping_below(1e-3), "update_by_a_tiny_step"),
    ("smo", "fit_smo", forty_sweeps, "smo_when_progress_is_slow"),
    ("smo", "fit_smo", until_little_changes, "smo_when_every_step_is_tiny"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("topic", "name", "function", "check"), WRONG)
def test_a_shortcut_that_changes_the_answer_fails_in_public(topic, name, function, check):
    failed = verdict(topic, name, function).trial.check
    assert (failed.name, failed.public) == (check, True)


@pytest.mark.parametrize(
    ("topic", "name", "function"),
    [
        ("losses", "logistic_loss", switching_at(10)),
        ("losses", "logistic_loss", switching_at(709)),
        ("losses", "cross_entropy", guarded_by(1e-6)),
        ("losses", "cross_entropy", lambda y, p: -np.log(np.where(y == 1, p, 1 - p) + 1e-6)),
        ("newton", "fit_logistic", stopping_on(np.sum)),
        ("newton", "fit_logistic", stopping_on(np.max)),
        ("smo", "pair_update", skipping_below(1e-12)),
    ],
)
def test_a_harmless_shortcut_passes(topic, name, function):
    assert outcomes(topic, name, function) == {"passed"}


# The project's tiers are measured on hidden data, so the seed does move some partial scores there.
@pytest.mark.slow
@pytest.mark.parametrize("name", sorted({*COURSE.topic_names()} - {*COURSE.topic_names("project")}))
def test_the_public_checks_catch_every_known_mistake(name):
    topic = COURSE.topic(name)
    assert surprises_in(topic) == Surprises(sum(len(e.mistakes) for e in topic.exercises))
