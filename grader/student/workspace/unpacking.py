"""Unpacking the course's files from a kit, where checks have to open them as real files."""

import atexit
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path

from grader.errors import InputError
from grader.files import write_file
from grader.i18n import _
from grader.records.seeds import short_hash


def course_folder(kit: Path) -> Path:
    """Where a kit's `course/` is: inside the zip or, if it has given files, in a real folder.

    That folder is a cache, named after its contents. Whatever is deleted from it is put back.
    """
    try:
        with zipfile.ZipFile(kit) as archive:
            entries = [one for one in archive.infolist() if one.filename.startswith("course/")]
            if not any(given_name(entry.filename) for entry in entries):
                return kit / "course"
            key = short_hash([(entry.filename, entry.CRC, entry.file_size) for entry in entries])
            try:
                return _unpack(archive, entries, kit.parent / ".mldrills" / "kits" / key)
            except OSError:  # the kit's folder is read-only
                folder = tempfile.mkdtemp(prefix="mldrills-")
                atexit.register(shutil.rmtree, folder, ignore_errors=True)
                return _unpack(archive, entries, Path(folder).resolve())
    except (zipfile.BadZipFile, zlib.error):
        raise damaged(kit) from None


def given_name(entry: str) -> str:
    """The path of a kit's entry within its topic's `given/`, or "" if it is no given file."""
    parts = entry.split("/")
    return "/".join(parts[4:]) if parts[0] == "course" and parts[3:4] == ["given"] else ""


def damaged(kit: Path) -> InputError:
    """The error for a kit that cannot be read."""
    return InputError(
        _("{file} is damaged.", file=kit),
        _("Copy it again from the handout that you downloaded."),
    )


def _unpack(archive: zipfile.ZipFile, entries: list[zipfile.ZipInfo], folder: Path) -> Path:
    for entry in entries:
        path = folder / entry.filename
        if not path.is_file() or zlib.crc32(path.read_bytes()) != entry.CRC:
            write_file(path, archive.read(entry))
    return folder / "course"
