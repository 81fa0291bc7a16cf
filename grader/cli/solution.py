"""`mldrills solution`."""

import click

from grader.cli.common import lang_option


@click.command()
@click.argument("function", required=False)
@lang_option
def command(function: str | None, lang: str | None) -> None:
    """Compare a function that passes with the model solution.

    Without a name, it is the last one that passes in the file that you saved last. Name a topic
    for all of its functions that pass. A handout holds no model solutions.

    \b
    Example:
      mldrills solution margin_width
    """
    from grader.student.commands import commands

    with commands.opened(lang) as workspace:
        commands.solution(workspace, function)
