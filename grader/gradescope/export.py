"""`mldrills export --to gradescope`: checking its inputs, and saying what to do with the zip."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from grader.course.course import Course
from grader.errors import InputError, first_few
from grader.files import write_file
from grader.gradebook import adjustments
from grader.gradebook.results import points
from grader.gradescope.package import autograder_zip
from grader.gradescope.settings import (
    CONTAINER_MB,
    Listed,
    Settings,
    autograder_task,
    container_for,
)
from grader.grading.task import Task
from grader.records.submission import accept_line, canonical_id
from grader.releases.freezing import releasing
from grader.submissions.roster import Roster, index_by, read_roster


def export_autograder(
    course: Course,
    assignment: str,
    out: Path,
    roster: Path | None,
    columns: Mapping[str, str],
    adjustments_file: Path | None,
    language: str | None,
    redraw: bool,
) -> str:
    """Write the zip, and return what the instructor is to do next."""
    listed = _by_email(read_roster(roster, columns), roster) if roster else {}
    for student in listed.values():
        course.language(student.language)
    settings = Settings(assignment, language, listed)
    with releasing(course, assignment, redraw=redraw):
        pass  # the zip takes the release from its file
    task = autograder_task(course.root, settings)
    accepted = _check_adjustments(task, settings, adjustments_file) if adjustments_file else ()
    for flag in task.flags:  # it would hold every grade, and only staff would see why
        if flag.accept not in accepted:
            line = accept_line(flag.accept)
            raise InputError(flag.message, f"To accept it, give --adjustments a file with {line}")
    write_file(out, autograder_zip(task, settings, adjustments_file))
    return "\n".join(_next_steps(task, settings, out))


def _next_steps(task: Task, settings: Settings, out: Path) -> Iterator[str]:
    yield f"Wrote {out}. It holds the solutions and the secret, so keep it from students."
    total = points(sum(task.scheme.worth.values()))
    yield f"Upload it to a Programming Assignment that has {total} autograder points."
    worth = task.problems.worth if task.problems else {}
    if written := [f"{s.name} ({points(worth[s])})" for s in worth if s.kind == "written"]:
        yield f"Enable manual grading, with these questions and points: {', '.join(written)}."
    megabytes, minutes = container_for(task)
    if (megabytes, minutes) != (CONTAINER_MB, 10):
        yield f"For the course's limits, allow the container {megabytes} MB and {minutes} minutes."
    if task.expected.answers and not settings.roster:
        yield (
            "With no --roster, a grade waits unless the ID that a student types is their student "
            "ID in Gradescope."
        )


def _by_email(roster: Roster, path: Path) -> dict[str, Listed]:
    """The roster by email address, which is all that Gradescope says of a student."""
    found = index_by(roster.students, lambda student: [canonical_id(student.email)])
    if without := [student.id for student in roster.students if not student.email]:
        raise InputError(
            f"{path} has no email address for {first_few(without)}.",
            "Give each student the address that they have in Gradescope, as its own roster does, "
            "or name that column with --column email=HEADER.",
        )
    for email, students in found.items():
        if len(students) > 1:
            ids = " and ".join(student.id for student in students)
            raise InputError(f"{path}: {ids} share the address {email}.", "Give each their own.")
    return {email: Listed(one.id, one.language, one.official) for email, (one,) in found.items()}


def _check_adjustments(task: Task, settings: Settings, path: Path) -> Collection[str]:
    """Refuse now any adjustment that the autograder could not apply. Returns what is accepted."""
    read = adjustments.read_adjustments(path)
    if read.match:
        raise InputError(
            f"{path}: Gradescope says whose a submission is, so a [[match]] has no use there.",
            "Remove it, and correct the student's email address in the roster.",
        )
    ids = [student.id for student in settings.roster.values()]
    adjustments.require_students(path, [name for name in read.students if "@" not in name], ids)
    task.scheme.check(path, read.override)
    return read.accept
