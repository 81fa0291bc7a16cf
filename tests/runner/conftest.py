import sys
from contextlib import closing
from dataclasses import replace

import pytest

from grader.checks.judge import Judge
from grader.course.course import Course
from grader.diagnosis.diagnoser import Diagnoser
from grader.grading.marker import Marker
from grader.i18n import speaking
from grader.runner.runner import Runner
from grader.sandbox.choice import choose_backend
from tests.runner.samples import make_course
from tests.support import as_told


def _marker(course, topics):
    with closing(
        Marker(course, topics, None, choose_backend(course, unconfined=sys.platform != "linux"))
    ) as marker:
        yield marker.mark


@pytest.fixture(scope="package")
def course(tmp_path_factory):
    return Course(make_course(tmp_path_factory.mktemp("course"), ["margin", "hinge"]))


@pytest.fixture(scope="package")
def hasty_course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hasty")
    return Course(make_course(folder, cpu_seconds=0.2, wall_seconds=0.4))


@pytest.fixture(scope="package")
def mark(course):
    yield from _marker(course, ["margin"])


@pytest.fixture(scope="package")
def mark_both(course):
    yield from _marker(course, ["margin", "hinge"])


@pytest.fixture(scope="package")
def mark_hastily(hasty_course):
    yield from _marker(hasty_course, ["margin"])


@pytest.fixture
def mark_everywhere(course, mark):
    """Mark in a worker, and see that the student's own pytest run would be told the same."""

    diagnoser = Diagnoser()

    def compare(submission):
        marks = mark(submission)
        with (
            closing(
                Runner(submission.code, [e.name for e in course.topic("margin").exercises])
            ) as runner,
            speaking(submission.language),
        ):
            verdicts = Judge(course.secret).verdicts(course.topic("margin").exercises, runner)
            for verdict, marked in zip(verdicts, marks.items, strict=True):
                item, sources = verdict.item(), submission.code.sources
                more = diagnoser.explain(verdict, runner, sources, [v.exercise for v in verdicts])
                item = replace(item, message="\n".join([item.message, *more.lines]))
                assert as_told(item) == as_told(marked)
        return marks

    return compare
