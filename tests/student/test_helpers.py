"""At home, a function that calls a wrong earlier exercise is told what grading will find."""

import linecache

import pytest

from grader.i18n import speaking
from grader.runner.watchdog import Watchdog
from grader.student.checking.checker import Checker
from grader.student.notebook import Drills, NotYet
from grader.student.workspace.workspace import find_workspace

pytestmark = pytest.mark.slow

HELPER = "import numpy as np\ndef decision_values(X, w, b):\n    return X @ w - b\n"
USER = """def distance_to_boundary(X, w, b):
    return abs(decision_values(X, w, b)) / np.linalg.norm(w)
def margin_width(w):
    return 1 / np.linalg.norm(w)
"""
ONLY, NOT_YET, EVEN_SO = "only because it calls `decision_values`", "does not pass yet", "even if"


def advice(place, source, topic="margin", language="en"):
    place.write(topic, source)
    workspace = find_workspace(place.root, language)
    checker = Checker(workspace, Watchdog(workspace.folder, workspace.limits))
    with speaking(language):
        results = checker.check_topic(topic)
    checker.close()
    assert not any(result.passed for result in results[1:])
    return [result.advice for result in results]


def test_course_folder_judges_the_function_with_a_right_helper(own_course):
    helper, user, other = advice(own_course, HELPER + USER)
    assert ONLY in user and "\n" not in user
    assert "calls" not in helper + other
    assert EVEN_SO in advice(own_course, HELPER + USER.replace("abs", ""))[1]
    assert "`decision_values` 때문" in advice(own_course, HELPER + USER, language="ko")[1]


def test_helper_in_an_earlier_topic_is_found(own_course):
    own_course.write("margin", HELPER)
    source = """import margin
def soft_margin_objective(X, y, w, b, C):
    return w @ w / 2 + C * (1 - y * margin.decision_values(X, w, b)).clip(0).sum()"""
    assert ONLY in advice(own_course, source, "hinge")[1]


def test_handout_names_the_helper_unless_it_is_a_placeholder(desk):
    assert [NOT_YET in one for one in advice(desk, HELPER + USER)] == [False, True, False]
    assert NOT_YET not in advice(desk, HELPER.replace("X @ w - b", "0") + USER)[1]


def test_notebook_names_the_helper(desk):
    names = {}
    for file, cell in (("<helper>", HELPER), ("<user>", USER)):
        linecache.cache[file] = (len(cell), None, cell.splitlines(keepends=True), file)
        exec(compile(cell, file, "exec"), names)
    with pytest.raises(NotYet, match=NOT_YET):
        Drills(desk.root / "drills.kit", names).check("margin", "distance_to_boundary")
