"""What a roster's Status column says, above all in the words of Moodle's grading worksheet."""

import re
from typing import NamedTuple

_SUBMITTED = re.compile(r"submitted for grading|채점을 위해 제출", re.IGNORECASE)
_DRAFT = re.compile(r"draft|reopened|초안|임시 ?저장|다시 (오픈|열)", re.IGNORECASE)
_NOTHING = re.compile(r"no submission|no attempt|제출이 없|제출물 없|미제출|새 제출", re.IGNORECASE)
_LATE = re.compile(r"(?<!not )\blate\b|늦게|늦음|지각(?! ?아님)", re.IGNORECASE)
_EXTENSION = re.compile(r"extension granted until:?(.+)|(.+)까지 연장", re.IGNORECASE)
_UNITS = {"year|년": 365 * 86400, "day|일": 86400, "hour|시간": 3600, "min|분": 60, "sec|초": 1}


class Status(NamedTuple):
    """One student's Status cell, taken apart."""

    submitted: bool  # for grading, in Moodle's words
    draft: bool
    nothing: bool  # there is no submission
    late: bool
    # The least and the most seconds by which Moodle calls it late. None if it does not say.
    seconds: tuple[int, int] | None
    extension: str  # the time until which one was granted


def read_status(text: str) -> Status:
    """Read a cell such as `Submitted for grading - 1 day 2 hours late - Graded`."""
    remarks = [remark.strip() for remark in re.split(r"(?:^|\s)-(?=\s|$)", text)]
    submitted, draft = bool(_SUBMITTED.match(text)), bool(_DRAFT.match(text))
    late = next(filter(_LATE.search, remarks), "")
    granted = next(filter(None, map(_EXTENSION.search, remarks)), None)
    return Status(
        submitted=submitted,
        draft=draft,
        nothing=bool(_NOTHING.match(text)),
        late=bool(late),
        seconds=_duration(late) if late else (0, 0) if submitted or draft else None,
        extension=(granted[1] or granted[2]).strip() if granted else "",
    )


def _duration(text: str) -> tuple[int, int] | None:
    """Moodle gives the largest unit and the next one, and drops the rest."""
    amounts = [re.search(rf"(\d+)\s*(?:{words})", text, re.IGNORECASE) for words in _UNITS]
    if not any(amounts):
        return None
    sizes = [*_UNITS.values(), 1]
    least = sum(int(found[1]) * size for found, size in zip(amounts, sizes, strict=False) if found)
    largest = next(index for index, found in enumerate(amounts) if found)
    return least, least + sizes[largest + 1] - 1
