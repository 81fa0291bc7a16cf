"""Whole commands, as ratios to the released version in the same run.

    python -m benchmarks.commands [--quick] [WORD ...]

A word keeps only the rows whose names hold it. Each version runs in a copy of its own course.
"""

import argparse
import io
import os
import random
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks.common import ROOT, Timing, distinct_code, print_table, timed, write_class
from grader.course.course import Course
from grader.releases.problem_set import ProblemSet
from grader.releases.store import read_release, release_path
from tests.grading.made_up import Person, download, typed_answers

RELEASED = "9e02da1"
_MAIN = "from grader.cli.main import main; main()"


@dataclass(frozen=True)
class Trial:
    """One version of the code, and a new copy of its course in which to run it."""

    code: Path
    course: Path
    quick: bool

    def run(self, program: str, *arguments: object, cwd: Path | None = None) -> Timing:
        with patch.dict(os.environ, PYTHONPATH=str(self.code)):
            return timed(program, *arguments, cwd=cwd or self.course)

    def mldrills(self, line: str) -> Timing:
        return self.run("python", "-P", "-c", _MAIN, *line.split())


def first(line: str, trial: Trial) -> Timing:
    return trial.mldrills(line)


def again(line: str, trial: Trial) -> Timing:
    trial.mldrills(f"{line} --out run1")
    return trial.mldrills(f"{line} --out run2")


def code_class(trial: Trial) -> str:
    """Write 200 students' code for topics 1-4, and return the command that grades it."""
    topics = ("margin", "hinge", "rbf", "normal_equation")
    code = distinct_code(Course(ROOT), topics, 20 if trial.quick else 200)
    write_class(trial.course / "in", code)
    return f"grade in --topics {','.join(topics)} --out graded"


def canvas_class(trial: Trial) -> str:
    """Write Canvas's download of 300 students' work on `core`, and return the command."""
    trial.mldrills("release core --out handout")
    course, people = Course(trial.course), []
    problems = ProblemSet(course, read_release(release_path(course, "core")))
    code = distinct_code(Course(ROOT), course.topic_names("core"), 30 if trial.quick else 300)
    for number, texts in enumerate(code, 2026001):
        answers = typed_answers(problems, str(number), random.Random(number).uniform(0.5, 1))
        files = {f"{topic}.py": text for topic, text in texts.items()} | {"answers.txt": answers}
        people.append(Person(str(number), f"Student N{number}", files))
    download(trial.course, "canvas", people)
    return "grade submissions.zip --roster roster.csv --assignment core --out graded"


def graded(make_class: Callable[[Trial], str], trial: Trial) -> Timing:
    return trial.mldrills(make_class(trial))


def graded_again(make_class: Callable[[Trial], str], trial: Trial) -> Timing:
    line = make_class(trial)
    trial.mldrills(line)
    with (trial.course / "graded/adjustments.toml").open("a", encoding="utf-8") as file:
        file.write('[[override]]\nstudent = "2026001"\nscore = 1\nreason = "A change"\n')
    return trial.mldrills(line)


def with_scikit_learn(trial: Trial) -> Timing:
    topics = Course(ROOT).topic_names("svm")
    right = {t: (ROOT / "solutions" / t / "solution.py").read_text("utf-8") for t in topics}
    numbers = range(10 if trial.quick else 60)
    write_class(trial.course / "in", ({t: f"{right[t]}N = {n}" for t in topics} for n in numbers))
    return trial.mldrills(f"grade in --topics {','.join(topics)} --out graded")


def on_stubs(code: str, trial: Trial) -> Timing:
    trial.mldrills("stubs")
    return trial.run("python", "-P", "-c", code)


# Each row's target, and what it times. The released version has no site to compare with.
ROWS: dict[str, tuple[float, Callable[[Trial], Timing]]] = {
    "release, first time": (3, partial(first, "release core --out handout")),
    "nbgrader, first time": (3, partial(first, "nbgrader core --out nbcourse")),
    "release again": (10, partial(again, "release core")),
    "export again": (10, partial(again, "export core --to moodle")),
    "sheets again": (10, partial(again, "sheets core --count 30")),
    "quiz --html": (3, partial(first, "quiz --html practice.html --seed 1")),
    "grade, code": (1, partial(graded, code_class)),
    "grade, Canvas": (1, partial(graded, canvas_class)),
    "grade again, code": (5, partial(graded_again, code_class)),
    "grade again, Canvas": (5, partial(graded_again, canvas_class)),
    "grade with scikit-learn": (2, with_scikit_learn),
    "pytest on stubs": (2, partial(on_stubs, "import pytest; pytest.main(['exercises'])")),
    "hint on stubs": (2, partial(on_stubs, f"import sys; sys.argv[1:] = ['hint']; {_MAIN}")),
}


def new_trial(code: Path, folder: Path, quick: bool) -> Trial:
    course = Path(tempfile.mkdtemp(dir=folder))
    for name in ("solutions", "templates"):
        shutil.copytree(code / name, course / name)
    settings = (code / "course.toml").read_text(encoding="utf-8")
    if quick:
        settings = settings.replace("variants = 100", "variants = 5")
    (course / "course.toml").write_text(settings, encoding="utf-8")
    return Trial(code, course, quick)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    rows = []
    with tempfile.TemporaryDirectory() as temporary:
        folder, released = Path(temporary), Path(temporary, "released")
        archive = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(released, filter="data")
        for code in (released, ROOT):  # so that neither version is timed compiling itself
            timed("python", "-m", "compileall", "-q", "grader", cwd=code)
        for name, (target, measure) in ROWS.items():
            if options.words and not any(word in name for word in options.words):
                continue
            old, new = (measure(new_trial(c, folder, options.quick)) for c in (released, ROOT))
            ratios = f"{old.wall / new.wall:.1f}x", f"{old.cpu / new.cpu:.1f}x", f"{target}x"
            rows.append(
                [name, *(f"{s:.1f}" for s in (old.wall, new.wall, old.cpu, new.cpu)), *ratios]
            )
    header = ["", "Released s", "Now s", "Released CPU", "Now CPU", "Ratio", "By CPU", "Target"]
    print_table(header, rows)


if __name__ == "__main__":
    main()
