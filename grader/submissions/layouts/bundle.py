"""What every layout makes of a download: its files, each paired with its owner."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC

from grader.files import to_text
from grader.submissions.entries import Entry, Unopenable
from grader.times import read_time

_MAX_NOTE_BYTES = 2**20


@dataclass(frozen=True)
class Bundle:
    """The files of one person in a download, before they are matched to a student."""

    label: str  # how the download names this person
    key: str  # a folder's name, a Canvas user ID, a Moodle participant or a Blackboard username
    name: str = ""
    official: bool = False  # the key is the student's ID
    title: str = ""  # of the assignment
    entries: list[Entry] = field(default_factory=list, compare=False)


# Each entry, renamed to what the student called it, with its owner. None if it is nobody's.
Owned = Iterator[tuple[Bundle | None, Entry]]


def timed(entry: Entry, time: str) -> Entry:
    """The entry as part of an attempt that was handed in at this time."""
    with suppress(ValueError):  # lateness is where an unreadable time is reported
        entry = replace(entry, order=read_time(time, UTC).timestamp())
    return replace(entry, time=time)


def note_text(entry: Entry) -> str:
    """The text of a small file that an LMS added, or an empty string if it cannot be read."""
    with suppress(Unopenable):
        return to_text(entry.read(_MAX_NOTE_BYTES)) or ""
    return ""
