"""Reading an examination's report. Student code could have written it, so its form is checked."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from grader.diagnosis.examining.sensitivity import PARTS
from grader.diagnosis.explaining.sentences import EFFECTS, SLIPS
from grader.records.calls import Place

Remark = tuple[str, Place, str]  # a key of `SLIPS`, where, and a piece of the code


class Report(NamedTuple):
    """What `examination.examine` found."""

    home: Place  # where the exercise is defined
    results: list[Any]  # for each case that was run: its result in a list, or why there is none
    certain: list[Remark]
    likely: list[Remark]
    unused: list[Remark]
    branches: list[Remark]
    trends: list[Remark]
    effects: list[tuple[str, int, str]]  # as `sensitivity.differences` gives them
    intermediates: list[Remark]  # a value that agrees with the solution, or the first that does not
    suspects: list[Place]  # the lines that this leaves in doubt
    repairs: list[tuple[str, list[Place]]]  # each with the name of its slip, or ""
    halfway: list[list[Any]]  # for a repair of two edits, the probes' results with each alone


def read_report(data: Any, texts: Mapping[str, str] | None) -> Report | None:
    """The report in a reply, or None if it is not one. `texts` are the student's sources."""

    def place(source: str, line: int) -> Place:
        last = line if texts is None else texts[source].count("\n") + 1
        if type(line) is not int or not 0 <= line <= last:
            raise ValueError("not a line of the student's code")
        return Place(source, line)

    def remark(kind: str, source: str, line: int, name: str) -> Remark:
        is_own = texts is None or name in texts[source]
        if kind not in SLIPS or not (is_own and name.isprintable()):
            raise ValueError("not a remark on the student's code")
        return kind, place(source, line), name[:80]

    def remarks(key: str) -> list[Remark]:
        return [remark(*one) for one in data.get(key, ())]

    def results(found: Any) -> list[Any]:
        return [one if isinstance(one, str) else [one[0]] for one in found]

    try:
        return Report(
            place(*data["home"]),
            results(data["results"]),
            remarks("certain"),
            remarks("likely"),
            remarks("unused"),
            remarks("branches"),
            remarks("trends"),
            [
                (kind, int(i), part)
                for kind, i, part in data.get("effects", ())
                if kind in EFFECTS and part in PARTS
            ],
            remarks("intermediates"),
            [place(*one) for one in data.get("suspects", ())],
            [
                (str(slip), [place(*first), *(place(*one) for one in rest)])
                for slip, (first, *rest) in data.get("repairs", ())
            ],
            [results(half) for half in data.get("halfway", ())] if data.get("repairs") else [],
        )
    except (AttributeError, LookupError, TypeError, ValueError):
        return None
