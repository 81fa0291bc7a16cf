"""Reads each of a student's files as what its content shows it to be, whatever its name."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from grader.errors import InputError
from grader.files import to_text
from grader.i18n import _
from grader.runner.statements import Unparsable, top_level_statements
from grader.submissions.archives import inside, require_within_limits
from grader.submissions.candidates import MAX_NOTEBOOK, MAX_TEXT, File, plain_stem
from grader.submissions.carried_kit import without_kit
from grader.submissions.entries import Entry, Refused, Unopenable, too_large
from grader.submissions.exercises import defined
from grader.submissions.expected import ExpectedWork
from grader.submissions.exported import exported_cells
from grader.submissions.notebook import NotebookWork, read_cells, read_notebook
from grader.submissions.python_text import split_code
from grader.submissions.web_text import typed_text

MAX_READ = 100 * 2**20  # of code, notebooks and text, for one student

# An export is a script or a page that may have been saved from a notebook, with its kit inside.
_Format = Literal["notebook", "export", "text", "other"]
_LIMITS = {"notebook": MAX_NOTEBOOK, "export": 8 * MAX_TEXT, "text": MAX_TEXT}
_NOTEBOOK = re.compile(rb'(?s)\s*\{.*?"(?:cells|nbformat|kernelspec|colab)"\s*:')
_PAGE = re.compile(
    r"(?i)\s*<(?:!doctype html|html|head|body|meta|div|p|pre|span|h\d|[ou]l|table)\b"
)
_SET_UP = re.compile(r"(?m)^drills = Drills\(")
_FROM_A_NOTEBOOK = re.compile(
    r"(?m)^(?:ANSWERS\w* *= *[rRfF]?[\"']|get_ipython\(\)\.run_cell_magic|(?:# )?%%[a-z]+\b)"
)
# Names of formats that are not plain text. If no work is found in one, it counts as unreadable.
_NOT_PLAIN = re.compile(
    r"\.(?:zip|tar|t?gz|bz2|xz|7z|rar|alz|egg|pdf|docx?|rtf|hwpx?|odt|pages|url|webloc|gdoc)$"
    r"|^link\.html$"
)


def read_files(entries: Sequence[Entry], expected: ExpectedWork) -> list[File]:
    """Read the files, and those that their notebooks write. A file's `error` says what failed."""
    formats = [(entry, _format(entry)) for entry in entries]
    if sum(e.size for e, form in formats if e.size <= _LIMITS.get(form, 0)) > MAX_READ:
        raise Refused(_("The submission unpacks to more than {size} MB.", size=MAX_READ >> 20))
    files: list[File] = []
    for entry, form in formats:
        try:
            files += _read(entry, form, expected)
        except (Unopenable, InputError) as error:
            cause = f"{entry.base}: {error.cause}" if isinstance(error, InputError) else str(error)
            kind = _apparent_kind(entry, form)
            files.append(File(entry, kind, plain_stem(entry.base), error=cause))
        require_within_limits(len(files))
    return files


def _format(entry: Entry) -> _Format:
    head = entry.head
    is_utf16 = head[:2] in (b"\xff\xfe", b"\xfe\xff") or bytes(4) in (head[:8:2], head[1:8:2])
    if head.startswith((b"%PDF", b"{\\rtf")) or (b"\0" in head and not is_utf16):
        return "other"
    start = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")  # without a byte order mark
    if _NOTEBOOK.match(start):
        return "notebook"
    may_hold_kit = MAX_TEXT < entry.size <= _LIMITS["export"]
    return "export" if may_hold_kit and entry.base.lower().endswith((".py", ".html")) else "text"


def _apparent_kind(entry: Entry, form: _Format) -> Literal["python", "notebook", "other"]:
    """What a file looks like before it is read."""
    name = entry.base.lower()
    if form == "notebook" or ".ipynb" in name:
        return "notebook"
    return "python" if re.search(r"\.py(?:\.txt)?$", name) else "other"


def _read(entry: Entry, form: _Format, expected: ExpectedWork) -> list[File]:
    if form == "notebook":
        return _from_ipynb(entry, expected)
    if form != "other" and (text := to_text(entry.read(_LIMITS[form]))) is not None:
        text = without_kit(text)
        if len(text) > MAX_TEXT:
            raise too_large(entry, MAX_TEXT)
        files = _from_text(entry, text, expected)
        if files[0].kind != "text" or files[0].has_answers:
            return files
        if _apparent_kind(entry, form) == "notebook":
            return _from_ipynb(entry, expected)
        if not _NOT_PLAIN.search(entry.base.lower()):
            return files
    raise Unopenable(
        _("{file} cannot be read as code, a notebook, plain text or a zip.", file=entry.base)
    )


def _from_ipynb(entry: Entry, expected: ExpectedWork) -> list[File]:
    notebook = read_notebook(entry.read(MAX_NOTEBOOK), expected.exercises)
    return _from_notebook(entry, notebook, expected)


def _from_text(entry: Entry, text: str, expected: ExpectedWork) -> list[File]:
    """Read plain text or a web page, either of which may be an exported notebook."""
    is_page = _PAGE.match(text) or entry.base.lower().endswith((".html", ".htm"))
    if is_page:
        text = typed_text(text)
    file = _python_or_answers(entry, text, expected)
    if is_page and file.kind == "python":
        # Typed code has no module name, and may add to a topic's file as a notebook does.
        file.kind = "notebook"
    # The tests with `in` spare most files the slower patterns.
    has_set_up = "Drills(" in text and _SET_UP.search(text)
    has_signs = any(sign in text for sign in ("ANSWERS", "%%", "get_ipython"))
    if has_set_up or (has_signs and _FROM_A_NOTEBOOK.search(text)):
        script = split_code(text)[0] if is_page else text  # a page has prose and outputs too
        notebook = read_cells(exported_cells(script), expected.exercises)
        if file.stem in expected.functions and not has_set_up and not notebook.saved:
            file.answers = notebook.answers  # it stays a module, which other files may import
        elif file.kind != "text" or has_set_up or "STUDENT_ID" in text or not file.has_answers:
            return _from_notebook(entry, notebook, expected)
    return [file]


def _python_or_answers(entry: Entry, text: str, expected: ExpectedWork) -> File:
    """Read a text as Python, as typed answers, or as some of each."""
    stem = plain_stem(entry.base)
    is_named = _apparent_kind(entry, "text") == "python" or (
        stem in expected.functions and re.fullmatch(r"[^.]*(?:\.txt)?", entry.base.lower())
    )
    if is_named and re.search(r"(?m)^(?:def|class|import|from) ", text):
        return File(entry, "python", stem, (text,))
    if defined(text, expected.exercises, indent=""):
        has_prose = any(isinstance(one, Unparsable) for one in top_level_statements(text))
        code, rest = split_code(text) if has_prose else (text, "")
        return File(entry, "python", stem, (code,), rest)
    file = File(entry, "text", stem, answers=text)
    return File(entry, "python", stem, (text,)) if is_named and not file.has_answers else file


def _from_notebook(entry: Entry, notebook: NotebookWork, expected: ExpectedWork) -> list[File]:
    """The notebook, and then each file that it saves with `%%writefile`."""
    stem = plain_stem(entry.base)
    files = [File(entry, "notebook", stem, notebook.cells, notebook.answers, ipynb=notebook.ipynb)]
    for path, text in notebook.saved.items():
        saved = inside(entry, Entry(path, path, len(text), text.encode))
        files.append(replace(_python_or_answers(saved, text, expected), saved_by=entry))
    return files
