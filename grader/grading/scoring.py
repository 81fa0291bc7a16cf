"""Works out a student's total and status, and the notices about the whole class."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from grader.course.policy import Policy
from grader.gradebook.adjustments import Override
from grader.gradebook.results import ScoredItem, StudentResult, count
from grader.records.submission import Flag, canonical_id


def conclude(
    result: StudentResult, items: Sequence[ScoredItem], total: Override | None
) -> StudentResult:
    """Return the result with its items, total and status. An overridden total has no penalty."""
    maximum = round(sum(item.max_score for item in items), 4)
    result = replace(result, items=tuple(items), max_score=maximum)
    if total:
        return replace(result, status="graded", score=total.score, override=total.reason)
    if any(item.score is None for item in items):
        return replace(result, status="grader_error", score=None)
    status = result.status
    if any(flag.holds for flag in result.flags):
        status = "held"
    elif any(item.override for item in items):
        status = "graded"
    earned = sum(item.score or 0.0 for item in items)
    penalty = round(earned * result.lateness.percent / 100, 4)
    return replace(result, status=status, score=round(earned - penalty, 4), penalty=penalty)


def hold_shared_ids(students: list[StudentResult]) -> list[StudentResult]:
    """Hold the grade of each student whose answers give an ID that a classmate also uses.

    If only the work says whose numbers it answers, a copy of a classmate's would otherwise pass.
    """
    sharing = defaultdict(list)
    for student in students:
        sharing[canonical_id(student.variant_id)].append(student.id)
    held = []
    for student in students:
        others = [one for one in sharing[canonical_id(student.variant_id)] if one != student.id]
        if others and canonical_id(student.variant_id) != canonical_id(student.id):
            message = (
                f"The answers give the ID {student.variant_id}, as do those of "
                f"{', '.join(others[:5])}. Use a roster with student IDs, or a [[match]]."
            )
            student = replace(
                student, flags=(*student.flags, Flag("shared_id", message, holds=True))
            )
            if student.status == "graded" and student.override is None:
                student = replace(student, status="held")
        held.append(student)
    return held


def notices(policy: Policy, students: Sequence[StudentResult]) -> list[str]:
    """Tell the instructor where lateness or student IDs rest on incomplete information."""
    found = []
    handed = [student for student in students if student.status != "missing" and student.files]
    untimed = [student for student in handed if student.lateness.seconds is None]
    if marked := sum(student.lateness.late for student in untimed):
        cost = (
            f"Each counts as one day late, unless extended: {policy.late_percent_per_day:g}% off."
            if policy.late_percent_per_day
            else "course.toml sets no late penalty."
        )
        has_times = any(student.lateness.submitted for student in untimed)
        cause = "no due date applies" if has_times else "the download has no times"
        found.append(
            f"Lateness comes from the LMS's late marker, as {cause}: "
            f"{count(marked, 'submission')} marked late. {cost}"
        )
    elif policy.due and untimed:
        found.append(
            f"There is a due date, but no time or late marker for "
            f"{count(len(untimed), 'submission')}, so no penalty was applied there."
        )
    if typed := sum(canonical_id(s.variant_id) != canonical_id(s.id) for s in students):
        found.append(
            f"No roster gave the student ID for {count(typed, 'submission')}: the answers were "
            "marked against the numbers of the ID written in them, which nothing checked."
        )
    return found
