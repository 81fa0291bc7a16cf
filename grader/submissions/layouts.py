"""How each LMS, and plain folders, name each student's files."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC
from typing import Literal

from grader.files import to_text
from grader.records.submission import canonical_id
from grader.submissions.candidates import plain_stem
from grader.submissions.entries import Entry, Unopenable
from grader.times import read_time

Layout = Literal["plain", "canvas", "moodle", "blackboard", "brightspace", "gradescope"]

_MOODLE = re.compile(r"([^/]*?)(?:_(\d+))?_assignsubmission_[a-z]+_?/?(.*)", re.DOTALL)
_BLACKBOARD = re.compile(
    r"([^/]+?)_(?:attempt|시도|확인)_(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)(?:\.txt|_(.+))",
    re.DOTALL,
)
# A lookahead, because a name may end in digits and a file's own name may start with them.
_CANVAS = re.compile(r"(?=_(\d+)_(?:(\d{1,18})_([^/]+)|((?:text|link)\.html))$)")
_ANONYMOUS = re.compile(r"(LATE_)?anon_([A-Za-z0-9]{5})_(\d{1,18})_([^/]+)")
# A quiz's uploads, with no underscore between the name and the user's number.
_CANVAS_QUIZ = re.compile(r"((?:(?!_\d+_\d+_)[^/])*?)(\d+)_question_\d+_(\d{1,18})_([^/]+)")
_BRIGHTSPACE = re.compile(
    r"(\d+)-\d+ - ([^/]+?) - ((?:(?! - )[^/])*\d{4}[^/]*?)(?:/| - )(.*)", re.S
)
_RECEIPT_WORDS = re.compile(
    r"(?ms)\A.*?(?:\n\n|^Submission Field:$)|^(?:Submission Field|Comments):$"
    r"|^There (?:is|are) no student [^\n]*|^(?:Files|파일):$.*"
)
ARCHIVE_SUFFIX = re.compile(r"(?i)\.(?:zip|tgz|tar(?:\.(?:gz|bz2|xz))?|7z|rar)$")
_TIMESTAMP = "timestamp.txt"  # nbgrader writes it when it collects a submission
_MAX_NOTE_BYTES = 2**20


@dataclass(frozen=True)
class Bundle:
    """The files of one person in a download, before they are matched to a student."""

    label: str  # how the download names this person
    key: str  # a folder's name, a Canvas user ID, a Moodle participant or a Blackboard username
    name: str = ""
    official: bool = False  # the key is the student's ID
    title: str = ""  # of the assignment
    entries: list[Entry] = field(default_factory=list, compare=False)


Owned = Iterator[tuple[Bundle | None, Entry]]


def recognise(top: str) -> Layout:
    """The layout that a name at the top of a download belongs to. A folder's ends in a slash."""
    if _MOODLE.fullmatch(top):
        return "moodle"
    if _BLACKBOARD.fullmatch(top):
        return "blackboard"
    if _BRIGHTSPACE.fullmatch(top):
        return "brightspace"
    is_canvas = _CANVAS.search(top) or _ANONYMOUS.fullmatch(top) or _CANVAS_QUIZ.fullmatch(top)
    return "canvas" if is_canvas else "plain"


def canvas(entries: list[Entry], known: Collection[str]) -> Owned:
    """Pair each entry with its owner, from names like NAME_[LATE_]USER_UPLOAD_FILE."""
    for entry in entries:
        splits = list(_CANVAS.finditer(entry.name))
        if found := _ANONYMOUS.fullmatch(entry.name):
            upload = replace(entry, name=found[4], order=int(found[3]), late=bool(found[1]))
            yield Bundle(f"anon_{found[2]}", f"anon_{found[2]}"), upload
        elif found := _CANVAS_QUIZ.fullmatch(entry.name):
            digits = found[2]
            # A name may end in the student's ID, which then runs into the user's number.
            cuts = (i for i in range(len(digits)) if digits[:i] in known and digits[i:] in known)
            cut = 0 if digits in known else next(cuts, 0)
            name, user = found[1] + digits[:cut], digits[cut:]
            upload = replace(entry, name=found[4], order=int(found[3]))
            yield Bundle(f"{name}_{user}", user, name), upload
        elif splits:
            found = max(
                splits, key=lambda one: (one[1] in known, _is_late(entry.name, one.start()))
            )
            late = _is_late(entry.name, found.start())
            name = entry.name[: found.start() - len("_LATE") if late else found.start()]
            upload = replace(entry, name=found[3] or found[4], order=int(found[2] or 0), late=late)
            yield Bundle(f"{name}_{found[1]}", found[1], name), upload
        else:
            yield None, entry


def _is_late(name: str, end: int) -> bool:
    return name[:end].endswith(("_LATE", "_late"))


def moodle(entries: list[Entry]) -> Owned:
    """Pair each entry with its owner, from names like NAME_NUMBER_assignsubmission_file."""
    for entry in entries:
        if found := _MOODLE.fullmatch(entry.name):
            # The folder of the students who are in no group has no number.
            label = f"{found[1]}_{found[2]}" if found[2] else found[1]
            bundle = Bundle(label, found[2] or label, found[1])
            yield bundle, replace(entry, name=found[3])
        else:
            yield None, entry


def blackboard(entries: list[Entry], known: Collection[str]) -> Owned:
    """Pair each entry with its owner, from names like TITLE_USERNAME_attempt_TIME_FILE."""
    parsed = [(entry, _BLACKBOARD.fullmatch(entry.name)) for entry in entries]
    named = [(entry, found) for entry, found in parsed if found]
    # By TITLE_USERNAME. A name with no file's name after its time is a receipt's.
    last = dict(sorted((found[1], _attempt_time(found)) for _entry, found in named))
    receipts = {found[1]: entry for entry, found in named if not found[6]}
    with_files = {(found[1], _attempt_time(found)) for _entry, found in named if found[6]}
    shared = os.path.commonprefix(list(last))  # noqa: RUF071 (of texts, not of paths)
    title = shared[: shared.rfind("_") + 1]
    people = {head: _blackboard_person(head, title, receipts.get(head), known) for head in last}
    for entry, found in parsed:
        if not found:
            yield None, entry
            continue
        time = _attempt_time(found)
        entry = replace(entry, name=found[6], time=time) if found[6] else _text_box(entry, time)
        # A receipt alone is a submission, even if nothing in it can be graded.
        if not found[6] and (found[1], time) in with_files and not entry.size:
            entry = replace(entry, skip="Blackboard's receipt")
        if time < last[found[1]]:
            entry = replace(entry, skip="an earlier attempt")
        yield people[found[1]], entry


def _text_box(receipt: Entry, time: str) -> Entry:
    """What the student typed into Blackboard's boxes, which is in the receipt."""
    text = "\n".join(_small_text(receipt).splitlines())
    typed = _RECEIPT_WORDS.sub("", text).strip() if re.search(r"\n\n|Field:", text) else ""
    data = typed.encode()
    return replace(
        receipt, name="text box", time=time, size=len(data), load=lambda: data, peek=None
    )


def _attempt_time(found: re.Match[str]) -> str:
    return f"{found[2]} {found[3]}:{found[4]}:{found[5]}"


def _blackboard_person(
    head: str, title: str, receipt: Entry | None, known: Collection[str]
) -> Bundle:
    """Find the person in `head`, which is TITLE_USERNAME. Both parts may hold underscores."""
    stated = re.match(r"[^:\n]*:\s*(.*?)\s*\(([^()\n]+)\)\s*\n", _small_text(receipt))
    tails = [head[found.end() :] for found in re.finditer("_", head)] or [head]
    after_title = head.removeprefix(title) if title else tails[-1]
    if stated and stated[2] in tails:
        username = stated[2]
    else:
        # The common prefix may include the start of every username, so try longer endings too.
        longer = [tail for tail in tails if len(tail) >= len(after_title)]
        username = next((tail for tail in longer if canonical_id(tail) in known), after_title)
    name = stated[1] if stated else ""
    return Bundle(username, username, name, title=head.removesuffix(username).rstrip("_"))


def brightspace(entries: list[Entry]) -> Owned:
    """Pair each entry with its owner, from names like `USER-ITEM - NAME - Mar 1, 2026 915 PM`."""
    for entry in entries:
        if found := _BRIGHTSPACE.fullmatch(entry.name):
            time = re.sub(r"(?i) (\d\d?)[_.]?(\d\d)( ?[AP]M)?$", r" \1:\2\3", found[3])
            upload = timed(replace(entry, name=found[4]), time)
            yield Bundle(f"{found[2]}_{found[1]}", found[1], found[2]), upload
        else:
            is_index = entry.name == "index.html"
            yield None, replace(entry, skip="Brightspace's index") if is_index else entry


def plain(
    entries: list[Entry],
    known: Collection[str],
    expected: Collection[str],
    assignment: str | None,
    others: Collection[str],
) -> Owned:
    """Pair each entry with its owner, from the name of its top folder or of the file itself."""
    timestamps = {
        entry.name.removesuffix(_TIMESTAMP): _small_text(entry).strip() or "(empty)"
        for entry in entries
        if entry.base == _TIMESTAMP and entry.name.count("/") in (1, 2)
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
    skip = "the time of submission" if entry.base == _TIMESTAMP else ""
    return replace(timed(entry, time), skip=skip)


def timed(entry: Entry, time: str) -> Entry:
    """The entry as part of an attempt that was handed in at this time."""
    with suppress(ValueError):  # lateness is where an unreadable time is reported
        entry = replace(entry, order=read_time(time, UTC).timestamp())
    return replace(entry, time=time)


def _small_text(entry: Entry | None) -> str:
    with suppress(Unopenable):
        return (entry and to_text(entry.read(_MAX_NOTE_BYTES))) or ""
    return ""
