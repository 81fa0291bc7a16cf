"""Chooses what to grade among one student's files, and records what became of each file."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from grader.i18n import _
from grader.records.calls import Code
from grader.records.submission import Flag, accept_line
from grader.runner.imports import imported_files
from grader.submissions.candidates import ANSWERS, ExpectedWork, File, candidates, read_file
from grader.submissions.entries import Entry, Fate, Refused, is_within, junk_fate, unpack

MAX_READ = 100 * 2**20  # of code, notebooks and text, for one student

_HANDOUT = re.compile(
    r"(?i)(?:^|/)(?:conftest\.py|drills\.py|pytest\.ini|requirements\.txt|readme[^/]*"
    r"|sheet-[^/]+\.html|drills\.kit|pictures/[^/]+\.png)$"
)
_OF_HANDOUT = "part of the handout"
_READ_SUFFIXES = (".py", ".ipynb", ".txt")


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
        return _OF_HANDOUT if _HANDOUT.search(entry.name) else ""

    try:
        unpacked = unpack(entries, skip)
        if (
            sum(e.size for e in unpacked.files if e.name.lower().endswith(_READ_SUFFIXES))
            > MAX_READ
        ):
            raise Refused(_("The submission unpacks to more than {size} MB.", size=MAX_READ >> 20))
    except Refused as error:
        return _refused(entries, expected, str(error))
    files = [read_file(entry, expected) for entry in unpacked.files]
    handout_or_zip = any(
        fate.note == _OF_HANDOUT or fate.fate == "opened" for fate in unpacked.fates.values()
    )
    work = Work(handed_in=bool(files or unpacked.zip_errors or handout_or_zip))
    chosen, undecided = _choose(files, expected, work, accepted)
    helpers = _helpers([file for file in files if file not in undecided], chosen, expected)
    modules = {name: file.cells[0] for name, file in helpers.items()}
    modules |= {name: file.cells[0] for name, file in chosen.items() if file.kind == "python"}
    notebooks = [f for name, f in chosen.items() if f.kind == "notebook" and name != ANSWERS]
    cells = tuple(cell for file in dict.fromkeys(notebooks) for cell in file.cells)
    work.code = Code(modules, cells)
    work.answers = chosen[ANSWERS].answers if ANSWERS in chosen else ""

    # What could not be opened may have held anything that is missing.
    errors = unpacked.zip_errors + [f.error for f in files if f.error and f.kind == "notebook"]
    if work.handed_in and not chosen:
        errors += [file.error for file in files if file.error]
        errors.append(_("None of the files handed in is one that the assignment asks for."))
    for target in expected.targets:
        if errors and target not in chosen:
            work.unreadable.setdefault(target, errors[0])

    used = _imported(helpers, chosen.values())
    work.graded = [file.entry for file in files if file in used or file in chosen.values()]
    fates = [_fate(file, chosen, used, undecided, expected) for file in files]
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


def _refused(entries: Sequence[Entry], expected: ExpectedWork, cause: str) -> Work:
    fates = unopened_fates(entries, cause)
    if len(fates) > 20:  # the reason may be that there are too many files to list
        fates[20:] = [Fate(f"{fates[20].path} and {len(fates) - 21} more", "unmatched", cause)]
    return Work(unreadable=dict.fromkeys(expected.targets, cause), fates=fates, handed_in=True)


def _choose(
    files: Sequence[File], expected: ExpectedWork, work: Work, accepted: Collection[str]
) -> tuple[dict[str, File], dict[File, str]]:
    """The file for each target, and the target for which each rival was left undecided."""
    chosen: dict[str, File] = {}
    rivals: dict[File, str] = {}
    for target in expected.targets:
        found = candidates(target, files, expected)
        found = [file for file in found if file.entry.path in accepted] or found
        if not found:
            continue
        if any(file.content(target) != found[0].content(target) for file in found[1:]):
            work.flags.append(_rivals_flag(target, found))
            work.unreadable[target] = _(
                "Different files could be your work here: {files}. Your instructor will decide.",
                files=", ".join(file.entry.name for file in found),
            )
            rivals |= dict.fromkeys(found, target)
        elif found[0].error:
            work.unreadable[target] = found[0].error
        else:
            chosen[target] = found[0]
    return chosen, rivals


def _rivals_flag(target: str, rivals: Sequence[File]) -> Flag:
    paths = ", ".join(f"`{file.entry.path}`" for file in rivals)
    line = accept_line(rivals[-1].entry.path)
    message = f"Different files could be {target}: {paths}. Choose one, as in `{line}`."
    return Flag("which_file", message, holds=True)


def _helpers(
    files: Sequence[File], chosen: Mapping[str, File], expected: ExpectedWork
) -> dict[str, File]:
    """The other Python files by import name. If names clash, the latest and nearest wins."""
    beside = {file.entry.folder for file in chosen.values()}
    by_name: dict[str, list[File]] = {}
    for file in files:
        if file.kind == "python" and not file.error and file.stem not in expected.functions:
            written = re.match(r"\w*", file.entry.base)
            name = written[0] if written and written[0].lower() == file.stem else file.stem
            by_name.setdefault(name, []).append(file)

    def rank(file: File) -> tuple[float, bool]:
        return file.entry.order, file.entry.folder in beside

    helpers = {}
    for name, same_name in by_name.items():
        best = [file for file in same_name if rank(file) == max(map(rank, same_name))]
        if name.isidentifier() and all(f.content(name) == best[0].content(name) for f in best):
            helpers[name] = best[0]
    return helpers


def _imported(helpers: Mapping[str, File], graded: Iterable[File]) -> list[File]:
    """The helpers that the graded files import, directly or not."""
    texts = {name: file.cells[0] for name, file in helpers.items()}
    cells = (cell for file in dict.fromkeys(graded) for cell in file.cells)
    return [helpers[name] for name in imported_files(cells, texts.get)] if helpers else []


def _fate(
    file: File,
    chosen: Mapping[str, File],
    used: Sequence[File],
    rivals: Mapping[File, str],
    expected: ExpectedWork,
) -> Fate:
    path = file.entry.path
    if targets := [target for target, one in chosen.items() if one is file]:
        return Fate(path, "graded", ", ".join(targets))
    if file in used:
        return Fate(path, "graded", "imported by a graded file")
    if file in rivals:
        return Fate(path, "unmatched", f"one of several different files for {rivals[file]}")
    if file.error:
        return Fate(path, "unmatched", file.error)
    for target, one in chosen.items():
        if candidates(target, [file], expected):
            if file.content(target) == one.content(target):
                return Fate(path, "ignored", f"the same as {one.entry.path}")
            if file.entry.order < one.entry.order:
                return Fate(path, "ignored", "an earlier attempt")
            return Fate(path, "ignored", f"the work is in {one.entry.path}")
    if file.stem in expected.other_topics or file.stem == ANSWERS:
        return Fate(path, "ignored", "not asked for")
    return Fate(path, "unmatched", "nothing that the assignment asks for was found in it")
