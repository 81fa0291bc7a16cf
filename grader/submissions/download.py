"""A download as one bundle of files for each person who handed something in."""

import re
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from grader.errors import InputError
from grader.records.submission import canonical_id
from grader.submissions.entries import (
    Entry,
    Fate,
    folder_entries,
    junk_fate,
    junk_root,
    zip_entries,
)
from grader.submissions.layouts import blackboard, brightspace, canvas, folders, gradescope, moodle
from grader.submissions.layouts.bundle import Bundle

Layout = Literal["plain", "canvas", "moodle", "blackboard", "brightspace", "gradescope"]

_NO_OWNER = "its name does not say whose it is"
_WRAPPERS = {"submitted", "submissions"}


@dataclass(frozen=True)
class Download:
    """A class's files, grouped by the person who handed them in."""

    layout: Layout
    bundles: list[Bundle]
    strays: list[Fate]  # the files that are no student's
    titles: tuple[str, ...]  # what the LMS may call the assignment
    is_transcript: bool = False  # it is a spreadsheet of answers that were copied from paper


@contextmanager
def open_download(
    path: Path,
    known: Collection[str],
    expected: Collection[str],
    assignment: str | None,
    others: Collection[str] = (),
) -> Iterator[Download]:
    """Open a folder or zip of submissions. Its files can be read within the block.

    `known` are the roster's IDs of every kind, `expected` are the stems of the wanted files, and
    `others` are the course's other assignments.
    """
    with _open_entries(path) as listed:
        entries, strays = _unwrap(path, listed, known)
        layout = _layout(entries)
        owners = {  # these are generators, so only the one that is chosen runs
            "plain": folders.owners(entries, known, expected, assignment, others),
            "canvas": canvas.owners(entries, known),
            "moodle": moodle.owners(entries),
            "blackboard": blackboard.owners(entries, known),
            "brightspace": brightspace.owners(entries),
            "gradescope": gradescope.owners(entries, known),
        }
        by_key: dict[str, Bundle] = {}
        for bundle, entry in owners[layout]:
            if bundle:
                by_key.setdefault(canonical_id(bundle.key), bundle).entries.append(entry)
            elif entry.skip:
                strays[entry.path] = Fate(entry.path, "ignored", entry.skip)
            elif entry.kind != "folder":
                strays[entry.path] = Fate(entry.path, "unmatched", _NO_OWNER)
        bundles = list(by_key.values())
        if not bundles:
            raise InputError(
                f"{path} holds no student's submission.",
                "Name an LMS's download, or a folder with one subfolder or zip for each student, "
                "named by their ID.",
            )
        if {"drills.py", "exercises/conftest.py"} <= {entry.name for entry in entries}:
            raise InputError(
                f"{path} is one handout, not a class's submissions.",
                "Put it, or the zip that `python drills.py pack` makes, in a folder of its own, "
                "named by the student's ID, and name the folder above that.",
            )
        titles = {bundle.title for bundle in bundles if bundle.title} or {path.stem}
        yield Download(layout, bundles, list(strays.values()), tuple(sorted(titles)))


@contextmanager
def _open_entries(path: Path) -> Iterator[list[Entry]]:
    if path.is_dir():
        yield list(folder_entries(path))
        return
    if not path.exists():
        raise InputError(f"{path} does not exist.", "Name the folder or zip of submissions.")
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError(
            f"{path} is not a zip, or its download was cut short.",
            "Download it again, or name a folder with one subfolder for each student.",
        ) from None
    with archive:
        yield list(zip_entries(archive))


def _unwrap(
    path: Path, entries: list[Entry], known: Collection[str]
) -> tuple[list[Entry], dict[str, Fate]]:
    """Strip the folders that wrap the whole class. Also return the fates of top-level junk."""
    strays = {}
    while True:
        kept = []
        for entry in entries:
            if junk_root(_top(entry.name)) and (junk := junk_fate(entry)):
                strays[junk.path] = junk
            elif entry.name:
                kept.append(entry)
        kept.sort(key=lambda entry: entry.path)
        if not _is_wrapped(path, kept, known):
            return kept, strays
        entries = [replace(entry, name=entry.name.partition("/")[2]) for entry in kept]


def _top(name: str) -> str:
    """The first part of a path, with its slash if it is a folder."""
    first, slash, _rest = name.partition("/")
    return first + slash


def _is_container(top: str) -> bool:
    return top.endswith("/") or bool(folders.ARCHIVE_SUFFIX.search(top))


def _recognise(top: str) -> Layout:
    """The layout that a name at the top of a download belongs to. A folder's ends in a slash."""
    if moodle.NAME.fullmatch(top):
        return "moodle"
    if blackboard.NAME.fullmatch(top):
        return "blackboard"
    if brightspace.NAME.fullmatch(top):
        return "brightspace"
    return "canvas" if canvas.is_name(top) else "plain"


def _layout(entries: list[Entry]) -> Layout:
    """The layout that most top-level names follow. An LMS wins a tie with plain folders."""
    tops = {_top(entry.name) for entry in entries}
    if gradescope.METADATA in tops:
        return "gradescope"
    votes = Counter(map(_recognise, tops))
    # A loose file gets no vote: beside an LMS's files, it is an index or the instructor's note.
    votes["plain"] = sum(_is_container(top) and _recognise(top) == "plain" for top in tops)
    return max(votes, key=lambda layout: (votes[layout], layout != "plain"))


def _is_wrapped(path: Path, entries: list[Entry], known: Collection[str]) -> bool:
    """Whether the one folder at the top holds the class, rather than one student's work."""
    tops = {entry.name.partition("/")[0] for entry in entries}
    if len(tops) != 1 or not all("/" in entry.name for entry in entries):
        return False
    (top,) = tops
    if canonical_id(top) in known or _recognise(top + "/") != "plain":
        return False
    below = {_top(entry.name.partition("/")[2]) for entry in entries} - {""}
    below = {child for child in below if not junk_root(child)}
    stems = (folders.ARCHIVE_SUFFIX.sub("", child) for child in below if _is_container(child))
    containers = [stem.rstrip("/") for stem in stems]
    return bool(below) and (
        re.split("[-_]", top.lower())[-1] in _WRAPPERS
        or gradescope.METADATA in below
        or any(_recognise(child) != "plain" for child in below)
        or any(canonical_id(child) in known for child in containers)
        or sum(map(folders.looks_like_id, containers)) > 1
        or (not path.is_dir() and len(containers) > 1 and not folders.looks_like_id(top))
    )
