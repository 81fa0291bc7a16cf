"""Writes a student's feedback into the zip for the LMS, in the format that its file name needs."""

import io
import json
from collections.abc import Sequence
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from grader.reports.feedback import Feedback
from grader.reports.returning import FeedbackFile
from grader.reports.sections import Section


def file_content(
    file: FeedbackFile, feedback: Feedback, sections: Sequence[Section], page: str
) -> str | bytes:
    """One file of the zip. `page` is the student's own page, which is what most get."""
    form = PurePosixPath(file.path).suffix
    if form not in (".html", ".htm", ".zip"):
        return _text_as(form, feedback.text(file.student, sections, file.who))
    if file.who:
        page = feedback.page(file.student, sections, file.who)
    if form != ".zip":
        return page
    inner = io.BytesIO()
    with ZipFile(inner, "w") as wrapper:
        add_to_zip(wrapper, "feedback.html", page)
    return inner.getvalue()


def _text_as(form: str, text: str) -> str:
    """Plain text as a file of this type, in which none of it runs or is taken for markup."""
    lines = text.splitlines()
    if form == ".txt":
        return "\ufeff" + text  # without the mark, a browser or Notepad may misread Korean
    if form == ".py":
        return "".join(f"# {line}".rstrip() + "\n" for line in lines)
    indented = "".join(f"    {line}\n" for line in lines)  # a code block in Markdown
    if form == ".md":
        return indented
    cell = {"cell_type": "markdown", "metadata": {}, "source": indented}
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]})


def add_to_zip(archive: ZipFile, path: str, content: str | bytes) -> None:
    """Add a file with no date of its own, so that the same feedback makes the same zip."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    archive.writestr(ZipInfo(path), data, ZIP_DEFLATED, compresslevel=1)
