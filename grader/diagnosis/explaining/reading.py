"""Reading an examination's report. Student code could have written it, so its form is checked."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from grader.diagnosis.examining.report import Remark, Report
from grader.diagnosis.examining.sensitivity import PARTS
from grader.diagnosis.explaining.sentences import EFFECTS, REMARKS
from grader.records.calls import Place
from grader.runner.statements import source_lines

_LISTS_OF_REMARKS = [one.name for one in fields(Report) if one.type == list[Remark]]


def read_report(data: Any, texts: Mapping[str, str] | None) -> Report | None:
    """The report in a reply, or None if it is not one. `texts` are the student's sources."""

    def place(source: str, line: int) -> Place:
        last = line if texts is None else len(source_lines(texts[source]))
        if type(line) is not int or not 0 <= line <= last:
            raise ValueError("not a line of the student's code")
        return Place(source, line)

    def remark(kind: str, where: tuple[str, int], name: str) -> Remark:
        is_own = texts is None or name in texts[where[0]]
        if kind not in REMARKS or not (is_own and name.isprintable()):
            raise ValueError("not a remark on the student's code")
        return Remark(kind, place(*where), name[:80])

    def results(found: Any) -> list[Any]:
        return [one if isinstance(one, str) else [one[0]] for one in found]

    try:
        report = Report(place(*data["home"]), results(data["results"]))
        for name in _LISTS_OF_REMARKS:
            setattr(report, name, [remark(*one) for one in data[name]])
        report.suspects = [place(*one) for one in data["suspects"]]
        for kind, position, part in data["effects"]:
            if kind in EFFECTS and part in PARTS:
                report.effects.append((kind, int(position), part))
        report.repairs = [(str(slip), place(*where)) for slip, where in data["repairs"]]
        report.halfway = [results(half) for half in data["halfway"] if report.repairs]
        return report
    except (AttributeError, LookupError, TypeError, ValueError):
        return None
