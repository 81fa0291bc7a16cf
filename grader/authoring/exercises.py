"""Keeping `exercises/` current, without ever overwriting what a student has written."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from grader.course.course import Course
from grader.course.given import given_files
from grader.course.jsonfile import read_json, write_json
from grader.course.stubs import stub_file
from grader.errors import InputError
from grader.files import write_file
from grader.i18n import speaking
from grader.overwriting import may_overwrite, text_digest
from grader.student.workspace.startup import CONFTEST

# Records a digest of what was last written to each file. A file that still matches is unedited.
LEDGER = ".stubs.json"
FORMAT = 1


@dataclass(frozen=True)
class _Ledger:
    written: dict[str, str]


class State(StrEnum):
    """How a file in `exercises/` compares with what the course would write there now."""

    CURRENT = "current"
    MISSING = "missing"
    OUTDATED = "outdated"
    EDITED = "edited"


def update_exercises(
    course: Course, language: str, topics: Iterable[str] = (), *, write: bool = True
) -> dict[str, State]:
    """Write the missing and the outdated files. Returns the state that each was found in."""
    folder = course.root / "exercises"
    with_code = [topic for topic in course.topics(topics) if topic.exercises]
    with speaking(language):
        wanted = {f"{topic.name}.py": stub_file(topic).encode() for topic in with_code}
    wanted |= given_files(with_code) | {"conftest.py": CONFTEST.encode()}
    ledger = _read_ledger(folder / LEDGER)
    states = {name: _state(folder / name, data, ledger.get(name)) for name, data in wanted.items()}
    if write:
        for name, state in states.items():
            if state in (State.MISSING, State.OUTDATED):
                write_file(folder / name, wanted[name])
            if state is not State.EDITED:
                ledger[name] = text_digest(wanted[name])
        write_json(folder / LEDGER, FORMAT, written=ledger)
    return states


def _state(path: Path, wanted: bytes, written: str | None) -> State:
    if not path.exists():
        return State.MISSING
    if text_digest(path.read_bytes()) == text_digest(wanted):
        return State.CURRENT
    untouched = may_overwrite(path, lambda content: text_digest(content) == written)
    return State.OUTDATED if untouched else State.EDITED


def _read_ledger(path: Path) -> dict[str, str]:
    """The digests by file. If they are lost or damaged, any file that differs is a student's."""
    damaged = InputError(f"{path} is damaged.")
    try:
        return read_json(path, _Ledger, FORMAT, damaged).written if path.exists() else {}
    except InputError as error:
        if error is not damaged:  # it is of a later format, and must not be replaced
            raise
        return {}
