"""What the benchmarks share: timing a command, printing a table, and making up a class."""

import ast
import inspect
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from grader.course.course import Course

ROOT = Path(__file__).parent.parent
# The same for every command: one thread, as mldrills sets for itself, and bytecode that is kept.
_FAIR = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}


@dataclass(frozen=True)
class Timing:
    wall: float  # seconds
    cpu: float  # seconds, of the command and all that it waited for
    memory: float = 0  # peak MB of the command and all its processes, with shared pages once
    said: str = ""


def timed(program: str, *arguments: object, cwd: Path, memory: bool = False) -> Timing:
    """Run a command of this environment. Watching its memory slows it a little."""
    path = str(Path(sys.executable).parent) + os.pathsep + os.environ["PATH"]
    command = [shutil.which(program, path=path) or program, *map(str, arguments)]
    before, start, peak = _children_cpu(), time.perf_counter(), 0.0
    with subprocess.Popen(
        command,
        cwd=cwd,
        env=os.environ | _FAIR | {"PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        while True:
            try:
                said, _errors = process.communicate(timeout=0.5 if memory else None)
                break
            except subprocess.TimeoutExpired:
                peak = max(peak, _megabytes(process.pid))
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{said.decode(errors='replace')[-3000:]}")
    return Timing(
        time.perf_counter() - start, _children_cpu() - before, peak, said.decode(errors="replace")
    )


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """The first column goes to the left, and the others to the right."""
    lines = [list(map(str, row)) for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for first, *others in lines:
        print(first.ljust(widths[0]), *map(str.rjust, others, widths[1:]), sep="  ")


def distinct_code(course: Course, topics: Sequence[str], count: int) -> Iterator[dict[str, str]]:
    """Each student's files by topic: mostly right in some style, with a few known mistakes.

    No two files are the same, so nothing is gained by remembering a result.
    """
    styles, mistakes = {}, {}
    for topic in course.topics(topics):
        others = sorted((ROOT / "tests" / "right" / topic.name).glob("*.py"))
        files = [course.root / "solutions" / topic.name / "solution.py", *others]
        texts = (file.read_text(encoding="utf-8") for file in files)
        styles[topic.name] = [text for text in texts if _needs_only_numpy(text)]
        mistakes[topic.name] = []
        for exercise in topic.exercises:
            for mistake in exercise.mistakes:
                function = ast.parse(inspect.getsource(mistake.behaviour)).body[0]
                function.name, function.decorator_list = exercise.name, []
                if set(inspect.getclosurevars(mistake.behaviour).globals) <= {"np"}:
                    mistakes[topic.name].append(f"import numpy as np\n{ast.unparse(function)}\n")
    for number in range(count):
        rng = random.Random(number)
        yield {
            topic: f"{rng.choice(styles[topic])}\nSTUDENT = {number}\n"
            + (rng.choice(mistakes[topic]) if mistakes[topic] and rng.random() < 0.25 else "")
            for topic in topics
        }


def write_class(folder: Path, submissions: Iterable[dict[str, str]]) -> Path:
    """A folder for each student, with IDs counted from 2026001."""
    for number, files in enumerate(submissions, 2026001):
        (folder / str(number)).mkdir(parents=True)
        for topic, text in files.items():
            (folder / str(number) / f"{topic}.py").write_text(text, encoding="utf-8")
    return folder


def write_notebook(path: Path, cells: Sequence[tuple[str, dict[str, object]]]) -> None:
    """Each cell is its code and its metadata."""
    blank = {"cell_type": "code", "execution_count": None, "outputs": []}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "cells": [
            blank | {"id": f"cell-{number}", "source": source, "metadata": metadata}
            for number, (source, metadata) in enumerate(cells)
        ],
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")


def _needs_only_numpy(text: str) -> bool:
    return not any(library in text for library in ("scipy", "sklearn", "matplotlib"))


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _megabytes(pid: int) -> float:
    try:
        top = psutil.Process(pid)
        family = [top, *top.children(recursive=True)]
    except psutil.Error:
        return 0.0
    total = 0
    for process in family:
        try:
            total += process.memory_full_info().pss
        except psutil.Error:  # a worker that has just ended
            continue
    return total / 2**20
