"""The same student code, on topics 1-4, through stock nbgrader, pytest, a bare fork and mldrills.

The peers make every call that our checks make, and compare with `assert_allclose`. Stock nbgrader
grades one notebook at a time; the others use every core. The two slow peers are run on a sample,
and scaled up with their start-up counted once. Each way must pass the same functions.
"""

import argparse
import json
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from nbgrader.api import Gradebook

from benchmarks import peers
from benchmarks.common import (
    Timing,
    distinct_code,
    print_table,
    timed,
    write_class,
    write_notebook,
)
from grader.checks.trial import TrustedFunction, run_check
from grader.course.course import Course
from grader.machine import cores
from grader.notebooks.source import cell_id
from grader.records.plain import decode
from grader.releases.problem_set import ProblemSet
from grader.releases.store import read_release, release_path
from tests.notebooks.lab import Lab

TOPICS = ("margin", "hinge", "rbf", "normal_equation")
FIRST_ID = 2026001
Files = Mapping[str, str]


def plain_tests(course: Course) -> dict[str, dict[str, str]]:
    """By topic and function: our checks' calls as lines that need only numpy."""
    tests: dict[str, dict[str, str]] = {topic: {} for topic in TOPICS}
    for exercise in (e for topic in course.topics(TOPICS) for e in topic.exercises):
        lines = []
        for check in exercise.checks:
            trial = run_check(exercise, check, TrustedFunction(exercise.reference), course.secret)
            for call, reply in zip(trial.calls, trial.replies, strict=True):
                args, kwargs = decode(call.arguments)
                with np.printoptions(floatmode="unique", threshold=sys.maxsize):
                    got = f"np.squeeze({exercise.name}(*{args!r}, **{kwargs!r}))"
                    line = f"{got}, np.squeeze({reply.value!r}), rtol=1e-4, atol=1e-3"
                lines.append(f"np.testing.assert_allclose({' '.join(line.split())})")
        tests[exercise.topic][exercise.name] = "\n".join(lines)
    return tests


def stock_nbgrader(root: Path, students: Sequence[Files], tests: dict) -> tuple[Timing, int]:
    write_notebook(root / "source/core/core.ipynb", peers.stock_cells(students[0], tests))
    timed("nbgrader", "generate_assignment", "core", cwd=root)
    for number, files in enumerate(students, FIRST_ID):
        path = root / f"submitted/{number}/core/core.ipynb"
        write_notebook(path, peers.stock_cells(files, tests))
    run = timed("nbgrader", "autograde", "core", cwd=root)
    return run, passed_cells(root)


def our_nbgrader(lab: Lab, students: Sequence[Files]) -> tuple[Timing, int]:
    """The released notebook, so its typed answers are marked as well."""
    timed("mldrills", "nbgrader", "core", "--out", lab.root, cwd=lab.course)
    timed("nbgrader", "generate_assignment", "core", cwd=lab.root)
    course = Course(lab.course)
    topics = course.topics(TOPICS)
    problems = ProblemSet(course, read_release(release_path(course, "core")))
    lab.questions = lambda student: problems.questions(student, "en")  # not loaded anew for each
    for number, files in enumerate(students, FIRST_ID):
        notebook = lab.solved(str(number))
        code = {cell.id: cell for cell in notebook.cells if cell.id.startswith("code-")}
        for topic in topics:
            for place, exercise in enumerate(topic.exercises):
                name = cell_id(topic.name, exercise.name).replace("test", "code", 1)
                code[name].source = "" if place else files[topic.name]
        lab.submit(str(number), notebook)
    run = timed("nbgrader", "autograde", "core", cwd=lab.root)
    return run, passed_cells(lab.root)


def passed_cells(root: Path) -> int:
    with Gradebook(f"sqlite:///{root}/gradebook.db") as gradebook:
        notebooks = gradebook.notebook_submissions("core", "core")
        grades = (grade for notebook in notebooks for grade in notebook.grades)
        return sum(grade.name.startswith("test-") and bool(grade.score) for grade in grades)


def grade(course: Course, folder: Path, *, memory: bool = False) -> tuple[Timing, list[list]]:
    """Also gives the message of each function that each student passed."""
    out = Path(tempfile.mkdtemp(dir=folder.parent))
    shutil.rmtree(course.root / ".mldrills" / "cache", ignore_errors=True)
    options = ("--topics", ",".join(TOPICS), "--out", out)
    run = timed("mldrills", "grade", folder, *options, cwd=course.root, memory=memory)
    students = json.loads((out / "results.json").read_bytes())["students"]
    assert len(list(out.glob("feedback/*.html"))) == len(students)
    return run, [[i["message"] for i in s["items"] if i["outcome"] == "passed"] for s in students]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a tenth of the students")
    size, sample = (20, 8) if parser.parse_args().quick else (200, 20)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        lab = Lab.make(root, TOPICS, variants=size // 2)
        course = Course(lab.course)
        students = list(distinct_code(course, TOPICS, 10 * size))
        classes = {n: write_class(root / str(n), students[:n]) for n in (sample, size, 10 * size)}
        tests = plain_tests(course)
        module = root / "test_all.py"
        module.write_text(peers.test_module(tests), encoding="utf-8")

        # So that no timed run compiles a library, or is the first to read it.
        grade(course, classes[sample])
        stock_nbgrader(root / "first", students[:1], tests)
        timed("pytest", "--version", "--version", cwd=root)

        ours, passed = grade(course, classes[size])
        large, _passed = grade(course, classes[10 * size], memory=True)
        one, _passed = stock_nbgrader(root / "one", students[:1], tests)
        runs = {
            "stock": (sample, *stock_nbgrader(root / "stock", students[:sample], tests)),
            "notebooks": (size // 2, *our_nbgrader(lab, students[: size // 2])),
        }
        for way, count in (("pytest", sample), ("fork", size)):
            run = timed("python", peers.__file__, way, classes[count], module, cwd=root)
            runs[way] = (count, run, int(run.said))

    some = runs["stock"][1]
    if some.wall <= one.wall:
        sys.exit(f"{sample} notebooks took no longer than one. Run this on a quieter machine.")

    def stock(count: int, clock: str) -> float:
        first, whole = getattr(one, clock), getattr(some, clock)
        return first + (whole - first) * (count - 1) / (sample - 1)

    def row(name: str, count: int, run: Timing, target: str = "") -> list[str]:
        ratios = (f"{stock(count, c) / getattr(run, c):.1f}x" for c in ("wall", "cpu"))
        each = (f"{1000 * seconds / count:.0f}" for seconds in (run.wall, run.cpu))
        return [name, str(count), f"{run.wall:.1f}", *each, *ratios, target]

    rows = [
        row("stock nbgrader autograde", *runs["stock"][:2]),
        row("a pytest process each", *runs["pytest"][:2]),
        row("a bare fork each", *runs["fork"][:2]),
        row("mldrills grade", size, ours, "49x, aim 100x"),
        row("nbgrader with mldrills", *runs["notebooks"][:2], "20x"),
        row("mldrills grade", 10 * size, large),
    ]
    header = ("students", "seconds", "ms each", "CPU ms", "speed", "by CPU", "target at full size")
    print_table((f"{cores()} cores", *header), rows)
    print(
        f"{10 * size} students took {large.wall / ours.wall:.1f}x the time of {size} (at most 11x),"
        f" {large.cpu / ours.cpu:.1f}x the CPU"
        f" and {large.memory:.0f} MB, workers included (under 500 MB)."
    )
    for way, (count, _run, total) in runs.items():
        messages = [message for student in passed[:count] for message in student]
        # Only mldrills gives follow-through to a function that calls a wrong one.
        expected = sum(way == "notebooks" or "marked with a right" not in one for one in messages)
        assert total == expected, f"{way} passed {total}, not {expected}"


if __name__ == "__main__":
    main()
