"""`mldrills init`."""

from pathlib import Path

import click

from grader.cli.common import lang_option
from grader.errors import InputError
from grader.i18n import LANGUAGES, _, asked_language, speaking


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--empty", is_flag=True, help="No topics, and one language: for another subject.")
@lang_option
def command(folder: Path, empty: bool, lang: str | None) -> None:
    """Make a new course folder from the built-in course.

    \b
    Example:
      mldrills init my-course --lang ko
    """
    from grader.authoring.scaffold import init_course

    language = lang or asked_language() or "en"
    if language not in LANGUAGES:
        raise InputError(f"MLDRILLS_LANG is `{language}`.", f"Use one of: {', '.join(LANGUAGES)}.")
    init_course(folder, language, empty=empty)
    with speaking(language):
        click.echo(_("Made a course in {folder}. Go there, then start with:", folder=folder))
    click.echo("  mldrills new TOPIC" if empty else "  pytest exercises/")
