"""Blackboard's download, whose files are named TITLE_USERNAME_attempt_TIME_FILE."""

import os
import re
from collections.abc import Collection
from dataclasses import replace

from grader.records.submission import canonical_id
from grader.submissions.entries import EARLIER_ATTEMPT, Entry
from grader.submissions.layouts.bundle import Bundle, Owned, note_text

NAME = re.compile(
    r"(?P<head>[^/]+?)_(?:attempt|시도|확인)_(?P<day>\d{4}-\d\d-\d\d)-(?P<clock>\d\d-\d\d-\d\d)"
    r"(?:\.txt|_(?P<file>.+))",  # each attempt has a receipt, whose name ends after the time
    re.DOTALL,
)
_RECEIPT_WORDS = re.compile(
    r"(?ms)\A.*?(?:\n\n|^Submission Field:$)|^(?:Submission Field|Comments):$"
    r"|^There (?:is|are) no student [^\n]*|^(?:Files|파일):$.*"
)


def owners(entries: list[Entry], known: Collection[str]) -> Owned:
    """Pair each entry with its owner. Only a student's last attempt counts."""
    parsed = [(entry, NAME.fullmatch(entry.name)) for entry in entries]
    named = [(entry, found) for entry, found in parsed if found]
    last = dict(sorted((found["head"], _time(found)) for _entry, found in named))
    receipts = {found["head"]: entry for entry, found in named if not found["file"]}
    with_files = {(found["head"], _time(found)) for _entry, found in named if found["file"]}
    shared = os.path.commonprefix(list(last))  # noqa: RUF071 (of texts, not of paths)
    title = shared[: shared.rfind("_") + 1]
    people = {head: _person(head, title, receipts.get(head), known) for head in last}
    for entry, found in parsed:
        if not found:
            yield None, entry
            continue
        head, file, time = found["head"], found["file"], _time(found)
        entry = replace(entry, name=file, time=time) if file else _text_box(entry, time)
        # A receipt alone is a submission, even if nothing in it can be graded.
        if not file and (head, time) in with_files and not entry.size:
            entry = replace(entry, skip="Blackboard's receipt")
        if time < last[head]:
            entry = replace(entry, skip=EARLIER_ATTEMPT)
        yield people[head], entry


def _time(found: re.Match[str]) -> str:
    return f"{found['day']} {found['clock'].replace('-', ':')}"


def _text_box(receipt: Entry, time: str) -> Entry:
    """What the student typed into Blackboard's boxes, which is in the receipt."""
    text = "\n".join(note_text(receipt).splitlines())
    typed = _RECEIPT_WORDS.sub("", text).strip() if re.search(r"\n\n|Field:", text) else ""
    data = typed.encode()
    return replace(
        receipt, name="text box", time=time, size=len(data), load=lambda: data, peek=None
    )


def _person(head: str, title: str, receipt: Entry | None, known: Collection[str]) -> Bundle:
    """Find the person in `head`, which is TITLE_USERNAME. Both parts may hold underscores."""
    text = note_text(receipt) if receipt else ""
    stated = re.match(r"[^:\n]*:\s*(.*?)\s*\(([^()\n]+)\)\s*\n", text)  # Name: NAME (USERNAME)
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
