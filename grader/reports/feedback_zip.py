"""A student's feedback for the LMS's zip, in the format that its file name needs."""

import json
from collections.abc import Sequence
from pathlib import PurePosixPath

from grader.reports.feedback import Feedback
from grader.reports.returning import FeedbackFile
from grader.reports.sections import Section
from grader.zipping import zipped


def file_content(
    file: FeedbackFile, feedback: Feedback, sections: Sequence[Section], page: str
) -> str | bytes:
    """One file of the zip. `page` is the student's own page, which is what most get."""
    form = PurePosixPath(file.path).suffix
    if form not in (".html", ".htm", ".zip"):
        return _text_as(form, feedback.text(file.student, sections, file.who))
    if file.who:
        page = feedback.page(file.student, sections, file.who)
    return zipped({"feedback.html": page}) if form == ".zip" else page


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
