"""Moodle's download, whose files or folders are named NAME_NUMBER_assignsubmission_file."""

import re
from dataclasses import replace

from grader.submissions.entries import Entry
from grader.submissions.layouts.bundle import Bundle, Owned

NAME = re.compile(r"([^/]*?)(?:_(\d+))?_assignsubmission_[a-z]+_?/?(.*)", re.DOTALL)


def owners(entries: list[Entry]) -> Owned:
    """Pair each entry with its owner."""
    for entry in entries:
        if found := NAME.fullmatch(entry.name):
            # The folder of the students who are in no group has no number.
            label = f"{found[1]}_{found[2]}" if found[2] else found[1]
            bundle = Bundle(label, found[2] or label, found[1])
            yield bundle, replace(entry, name=found[3])
        else:
            yield None, entry
