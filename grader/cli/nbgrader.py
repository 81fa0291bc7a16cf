"""`mldrills nbgrader`."""

from pathlib import Path

import click

from grader.cli.common import lang_option, out_option, progress, redraw_option


@click.command()
@click.argument("assignment")
@out_option("DIR", "An nbgrader course folder, new or existing.")
@lang_option
@redraw_option
def command(assignment: str, out: Path, lang: str | None, redraw: bool) -> None:
    """Put an assignment into an nbgrader course. Stock nbgrader commands do the rest.

    \b
    Example:
      mldrills nbgrader core --out nbcourse
    """
    from grader.course.course import Course
    from grader.course.locks import locked

    course = Course.find()
    language = course.language(lang)
    course.assignment(assignment)
    from grader.notebooks.registry import read_registry
    from grader.notebooks.setup import add_assignment

    with locked(out, "nbgrader"):
        # Without --force, nbgrader skips what it has done before, and the change would go nowhere.
        force = " --force" if assignment in read_registry(out) else ""
        notebook = add_assignment(course, assignment, out, language, redraw, progress)
    click.echo(f"Wrote {notebook}. In {out}, run:")
    for step in ("generate_assignment", "autograde", "generate_feedback"):
        click.echo(f"  nbgrader {step} {assignment}{force}")
    click.echo("  nbgrader export")
