"""What the trial worker tries, as its unprivileged user, before any student's code runs."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from grader.sandbox.backend import CannotStart


def require_usable(packages: Sequence[str], scratch: str, private: Sequence[str]) -> None:
    """Raise `CannotStart` unless this user can read the libraries, and write only in `scratch`."""
    for folder in map(Path, packages):
        if not os.access(folder, os.R_OK | os.X_OK):
            raise _cannot_read(folder)
        inner = (path for path in folder.iterdir() if os.path.isdir(path))  # noqa: PTH112
        for path in (folder, *inner):
            if not os.access(path, os.R_OK) and str(path) not in private:
                raise _cannot_read(path)
            if os.access(path, os.W_OK):
                raise CannotStart(
                    f"every user can change the libraries in {path}",
                    f"Run: chmod -R o-w {shlex.quote(str(folder))}",
                )
    if not os.access(scratch, os.W_OK | os.X_OK):
        raise CannotStart(
            f"other users cannot enter {Path(scratch).parent}", "Run: export TMPDIR=/tmp"
        )


def require_closed(private: Sequence[str]) -> None:
    """Raise `CannotStart`, with the commands that close them, if any of these paths is open."""
    exposed = list(filter(_is_open, private))
    if not exposed:
        return
    commands = [f"chmod o-rwx {shlex.join(exposed)}"]
    # The folder for the results may exist only as long as this run does.
    unmade = [
        path for path in exposed if not (Path(path).is_file() or any(Path(path).glob("[!.]*")))
    ]
    if unmade:
        commands.insert(0, f"mkdir -p {shlex.join(unmade)}")
    raise CannotStart(
        f"every user can read {', '.join(exposed)}",
        f"Run: {' && '.join(commands)}\nIf that changes nothing, as in a folder that a container "
        "shares with its host, keep them inside a folder with mode 700.",
    )


def _is_open(path: str) -> bool:
    """Whether it can be read, written or entered. It is tried, since not every mode is obeyed."""
    for name, flags in ((path, os.O_RDONLY), (path, os.O_WRONLY), (f"{path}/.", os.O_PATH)):
        try:
            os.close(os.open(name, flags | os.O_NONBLOCK))
        except FileNotFoundError:  # grading would make it, and anyone could then read it
            return True
        except OSError:
            continue
        return True
    return False


def _cannot_read(path: Path) -> CannotStart:
    closed = next((one for one in reversed(path.parents) if not os.access(one, os.X_OK)), None)
    if closed:
        return CannotStart(
            f"Python's libraries are in {closed}, which other users cannot enter",
            "Install Python and mldrills outside that folder, as with "
            "`/usr/bin/python3 -m venv /opt/mldrills`.",
        )
    return CannotStart(
        f"other users cannot read the libraries in {path}",
        f"Run: chmod -R o+rX {shlex.quote(str(path))}",
    )
