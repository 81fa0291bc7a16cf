"""Making, measuring and removing a worker's scratch folder, whatever the worker left in it."""

import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

_MOST_ENTRIES = 5000


def make(parent: str | None = None) -> str:
    """Create a scratch folder and return its path."""
    return tempfile.mkdtemp(prefix="mldrills-", dir=parent)


def is_over(folder: str, limit: int) -> bool:
    """Whether the folder holds more than `limit` bytes, or a great many files."""
    folders, size, count = [folder], 0, 0
    while folders:
        with suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                size += entry.stat(follow_symlinks=False).st_size
                count += 1
                if size > limit or count > _MOST_ENTRIES:
                    return True
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
    return False


def empty(folder: str) -> None:
    """Delete everything in the folder.

    `shutil.rmtree` gives up on folders that are unreadable, or nested thousands deep. So this moves
    inner folders up to the top, one level at a time.
    """
    root = Path(folder)
    while entries := list(root.iterdir()):
        for entry in entries:
            if not _unlock_folder(entry):
                entry.unlink()
                continue
            for inner in list(entry.iterdir()):
                if _unlock_folder(inner):
                    inner.rename(root / f".{os.urandom(8).hex()}")
                else:
                    inner.unlink()
            entry.rmdir()


def remove(folder: str) -> None:
    """Delete the folder and its contents, ignoring errors."""
    with suppress(OSError):
        empty(folder)
        Path(folder).rmdir()


def _unlock_folder(path: Path) -> bool:
    """Give a folder's owner full permissions. Return False if the path is not a folder."""
    if not stat.S_ISDIR(path.lstat().st_mode):
        return False
    path.chmod(0o700)
    return True
