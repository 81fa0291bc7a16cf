"""Pyodide: where a page loads it from, and a copy of it for a site that needs no other host."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterable
from pathlib import Path

from grader.errors import InputError
from grader.files import new_folder

VERSION = "314.0.8"
DISTRIBUTION = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
LOCK = "pyodide-lock.json"  # Pyodide's list of the packages that it can load
_INTERPRETER = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_NUMPY = "2.6.0"
_NOTICE = f"""Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/{VERSION}
Python is under the PSF License: https://docs.python.org/3/license.html
Each package has its licence inside its wheel.
"""


def fetch_runtime(folder: Path) -> None:
    """Fill a new folder with Pyodide from npm, and numpy from PyPI."""
    with new_folder(folder) as draft, tempfile.TemporaryDirectory() as scratch:
        _run("npm", "pack", f"pyodide@{VERSION}", "--pack-destination", scratch)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            for name in (*_INTERPRETER, LOCK):
                member = archive.extractfile(f"package/{name}")
                assert member
                (draft / name).write_bytes(member.read())
        lock = json.loads((draft / LOCK).read_bytes())
        _run(
            *(sys.executable, "-m", "pip", "download", f"numpy=={_NUMPY}", "--dest", str(draft)),
            *("--no-deps", "--only-binary=:all:", "--python-version", lock["info"]["python"]),
            *("--platform", f"pyemscripten_{lock['info']['abi_version']}_wasm32"),
        )
        (wheel,) = draft.glob("*.whl")
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        lock["packages"]["numpy"] |= {"file_name": wheel.name, "version": _NUMPY, "sha256": digest}
        (draft / LOCK).write_text(json.dumps(lock), encoding="utf-8")


def runtime_files(folder: Path, packages: Iterable[str]) -> tuple[dict[str, bytes], list[str]]:
    """The files that a site needs from a Pyodide folder, and those of `packages` that it lacks."""
    unusable = InputError(
        f"{folder} does not hold Pyodide {VERSION} and numpy.",
        "Fill a new folder with `mldrills runtime --out DIR`.",
    )
    try:
        files = {name: (folder / name).read_bytes() for name in _INTERPRETER}
        lock = json.loads((folder / LOCK).read_bytes())
        listed = lock["packages"]
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        raise unusable from None
    lock["packages"], lacking = {}, []
    for package in packages:
        needed = [package]
        for name in needed:  # which grows by what each depends on
            depends = (d.replace("_", "-") for d in listed.get(name, {}).get("depends", ()))
            needed += [other for other in depends if other not in needed]
        if all(
            name in listed and (folder / listed[name]["file_name"]).is_file() for name in needed
        ):
            lock["packages"] |= {name: listed[name] for name in needed}
        else:
            lacking.append(package)
    if "numpy" in lacking or f'"{VERSION}"'.encode() not in files["pyodide.mjs"]:
        raise unusable
    for entry in lock["packages"].values():
        files[entry["file_name"]] = (folder / entry["file_name"]).read_bytes()
    return files | {LOCK: json.dumps(lock).encode(), "NOTICE.txt": _NOTICE.encode()}, lacking


def _run(program: str, *arguments: str) -> None:
    path = shutil.which(program)
    if path is None:
        raise InputError(f"This needs {program}, which is not installed.", "It comes with Node.js.")
    done = subprocess.run([path, *arguments], capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise InputError(
            f"The download failed. {done.stderr.strip()[-600:]}",
            "Check that npm and pip can reach their registries.",
        )
