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
            entry = ZipInfo(name)  # its date is a fixed one
            entry.create_system = 3  # Unix, whose modes follow
            entry.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return buffer.getvalue()
