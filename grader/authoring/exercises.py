"""Keeping `exercises/` current, without ever overwriting what a student has written."""

import hashlib
import json
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path

from grader.course.course import Course
from grader.course.stubs import stub_file
from grader.files import write_file
from grader.i18n import speaking
from grader.student.setup import CONFTEST

# What was last written to each file. A file that still matches holds nobody's work.
LEDGER = ".stubs.json"
FORMAT = 1


class State(StrEnum):
    CURRENT = "current"
    MISSING = "missing"
    OUTDATED = "outdated"
    EDITED = "edited"


def update_exercises(
    course: Course, language: str, topics: Iterable[str] = (), *, write: bool = True
) -> dict[str, State]:
    """Write the missing and the outdated files. Returns the state that each was found in."""
    folder = course.root / "exercises"
    with speaking(language):
        wanted = {f"{topic.name}.py": stub_file(topic) for topic in course.topics(topics)}
    wanted["conftest.py"] = CONFTEST
    ledger = _read_ledger(folder / LEDGER)
    states = {name: _state(folder / name, text, ledger.get(name)) for name, text in wanted.items()}
    if write:
        for name, state in states.items():
            if state in (State.MISSING, State.OUTDATED):
                write_file(folder / name, wanted[name])
            if state is not State.EDITED:
                ledger[name] = _digest(wanted[name].encode())
        record = {"format": FORMAT, "written": dict(sorted(ledger.items()))}
        write_file(folder / LEDGER, json.dumps(record, indent=1) + "\n")
    return states


def _state(path: Path, wanted: str, written: str | None) -> State:
    if not path.exists():
        return State.MISSING
    found = _digest(path.read_bytes())
    if found == _digest(wanted.encode()):
        return State.CURRENT
    return State.OUTDATED if found == written else State.EDITED


def _digest(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _read_ledger(path: Path) -> dict[str, str]:
    """Without a ledger that it can read, every file that differs counts as a student's."""
    try:
        record = json.loads(path.read_bytes())
        return dict(record["written"]) if record["format"] == FORMAT else {}
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        return {}
