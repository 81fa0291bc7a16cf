"""The marking grid: a line of keys for each student, to mark paper by."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from grader.i18n import _, current_language
from grader.problems.numbers import short
from grader.releases.problem_set import ProblemSet
from grader.render.pages import page_environment, page_text
from grader.render.pdf import to_pdf
from grader.sheets.documents import PAPERS
from grader.submissions.roster import RosterStudent

_LINE = 120  # about how many characters of keys fit across a page that lies on its side
_PADDING = 3  # what a cell takes besides its text, in characters


@dataclass(frozen=True)
class Grid:
    """A title and its tables. A sheet with more keys than fit on a line has several tables."""

    language: str
    title: str
    note: str
    tables: list[list[list[str]]]  # each has a row of labels, one of points, then the students


def marking_grid(
    problems: ProblemSet, keys: Sequence[tuple[RosterStudent, Mapping[str, str]]]
) -> Grid:
    """Lay out each student's keys, which are given by label, in the current language."""
    who = [
        [_("ID no."), "", *(student.id for student, _own in keys)],
        [_("Full name"), _("Points"), *(student.name for student, _own in keys)],
    ]
    tables, room = [], 0
    for slot in problems.slots:
        column = [slot.name, short(problems.worth[slot])]
        column += (own.get(slot.name, "") for _student, own in keys)
        width = max(map(len, column)) + _PADDING
        if width > room:
            tables.append(list(who))
            room = _LINE
        tables[-1].append(column)
        room -= width
    note = _("A written answer has no key, so its box is free for the mark.")
    return Grid(
        language=current_language(),
        title=_("{title}: marking grid", title=problems.course.title(problems.release.assignment)),
        note=note if problems.labels("written") else "",
        tables=[list(map(list, zip(*columns, strict=True))) for columns in tables],
    )


def grid_file(grid: Grid, kind: str, paper: str) -> bytes:
    """The grid as `html` or as `pdf`."""
    if kind == "pdf":
        given = json.dumps(asdict(grid) | {"paper": PAPERS[paper]}, ensure_ascii=False)
        return to_pdf(page_text("grader.sheets", "grid.typ"), grid=given)
    return page_environment("grader.sheets").get_template("grid.html.j2").render(grid=grid).encode()
