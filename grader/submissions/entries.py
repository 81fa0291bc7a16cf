"""The files in a folder or a zip. Nothing is unpacked to disk, and no link is followed."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from grader.i18n import _

MAX_BYTES = 250 * 2**20  # for one student. Junk, such as `__pycache__`, does not count
_HEAD_BYTES = 2048

_JUNK = re.compile(
    r"(?i)(?:^|/)(?:(?:\.(?!\./)[^/]+|__MACOSX|__pycache__|venv|site-packages|node_modules)/"
    r"|(?:\.(?!\.$)[^/]+|~\$[^/]*|thumbs\.db|desktop\.ini|[^/]*(?:\.pyc|~))$)"
)
# Reasons for ignoring a file.
EARLIER_ATTEMPT = "an earlier attempt"
SET_ASIDE = "set aside in the adjustments file"

READ_ERRORS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


class Unopenable(Exception):
    """One file cannot be read. The message is for the student."""


class Refused(Exception):
    """A student's whole submission is past a limit. The message is for the student."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A file, folder or link in a download. Its content is read only on demand."""

    path: str  # within the download; a folder's ends in a slash
    name: str  # what is left of the path once the LMS's and the student's labels are taken off
    size: int
    load: Callable[[], bytes]
    kind: Literal["file", "folder", "link"] = "file"
    skip: str = ""  # why it is ignored
    # What the download records about the upload that this file came in.
    order: float = 0  # a later upload's is higher
    late: bool = False
    time: str = ""
    peek: Callable[[int], bytes] | None = None  # reads only the first so many bytes
    head: bytes = b""  # the first bytes, once `with_head` has read them

    @classmethod
    def holding(cls, path: str, data: bytes) -> "Entry":
        """A file whose content is already in memory."""
        return cls(path, path, len(data), lambda: data)

    @classmethod
    def empty(cls, path: str, kind: Literal["folder", "link"]) -> "Entry":
        """A folder or a link, which has no content to read."""
        return cls(path, path, 0, bytes, kind)

    @property
    def base(self) -> str:
        """The last part of the name."""
        return self.name.rpartition("/")[2]

    @property
    def folder(self) -> str:
        """The name without its last part."""
        return self.name.rpartition("/")[0]

    def read(self, limit: int = MAX_BYTES) -> bytes:
        """Return the content. Raise `Unopenable` for a link, or a damaged or oversized file."""
        if self.kind != "file":
            raise Unopenable(_("{file} is a link, not a file.", file=self.base))
        if self.size > limit:
            raise too_large(self, limit)
        try:
            return self.load()
        except READ_ERRORS:
            raise damaged(self) from None

    def with_head(self) -> "Entry":
        """The entry with its first bytes, which tell its format. A short file is read only once."""
        with suppress(Unopenable, *READ_ERRORS):  # `read` reports these
            if self.peek and self.size > 16 * _HEAD_BYTES:
                return replace(self, head=self.peek(_HEAD_BYTES))
            data = self.read()
            return replace(self, head=data[:_HEAD_BYTES], load=lambda: data)
        return self


@dataclass(frozen=True)
class Fate:
    """What became of one file of the download."""

    path: str
    fate: Literal["graded", "opened", "ignored", "unmatched"]
    note: str  # what it was graded as, or why it was not


def junk_root(name: str) -> str | None:
    """The file, or the outermost folder around it, that a system or an editor left behind."""
    found = _JUNK.search(name)
    return name[: found.end()] if found else None


def junk_fate(entry: Entry) -> Fate | None:
    """The fate of an entry that a system or an editor left behind, or None for any other."""
    root, outside = junk_root(entry.name), entry.path.removesuffix(entry.name)
    return Fate(outside + root, "ignored", "left by a system or an editor") if root else None


def is_within(path: str, places: Iterable[str]) -> bool:
    """Whether `path` is one of `places`, or is inside one of them."""
    return any(f"{path}/".startswith(place.rstrip("/") + "/") for place in places)


def escapes(name: str) -> bool:
    """Whether the name is absolute or has a `..`, and so may point outside its folder."""
    return ".." in name.split("/") or bool(re.match(r"/|[A-Za-z]:/", name))


def folder_entries(root: Path) -> Iterator[Entry]:
    """List everything under `root`, without entering junk folders."""
    waiting = [(str(root), "")]
    while waiting:
        folder, prefix = waiting.pop()
        try:
            with os.scandir(folder) as listing:
                found = list(listing)
        except OSError:
            if not prefix:
                raise
            path = prefix.rstrip("/")
            yield Entry(path, path, 0, Path(folder).read_bytes)  # fails when it is read
            continue
        for item in found:
            path = prefix + decode_name(os.fsencode(item.name))
            if item.is_dir(follow_symlinks=False):
                yield Entry.empty(path + "/", "folder")
                if not junk_root(path + "/"):
                    waiting.append((item.path, path + "/"))
            elif item.is_file(follow_symlinks=False):
                read = partial(_read_file, item.path)
                yield Entry(path, path, item.stat().st_size, read, peek=read)
            else:
                yield Entry.empty(path, "link")


def zip_entries(archive: zipfile.ZipFile) -> Iterator[Entry]:
    """List the members of a zip, with their names decoded and normalised."""
    for info in archive.infolist():
        name = info.filename
        # Without the UTF-8 flag, zipfile reads a name as cp437, which keeps its bytes.
        if not info.flag_bits & 0x800 and not name.isascii():
            with suppress(UnicodeEncodeError):
                name = decode_name(name.encode("cp437"))
        path = member_path(name)
        if path.endswith("/"):
            yield Entry.empty(path, "folder")
        elif stat.S_ISLNK(info.external_attr >> 16):
            yield Entry.empty(path, "link")
        elif path:
            read = partial(_read_member, archive, info)
            yield Entry(path, path, info.file_size, read, peek=read)


def damaged(entry: Entry) -> Unopenable:
    """The error for a file or an archive that cannot be read."""
    return Unopenable(_("{file} is damaged or locked, and cannot be opened.", file=entry.base))


def too_large(entry: Entry, limit: int) -> Unopenable:
    """The error for a file of more than `limit` bytes."""
    return Unopenable(_("{file} is larger than {size} MB.", file=entry.base, size=limit >> 20))


def member_path(name: str) -> str:
    """The name of an archive's member, written the same way whichever system packed it."""
    return unicodedata.normalize("NFC", re.sub(r"^(\./)+", "", name.replace("\\", "/")))


def _read_file(path: str, size: int = -1) -> bytes:
    with io.FileIO(path) as file:
        return file.read(size)


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, size: int = 0) -> bytes:
    # A zip bomb understates its size. zipfile stops at the size asked for only with these methods.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unopenable(_("The zip uses an unusual compression. Make an ordinary zip."))
    with archive.open(info) as member:
        return member.read(size or info.file_size + 1)


def decode_name(name: bytes) -> str:
    """Decode a file name. macOS writes UTF-8 and Korean Windows cp949, and neither says which."""
    for encoding in ("utf-8", "cp949"):
        with suppress(UnicodeDecodeError):
            return unicodedata.normalize("NFC", name.decode(encoding))
    return name.decode("cp437")
