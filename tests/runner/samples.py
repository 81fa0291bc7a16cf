"""Made-up submissions: the margin topic's solution, with one function changed."""

import json
import sys
import textwrap

import psutil
import pytest

from grader.records.calls import Code
from grader.records.submission import Submission
from grader.submissions.notebook import read_notebook
from tests.support import copy_course

HEAD = "import os, sys, time\nimport numpy as np\n"
SCORES = "def decision_values(X, w, b):\n    return X @ w + b\n"
DISTANCE = "def distance_to_boundary(X, w, b):\n    return abs(X @ w + b) / np.linalg.norm(w)\n"
WIDTH = "def margin_width(w):\n    return 2 / np.linalg.norm(w)\n"
RIGHT = HEAD + SCORES + DISTANCE + WIDTH
ALL_PASS = ["passed"] * 3

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can confine")


def make_course(folder, topics=("margin",), **limits):
    copy_course(folder, topics, variants=3)
    with (folder / "course.toml").open("a", encoding="utf-8") as file:
        file.write("\n[limits]\n" + "".join(f"{key} = {value}\n" for key, value in limits.items()))
    return folder


def write_students(folder, students):
    """Each student's files by name, as text or bytes."""
    for student, work in students.items():
        (folder / student).mkdir(parents=True)
        for name, data in work.items():
            (folder / student / name).write_bytes(data.encode() if isinstance(data, str) else data)


def scores(body):
    """The first function, so that the other two are called after it. Its body starts on line 4."""
    return f"def decision_values(X, w, b):\n{textwrap.indent(body, '    ')}\n"


def with_scores(body):
    return HEAD + scores(body) + DISTANCE + WIDTH


def files(student="s", language="en", **modules):
    return Submission(student, language, Code(modules))


def notebook_bytes(*cells):
    made = [
        {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        | ({"source": cell.splitlines(keepends=True)} if isinstance(cell, str) else cell)
        for cell in cells
    ]
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": made}
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode()


def notebook(*cells, **modules):
    work = read_notebook(notebook_bytes(*cells))
    written = {path.removesuffix(".py"): text for path, text in work.saved.items()}
    return Submission("s", "en", Code(modules | written, work.cells))


def outcomes(marks, topic="margin"):
    return [item.outcome for item in marks.items if item.topic == topic]


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
