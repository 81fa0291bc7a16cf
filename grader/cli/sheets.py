"""`mldrills sheets`"""

import re
from pathlib import Path

import click

from grader.cli.common import (
    EXISTING_FILE,
    concepts_option,
    console,
    lang_option,
    out_option,
    progress,
    redraw_option,
)
from grader.cli.rosters import column_option, require_roster
from grader.cli.typesetting import jobs_option, seed_option, source_text
from grader.errors import InputError, counted

FORMATS = ("html", "pdf")
MOST_STUDENTS = 10_000


def _formats(_context: click.Context, _option: object, lists: tuple[str, ...]) -> tuple[str, ...]:
    asked = set(re.findall(r"[^,\s]+", ",".join(lists).lower()))
    if not asked or asked - set(FORMATS):
        raise click.BadParameter(f"`{','.join(lists)}` is not html, pdf or html,pdf.")
    return tuple(kind for kind in FORMATS if kind in asked)


@click.command()
@click.argument("assignment")
@click.option(
    "--roster",
    type=EXISTING_FILE,
    help="The class list: CSV, xlsx or an LMS's gradebook.",
)
@column_option
@click.option(
    "--count",
    type=click.IntRange(1, MOST_STUDENTS),
    metavar="N",
    help="In place of a roster: sheets with the IDs 1 to N.",
)
@out_option(
    "DIR", "Where to write. An earlier run's files there are replaced; your own are left alone."
)
@click.option(
    "--format",
    "formats",
    multiple=True,
    default=["html"],
    metavar="html,pdf",
    callback=_formats,
    help="Either or both; pdf also writes print.pdf, with every sheet. Default: html.",
)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    help="The size of PDF pages. Default: a4.",
)
@lang_option
@seed_option
@concepts_option
@redraw_option
@jobs_option
def command(
    assignment: str,
    roster: Path | None,
    columns: dict[str, str],
    count: int | None,
    out: Path,
    formats: tuple[str, ...],
    paper: str,
    lang: str | None,
    seed: str | None,
    concepts: bool,
    redraw: bool,
    jobs: int | None,
) -> None:
    """Write a problem sheet for each student, with worked solutions and a key.

    Hand out what is in sheets/, and keep keys/. A language in the roster comes before --lang.

    \b
    Example:
      mldrills sheets core --count 30 --out out
      mldrills sheets svm --roster class.csv --format html,pdf --out out
    """
    from grader.course.course import Course
    from grader.sheets.blanks import BLANKS
    from grader.sheets.build import GRID, MERGED, SheetOptions, write_sheets
    from grader.submissions.roster import RosterStudent, read_roster

    if (roster is None) == (count is None):
        raise InputError("Whom are the sheets for?", "Give either --roster FILE or --count N.")
    require_roster(columns, roster)
    course = Course.find()
    numbered = tuple(RosterStudent(str(number)) for number in range(1, (count or 0) + 1))
    students = read_roster(roster, columns).students if roster else numbered
    if len(students) > MOST_STUDENTS:
        raise InputError(
            f"{roster} has {len(students):,} students, and one run takes {MOST_STUDENTS:,}.",
            "Split it, and write each part to its own folder: nobody's numbers change.",
        )
    options = SheetOptions(assignment, formats, lang, paper, seed, redraw, concepts)
    problems = write_sheets(course, options, students, out, jobs=jobs, track=progress)

    source = source_text(assignment, len(problems.on_sheet), seed)
    lines = {"sheets": "to hand out", "keys": "worked solutions and key.json: keep these"}
    if "pdf" in formats:
        lines[MERGED] = "every sheet, to print one- or two-sided"
    if seed is None:
        lines[f"{GRID}.{formats[-1]}"] = "a line of keys for each student, to mark paper by"
        lines[BLANKS[0]] = "to copy answers on paper into, for `mldrills grade`"
    screen, width = console(), max(map(len, lines))
    screen.print(f"Wrote {counted(len(students), 'sheet')} of {source}.")
    for name, purpose in lines.items():
        screen.print(f"  {out / name}{' ' * (width - len(name))}  {purpose}", soft_wrap=True)
