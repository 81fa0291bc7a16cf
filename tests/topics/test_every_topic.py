"""The standard that each built-in topic meets. `mldrills verify` proves the rest."""

import pytest

from grader.authoring.verify.code import judge_on_seeds
from grader.course.course import Course
from grader.problems.problem import problems_of
from tests.support import ROOT

COURSE = Course(ROOT)
each_topic = pytest.mark.parametrize("name", COURSE.topic_names())


@each_topic
def test_it_is_complete(name):
    for exercise in COURSE.topic(name).exercises:
        assert len(exercise.mistakes) >= 2, exercise.name
        assert [len(exercise.hints[language]) for language in ("en", "ko")] == [3, 3]
        assert {check.public for check in exercise.checks} == {True, False}, exercise.name
    kinds = [problem.is_numeric for problem in problems_of(COURSE, name)]
    if name not in COURSE.topic_names("project"):  # which is all code
        assert kinds.count(True) >= 2
        assert kinds.count(False) >= 2
    assert (ROOT / "solutions" / name / "picture.py").is_file()


@pytest.mark.slow
@each_topic
@pytest.mark.parametrize("style", ["loops", "other"])
def test_a_right_solution_written_another_way_passes(name, style):
    source = (ROOT / "tests" / "right" / name / f"{style}.py").read_text(encoding="utf-8")
    for verdict in judge_on_seeds(COURSE.topic(name), source, 2):
        assert verdict.outcome == "passed", verdict.lines(reveal=True)


def test_the_assignments_hold_the_topics_of_the_two_lessons():
    numbers = {name: number for number, name in enumerate(COURSE.topic_names(), 1)}
    held = {a: [numbers[name] for name in COURSE.topic_names(a)] for a in COURSE.assignments}
    assert held == {
        "core": [1, 2, 3, 4, 5],
        "svm": [1, 2, 3, 13, 14, 15, 16, 17],
        "supervised": list(range(4, 13)),
        "project": [18],
    }
