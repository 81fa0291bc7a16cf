"""Dates and times, as an instructor, an LMS or nbgrader wrote them down."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache

_YEAR_FIRST = re.compile(r"(\d{4})[-/.] ?(\d\d?)[-/.] ?(\d\d?)\.?(?:[T\s]|$)(.*)")
_KOREAN_DATE = re.compile(r"(\d{4})\s*[년.]\s*(\d\d?)\s*[월.]\s*(\d\d?)\s*[일.]?")
_KOREAN_DAY_FIRST = re.compile(r"\b(\d\d?)\s+(\d\d?)월\s+(\d{4})")
_HALF_OF_DAY_FIRST = re.compile(r"\b([AP]M)\s*(\d\d?:\d\d(:\d\d)?)")
_YEAR_LAST = re.compile(r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4})\b")


@lru_cache(maxsize=1024)  # each of a student's files bears the same time
def read_time(text: str, zone: tzinfo | None) -> datetime:
    """Parse a date and time.

    A time with no zone of its own is in `zone`. Raises ValueError rather than guess.
    """
    found = read_year_first(text) if ":" in text else None  # a date alone is no time
    moment = found if isinstance(found, datetime) else _in_words(text, zone)
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def read_year_first(text: str) -> date | datetime | None:
    """A date such as `2026-03-02`, with its 24-hour time if it has one. None for other text."""
    if not (found := _YEAR_FIRST.fullmatch(text.strip())):
        return None
    day, clock = date(*map(int, found.groups()[:3])), "".join(found[4].split())
    if clock.startswith("24:00"):
        day, clock = day + timedelta(days=1), clock.replace("24", "00", 1)
    try:
        padded = re.sub(r"^\d:", r"0\g<0>", clock)
        return datetime.combine(day, time.fromisoformat(padded)) if clock else day
    except ValueError:
        return None


def with_year_first(column: Sequence[str]) -> list[str]:
    """Rewrite dates such as `02/03/2026`, if others in the column show which number is the day."""
    dates = list(filter(None, map(_YEAR_LAST.match, column)))
    day_first, month_first = (any(int(found[n]) > 12 for found in dates) for n in (1, 2))
    if day_first == month_first:
        return list(column)
    return [_YEAR_LAST.sub(r"\3-\2-\1" if day_first else r"\3-\1-\2", text) for text in column]


def _in_words(text: str, zone: tzinfo | None) -> datetime:
    from dateutil.parser import parse

    def named_zone(name: str | None, offset: int | None) -> tzinfo | None:
        if offset is not None:
            return timezone(timedelta(seconds=offset)) if offset else UTC
        if name and name not in {
            datetime(2026, month, 1, tzinfo=zone).tzname() for month in (1, 7)
        }:
            raise ValueError(f"the time zone {name} is not the assignment's")
        return None

    plain = re.sub(r"\(?[월화수목금토일]요일\)?|\([월화수목금토일]\)", "", text[:200])
    plain = _KOREAN_DATE.sub(r"\1-\2-\3 ", plain)
    plain = _KOREAN_DAY_FIRST.sub(r"\3-\2-\1 ", plain)
    plain = plain.replace("오전", " AM ").replace("오후", " PM ")
    plain = _HALF_OF_DAY_FIRST.sub(r"\2 \1", plain)
    # dateutil reads UTC+9 as POSIX does, nine hours behind.
    plain = re.sub(r"(UTC|GMT)\s*(?=[+-])", "", plain)
    year_first = bool(re.search(r"\d{4}[-/]\d", plain))
    try:
        # Parse twice with different defaults: a missing or swappable field makes the two differ.
        first: datetime = parse(plain, default=datetime(2001, 1, 1, 1), tzinfos=named_zone)
        second = parse(
            plain, default=datetime(2002, 3, 3, 2), dayfirst=not year_first, tzinfos=named_zone
        )
    except OverflowError:
        raise ValueError("it is not a date and time") from None
    if first != second:
        raise ValueError("it is incomplete, or its day and month could be swapped")
    return first
