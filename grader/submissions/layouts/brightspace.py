"""Brightspace's download, whose names start `USER-ITEM - NAME - Mar 1, 2026 915 PM`."""

import re
from dataclasses import replace

from grader.submissions.entries import Entry
from grader.submissions.layouts.bundle import Bundle, Owned, timed

NAME = re.compile(r"(\d+)-\d+ - ([^/]+?) - ((?:(?! - )[^/])*\d{4}[^/]*?)(?:/| - )(.*)", re.S)


def owners(entries: list[Entry]) -> Owned:
    """Pair each entry with its owner."""
    for entry in entries:
        if found := NAME.fullmatch(entry.name):
            time = re.sub(r"(?i) (\d\d?)[_.]?(\d\d)( ?[AP]M)?$", r" \1:\2\3", found[3])
            upload = timed(replace(entry, name=found[4]), time)
            yield Bundle(f"{found[2]}_{found[1]}", found[1], found[2]), upload
        else:
            is_index = entry.name == "index.html"
            yield None, replace(entry, skip="Brightspace's index") if is_index else entry
