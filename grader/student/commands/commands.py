"""The student's commands, behind both `mldrills` and a handout's `drills.py`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.errors import InputError
from grader.i18n import _, speaking
from grader.student.display.screen import terminal_screen
from grader.student.display.terminal import nearby, open_file, tolerate_console
from grader.student.workspace.startup import set_libraries_up
from grader.student.workspace.workspace import Handout, Workspace, find_workspace


@contextmanager
def opened(language: str | None, start: Path | None = None) -> Iterator[Workspace]:
    """Prepare this process for a command, and provide the workspace with its language in use."""
    tolerate_console()
    set_libraries_up()
    workspace = find_workspace(start, language)
    with speaking(workspace.language):
        yield workspace


def watch(workspace: Workspace, topic: str | None) -> None:
    """Recheck on every save, starting with `topic` if one is given."""
    from grader.student.watch.loop import Watch

    Watch(workspace, workspace.topic_named(topic) if topic else None).run()


def hint(workspace: Workspace, topic: str | None, function: str | None) -> None:
    """Print the next hint for the named function, or for the current one."""
    from grader.student.commands import hints

    print(*hints.hint(workspace, terminal_screen(), topic, function), sep="\n")


def solution(workspace: Workspace, name: str | None) -> None:
    """Print the model solution of a function that passes, beside the student's own."""
    from grader.student.commands import solutions

    print(*solutions.solution(workspace, terminal_screen(), name), sep="\n")


def show(workspace: Workspace, topic: str) -> None:
    """Draw a topic's picture with the student's functions, save it and open it."""
    from grader.student.commands.pictures import draw_topic

    path, trouble = draw_topic(workspace, workspace.topic_named(topic))
    for line in terminal_screen().text(trouble, "yellow"):
        print(line)
    print(_("Saved the picture as {file}", file=nearby(path)))
    open_file(path)


def sheet(handout: Handout, student: str | None) -> None:
    """Write the student's own problem sheet and open it."""
    from grader.student.commands.sheet import write_sheet

    if not (handout.kit.labels or handout.kit.written):
        raise InputError(_("This assignment has code exercises only, and no sheet."))
    path = write_sheet(handout, student)
    print(_("Open {file} in a browser. Type your answers into answers.txt.", file=nearby(path)))
    open_file(path)


def pack(handout: Handout, student: str | None) -> None:
    """Write the zip to hand in, and print how the work in it stands."""
    from grader.student.commands import packing

    for line in packing.pack(handout, terminal_screen(), student):
        print(line, flush=True)
