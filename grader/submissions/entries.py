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

# The limits for one student. Junk, such as `__pycache__`, does not count towards them.
MAX_FILES = 2_000
MAX_BYTES = 250 * 2**20
MAX_NESTING = 4  # zips inside zips
MAX_ZIP_ENTRIES = 100_000  # in all their zips, with junk: a virtual environment has about 15,000

_JUNK = re.compile(
    r"(?i)(?:^|/)(?:(?:\.(?!\./)[^/]+|__MACOSX|__pycache__|venv|site-packages|node_modules)/"
    r"|(?:\.(?!\.$)[^/]+|~\$[^/]*|thumbs\.db|desktop\.ini|[^/]*(?:\.pyc|~))$)"
)
_ZIP_ERRORS = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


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
            cause = _("{file} is larger than {size} MB.", file=self.base, size=limit >> 20)
            raise Unopenable(cause)
        try:
            return self.load()
        except _ZIP_ERRORS:
            raise _damaged(self) from None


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
    if not (root := junk_root(entry.name)):
        return None
    return Fate(
        entry.path.removesuffix(entry.name) + root, "ignored", "left by a system or an editor"
    )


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
            path = prefix + _decode(os.fsencode(item.name))
            if item.is_dir(follow_symlinks=False):
                yield Entry(path + "/", path + "/", 0, bytes, "folder")
                if not junk_root(path + "/"):
                    waiting.append((item.path, path + "/"))
            elif item.is_file(follow_symlinks=False):
                yield Entry(path, path, item.stat().st_size, Path(item).read_bytes)
            else:
                yield Entry(path, path, 0, bytes, "link")


def zip_entries(archive: zipfile.ZipFile) -> Iterator[Entry]:
    """List the members of a zip, with their names decoded and normalised."""
    for info in archive.infolist():
        name = info.filename
        # Without the UTF-8 flag, zipfile reads a name as cp437, which keeps its bytes.
        if not info.flag_bits & 0x800 and not name.isascii():
            with suppress(UnicodeEncodeError):
                name = _decode(name.encode("cp437"))
        path = unicodedata.normalize("NFC", re.sub(r"^(\./)+", "", name.replace("\\", "/")))
        if path.endswith("/"):
            yield Entry(path, path, 0, bytes, "folder")
        elif stat.S_ISLNK(info.external_attr >> 16):
            yield Entry(path, path, 0, bytes, "link")
        elif path:
            yield Entry(path, path, info.file_size, partial(_read_member, archive, info))


def unpack(entries: Iterable[Entry], skip: Callable[[Entry], str]) -> "Unpacked":
    """One student's files, with each zip opened. `skip` gives a reason to ignore a file."""
    result = Unpacked([], {}, [])
    waiting = [(entry, 0) for entry in entries]
    count = size = 0
    for entry, depth in waiting:  # grows as zips are opened
        if escapes(entry.name):
            raise Refused(_("The name {file} points outside the submission.", file=entry.name))
        if junk := junk_fate(entry):
            result.fates[junk.path] = junk
        elif entry.kind == "folder":
            continue
        elif reason := entry.skip or skip(entry):
            result.fates[entry.path] = Fate(entry.path, "ignored", reason)
        else:
            count += 1
            size += entry.size
            _require_within_limits(count, size, depth)
            if not entry.name.lower().endswith(".zip"):
                result.files.append(entry)
                continue
            try:
                waiting += [(inner, depth + 1) for inner in _open_zip(entry, len(waiting))]
                result.fates[entry.path] = Fate(entry.path, "opened", "its files are listed")
            except Unopenable as error:
                result.fates[entry.path] = Fate(entry.path, "unmatched", str(error))
                result.zip_errors.append(str(error))
    return result


@dataclass
class Unpacked:
    """One student's files after their zips have been opened."""

    files: list[Entry]
    fates: dict[str, Fate]  # of all that is not in `files`, by path
    zip_errors: list[str]  # why each zip that could not be opened failed


def _require_within_limits(count: int, size: int, depth: int) -> None:
    if count > MAX_FILES:
        raise Refused(_("The submission has more than {count} files.", count=MAX_FILES))
    if size > MAX_BYTES:
        raise Refused(_("The submission unpacks to more than {size} MB.", size=MAX_BYTES >> 20))
    if depth > MAX_NESTING:
        raise Refused(
            _("The submission has zips nested more than {depth} deep.", depth=MAX_NESTING)
        )


def _open_zip(entry: Entry, listed: int) -> list[Entry]:
    data = entry.read()
    # Counted before the directory is parsed, which is what takes the time and the memory.
    if listed + data.count(b"PK\x01\x02") > MAX_ZIP_ENTRIES:
        _require_within_limits(MAX_ZIP_ENTRIES, 0, 0)
    try:
        inside = list(zip_entries(zipfile.ZipFile(io.BytesIO(data))))
    except _ZIP_ERRORS:
        raise _damaged(entry) from None
    return [
        replace(
            entry,
            path=f"{entry.path}/{one.path}",
            name=one.name if escapes(one.name) else f"{entry.name}/{one.name}",
            size=one.size,
            load=one.load,
            kind=one.kind,
        )
        for one in inside
    ]


def _damaged(entry: Entry) -> Unopenable:
    return Unopenable(_("{file} is damaged or locked, and cannot be opened.", file=entry.base))


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    # Only with these methods, and a size to read, is a member that lies about its size cut short.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unopenable(_("The zip uses an unusual compression. Make an ordinary zip."))
    with archive.open(info) as member:
        return member.read(info.file_size + 1)


def _decode(name: bytes) -> str:
    """Decode a file name. macOS writes UTF-8 and Korean Windows cp949, and neither says which."""
    for encoding in ("utf-8", "cp949"):
        try:
            return unicodedata.normalize("NFC", name.decode(encoding))
        except UnicodeDecodeError:
            continue
    return name.decode("cp437")
