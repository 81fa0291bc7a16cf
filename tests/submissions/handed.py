"""Small pieces of work, and the ways in which students wrap them."""

import io
import json
import tarfile
import zipfile

from grader.submissions.entries import zip_entries
from grader.submissions.expected import ExpectedWork
from grader.submissions.work import read_work
from tests.grading.made_up import zipped

EXPECTED = ExpectedWork("core", {"margin": ("margin_width",)}, answers=True, other_topics={"dual"})
WORK = "def margin_width(w):\n    return 2\n"
OTHER = WORK.replace("2", "1")
STUB = 'def margin_width(w):\n    """Doc."""\n    raise NotImplementedError\n'
ANSWERS = "student = 7\n# 첫 번째 문제의 답입니다\n1a = 3\n"


def listed(files):
    return list(zip_entries(zipfile.ZipFile(io.BytesIO(zipped(files)))))


def read(files, expected=EXPECTED, **options):
    return read_work(listed(files), expected, **options)


def fates(work):
    return {fate.path: fate.fate for fate in work.fates}


def book(*cells):
    """A notebook's text. A cell is code, or a pair of its type and source."""
    pairs = [("code", cell) if isinstance(cell, str) else cell for cell in cells]
    made = [{"cell_type": kind, "metadata": {}, "source": source} for kind, source in pairs]
    for cell in made:
        cell |= {"outputs": [], "execution_count": 1} if cell["cell_type"] == "code" else {}
    notebook = {"cells": made, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, ensure_ascii=False)


def tarred(files, compression="gz"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return packed.getvalue()


def width(work):
    """What the graded `margin_width` returns. Cells that fail are passed over."""
    names = {}
    for source in (
        [work.code.modules["margin"]] if "margin" in work.code.modules else work.code.cells
    ):
        try:
            exec(source, names)
        except (NameError, SyntaxError):
            continue
    return names["margin_width"](0)
