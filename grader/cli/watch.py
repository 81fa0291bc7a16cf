"""`mldrills watch`."""

import click

from grader.cli.common import lang_option


@click.command()
@click.argument("topic", required=False)
@lang_option
def command(topic: str | None, lang: str | None) -> None:
    """Recheck an exercise whenever you save it, and move on when it passes.

    It starts at TOPIC, or where you last worked. Press h for a hint, n to leave a function for
    later, and q to quit.

    \b
    Example:
      mldrills watch
    """
    from grader.student.commands import commands

    with commands.opened(lang) as workspace:
        commands.watch(workspace, topic)
