"""A folder or a zip for each student, as made by hand, by nbgrader or by GitHub Classroom."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from grader.records.submission import canonical_id
from grader.submissions.candidates import plain_stem
from grader.submissions.entries import Entry
from grader.submissions.layouts.bundle import Bundle, Owned, note_text, timed

ARCHIVE_SUFFIX = re.compile(r"(?i)\.(?:zip|tgz|tar(?:\.(?:gz|bz2|xz))?|7z|rar)$")
TIMESTAMP = "timestamp.txt"  # nbgrader writes it when it collects a submission


def owners(
    entries: list[Entry],
    known: Collection[str],
    expected: Collection[str],
    assignment: str | None,
    others: Collection[str],
) -> Owned:
    """Pair each entry with its owner, from the name of its top folder or of the file itself.

    The arguments are those of `open_download`.
    """
    timestamps = {
        entry.name.removesuffix(TIMESTAMP): note_text(entry).strip() or "(empty)"
        for entry in entries
        if entry.base == TIMESTAMP and entry.name.count("/") in (1, 2)
    }
    by_assignment = any(folder.endswith(f"/{assignment}/") for folder in timestamps)
    # Recognise nbgrader's STUDENT/NAME/NAME.ipynb too: it has no timestamp unless it was collected.
    notebooks = {f"{name}/{name}.ipynb" for name in others if assignment}
    elsewhere = {entry.folder for entry in entries if entry.name.partition("/")[2] in notebooks}
    stems = "|".join(sorted(map(re.escape, expected), key=len, reverse=True))
    labelled = re.compile(rf"(?i)(.+?)[_ -]((?:{stems})\.\w+)|(?:{stems})[_ -](.+)\.\w+")
    clones = _clones(entries, known, assignment)
    for entry in entries:
        top, slash, rest = entry.name.partition("/")
        stem, _, suffix = ARCHIVE_SUFFIX.sub(".zip", top).rpartition(".")
        if top in ("", "..") or re.fullmatch("[A-Za-z]:", top):
            yield None, entry
        elif slash or (entry.kind == "link" and not stem):
            inner = rest.partition("/")[0]
            # Use the outermost timestamp file, because the student may have made a deeper one.
            folder = next((f for f in (f"{top}/", f"{top}/{inner}/") if f in timestamps), "")
            entry = replace(entry, name=rest if slash else top)
            if folder:
                entry = _with_timestamp(entry, timestamps[folder])
            in_other_folder = folder not in ("", f"{top}/", f"{top}/{assignment}/")
            if (by_assignment and in_other_folder) or f"{top}/{inner}" in elsewhere:
                entry = replace(entry, skip="another assignment")
            yield clones.get(top) or Bundle(top, top, official=True), entry
        elif not stem or plain_stem(top) in expected:
            yield None, entry
        elif found := labelled.fullmatch(top):
            yield _loose_bundle(found[1] or found[3]), replace(entry, name=found[2] or top)
        else:
            is_submission = suffix.lower() in ("zip", "ipynb") or canonical_id(stem) in known
            yield _loose_bundle(stem) if is_submission else None, entry


def _clones(
    entries: list[Entry], known: Collection[str], assignment: str | None
) -> dict[str, Bundle]:
    """The owners of GitHub Classroom's folders, which are named ASSIGNMENT-HANDLE."""
    tops = {entry.name.partition("/")[0] for entry in entries if "/" in entry.name}
    tops = {top for top in tops if "-" in top and canonical_id(top) not in known}
    # Both parts may hold hyphens. The assignment's is the one that most often leaves a handle.
    prefixes = Counter(
        top[: hyphen.end()]
        for top in sorted(tops)
        for hyphen in re.finditer(r"-(?!\d+$)", top)
        if canonical_id(top[hyphen.end() :]) in known
    )
    for prefix, count in prefixes.most_common(1):
        if count > 1 or len(tops) == 1 or prefix == f"{assignment}-":
            return {
                top: Bundle(top, top.removeprefix(prefix)) for top in tops if top.startswith(prefix)
            }
    # With no handles to go by, a clone's name is still no student ID.
    cloned = {entry.name.partition("/")[0] for entry in entries if "/.git/" in entry.name}
    return {
        top: Bundle(top, top)
        for top in tops
        if (top in cloned or top.startswith(f"{assignment}-")) and not re.search(r"\d{4}$", top)
    }


def _loose_bundle(label: str) -> Bundle:
    """The owner of a file that is in no folder.

    Students name such files as they like, so only a label that looks like an ID is taken for one.
    """
    label = re.sub(r"(?<=.)\s*\(\d+\)$", "", label)
    return Bundle(label, label, official=label.isdigit() or looks_like_id(label))


def looks_like_id(label: str) -> bool:
    """Whether the label is four or more digits, after at most three letters."""
    return bool(re.fullmatch(r"[A-Za-z]{0,3}\d{4,}", label))


def _with_timestamp(entry: Entry, time: str) -> Entry:
    skip = "the time of submission" if entry.base == TIMESTAMP else ""
    return replace(timed(entry, time), skip=skip)
