import pytest

from tests.gradescope.container import ASSIGNMENT, ROSTER, export
from tests.runner.samples import make_course


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """A released course, with its autograder.zip for the roster."""
    course = make_course(tmp_path_factory.mktemp("gradescope") / "course", cpu_seconds=2)
    with (course / "course.toml").open("a") as file:
        file.write(ASSIGNMENT)
    (course / "roster.csv").write_text(ROSTER, encoding="utf-8")
    export(course, "--roster", "roster.csv")
    return course
