"""`mldrills stubs`."""

import click

from grader.cli.common import lang_option
from grader.i18n import _, speaking


@click.command()
@click.argument("topics", nargs=-1)
@click.option("--check", is_flag=True, help="Write nothing; exit 1 unless every stub is current.")
@lang_option
def command(topics: tuple[str, ...], check: bool, lang: str | None) -> None:
    """Write the stubs in exercises/ anew. A file that someone has edited is left alone.

    \b
    Example:
      mldrills stubs --lang ko
    """
    from grader.authoring.exercises import State, update_exercises
    from grader.course.course import Course

    course = Course.find()
    language = course.language(lang)
    states = update_exercises(course, language, topics, write=not check)
    stale = {f"exercises/{n}": state for n, state in states.items() if state is not State.CURRENT}
    with speaking(language):
        for name, state in stale.items():
            if check:
                click.echo(f"{name} is {state}.")
            elif state is State.EDITED:
                kept = _(
                    "Kept {name}: it has been edited. Move it away to get a fresh stub.", name=name
                )
                click.echo(kept)
            else:
                click.echo(_("Wrote {name}", name=name))
        if not stale:
            click.echo(_("Every stub is current."))
    if check and stale:
        raise SystemExit(1)
