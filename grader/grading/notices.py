"""What the summary says about the class as a whole."""

from collections.abc import Collection, Mapping, Sequence

from grader.course.policy import Policy
from grader.errors import counted
from grader.gradebook.results import StudentResult
from grader.grading.lms_records import LmsRecord
from grader.records.submission import canonical_id
from grader.submissions.roster import Roster


def notices(
    policy: Policy, students: Sequence[StudentResult], unlisted: Collection[str]
) -> list[str]:
    """Tell the instructor where lateness or student IDs rest on incomplete information.

    `unlisted` are the students whose student ID no roster gives.
    """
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
            f"{counted(marked, 'submission')} marked late. {cost}"
        )
    elif policy.due and untimed:
        found.append(
            f"There is a due date, but no time or late marker for "
            f"{counted(len(untimed), 'submission')}, so no penalty was applied there."
        )
    unchecked = (s for s in students if s.id in unlisted and not _has_mistyped_id(s))
    if typed := sum(canonical_id(s.variant_id) != canonical_id(s.id) for s in unchecked):
        found.append(
            f"No roster gave the student ID for {counted(typed, 'submission')}: the answers were "
            "marked against the numbers of the ID written in them, which nothing checked. "
            "Add a list that has the IDs, such as the gradebook's export, with another --roster."
        )
    return found


def _has_mistyped_id(student: StudentResult) -> bool:
    return any(flag.kind == "id_mismatch" for flag in student.flags)


def roster_notices(roster: Roster, records: Mapping[str, LmsRecord]) -> list[str]:
    """Tell the instructor what had to be worked out to read the roster."""
    zones = {record.zone for record in records.values() if record.zone}
    return [
        *roster.notices,
        *(
            f"The worksheet's times were read as {zone}, where its due date is the assignment's."
            for zone in zones
        ),
    ]
