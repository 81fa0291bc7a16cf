"""Works out a student's total and status."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from grader.errors import first_few
from grader.gradebook.adjustments import Override
from grader.gradebook.results import StudentResult
from grader.records.submission import Flag, canonical_id, sheet_line
from grader.submissions.expected import ANSWERS
from grader.submissions.work import FOR_A_MARKER


def conclude(result: StudentResult, total: Override | None) -> StudentResult:
    """Return the result with its total and status. An overridden total has no penalty."""
    items = result.items
    result = replace(result, max_score=round(sum(item.max_score for item in items), 4))
    if total:
        return replace(
            result, status="graded", score=total.score, override=total.reason, comment=total.comment
        )
    if any(item.score is None and item.kind != "written" for item in items):
        return replace(result, status="grader_error", score=None)
    status = result.status
    if any(flag.holds for flag in result.flags):
        status = "held"
    elif any(item.score is None for item in items):
        status = "unreadable"  # only unreadable work leaves a written answer with no mark or flag
    elif any(item.override for item in items):
        status = "graded"
    earned = sum(item.score or 0.0 for item in items)
    penalty = result.lateness.penalty(earned)
    return replace(result, status=status, score=round(earned - penalty, 4), penalty=penalty)


def hold_shared_ids(students: list[StudentResult], settled: Collection[str]) -> list[StudentResult]:
    """Hold the grade of each student whose answers give an ID that a classmate also uses.

    If only the work says whose numbers it answers, a copy of a classmate's would otherwise pass.
    `settled` are the students whose sheet the instructor has chosen. That releases nobody else.
    """
    sharing = defaultdict(list)
    for student in students:
        sharing[canonical_id(student.variant_id)].append(student)
    held = []
    for student in students:
        others = [
            one.id
            for one in sharing[canonical_id(student.variant_id)]
            if one is not student and not (one.group and one.group == student.group)
        ]
        is_own = canonical_id(student.variant_id) == canonical_id(student.id)
        if others and not is_own and student.id not in settled:
            message = (
                f"The answers give the ID {student.variant_id}, as do those of "
                f"{first_few(others)}. Use a roster with student IDs, or add the line "
                f"`{sheet_line('<ID>', student.id)}` with the ID whose sheet is to count."
            )
            student = hold(student, Flag("shared_id", message, holds=True))
        held.append(student)
    return held


def hold_if_no_code(students: list[StudentResult]) -> list[StudentResult]:
    """Hold every grade if nobody handed in code, as in a paper exam, and yet code would count."""
    graded = [fate for student in students for fate in student.files if fate.fate == "graded"]
    has_exercises = any(item.kind == "code" and item.max_score for item in students[0].items)
    if not has_exercises or any(fate.note not in (ANSWERS, FOR_A_MARKER) for fate in graded):
        return students
    message = (
        "Nobody handed in any code. In the assignment's table in course.toml, write `code = false` "
        "if only the problems count, or `code = true` if the code does too."
    )
    flag = Flag("no_code", message, holds=True)
    return [hold(student, flag) if student.has_marks else student for student in students]


def hold(student: StudentResult, flag: Flag) -> StudentResult:
    """The result with one more flag, which makes it wait unless its total was overridden."""
    waits = student.status == "graded" and student.override is None
    return replace(
        student, flags=(*student.flags, flag), status="held" if waits else student.status
    )
