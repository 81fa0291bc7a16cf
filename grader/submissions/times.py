"""A submission's time, as an LMS or nbgrader wrote it down."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache

_KOREAN_DATE = re.compile(r"(\d{4})\s*[년.]\s*(\d\d?)\s*[월.]\s*(\d\d?)\s*[일.]?")
_KOREAN_CLOCK = re.compile(r"(오전|오후)\s*(\d\d?:\d\d(:\d\d)?)")


@lru_cache(maxsize=1024)  # each of a student's files bears the same time
def read_time(text: str, zone: tzinfo | None) -> datetime:
    """A time with no zone of its own is in `zone`. Raises ValueError rather than guess."""
    try:
        # A date alone would pass for midnight.
        time = datetime.fromisoformat(text.strip() if ":" in text else "")
    except ValueError:
        time = _in_words(text, zone)
    return time if time.tzinfo else time.replace(tzinfo=zone)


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
    plain = _KOREAN_CLOCK.sub(lambda m: f"{m[2]} {'AM' if m[1] == '오전' else 'PM'}", plain)
    # dateutil reads UTC+9 as POSIX does, nine hours behind.
    plain = re.sub(r"(UTC|GMT)\s*(?=[+-])", "", plain)
    year_first = bool(re.search(r"\d{4}[-/]\d", plain))
    try:
        # Whatever is missing or could be swapped comes out differently the second time.
        first: datetime = parse(plain, default=datetime(2001, 1, 1, 1), tzinfos=named_zone)
        second = parse(
            plain, default=datetime(2002, 3, 3, 2), dayfirst=not year_first, tzinfos=named_zone
        )
    except OverflowError:
        raise ValueError("it is not a date and time") from None
    if first != second:
        raise ValueError("it is incomplete, or its day and month could be swapped")
    return first
