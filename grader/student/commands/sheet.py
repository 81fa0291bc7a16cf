"""A student's own problem sheet, from their ID."""

import re
import sys
from html import escape
from pathlib import Path

from grader.errors import InputError
from grader.files import file_stem, write_file
from grader.i18n import _, speaking
from grader.problems.answer_file import read_answers
from grader.problems.written_file import written_note
from grader.records.submission import canonical_id
from grader.student.workspace.answers import answers_path
from grader.student.workspace.files import read_text
from grader.student.workspace.kit import Kit
from grader.student.workspace.workspace import Handout

_PAGE_STYLE = """
body { max-width: 46em; margin: 2em auto; padding: 0 1em; font-family: system-ui, sans-serif; }
h1 { margin-bottom: .2em; }
header p { margin: .3em 0; word-break: keep-all; }
"""


def answer_form(labels: list[str]) -> str:
    """A blank answers.txt."""
    lines = ["student = "]
    if labels:
        examples = _("A number may be an expression. For example: {forms}", forms="0.4   3/sqrt(2)")
        lines += ["", "# " + _("For your own questions: python drills.py sheet"), f"# {examples}"]
        lines += ["# " + _("Several numbers: 1, -2    One option: b    Several options: a, c")]
    return "\n".join([*lines, *(f"{label} = " for label in labels), ""])


def write_sheet(handout: Handout, asked: str | None) -> Path:
    """Write the student's problem sheet as HTML, and return its path."""
    student = settle_id(handout, asked)
    path = handout.root / f"sheet-{file_stem(student)}.html"
    write_file(path, sheet_page(handout.kit, student))
    return path


def sheet_page(kit: Kit, student: str) -> str:
    """Return the HTML page with this student's own questions."""
    with speaking(kit.language):
        owner = _("Your questions, for the ID {student}.", student=student)
        how = _("Everyone has different numbers. Type your answers into answers.txt.")
        notes = [how, kit.points_note] if kit.labels else [kit.points_note]
        if kit.written:
            notes.append(written_note(list(kit.written)))
    questions = "\n".join(kit.questions(student))
    return f"""<!DOCTYPE html>
<html lang="{kit.language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(kit.title)} ({escape(student)})</title>
<style>{_PAGE_STYLE}{kit.style}</style>
<header>
<h1>{escape(kit.title)}</h1>
<p><strong>{escape(owner)}</strong></p>
<p>{escape(" ".join(notes))}</p>
</header>
<main>{questions}</main>
</html>
"""


def settle_id(handout: Handout, asked: str | None) -> str:
    """Return the student's ID from answers.txt, first writing it there if the file has none.

    The sheet and the answers must use the same ID. `asked` is the ID given on the command line, if
    any.
    """
    path = answers_path(handout.root)
    text = read_text(path) if path.is_file() else answer_form(handout.kit.labels)
    if text is None:
        raise InputError(f"{path.name}: " + _("It is not plain text. Save it as UTF-8."))
    ids = read_answers(text).ids
    if len(set(map(canonical_id, [*ids, asked] if asked else ids))) > 1:
        raise InputError(
            _("answers.txt already has this ID: {student}.", student=", ".join(ids)),
            _("Make its line `student =` hold your own ID alone, then run this again."),
        )
    if ids:
        return ids[0]
    student = (asked or _ask()).strip()
    if not student:
        raise InputError(
            _("answers.txt does not have your ID."),
            _("Write it on the line `student =`, then run this again."),
        )
    line = f"student = {student}"
    kept = read_answers(line)
    if kept.unread or kept.answers or canonical_id(kept.student or "") != canonical_id(student):
        raise InputError(_("`{student}` cannot be an ID.", student=student))
    blank = re.compile(r"^\ufeff?[ \t]*student[ \t]*[=:][ \t]*(?=\r?$)", re.I | re.M)
    filled, found = blank.subn(lambda _match: line, text, count=1)
    write_file(path, filled if found else f"{line}\n{text}")
    return student


def _ask() -> str:
    try:
        return input(_("Your student ID: ")) if sys.stdin.isatty() else ""
    except EOFError:
        return ""
