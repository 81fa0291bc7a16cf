"""Chooses what to grade among one student's files, and records what became of each file."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from grader.i18n import _
from grader.records.calls import Code
from grader.records.submission import Flag, accept_line, waiting_flag
from grader.submissions.archives import unpack
from grader.submissions.candidates import (
    ANSWERS,
    MAX_TEXT,
    ExpectedWork,
    File,
    candidates,
    combine,
    imported_by,
    is_complete,
    is_earlier,
)
from grader.submissions.contents import read_files
from grader.submissions.entries import Entry, Fate, Refused, Unopenable, is_within, junk_fate
from grader.submissions.exercises import defined, worked

_HANDOUT = re.compile(
    r"(?i)(?:^|/)(?:conftest\.py|drills\.py|pytest\.ini|requirements\.txt|readme[^/]*\.md"
    r"|sheet-[^/]+\.html|drills[^/]*\.kit|pictures/[^/]+\.png)$"
)
_OF_HANDOUT = "part of the handout"
# What code reads or saves. Any other file that cannot be read might hold work.
_DATA = re.compile(r"(?i)\.(?:csv|tsv|dat|log|np[yz]|pkl|pickle|joblib|mat|h5|pth?|parquet)$")
_UNREAD_FILE = waiting_flag(
    "unread_file",
    "Part of the work is missing, and a file that cannot be read may hold it. Open the student's "
    "unmatched files, and put any work among their files as plain text or give an [[override]].",
)


@dataclass
class Work:
    """The code and answers that were read from one student's files."""

    code: Code = field(default_factory=Code)
    answers: str = ""
    unreadable: dict[str, str] = field(default_factory=dict)  # as in a `Submission`
    fates: list[Fate] = field(default_factory=list)
    graded: list[Entry] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)  # doubts about the files, for the instructor
    handed_in: bool = False  # there is something besides junk

    @property
    def digest(self) -> str:
        """A hash of the content, which shows whether a regrade saw the same work."""
        content = (sorted(self.code.modules.items()), self.code.cells, self.answers)
        return hashlib.sha256(ascii(content).encode()).hexdigest()[:16]


def read_work(
    entries: Sequence[Entry],
    expected: ExpectedWork,
    ignored: Sequence[str] = (),
    accepted: Collection[str] = (),
) -> Work:
    """Choose and read the files to grade, with messages in the current language.

    `ignored` are paths that the instructor set aside, and `accepted` those chosen over rivals.
    """

    def skip(entry: Entry) -> str:
        if is_within(entry.path, ignored):
            return "set aside in the adjustments file"
        return _OF_HANDOUT if _HANDOUT.search(entry.name) and not _is_filled_in(entry) else ""

    try:
        unpacked = unpack(entries, skip, expected.given)
        files = read_files(unpacked.files, expected)
    except Refused as error:
        return _refused(entries, expected, str(error))
    handout_or_archive = any(
        fate.note == _OF_HANDOUT or fate.fate == "opened" for fate in unpacked.fates.values()
    )
    work = Work(handed_in=bool(files or unpacked.errors or handout_or_archive))
    chosen, undecided = _choose(files, expected, work, accepted)
    graded = list(dict.fromkeys(file for group in chosen.values() for file in group))
    helpers = _helpers([file for file in files if file not in undecided], graded, expected)
    work.code = _code(chosen, helpers, expected)
    work.answers = _answers(chosen.get(ANSWERS, []), work.code)

    # What could not be read may have held anything that is missing.
    unread = [file for file in files if file.error and (not chosen or _may_hold_work(file))]
    errors = unpacked.errors + [f.error for f in sorted(unread, key=lambda f: f.kind != "notebook")]
    if errors and chosen:
        decided = [target for target in expected.targets if target not in undecided.values()]
        if not all(is_complete(target, chosen.get(target, []), expected) for target in decided):
            work.flags.append(_UNREAD_FILE)
    if work.handed_in and not chosen:
        errors.append(_("None of the files handed in is one that the assignment asks for."))
    for target in expected.targets:
        if errors and target not in chosen:
            work.unreadable.setdefault(target, errors[0])

    used = imported_by(graded, helpers)
    work.graded = [file.entry for file in files if file in used or file in graded]
    writers = {file.written_by.path for file in files if file.written_by}
    fates = [_fate(file, chosen, used, undecided, writers, expected) for file in files]
    work.fates = sorted([*unpacked.fates.values(), *fates], key=lambda fate: fate.path)
    return work


def unopened_fates(
    entries: Iterable[Entry], reason: str, fate: Literal["ignored", "unmatched"] = "unmatched"
) -> list[Fate]:
    """Give the same fate and reason to files that were never opened. Junk is always ignored."""
    fates = {}
    for entry in entries:
        if junk := junk_fate(entry):
            fates[junk.path] = junk
        elif entry.kind != "folder":
            fates[entry.path] = Fate(entry.path, fate, reason)
    return list(fates.values())


def _is_filled_in(entry: Entry) -> bool:
    """Whether the student typed answers or code into the handout's README."""
    with suppress(Unopenable):
        if entry.base.lower().endswith(".md"):
            return bool(re.search(rb"(?m)^(?: *\d{1,3}[a-z]? *=|def )", entry.read(MAX_TEXT)))
    return False


def _may_hold_work(file: File) -> bool:
    """False for data, and for a link that is not named as work is."""
    if file.entry.kind == "link":
        return file.kind != "other" or file.stem == ANSWERS
    return not _DATA.search(file.entry.base)


def _refused(entries: Sequence[Entry], expected: ExpectedWork, cause: str) -> Work:
    fates = unopened_fates(entries, cause)
    if len(fates) > 20:  # the reason may be that there are too many files to list
        fates[20:] = [Fate(f"{fates[20].path} and {len(fates) - 21} more", "unmatched", cause)]
    return Work(unreadable=dict.fromkeys(expected.targets, cause), fates=fates, handed_in=True)


def _choose(
    files: Sequence[File], expected: ExpectedWork, work: Work, accepted: Collection[str]
) -> tuple[dict[str, list[File]], dict[File, str]]:
    """The files for each target, and the target for which each rival was left undecided."""
    chosen: dict[str, list[File]] = {}
    rivals: dict[File, str] = {}
    for target in expected.targets:
        found = candidates(target, files, expected)
        found = (
            [file for file in found if file.entry.path in accepted]
            or [file for file in found if file.written_by and file.written_by.path in accepted]
            or found
        )
        if not found:
            continue
        together = combine(target, found, expected)
        if not together:
            work.flags.append(_rivals_flag(target, found))
            work.unreadable[target] = _(
                "Different files could be your work here: {files}. Your instructor will decide.",
                files=", ".join(file.entry.name for file in found),
            )
            rivals |= dict.fromkeys(found, target)
        elif together[0].error:
            work.unreadable[target] = together[0].error
        else:
            chosen[target] = together
    return chosen, rivals


def _code(
    chosen: Mapping[str, Sequence[File]], helpers: Mapping[str, File], expected: ExpectedWork
) -> Code:
    modules = {name: file.cells[0] for name, file in helpers.items()}
    notebooks: dict[File, list[str]] = {}  # with the exercises that each was chosen for
    for topic, exercises in expected.functions.items():
        for file in chosen.get(topic, ()):
            if file.kind == "python":
                modules[topic] = file.cells[0]
            else:
                notebooks.setdefault(file, []).extend(exercises)
    cells: list[str] = []
    settled: set[str] = set()
    for file, names in notebooks.items():
        # The notebooks run as one, so a later one's stubs must not replace an earlier one's work.
        cells += ["" if defined(c, settled) and not defined(c, names) else c for c in file.cells]
        settled |= worked(file.cells, names) if len(notebooks) > 1 else set()
    return Code(modules, tuple(cells))


def _answers(files: Sequence[File], code: Code) -> str:
    """The files' answers as one text, with the stamp of a notebook whose code is not graded."""
    left_out = [cell for file in files for cell in file.cells if cell not in code.cells]
    lines = [line for cell in left_out for line in re.findall(r"(?m)^# mldrills .*", cell)]
    return "\n".join([*(file.answers for file in files), *lines])


def _rivals_flag(target: str, rivals: Sequence[File]) -> Flag:
    paths = ", ".join(f"`{file.entry.path}`" for file in rivals)
    line = accept_line(rivals[-1].entry.path)
    message = f"Different files could be {target}: {paths}. Choose one, as in `{line}`."
    return Flag("which_file", message, holds=True)


def _helpers(
    files: Sequence[File], graded: Sequence[File], expected: ExpectedWork
) -> dict[str, File]:
    """The other Python files by import name. If names clash, the latest and nearest wins."""
    beside = {file.entry.folder for file in graded}
    notebooks = {file.entry.name for file in graded if file.kind == "notebook"}
    by_name: dict[str, list[File]] = {}
    for file in files:
        if file.kind == "python" and not file.error and file.stem not in expected.functions:
            written = re.match(r"\w*", file.entry.base)
            name = written[0] if written and written[0].lower() == file.stem else file.stem
            by_name.setdefault(name, []).append(file)

    def rank(file: File) -> tuple[float, bool, bool]:
        # Running a notebook overwrites the files that it writes.
        is_rewritten = bool(file.written_by and file.written_by.name in notebooks)
        return file.entry.order, is_rewritten, file.entry.folder in beside

    helpers = {}
    for name, same_name in by_name.items():
        best = [file for file in same_name if rank(file) == max(map(rank, same_name))]
        texts = {tuple(file.cells[0].rstrip().splitlines()) for file in best}
        if name.isidentifier() and len(texts) == 1:
            helpers[name] = best[0]
    return helpers


def _fate(
    file: File,
    chosen: Mapping[str, Sequence[File]],
    used: Sequence[File],
    rivals: Mapping[File, str],
    writers: Collection[str],
    expected: ExpectedWork,
) -> Fate:
    path = file.entry.path
    if targets := [target for target, group in chosen.items() if file in group]:
        return Fate(path, "graded", ", ".join(targets))
    if file in used:
        return Fate(path, "graded", "imported by a graded file")
    if file in rivals:
        return Fate(path, "unmatched", f"one of several different files for {rivals[file]}")
    if file.error:
        return Fate(path, "unmatched", file.error)
    if path in writers:
        return Fate(path, "opened", "the files that it writes are listed")
    for target, (one, *_more) in chosen.items():
        if candidates(target, [file], expected):
            if is_earlier(file, one):
                return Fate(path, "ignored", "an earlier attempt")
            return Fate(path, "ignored", f"the work is in {one.entry.path}")
    if file.stem in expected.other_topics or file.stem == ANSWERS:
        return Fate(path, "ignored", "not asked for")
    return Fate(path, "unmatched", "nothing that the assignment asks for was found in it")
