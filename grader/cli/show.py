"""`mldrills show`."""

import click

from grader.cli.common import lang_option


@click.command()
@click.argument("topic")
@lang_option
def command(topic: str, lang: str | None) -> None:
    """Draw a topic with your own functions, beside the reference.

    The picture is saved as pictures/TOPIC.png, and opened if there is a display.

    \b
    Example:
      mldrills show margin
    """
    from grader.student.commands import commands

    with commands.opened(lang) as workspace:
        commands.show(workspace, topic)
