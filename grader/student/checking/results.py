"""The result of checking each function, and which function to work on next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.records.results import Outcome
from grader.student.workspace.workspace import Workspace


@dataclass(frozen=True)
class Result:
    """A verdict in the student's language, as plain data that can leave a worker."""

    topic: str
    name: str
    outcome: Outcome
    file: str
    line: int = 0
    summary: str = ""  # what the function is for
    lines: Sequence[str] = ()  # what went wrong
    advice: str = ""  # a known mistake's explanation, and the lines of a diagnosis
    notes: Sequence[str] = ()  # warnings that hold even if it passed
    printed: str = ""  # by the check that failed
    printed_more: bool = False  # `printed` is only the start
    whole_file: bool = False  # the file is missing or is not text, so none of its functions ran
    lacks: str = ""  # the module that it failed for want of
    digest: int = 0  # changes when the function is edited

    @property
    def passed(self) -> bool:
        """Whether every check passed."""
        return self.outcome == Outcome.PASSED

    @property
    def attempted(self) -> bool:
        """Whether the student has written anything for this function."""
        return self.outcome != Outcome.UNATTEMPTED


def current(
    workspace: Workspace,
    names: list[str],
    results: Callable[[str], Sequence[Result]],
    start: str | None = None,
) -> Result | None:
    """Return the function to work on: the first unfinished one, from the topic `start` onwards.

    `names` are the topics in teaching order. `start` defaults to the topic last worked on.
    `results` gives a topic's results, and is called for as few topics as possible.
    """
    if start is None:
        recent = latest_first(workspace, names)
        start = next((name for name in recent if any(r.attempted for r in results(name))), None)
    first = names.index(start) if start else 0
    for name in names[first:] + names[:first]:
        if unfinished := [result for result in results(name) if not result.passed]:
            # One that has been attempted comes before one that has not.
            return min(unfinished, key=lambda result: not result.attempted)
    return None


def latest_first(workspace: Workspace, names: list[str]) -> list[str]:
    """Return these topics, starting with the one whose file was saved last."""
    return sorted(names, key=lambda name: -_saved_at(workspace.file(name)))


def _saved_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
