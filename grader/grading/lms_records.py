"""What a roster records about each submission, and the time zone in which it does so."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple

from grader.course.policy import Policy
from grader.submissions.roster import Roster
from grader.submissions.status import read_status
from grader.times import read_time, with_year_first

MINUTE = 60  # Moodle writes times without their seconds
# Every offset from UTC that is in use, in hours. Where several fit equally, the first is taken.
_OFFSETS = (*range(-12, 15), -9.5, -3.5, -2.5, 3.5, 4.5, 5.5, 5.75, 6.5, 8.75, 9.5, 10.5, 12.75)


class LmsRecord(NamedTuple):
    """What an LMS's roster or nbgrader says about one student's submission."""

    submitted: str = ""  # the time
    status: str = ""  # in the LMS's own words
    due: str = ""  # the student's own due date, where it is not the class's
    zone: tzinfo | None = None  # the time zone of these times, where it is not the assignment's


def roster_records(roster: Roster, policy: Policy) -> dict[str, LmsRecord]:
    """Each student's record, by ID."""
    times = with_year_first([student.cell("submitted") for student in roster.students])
    records = [
        LmsRecord(time, student.cell("status"))
        for student, time in zip(roster.students, times, strict=True)
    ]
    if roster.form == "moodle_worksheet" and policy.due and policy.zone:
        if not any(times):  # every worksheet has them, so their header was not recognised
            records = [record._replace(submitted="unknown") for record in records]
        dues = [student.cell("due") for student in roster.students]
        deadline = policy.due.replace(tzinfo=policy.due.tzinfo or policy.zone)
        records = _in_their_zone(records, dues, deadline, policy.zone)
    return {student.id: record for student, record in zip(roster.students, records, strict=True)}


def _in_their_zone(
    records: Sequence[LmsRecord], dues: Sequence[str], deadline: datetime, home: tzinfo
) -> list[LmsRecord]:
    """Add the worksheet's zone and each student's own due date.

    Moodle writes times in the zone of whoever downloads them, and does not name it. It is the one
    in which most rows put the due date where the assignment has it.
    """
    clues = Counter(filter(None, map(_due_by_the_clock, records, dues)))

    def fits(clue: tuple[datetime, float] | None, zone: tzinfo) -> bool:
        if not clue:
            return False
        gap = clue[0].replace(tzinfo=zone).timestamp() - deadline.timestamp()
        return -MINUTE < gap <= clue[1]

    zones = [home, *(timezone(timedelta(hours=hours)) for hours in _OFFSETS)]
    zone = max(zones, key=lambda one: sum(n for clue, n in clues.items() if fits(clue, one)))
    usual = {due for due in set(dues) if fits(_due_by_the_clock(LmsRecord(), due), zone)}
    usual = usual or {Counter(dues).most_common(1)[0][0]}
    return [
        record._replace(due="" if due in usual else due, zone=None if zone is home else zone)
        for record, due in zip(records, dues, strict=True)
    ]


def _due_by_the_clock(record: LmsRecord, due: str) -> tuple[datetime, float] | None:
    """A row's due date, as a time with no real zone, and by how many seconds it may be earlier.

    Without a Due date column, it is worked back from how late the Status calls the work.
    """
    status = read_status(record.status)
    try:
        if due:
            return read_time(due, UTC), 0
        if status.late and status.seconds and not status.extension:
            least, most = status.seconds
            latest = read_time(record.submitted, UTC) + timedelta(seconds=MINUTE - 1 - least)
            return latest, most - least + MINUTE - 1
    except (ValueError, OverflowError):
        pass  # `lateness` reports a time that cannot be read
    return None
