"""Opens the archives among a student's files, in memory and within limits."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from grader.i18n import _
from grader.overwriting import text_digest
from grader.submissions.entries import (
    MAX_BYTES,
    READ_ERRORS,
    Entry,
    Fate,
    Refused,
    Unopenable,
    damaged,
    decode_name,
    escapes,
    junk_fate,
    junk_root,
    member_path,
    zip_entries,
)

# The limits for one student.
MAX_FILES = 2_000  # without junk
MAX_NESTING = 4  # archives inside archives
MAX_ENTRIES = 100_000  # in all their archives, with junk: a virtual environment has about 15,000

_DECOMPRESSORS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
# Office, OpenDocument, Hangul and Pages documents are zips, but hold no file of the student's.
_DOCUMENT_MEMBER = re.compile(r"\[Content_Types\]\.xml|mimetype|Index/Document\.iwa")


@dataclass
class Unpacked:
    """One student's files after their archives have been opened."""

    files: list[Entry] = field(default_factory=list)  # each with its `head`
    fates: dict[str, Fate] = field(default_factory=dict)  # of all that is not in `files`, by path
    errors: list[str] = field(default_factory=list)  # why an archive could not be opened
    decompressed: int = 0  # bytes taken out of tars and compressed files


def unpack(
    entries: Iterable[Entry], skip: Callable[[Entry], str], given: Mapping[str, int] | None = None
) -> Unpacked:
    """One student's files, with each archive opened. `skip` gives a reason to ignore a file.

    The course's own files are ignored too. `given` has their sizes, by digest.
    """
    result = Unpacked()
    waiting = [(entry, 0) for entry in entries]
    count = size = 0
    for entry, depth in waiting:  # grows as archives are opened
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
            require_within_limits(count, size, depth)
            entry = entry.with_head()
            try:
                if given and entry.size in given.values() and text_digest(entry.read()) in given:
                    result.fates[entry.path] = Fate(entry.path, "ignored", "given by the course")
                    continue
                members = _members(entry, len(waiting), result)
            except Unopenable as error:
                result.fates[entry.path] = Fate(entry.path, "unmatched", str(error))
                result.errors.append(str(error))
                continue
            if members is None:
                result.files.append(entry)
            else:
                waiting += [(inside(entry, member), depth + 1) for member in members]
                result.fates[entry.path] = Fate(entry.path, "opened", "its files are listed")
    return result


def inside(outer: Entry, member: Entry) -> Entry:
    """A member of `outer` as an entry of the download, handed in when `outer` was."""
    return replace(
        member,
        path=f"{outer.path}/{member.path}",
        name=member.name if escapes(member.name) else f"{outer.name}/{member.name}",
        order=outer.order,
        late=outer.late,
        time=outer.time,
    )


def require_within_limits(files: int = 0, size: int = 0, depth: int = 0, entries: int = 0) -> None:
    """Raise `Refused` if a student's submission is past one of the limits."""
    if files > MAX_FILES or entries > MAX_ENTRIES:
        raise Refused(_("The submission has more than {count} files.", count=MAX_FILES))
    if size > MAX_BYTES:
        raise Refused(_("The submission unpacks to more than {size} MB.", size=MAX_BYTES >> 20))
    if depth > MAX_NESTING:
        cause = _("The submission has zips nested more than {depth} deep.", depth=MAX_NESTING)
        raise Refused(cause)


def _members(entry: Entry, listed: int, result: Unpacked) -> list[Entry] | None:
    """What an archive holds, or None for any other file. `listed` counts the entries so far."""
    head = entry.head
    decompress = next((use for sign, use in _DECOMPRESSORS.items() if head.startswith(sign)), None)
    try:
        if decompress or _is_tar(head):
            packed = io.BytesIO(entry.read())
            stream = decompress(packed) if decompress else packed
            is_tar = _is_tar(stream.read(tarfile.BLOCKSIZE))
            stream.seek(0)
            limited = _LimitedStream(stream, result)
            if is_tar:
                return list(_tar_members(limited, listed))
            return [Entry.holding(entry.base.rpartition(".")[0] or entry.base, limited.rest())]
        if re.match(rb"PK[\x03\x05\x07]", head) and not entry.base.endswith(".npz"):
            return _zip_members(entry.read(), listed)
    except (*READ_ERRORS, tarfile.TarError, lzma.LZMAError, MemoryError):
        raise damaged(entry) from None
    return None


def _zip_members(data: bytes, listed: int) -> list[Entry] | None:
    # Counted before the directory is parsed, which is what takes the time and the memory.
    require_within_limits(entries=listed + data.count(b"PK\x01\x02"))
    members = list(zip_entries(zipfile.ZipFile(io.BytesIO(data))))
    return None if any(_DOCUMENT_MEMBER.fullmatch(one.name) for one in members) else members


def _is_tar(head: bytes) -> bool:
    return head[257:263] in (b"ustar\0", b"ustar ")


class _LimitedStream:
    """Counts the bytes that are really read against the student's limit, since headers can lie."""

    def __init__(self, stream: io.BufferedIOBase, result: Unpacked) -> None:
        self._stream, self._result = stream, result

    def require_room(self, size: int) -> None:
        require_within_limits(size=self._result.decompressed + size)

    def read(self, size: int) -> bytes:
        data = self._stream.read(size)
        self.require_room(len(data))
        self._result.decompressed += len(data)
        return data

    def rest(self) -> bytes:
        return b"".join(iter(partial(self.read, 2**20), b""))


def _tar_members(stream: Any, listed: int) -> Iterator[Entry]:
    """A tar has no index, so its members are read as they go by."""
    files = 0
    with tarfile.open(fileobj=stream, mode="r|", encoding="utf-8") as archive:
        for count, info in enumerate(archive, listed + 1):
            path = member_path(decode_name(info.name.encode(errors="surrogateescape")))
            is_work = not (info.isdir() or junk_root(path))
            files += is_work
            require_within_limits(files, entries=count)
            if info.size < 0:
                raise tarfile.ReadError("a member has a negative size")
            stream.require_room(info.size)
            if is_work and info.isfile() and (member := archive.extractfile(info)):
                if info.issparse():  # its holes never pass through the stream
                    raise tarfile.ReadError("a member is sparse")
                yield Entry.holding(path, member.read())
            elif not info.isdir():
                yield Entry.empty(path, "link")
    stream.rest()  # the checksum comes last
