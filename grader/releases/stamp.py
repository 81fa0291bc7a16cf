"""The comment by which handed-in work says which release it was done on."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from grader.problems.answer_file import read_answers
from grader.releases.release import Release

_STAMP = re.compile(r"# mldrills release ([^\r\n]{1,100}?) ([0-9a-f]{12})\b")


class Stamp(NamedTuple):
    assignment: str
    salt: str


def stamp_line(release: Release) -> str:
    return f"# mldrills release {release.assignment} {release.salt}"


def foreign_stamp(release: Release, answers: str, cells: Iterable[str]) -> Stamp | None:
    """The release that the work is for, where marking it by `release` would be unfair."""
    texts = (answers, *cells)
    stamps = [Stamp(*found.groups()) for text in texts for found in _STAMP.finditer(text)]
    if not stamps or any(stamp.salt == release.salt for stamp in stamps):
        return None
    typed = read_answers(answers)
    # A redraw changes the problems, and leaves the code as it was.
    code_alone = stamps[0].assignment == release.assignment and not (
        typed.answers or typed.repeated
    )
    return None if code_alone else stamps[0]
