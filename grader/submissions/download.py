"""A download as one bundle of files for each person who handed something in."""

import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from grader.errors import InputError
from grader.records.submission import canonical_id
from grader.submissions import layouts
from grader.submissions.entries import Entry, Fate, folder_entries, junk_root, zip_entries
from grader.submissions.layouts import Bundle, Layout

_WRAPPERS = {"submitted", "submissions"}


@dataclass(frozen=True)
class Download:
    layout: Layout
    bundles: list[Bundle]
    strays: list[Fate]  # the files that are no student's
    titles: tuple[str, ...]  # what the LMS may call the assignment


@contextmanager
def open_download(
    path: Path,
    known: Collection[str],
    expected: Collection[str],
    assignment: str | None,
    others: Collection[str] = (),
) -> Iterator[Download]:
    """`known` are the roster's IDs of every kind, `expected` the stems of wanted files, and
    `others` the course's other assignments.
    """
    if path.is_dir():
        yield _sort(path, list(folder_entries(path)), known, expected, assignment, others)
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
        yield _sort(path, list(zip_entries(archive)), known, expected, assignment, others)


def _sort(
    path: Path,
    entries: list[Entry],
    known: Collection[str],
    expected: Collection[str],
    assignment: str | None,
    others: Collection[str],
) -> Download:
    strays: dict[str, Fate] = {}
    while True:
        kept = []
        for entry in entries:
            top = "".join(entry.name.partition("/")[:2])
            if junk_root(top):
                junk = entry.path.removesuffix(entry.name) + top
                strays[junk] = Fate(junk, "ignored", "left by a system or an editor")
            elif entry.name:
                kept.append(entry)
        entries = sorted(kept, key=lambda entry: entry.path)
        if not _is_wrapped(path, entries, known):
            break
        entries = [replace(entry, name=entry.name.partition("/")[2]) for entry in entries]

    layout = _layout(entries)
    bundles, left = layouts.split(layout, entries, known, expected, assignment, others)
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
    for entry in left:
        strays[entry.path] = Fate(entry.path, "unmatched", "its name does not say whose it is")
    titles = {bundle.title for bundle in bundles if bundle.title} or {path.stem}
    return Download(layout, bundles, list(strays.values()), tuple(sorted(titles)))


def _layout(entries: list[Entry]) -> Layout:
    tops = {"".join(entry.name.partition("/")[:2]) for entry in entries}
    votes = Counter(map(layouts.recognise, tops))
    # Beside an LMS's files, a plain one is a stray: an index, or a note of the instructor's.
    plain = sum(top.endswith(("/", ".zip")) and layouts.recognise(top) == "plain" for top in tops)
    votes["plain"] = plain
    return max(votes, key=lambda layout: (votes[layout], layout != "plain"))


def _is_wrapped(path: Path, entries: list[Entry], known: Collection[str]) -> bool:
    """Whether the one folder at the top holds the class, rather than one student's work."""
    tops = {entry.name.partition("/")[0] for entry in entries}
    if len(tops) != 1 or not all("/" in entry.name for entry in entries):
        return False
    (top,) = tops
    if canonical_id(top) in known or layouts.recognise(top + "/") != "plain":
        return False
    below = {"".join(entry.name.partition("/")[2].partition("/")[:2]) for entry in entries} - {""}
    below = {child for child in below if not junk_root(child)}
    holders = [
        child.removesuffix(".zip").rstrip("/") for child in below if child.endswith(("/", ".zip"))
    ]
    return bool(below) and (
        top.lower() in _WRAPPERS
        or any(layouts.recognise(child) != "plain" for child in below)
        or any(canonical_id(child) in known for child in holders)
        or sum(map(layouts.looks_like_id, holders)) > 1
        or (not path.is_dir() and len(holders) > 1 and not layouts.looks_like_id(top))
    )
