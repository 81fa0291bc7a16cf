"""`mldrills solution`, and the screens that offer it."""

import os

import pytest

from tests.student.desk import HALF, WIDTH, flat, make_course, with_width
from tests.support import edit, solution

OWN = "return 2 / _length(w)"
MARGIN = with_width(OWN) + "\n\ndef _length(w):\n    return (w @ w) ** 0.5\n"
OFFER = "To compare with the model solution: `mldrills solution margin_width`"


def test_both_versions_are_side_by_side_where_they_fit(own_course, command):
    own_course.write("margin", MARGIN)
    os.environ["COLUMNS"] = "120"  # `command` has put a copy in its place
    status, said = command(own_course.root, "solution", "margin_width")
    assert status == 0 and said.count("def margin_width") == 1 and '"""' not in said
    assert f"{OWN} | {WIDTH}" in flat(said) and "(w @ w) ** 0.5" in said
    os.environ["COLUMNS"] = "60"
    said = command(own_course.root, "solution", "--lang", "ko")[1]
    assert said.index("내 코드") < said.index(OWN) < said.index("모범 답안") < said.index(WIDTH)


@pytest.mark.parametrize(
    "body", [HALF, "raise NotImplementedError", "return 0.4 if len(w) == 2 else 2 / 7"]
)
def test_nothing_is_shown_of_a_function_that_does_not_pass(own_course, command, body):
    own_course.write("margin", with_width(body))
    status, said = command(own_course.root, "solution", "margin_width")
    assert status == 2 and "does not pass yet" in said and WIDTH not in said
    status, said = command(own_course.root, "solution", "margin")
    assert status == 0 and "X @ w + b" in said and "margin_width" not in said


def test_an_exercise_that_the_model_solution_calls_is_not_shown(own_course, command):
    alone = solution("margin").replace("decision_values(X, w, b))", "X.dot(w) + b)")
    own_course.write("margin", alone.replace("return X @ w + b", "return 0"))
    status, said = command(own_course.root, "solution", "distance_to_boundary")
    assert status == 0 and "decision_values(X, w, b)" in said and "X @ w + b" not in said


def test_the_helpers_of_the_model_solution_are_shown_without_markers(tmp_path, command):
    root = make_course(tmp_path)
    marked = "### BEGIN SOLUTION\n    return _width(w)\n    ### END SOLUTION"
    helper = "\n\n\ndef _width(w):\n    return 2 / np.hypot.reduce(w, initial=0)"
    edit(root / "solutions" / "margin" / "solution.py", WIDTH, marked + helper)
    assert "No function passes yet" in command(root, "solution")[1]
    (root / "exercises" / "margin.py").write_text(MARGIN, encoding="utf-8")
    said = command(root, "solution")[1]
    assert "np.hypot.reduce" in said and "###" not in said


@pytest.mark.slow
def test_a_handout_neither_shows_nor_offers_one(desk, command):
    desk.write("margin", solution("margin"))
    status, said = command(desk.root, "solution", "margin_width")
    assert status == 2 and "holds no model solutions" in said
    said = desk.pytest("exercises/").stdout
    assert "3 of 5" in said and "model solution" not in said


@pytest.mark.slow
def test_pytest_and_watch_offer_it(own_course):
    own_course.write("margin", with_width(HALF))
    with own_course.terminal("-c", "from grader.cli.main import main; main()", "watch") as terminal:
        terminal.screen("margin_width wrong")
        own_course.write("margin", MARGIN)
        assert OFFER in flat(terminal.screen("Now passing: margin_width"))
        terminal.send("q")
    assert OFFER in flat(own_course.pytest("exercises/").stdout)
