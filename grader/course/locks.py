"""Letting one command at a time change a folder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from grader.errors import InputError
from grader.files import file_stem


@contextmanager
def locked(folder: Path, name: str) -> Iterator[None]:
    """Hold the lock `name` in `folder`, waiting for any other command that holds it.

    The system frees the lock of a killed run. Afterwards the lock's file is gone, and so is a
    folder that was made only to hold it.
    """
    from filelock import FileLock, Timeout  # slow to import, and most commands need no lock

    if folder.is_file():
        raise InputError(f"{folder} is a file, not a folder.", "Move it, or name another folder.")
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    file = folder / f".mldrills-{file_stem(name)}.lock"
    lock, waiting = FileLock(file), False
    while not lock.is_locked:
        folder.mkdir(parents=True, exist_ok=True)
        # The other command may remove the folder as it ends.
        with suppress(Timeout, FileNotFoundError):
            lock.acquire(timeout=0.5)
        if not (lock.is_locked or waiting):
            click.echo(f"Waiting for another mldrills command to finish with {folder}.", err=True)
            waiting = True
    try:
        yield
    finally:
        with suppress(OSError):  # Windows cannot remove an open file
            file.unlink()  # before the release, so that it is never another command's lock
        lock.release()
        for path in made:
            with suppress(OSError):
                path.rmdir()
