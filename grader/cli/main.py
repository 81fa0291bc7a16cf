"""The entry point: finds the subcommand, and turns an unusable input into one message."""

import errno
import gc
import io
import os
import sys
from importlib import import_module

import click

from grader.errors import InputError

# In the order that a reader meets them: students, instructors, authors.
COMMANDS = (
    "watch",
    "hint",
    "solution",
    "show",
    "quiz",
    "init",
    "list",
    "release",
    "site",
    "runtime",
    "sheets",
    "nbgrader",
    "export",
    "grade",
    "new",
    "stubs",
    "verify",
)
_INSTRUCTOR_EXTRA = {"nbgrader", "openpyxl", "pikepdf", "pypandoc", "typst"}


class Commands(click.Group):
    """The group of subcommands, each of which is imported only when it is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        """The subcommands' names, in the order that the help lists them."""
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Import a subcommand, or return None if there is no such one."""
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"grader.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        """Run a subcommand. An error that the user can fix becomes a message and exit code 2."""
        try:
            return super().invoke(ctx)
        except InputError as error:
            message = str(error)
        except ModuleNotFoundError as error:
            if (error.name or "").split(".")[0] not in _INSTRUCTOR_EXTRA:
                raise
            message = (
                "This command needs the instructor extra: "
                'run `pip install ".[instructor]"` in the mldrills checkout.'
            )
        except OSError as error:
            if error.errno == errno.EPIPE:  # as in `mldrills ... | head`, which click ends quietly
                raise
            message = _system_error(error)
        click.echo(f"Error: {message}", err=True)
        ctx.exit(2)


def _system_error(error: OSError) -> str:
    cause = f"{error.strerror or error}."
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        fix = "Make room on the disk, and run this again."
    elif error.filename:
        fix = "Check the path and its permissions."
    else:
        fix = "The system refused something that this command needs. Mend that, and run it again."
    return f"{error.filename}: {cause}\n{fix}" if error.filename else f"{cause}\n{fix}"


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mldrills")
def cli() -> None:
    """Auto-graded exercises and randomized quizzes. Run it in a course folder, or below one.

    \b
    Example:
      mldrills grade examples/class --release examples/core.json --out out
    """


def main() -> None:
    """Set up the process and run the `mldrills` command."""
    # The arrays are small, so a core for each student is faster than threads inside numpy.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    gc.set_threshold(50_000)  # at the default, collecting takes a tenth of importing and parsing
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        cli(prog_name="mldrills")
    finally:
        try:
            sys.stdout.flush()
        except OSError:  # it goes to a full disk, which Python would report again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
