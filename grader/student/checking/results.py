"""How each function stands, and which one to work on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.records.results import Outcome


@dataclass(frozen=True)
class Result:
    """A verdict in the student's language, as plain data that can leave a worker."""

    topic: str
    name: str
    outcome: Outcome
    file: str
    line: int = 0
    summary: str = ""  # what the function is for
    lines: Sequence[str] = ()
    advice: str = ""  # a known mistake's explanation
    printed: str = ""  # by the check that failed
    whole_file: bool = False  # the file did not load, so none of its functions ran
    digest: int = 0  # changes when the function is edited

    @property
    def passed(self) -> bool:
        return self.outcome == Outcome.PASSED

    @property
    def attempted(self) -> bool:
        return self.outcome != Outcome.UNATTEMPTED


def current(
    files: dict[str, Path], results: Callable[[str], Sequence[Result]], start: str | None = None
) -> Result | None:
    """The function to work on: the first unfinished one from the topic that was last worked on.

    `files` are the topics' in teaching order. `results` is asked for as few topics as it can be.
    """
    names = list(files)
    if start is None:
        recent = sorted(names, key=lambda name: -saved_at(files[name]))
        start = next((name for name in recent if any(r.attempted for r in results(name))), None)
    first = names.index(start) if start else 0
    for name in names[first:] + names[:first]:
        if unfinished := [result for result in results(name) if not result.passed]:
            return min(unfinished, key=lambda result: not result.attempted)
    return None


def saved_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
