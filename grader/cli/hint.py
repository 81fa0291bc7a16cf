"""`mldrills hint`."""

import click

from grader.cli.common import lang_option


@click.command()
@click.argument("topic", required=False)
@click.argument("function", required=False)
@lang_option
def command(topic: str | None, function: str | None, lang: str | None) -> None:
    """Show the next hint for the function that you are working on.

    For another one, name its topic, the function, or both.

    \b
    Example:
      mldrills hint
      mldrills hint margin_width
    """
    from grader.student.commands import commands

    with commands.opened(lang) as workspace:
        commands.hint(workspace, topic, function)
