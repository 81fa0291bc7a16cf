"""A real nbgrader course, and notebooks as students leave them."""

import csv
import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell

from grader.course.course import Course
from grader.problems.numbers import show_answer
from grader.releases.problem_set import ProblemSet
from grader.releases.store import read_release
from tests.notebooks.preloaded import run_preloaded
from tests.support import copy_course

WRITTEN = '\n[assignments.core]\nwritten = "Why?"\nwritten_points = {}\n'


@dataclass
class Lab:
    course: Path
    root: Path

    @classmethod
    def make(cls, folder, topics=("margin",), settings="", config=None, variants=6):
        lab = cls(copy_course(folder / "course", topics, variants), folder / "nb")
        with (lab.course / "course.toml").open("a", encoding="utf-8") as file:
            file.write(settings)
        if config is not None:
            lab.root.mkdir()
            (lab.root / "nbgrader_config.py").write_text(config, encoding="utf-8")
        return lab

    def release(self, *options):
        done = run_preloaded(
            "mldrills", "nbgrader", "core", "--out", self.root, *options, cwd=self.course
        )
        assert done.returncode == 0, done.stderr
        self.nbgrader("generate_assignment", "core", "--force")
        return self

    def nbgrader(self, *arguments, status=0, cwd=None):
        done = run_preloaded("nbgrader", *arguments, cwd=cwd or self.root)
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    def read(self, step, student="."):
        return nbformat.read(self.root / step / student / "core" / "core.ipynb", 4)

    def solved(self, student):
        """The released notebook, with every function and every answer right."""
        notebook, source = self.read("release"), self.read("source")
        for cell in notebook.cells:
            if cell.id.startswith("code-"):
                cell.source = find(source, cell.id).source
        find(notebook, "student-id").source = f'STUDENT_ID = "{student}"'
        for question in self.questions(student):
            cell = find(notebook, f"typed-{question.topic}")
            for part in question.parts:
                line = f"\n{part.label} = "
                cell.source = cell.source.replace(line, line + show_answer(part))
        return notebook

    def questions(self, student):
        release = read_release(self.course / "releases" / "core.json")
        return ProblemSet(Course(self.course), release).questions(student, "en")

    def submit(self, student, notebook, name="core.ipynb"):
        folder = self.root / "submitted" / student / "core"
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(self.root / "release" / "core" / "drills.kit", folder)
        data = notebook if isinstance(notebook, bytes) else json.dumps(notebook).encode()
        (folder / name).write_bytes(data)
        return folder

    def export(self, assignment="core"):
        self.nbgrader("export")
        with (self.root / "grades.csv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        return {row["student_id"]: row for row in rows if row["assignment"] == assignment}


def find(notebook, name):
    (cell,) = (
        cell
        for cell in notebook.cells
        if name in (cell.id, cell.metadata.get("nbgrader", {}).get("grade_id"))
    )
    return cell


def add_after(notebook, name, source):
    notebook.cells.insert(notebook.cells.index(find(notebook, name)) + 1, new_code_cell(source))


def graded_cells(notebook):
    return [cell for cell in notebook.cells if cell.id.startswith(("test-", "answers-"))]
