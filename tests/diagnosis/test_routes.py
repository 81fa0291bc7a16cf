"""The same fault is explained in grading, in a handout and in a notebook."""

import json
import linecache
import re
import sys
import zipfile
from collections import defaultdict
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from grader.checks.judge import Judge
from grader.course.course import Course
from grader.grading.code import mark_code
from grader.grading.explaining import Explainer
from grader.grading.marker import Marker
from grader.records.calls import Code
from grader.records.results import Diagnosis
from grader.records.submission import Submission
from grader.sandbox.choice import choose_backend
from grader.sandbox.worker import Worker
from grader.student.notebook import Drills, NotYet
from tests.diagnosis.made_up import diagnose
from tests.student.desk import flat
from tests.support import ROOT, run

pytestmark = pytest.mark.slow

WRONG = """import numpy as np
def margin_width(w):
    total = 0
    for weight in w:
        total = weight**2
    return 2 / np.sqrt(total)
"""
SAID = "one small change there"


def widths(course, *codes, diagnosis=True):
    """The item for `margin_width` of each student of one class."""
    loaded = Course(course)
    loaded.settings = loaded.settings.model_copy(update={"diagnosis": diagnosis})
    backend = choose_backend(loaded, unconfined=sys.platform != "linux")
    with closing(Marker(loaded, ["margin"], None, backend)) as marker:
        return [marker.mark(Submission("s", "en", code)).items[-1] for code in codes]


def test_grading_gives_each_student_their_own_line_and_the_same_score(course):
    codes = Code({"margin": WRONG}), Code({"margin": "\n\n" + WRONG}), Code({}, ("1", WRONG))
    items = widths(course, *codes)
    assert [item.diagnosis for item in items] == [Diagnosis("repair", n) for n in (5, 7, 5)]
    assert f"margin.py:7: {SAID}" in items[1].message
    assert f"code cell 2, line 5: {SAID}" in items[2].message
    (plain,) = widths(course, codes[0], diagnosis=False)
    assert items[0].message.startswith(plain.message)
    assert replace(items[0], message=plain.message, diagnosis=None) == plain


CALLS_RIGHT_HELPER = """import numpy as np
def decision_values(X, w, b):
    size = w @ w
    return X @ w + b + 0 * size
def distance_to_boundary(X, w, b):
    return decision_values(X, w, b)[0]
"""


def test_helper_that_passes_its_own_checks_is_not_blamed(course, desk):
    loaded = Course(course)
    backend = choose_backend(loaded, unconfined=sys.platform != "linux")
    with closing(Marker(loaded, ["margin"], None, backend)) as marker:
        items = marker.mark(Submission("s", "en", Code({"margin": CALLS_RIGHT_HELPER}))).items
    assert [item.outcome for item in items[:2]] == ["passed", "wrong"]
    desk.write("margin", CALLS_RIGHT_HELPER)
    for said in (items[1].message, flat(desk.pytest("-k", "distance_to_boundary").stdout)):
        assert "wrong shape" in said and not re.search(r"margin.py:[34]", said)


def test_worker_that_is_examined_has_seen_no_hidden_input(course, monkeypatch):
    operations, answer = defaultdict(set), Worker.answer

    def spy(worker, call):
        operations[worker].add(call.operation)
        return answer(worker, call)

    monkeypatch.setattr(Worker, "answer", spy)
    widths(course, Code({"margin": WRONG}))
    assert list(operations.values()) == [{"call"}, {"examine"}]


def test_handout_explains_without_a_solution(desk):
    desk.write("margin", WRONG)
    screen = flat(desk.pytest("-k", "margin_width").stdout)
    assert f"margin.py:5: {SAID}" in screen
    assert "exercises/margin.py:5" in screen


def notebook_says(kit, names):
    linecache.cache["<cell>"] = (len(WRONG), None, WRONG.splitlines(keepends=True), "<cell>")
    exec(compile(WRONG, "<cell>", "exec"), names)
    with pytest.raises(NotYet) as failure:
        Drills(str(kit), names).check("margin", "margin_width")
    return str(failure.value)


def test_notebook_is_explained_and_left_as_it_was(desk):
    names, state = {}, np.random.get_state()[1].copy()
    assert f"line 5 of its cell: {SAID}" in notebook_says(desk.root / "drills.kit", names)
    assert set(names) == {"__builtins__", "np", "margin_width"}
    assert (np.random.get_state()[1] == state).all()


def test_cell_that_ipython_ran_is_explained(desk):
    check = "Drills('drills.kit', globals()).check('margin', 'margin_width')"
    cells = ["from grader.student.notebook import Drills", WRONG, check]
    script = f"import IPython; [*map(IPython.InteractiveShell.instance().run_cell, {cells!r})]"
    done = run(sys.executable, "-c", script, cwd=desk.root, env={"IPYTHONDIR": str(desk.root)})
    assert f"line 5 of its cell: {SAID}" in done.stdout


def test_kit_without_cases_still_opens(desk, tmp_path):
    with zipfile.ZipFile(desk.root / "drills.kit") as new:
        entries = {name: new.read(name) for name in new.namelist() if not name.startswith("cases/")}
    about = json.loads(entries["kit.json"])
    del about["diagnosis"]
    with zipfile.ZipFile(tmp_path / "old.kit", "w") as old:
        for name, data in (entries | {"kit.json": json.dumps(about)}).items():
            old.writestr(name, data)
    said = notebook_says(tmp_path / "old.kit", {})
    assert "expected" in said
    assert SAID not in said


def test_edits_that_fit_one_or_two_calls_by_luck_are_no_repair():
    source = """def worst_pair(y, alpha, errors, C):
        i, j = 0, 0
        low = 0
        high = 0
        for k in range(len(y)):
            above, below = alpha[k] > 1e-8, alpha[k] < C - 1e-8
            if (below if y[k] == 1 else above) and errors[k] < low:
                low, i = errors[k], k
            if (above if y[k] == 1 else below) and errors[k] > high:
                high, j = errors[k], k
        return i, j"""
    (one,) = (e for e in Course(ROOT).topic("kernel_svm").exercises if e.name == "worst_pair")
    said = " ".join(diagnose(source, one).lines)
    assert "Try worst_pair(" in said
    assert set(re.findall(r"kernel_svm.py:(\d+)", said)) <= {"3", "4"}


@pytest.mark.parametrize(
    ("test", "mistake"),
    [("X @ theta >= threshold", "threshold_on_the_score"), ("X @ theta > 0", None)],
)
def test_mistake_named_from_a_few_labels_is_kept_only_if_further_calls_agree(test, mistake):
    course = Course(ROOT)
    one = [e for e in course.topic("logistic").exercises if e.name == "logistic_labels"]
    code = Code({"logistic": f"def logistic_labels(X, theta, threshold):\n    return {test}\n"})
    limits = course.settings.limits
    with closing(choose_backend(course)) as backend:
        explainer = Explainer(one, backend, limits)
        (item,) = mark_code(code, one, Judge("benchmark"), backend, limits, explainer).items
        (bare,) = mark_code(code, one, Judge("benchmark"), backend, limits).items
    assert (bare.mistake, item.mistake) == ("threshold_on_the_score", mistake)
    assert ("compare the score" in item.message) == bool(mistake)
    assert ("never uses its argument `threshold`" in item.message) == (not mistake)
