"""What an examination reports. It crosses from a worker as plain data."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.records.calls import Place

# A case's entry in `Report.results` is a list that holds its one result, or else one of these.
RAISED, UNFINISHED, NOT_RUN = "raised", "unfinished", "not run"


class Remark(NamedTuple):
    """Something that a run has shown about one line."""

    kind: str  # a key of `sentences.REMARKS`
    place: Place
    name: str = ""  # the variable, function or expression that the sentence quotes


@dataclass
class Report:
    """A function's results on the cases, and what was found out about their cause."""

    home: Place  # where the exercise is defined
    results: list[Any]
    certain: list[Remark] = field(default_factory=list)  # slips that are sure to be the cause
    likely: list[Remark] = field(default_factory=list)
    in_loops: list[Remark] = field(default_factory=list)  # slips that the text shows
    partial: list[Remark] = field(default_factory=list)  # of one kind: each line that would do
    unused: list[Remark] = field(default_factory=list)
    trends: list[Remark] = field(default_factory=list)
    branches: list[Remark] = field(default_factory=list)
    # A value that agrees with the solution, or the first that does not.
    intermediates: list[Remark] = field(default_factory=list)
    suspects: list[Place] = field(default_factory=list)  # the lines that this leaves in doubt
    effects: list[tuple[str, int, str]] = field(default_factory=list)  # see `sensitivity`
    # Each edit of a repair: the slip that it undoes, or "" if that has no name, and its line.
    repairs: list[tuple[str, Place]] = field(default_factory=list)
    # For a repair of two edits, the probes' results with each edit alone.
    halfway: list[list[Any]] = field(default_factory=list)
