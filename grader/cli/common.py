"""What the subcommands share: options, the console and the progress bar."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from grader.i18n import LANGUAGES

if TYPE_CHECKING:
    from rich.console import Console

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])
_REDRAW_SECONDS = 0.1
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

lang_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The language that students read. Default: MLDRILLS_LANG, then course.toml.",
)
concepts_option = click.option(
    "--concepts",
    is_flag=True,
    help="Add to a practice page, site or --seed set the concept questions that are in no release "
    "so far. An assignment that is released later may ask them too.",
)
redraw_option = click.option(
    "--redraw",
    is_flag=True,
    help="Draw the assignment anew, which changes everyone's numbers. The earlier release is kept.",
)


def console(*, stderr: bool = False) -> "Console":
    """A rich console with markup off, so that a name such as `[red]` stays text."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def progress(steps: Iterable[T], description: str, total: int) -> Iterator[T]:
    """Yield each step under a progress bar, which shows only on a terminal."""
    if not sys.stderr.isatty():
        yield from steps
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    # It redraws itself with no thread of its own, because the steps may fork.
    with Progress(
        *columns, console=console(stderr=True), transient=True, auto_refresh=False
    ) as bar:
        task, drawn = bar.add_task(description, total=total), 0.0
        for step in steps:
            yield step
            bar.advance(task)
            if time.monotonic() - drawn > _REDRAW_SECONDS:
                bar.refresh()
                drawn = time.monotonic()


def out_option(metavar: str, help: str) -> Callable[[F], F]:
    """The required `--out` option, which names the file or folder that a command writes."""
    return click.option(
        "--out", required=True, metavar=metavar, type=click.Path(path_type=Path), help=help
    )
