"""Trying the course while Gradescope builds the image. `setup.sh` starts this."""

import sys
from importlib import import_module
from pathlib import Path

from grader.checks.judge import Judge
from grader.checks.trial import TrustedFunction
from grader.errors import CourseError
from grader.gradescope.settings import autograder_task, read_settings
from grader.records.results import Outcome


def rehearse(source: Path) -> None:
    """Raise `CourseError` unless the questions can be built and the solutions pass here."""
    task = autograder_task(source / "course", read_settings(source))
    if task.problems:
        task.problems.questions("rehearsal", task.language)
    judge = Judge(task.course.secret)
    for topic in task.expected.functions:
        for exercise in task.course.topic(topic).exercises:
            assert exercise.reference
            verdict = judge.verdict(exercise, TrustedFunction(exercise.reference))
            if verdict.outcome is not Outcome.PASSED:
                cause = f"The solution of {topic}.{exercise.name} fails its own checks here."
                raise CourseError(cause, "\n".join(verdict.lines(reveal=True)))
    # These are imported late, and a package that they lack should fail the build too.
    for module in ("gradescope.run", "problems.marking", "render.text", "sandbox.users.jail"):
        import_module(f"grader.{module}")


if __name__ == "__main__":
    rehearse(Path(sys.argv[1]))
