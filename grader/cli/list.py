"""`mldrills list`"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from grader.cli.common import console, lang_option

if TYPE_CHECKING:
    from grader.course.course import Course

Row = tuple[str, str, str, float]  # a name, what it is, its title and its points


@click.command("list")
@click.argument("assignment", required=False)
@lang_option
def command(assignment: str | None, lang: str | None) -> None:
    """Show the topics, exercises and problems, with their points.

    A problem's name is what `problems` takes in course.toml. With an assignment, the points are
    its weighted ones. Nothing is written or frozen.

    \b
    Example:
      mldrills list core
    """
    from rich.table import Column, Table

    from grader.course.course import Course
    from grader.i18n import speaking
    from grader.problems.numbers import short

    course = Course.find()
    language = course.language(lang)
    with speaking(language):
        groups = list(_groups(course, assignment, language))
    points = Column("Points", justify="right", no_wrap=True)
    table = Table(Column("Name", no_wrap=True), "Kind", "Title", points, box=None, pad_edge=False)
    for name, title, rows in groups:
        table.add_row(name, "", title, short(sum(row[-1] for row in rows)), style="bold")
        for *words, worth in rows:
            table.add_row(f"  {words[0]}", *map(str, words[1:]), short(worth))
        table.add_row()
    screen = console()
    screen.print(table)
    screen.print(
        f"{short(sum(row[-1] for *_group, rows in groups for row in rows))} points in all."
    )
    if not assignment:
        screen.print(f"Assignments: {', '.join(course.assignments) or 'none yet'}.")


def _groups(
    course: "Course", assignment: str | None, language: str
) -> Iterator[tuple[str, str, list[Row]]]:
    """Each topic's name, title and rows, and last the written questions."""
    from grader.i18n import say
    from grader.releases.listing import preview

    problems = preview(course, assignment)
    for name in (*problems.release.topics, ""):
        rows: list[Row] = [
            (slot.name, "code", "", worth)
            for slot, worth in problems.worth.items()
            if slot.topic == name and slot.kind == "code"
        ]
        for frozen in (frozen for frozen in problems.on_sheet if frozen.topic == name):
            question = problems.question(frozen, 0, language)
            kinds = ", ".join(dict.fromkeys(part.kind for part in question.asked))
            title = f"{frozen.number}. {question.title}" if assignment and name else question.title
            rows.append((f"{name}/{frozen.name}".lstrip("/"), kinds, title, question.points))
        if rows:
            yield name or "written", say(course.topic(name).title) if name else "", rows
