"""Writing zips that have the same bytes whenever and wherever they are made."""

import io
from collections.abc import Collection, Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def zipped(
    files: Mapping[str, str | bytes], *, comment: bytes = b"", executable: Collection[str] = ()
) -> bytes:
    """A zip of these files, in the order of their names."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        archive.comment = comment
        for name in sorted(files):
            add_to_zip(archive, name, files[name], is_executable=name in executable)
    return buffer.getvalue()


def add_to_zip(
    archive: ZipFile,
    name: str,
    content: str | bytes,
    *,
    is_executable: bool = False,
    level: int | None = None,
) -> None:
    """Add one file, with a fixed date and mode. `level` is zlib's."""
    entry = ZipInfo(name)
    entry.create_system = 3  # Unix, whose modes follow
    entry.external_attr = (0o100755 if is_executable else 0o100644) << 16
    data = content.encode(errors="replace") if isinstance(content, str) else content
    archive.writestr(entry, data, ZIP_DEFLATED, level)
