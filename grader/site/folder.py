"""Writing a site into a folder that may hold other files, such as `CNAME` or `.git`."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from grader.course.manifest import read_manifest, write_manifest
from grader.errors import InputError
from grader.files import write_file
from grader.overwriting import may_overwrite, require_overwritable, text_digest

MANIFEST = "mldrills-site.json"  # by path, the digests of what was written there


def require_writable(folder: Path, files: Mapping[str, bytes]) -> None:
    """Raise `InputError` if writing these files would replace somebody's own."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not a folder.", "Name another place with --out.")
    ours = read_manifest(folder / MANIFEST)
    for name, content in files.items():
        is_ours = partial(_is_among, [text_digest(content), *ours.get(name, ())])
        require_overwritable(folder / name, is_ours, "was not written by `site`, or was edited")


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write these files, and remove those of an earlier site that nobody has edited."""
    require_writable(folder, files)
    earlier = read_manifest(folder / MANIFEST)
    new = {name: [text_digest(content)] for name, content in files.items()}
    write_manifest(folder / MANIFEST, earlier, new)
    for name in sorted(files, key=lambda name: name.endswith(".html")):  # the pages come last
        write_file(folder / name, files[name])
    for name in earlier.keys() - files.keys():
        path = folder / name
        is_inside = path.resolve().is_relative_to(folder.resolve())
        if is_inside and may_overwrite(path, partial(_is_among, earlier[name])):
            path.unlink(missing_ok=True)
            with suppress(OSError):  # the folder still holds something
                for parent in Path(name).parents[:-1]:
                    (folder / parent).rmdir()
    write_manifest(folder / MANIFEST, new)


def _is_among(digests: list[str], content: bytes) -> bool:
    return text_digest(content) in digests
