"""Works out lateness from recorded times, never from the clock or a file's date."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime, tzinfo

from grader.course.policy import Policy
from grader.gradebook.adjustments import Extension
from grader.gradebook.results import Lateness
from grader.grading.lms_records import MINUTE, LmsRecord
from grader.records.submission import Flag, waiting_flag
from grader.submissions.status import Status, read_status
from grader.times import read_time

_DAY = 24 * 60 * 60


_DRAFT = waiting_flag(
    "draft", "This is a draft, which was never submitted. Accept it, or give an [[override]]."
)
_UNREAD = waiting_flag(
    "unread_time",
    "A time in the roster or in timestamp.txt could not be read, or could be read in two ways, so "
    "the late penalty is not known. Write it as 2026-03-02 23:59, name its column with "
    '--column "submitted=HEADER", or accept the marks without it.',
)
_NOT_RECORDED = waiting_flag(
    "unrecorded_time",
    "The roster says that nothing was submitted, so the late penalty is not known. Download the "
    "worksheet again, or accept the marks with no penalty.",
)
_OTHER_ZONE = waiting_flag(
    "time_zone",
    "The worksheet's due date is some hours before the `due` in course.toml. If that is only your "
    "time zone in Moodle, accept the late penalties. If not, give both the same due date and "
    "download the worksheet again.",
)
_DISPUTED = waiting_flag(
    "lateness",
    "The worksheet's Status and the `due` in course.toml give different late penalties. Give both "
    "the same due date and download the worksheet again, or accept the smaller penalty.",
)


def lateness(
    policy: Policy,
    times: Sequence[str],
    marked: bool,
    record: LmsRecord,
    extension: Extension | None,
) -> tuple[Lateness, list[Flag]]:
    """Return how late the work is, and flags for whatever in its record a person must settle.

    `times` are the recorded times of the graded files, and `marked` is an LMS's late marker.
    """
    status = read_status(record.status)
    flags = [_DRAFT] if status.draft else []
    zone = record.zone or policy.zone
    # The latest time counts, so a student's own timestamp file cannot beat the LMS's record.
    submitted, all_read = _latest([(record.submitted, zone), *((t, policy.zone) for t in times)])
    own_due, due_read = _latest([(status.extension or record.due, zone)] if policy.due else [])
    lms_due = _in_zone(own_due or policy.due, policy.zone) if due_read else None
    due = _in_zone(extension.due, policy.zone) if extension else lms_due

    seconds = _seconds(due, submitted)
    doubt = None
    if status.seconds and (not extension or lms_due or not status.late):
        seconds, most_seconds = _beside_status(seconds, status, lms_due, due)
        if _percent(policy, _days(policy, seconds)) != _percent(
            policy, _days(policy, most_seconds)
        ):
            doubt = _DISPUTED
    elif (due or policy.due) and not (all_read and (due_read or extension)):
        doubt = _UNREAD
    elif due and status.nothing and not submitted:
        doubt = _NOT_RECORDED
    if doubt and policy.late_percent_per_day:
        flags.append(doubt)

    if seconds is None:
        # A marker does not say how late, so it costs one day, and an extension covers it.
        days = int((marked or status.late) and not extension)
    else:
        seconds = max(0.0, seconds)
        days = _days(policy, seconds)
    if record.zone and not doubt:  # what was taken for a time zone may be an earlier due date
        unshifted, _flags = lateness(policy, times, marked, record._replace(zone=None), extension)
        if unshifted.percent < _percent(policy, days):
            flags.append(_OTHER_ZONE)
    later = _seconds(_in_zone(policy.due, policy.zone), own_due) or 0
    extended = bool(extension or status.extension or later > 0)
    shown = [_iso(time, policy.zone if record.zone else None) for time in (submitted, due)]
    return Lateness(shown[0], shown[1], extended, days > 0, seconds, _percent(policy, days)), flags


def _beside_status(
    seconds: float | None, status: Status, lms_due: datetime | None, due: datetime | None
) -> tuple[float, float]:
    """The least and the most that the work may be late, by its time and by Moodle's Status."""
    assert status.seconds
    # Moodle counts from its own due date, and an extension of ours moves that on.
    moved = _seconds(lms_due, due) or 0
    least, most = (bound - moved if bound else 0 for bound in status.seconds)
    if seconds is None:
        return least, most
    if least - 2 * MINUTE < seconds <= most or (not status.late and seconds <= 0):
        # They agree, and only Status has the seconds. Moodle's due date is a whole minute.
        exact = max(seconds, least - (lms_due.second if lms_due else 0))
        return exact, exact
    by_status = min(max(seconds, least), most)
    return min(seconds, by_status), max(seconds, by_status)


def _latest(times: Iterable[tuple[str, tzinfo | None]]) -> tuple[datetime | None, bool]:
    """The latest of these times, each in its zone, and whether all of them could be read."""
    found, all_read = [], True
    for text, zone in times:
        try:
            if text not in ("", "-"):
                found.append(read_time(text, zone))
        except ValueError:
            all_read = False
    return max(found, key=datetime.timestamp, default=None), all_read


def _in_zone(time: datetime | None, zone: tzinfo | None) -> datetime | None:
    return time.replace(tzinfo=time.tzinfo or zone) if time else None


def _seconds(start: datetime | None, end: datetime | None) -> float | None:
    return end.timestamp() - start.timestamp() if start and end else None


def _days(policy: Policy, seconds: float) -> int:
    return math.ceil(seconds / _DAY) if seconds > policy.grace_minutes * 60 else 0


def _percent(policy: Policy, days: int) -> float:
    return min(days * policy.late_percent_per_day, policy.late_percent_max)


def _iso(time: datetime | None, zone: tzinfo | None) -> str | None:
    if time is None:
        return None
    return (time.astimezone(zone) if zone else time).isoformat(timespec="seconds")
