"""Works out lateness from recorded times, never from the clock or a file's date."""

import math
import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from grader.course.policy import Policy
from grader.gradebook.adjustments import Extension
from grader.gradebook.results import Lateness
from grader.records.submission import Flag
from grader.submissions.roster import Roster
from grader.times import read_time

_DAY = 24 * 60 * 60
# In the Status column of Moodle's grading worksheet.
_MARKED_LATE = re.compile(r"\blate\b|늦게|늦음|지각", re.IGNORECASE)
_GRANTED = re.compile(r"extension granted until:?\s*(.+?)(?:\s+-\s|\s*-?$)", re.IGNORECASE)


class Record(NamedTuple):
    """What an LMS's roster or nbgrader says about one student's submission."""

    submitted: str = ""  # the time
    status: str = ""  # in the LMS's own words


def roster_records(roster: Roster, policy: Policy) -> dict[str, Record]:
    """Each student's record, by ID."""
    return {
        student.id: Record(roster.cell(student, "submitted"), roster.cell(student, "status"))
        for student in roster.students
    }


def lateness(
    policy: Policy, times: Sequence[str], marked: bool, record: Record, extension: Extension | None
) -> tuple[Lateness, list[Flag]]:
    """Return how late the work is, and a flag if a time could not be read.

    `times` are the recorded times of the graded files, and `marked` is an LMS's late marker.
    """
    flags = []
    marked = marked or bool(_MARKED_LATE.search(record.status))
    granted = _GRANTED.search(record.status)
    due = extension.due if extension else policy.due
    submitted = None
    text = ""  # the time being read, for the message if it cannot be
    try:
        if granted and policy.due and not extension:
            text = granted[1]
            due = read_time(text, policy.zone)
        recorded = []
        # The latest time counts, so a student's own timestamp file cannot beat the LMS's record.
        for text in sorted({record.submitted, *times} - {"", "-"}):
            recorded.append(read_time(text, policy.zone))
        submitted = max(recorded, key=datetime.timestamp, default=None)
    except ValueError as error:
        if due:
            message = f"The time `{text[:60]}` could not be read ({error}), so it was not used."
            flags.append(Flag("unread_time", message))
    if due and not due.tzinfo:
        due = due.replace(tzinfo=policy.zone)

    seconds = None
    if due and submitted:
        seconds = max(0.0, submitted.timestamp() - due.timestamp())
        days = math.ceil(seconds / _DAY) if seconds > policy.grace_minutes * 60 else 0
    else:
        # A marker does not say how late, so it costs one day, and an extension covers it.
        days = int(marked and not extension)
    percent = min(days * policy.late_percent_per_day, policy.late_percent_max)
    extended = bool(extension or granted)
    return Lateness(_iso(submitted), _iso(due), extended, days > 0, seconds, percent), flags


def _iso(time: datetime | None) -> str | None:
    return time.isoformat(timespec="seconds") if time else None
