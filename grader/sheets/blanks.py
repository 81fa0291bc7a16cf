"""The blank spreadsheet into which answers on paper are copied, for `mldrills grade`."""

import io
import re
import zipfile
from collections.abc import Sequence
from datetime import datetime

from grader.gradebook.spreadsheet import to_csv
from grader.releases.problem_set import ProblemSet
from grader.submissions.roster import RosterStudent
from grader.submissions.transcript import sheet_code
from grader.zipping import zipped

BLANKS = ("answers.xlsx", "answers.csv")


def blank_files(problems: ProblemSet, students: Sequence[RosterStudent]) -> dict[str, bytes]:
    """Both forms of the spreadsheet, with a row for each student and a column for each label."""
    labels, release = problems.labels("answer"), problems.release
    rows = [["id", "name", *labels, "sheet"]]
    for student in students:
        code = sheet_code(release.assignment, release.salt, student.id)
        rows.append([student.id, student.name, *[""] * len(labels), code])
    return dict(zip(BLANKS, (_workbook(rows), ("\ufeff" + to_csv(rows)).encode()), strict=True))


def _workbook(rows: Sequence[Sequence[str]]) -> bytes:
    """An xlsx file whose cells are all text, so that `1/2` stays as it is typed."""
    from openpyxl import Workbook  # type: ignore[import-untyped]
    from openpyxl.writer.excel import ExcelWriter  # type: ignore[import-untyped]

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.freeze_panes = "C2"
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 14, 24
    for line, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(line, column, re.sub(r"[\x00-\x1f]", " ", text) or None)
            cell.data_type, cell.number_format = "s", "@"
    # With fixed dates in it and on its parts, every run gives the same bytes.
    book.properties.created = book.properties.modified = datetime(2000, 1, 1)
    dated = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(dated, "w")).save()
    with zipfile.ZipFile(dated) as parts:
        return zipped({name: parts.read(name) for name in parts.namelist()})
