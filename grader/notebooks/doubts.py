"""Why a student's grade is not settled, with remedies in nbgrader's terms."""

import re
from collections.abc import Iterator

from grader.gradebook.results import StudentResult
from grader.grading.hand_in import Graded
from grader.grading.hand_marks import UNMARKED
from grader.grading.task import Task
from grader.notebooks.registry import FILE
from grader.records.results import Outcome
from grader.records.submission import Flag


def doubts(result: StudentResult) -> list[str]:
    """What may have cost the student marks unfairly, each with its remedy."""
    held = (flag for flag in result.flags if flag.holds)
    found = [
        advice(flag, result.id) for flag in held if flag.kind not in ("other_release", UNMARKED)
    ]
    if result.status == "unreadable":
        found.append(f"{result.items[0].message} Replace the file, or score it in formgrader.")
    return found


def unsettled(task: Task, graded: Graded) -> Iterator[str]:
    """Each reason why a cell has no score, as it follows the student's ID in the log."""
    yield from (f"waits: {doubt}" for doubt in doubts(graded.result))
    stamp = graded.other_release
    if stamp and stamp.assignment != task.assignment:
        yield f"handed in the work for `{stamp.assignment}`. Replace it, or score it by hand."
    elif stamp:
        yield (
            "answered the problems of another draw, so the answers have no score. "
            f'To mark them by that draw, set "release" to "{stamp.salt}" in {FILE}.'
        )
    for item in graded.result.items:
        if item.outcome is Outcome.GRADER_ERROR:
            yield f"met a grader error in {item.name}: {item.detail}"


def advice(flag: Flag, student: str) -> str:
    """A flag's message. Here, formgrader and nbgrader_config.py do the adjustments file's job."""
    message = re.sub(r"`\[accept\.(.*)\]`", r"`c.Mldrills.accept = [\1]`", flag.message)
    message = message.replace("an [[override]]", "formgrader")
    if flag.accept:
        own = f"{flag.accept} {student}"
        message += (
            f" To let the marks stand, add {own!r} to the list c.Mldrills.accept, "
            f"or {flag.accept!r} for the whole class."
        )
    return message
