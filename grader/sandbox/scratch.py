"""A worker's scratch folder, whatever was left in it."""

import itertools
import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

_MOST_ENTRIES = 5000


def make(parent: str | None = None) -> str:
    return tempfile.mkdtemp(prefix="mldrills-", dir=parent)


def is_over(folder: str, limit: int) -> bool:
    """Whether the folder holds more than `limit` bytes, or a great many files."""
    folders, size, count = [folder], 0, 0
    while folders:
        with suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                size, count = size + entry.stat(follow_symlinks=False).st_size, count + 1
                if size > limit or count > _MOST_ENTRIES:
                    return True
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
    return False


def empty(folder: str) -> None:
    """`shutil.rmtree` gives up on folders that are unreadable, or nested thousands deep."""
    root = Path(folder)
    lifted = (root / f".{os.urandom(8).hex()}" for _count in itertools.count())
    while entries := list(root.iterdir()):
        for entry in entries:
            if not _open_up(entry):
                entry.unlink()
                continue
            for inner in list(entry.iterdir()):
                if _open_up(inner):
                    inner.rename(next(lifted))
                else:
                    inner.unlink()
            entry.rmdir()


def remove(folder: str) -> None:
    with suppress(OSError):
        empty(folder)
        Path(folder).rmdir()


def _open_up(path: Path) -> bool:
    """Give a folder back its owner's rights. False for anything but a folder."""
    if not stat.S_ISDIR(path.lstat().st_mode):
        return False
    path.chmod(0o700)
    return True
