"""Reads one student's files into the work to grade, and records what became of each file."""

import hashlib
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from grader.i18n import _
from grader.problems.written_file import WRITTEN_NAME
from grader.records.calls import Code
from grader.records.submission import Flag, waiting_flag
from grader.submissions.archives import unpack
from grader.submissions.candidates import MAX_TEXT, File
from grader.submissions.choice import Choice
from grader.submissions.contents import read_files
from grader.submissions.entries import (
    EARLIER_ATTEMPT,
    SET_ASIDE,
    Entry,
    Fate,
    Refused,
    Unopenable,
    is_within,
    junk_fate,
)
from grader.submissions.expected import ANSWERS, ExpectedWork
from grader.submissions.ipynb import Cell
from grader.submissions.written import WrittenAnswer, WrittenAnswers

FOR_A_MARKER = "for a marker"  # the note of a file that written answers were taken from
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
    written: dict[str, WrittenAnswer] = field(default_factory=dict)  # by label
    ipynb: Sequence[Cell] = ()  # the cells of the first graded .ipynb file
    unreadable: dict[str, str] = field(default_factory=dict)  # as in a `Submission`
    fates: list[Fate] = field(default_factory=list)
    graded: list[Entry] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)  # doubts about the files, for the instructor
    handed_in: bool = False  # there is something besides junk

    @property
    def digest(self) -> str:
        """A hash of the content, which shows whether a regrade saw the same work."""
        content = (sorted(self.code.modules.items()), self.code.cells, self.answers)
        written = "".join(answer.digest for answer in self.written.values())
        return hashlib.sha256(ascii(content).encode()).hexdigest()[:16] + written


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
            return SET_ASIDE
        return _OF_HANDOUT if _HANDOUT.search(entry.name) and not _is_filled_in(entry) else ""

    try:
        unpacked = unpack(entries, skip, expected.given)
        forms = [e for e in unpacked.files if expected.written and WRITTEN_NAME.fullmatch(e.base)]
        files = read_files([entry for entry in unpacked.files if entry not in forms], expected)
    except Refused as error:
        return _refused(entries, expected, str(error))
    has_handout_or_archive = any(
        fate.note == _OF_HANDOUT or fate.fate == "opened" for fate in unpacked.fates.values()
    )
    choice = Choice(files, expected, accepted)
    code = choice.code()
    work = Work(
        code=code,
        answers=choice.answers(code),
        unreadable=choice.unreadable,
        graded=[file.entry for file in choice.graded],
        flags=choice.flags,
        handed_in=bool(files or unpacked.errors or has_handout_or_archive),
    )

    fates = [*unpacked.fates.values(), *map(choice.fate, files)]
    spare = {fate.path for fate in fates if fate.fate == "unmatched"}
    fates += [Fate(form.path, "ignored", EARLIER_ATTEMPT) for form in forms]  # unless used below
    written = WrittenAnswers(expected.written)
    sources = written.collect(unpacked.files, files, spare, work.answers)
    work.written = written.by_label
    # A PDF alone may hold all the code too, so such a hand-in stays one that cannot be read.
    if work.graded or forms or not expected.targets:
        new = [entry for entry in sources if entry not in work.graded]
        work.graded += new
        work.handed_in |= bool(new)
        paths = {entry.path for entry in new}
        fates = [Fate(f.path, "graded", FOR_A_MARKER) if f.path in paths else f for f in fates]
    _account_for_unread(work, choice, unpacked.errors)
    work.fates = sorted(fates, key=lambda fate: fate.path)
    work.ipynb = next((f.ipynb for f in files if f.ipynb and f.entry in work.graded), ())
    return work


def unopened_fates(entries: Iterable[Entry], reason: str) -> list[Fate]:
    """The fates of files that were never opened, for this reason. Junk is only ignored."""
    fates = {}
    for entry in entries:
        if junk := junk_fate(entry):
            fates[junk.path] = junk
        elif entry.kind != "folder":
            fates[entry.path] = Fate(entry.path, "unmatched", reason)
    return list(fates.values())


def _account_for_unread(work: Work, choice: Choice, archive_errors: Sequence[str]) -> None:
    """Mark what is missing as unreadable, where a file that could not be read may hold it."""
    unread = [f for f in choice.files if f.error and (not work.graded or _may_hold_work(f))]
    unread.sort(key=lambda file: file.kind != "notebook")
    errors = [*archive_errors, *(file.error for file in unread)]
    decided = (one for one in choice.expected.targets if one not in choice.undecided.values())
    if errors and work.graded and not all(map(choice.is_complete, decided)):
        work.flags.append(_UNREAD_FILE)
    if work.handed_in and not work.graded:
        errors.append(_("None of the files handed in is one that the assignment asks for."))
    for target in choice.expected.targets:
        if errors and target not in choice.chosen:
            work.unreadable.setdefault(target, errors[0])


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
    written = {label: WrittenAnswer() for label in expected.written}
    unreadable = dict.fromkeys(expected.targets, cause)
    return Work(written=written, unreadable=unreadable, fates=fates, handed_in=True)
