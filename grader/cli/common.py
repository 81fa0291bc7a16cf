"""What the subcommands share: options, the console and the progress bar."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

import click

from grader.i18n import LANGUAGES

if TYPE_CHECKING:
    from rich.console import Console

T = TypeVar("T")

lang_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The language that students read. Default: MLDRILLS_LANG, then course.toml.",
)
redraw_option = click.option(
    "--redraw",
    is_flag=True,
    help="Draw the assignment anew, which changes everyone's numbers. The earlier release is kept.",
)


def console(*, stderr: bool = False) -> "Console":
    """Markup is off, so that a name such as `[red]` stays text."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def progress(steps: Iterable[T], description: str, total: int) -> Iterator[T]:
    """Yield each step under a progress bar, which shows only on a terminal."""
    from rich.progress import MofNCompleteColumn, Progress

    screen = console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal) as bar:
        yield from bar.track(steps, total=total, description=description)
