"""A made-up class, as each LMS would hand it over."""

import csv
import io
import json
import random
import zipfile
from contextlib import chdir
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import mkdtemp

from click.testing import CliRunner

from grader.cli.main import cli
from grader.course.course import Course
from grader.problems.numbers import show_answer
from grader.releases.freezing import draw_release
from grader.releases.problem_set import ProblemSet
from grader.releases.store import read_release, release_path, write_release
from tests.support import copy_course, run, solution

RIGHT = solution("margin")
HALF_WIDTH = RIGHT.replace("2 / np.linalg.norm(w)", "1 / np.linalg.norm(w)")
ALL_WRONG = "".join(
    f"def {name}(*arguments):\n    return 77.0\n"
    for name in ("decision_values", "distance_to_boundary", "margin_width")
)
LAYOUTS = ("canvas", "moodle", "blackboard", "plain")


@dataclass
class Person:
    id: str
    name: str
    files: dict = field(default_factory=dict)
    late: bool = False

    @property
    def internal(self):
        """An LMS's own number for them, which has nothing to do with their ID."""
        return 9_000_000 - int(self.id)


def released_course(folder, topics=("margin",), variants=12):
    copy_course(folder, topics, variants)
    with (folder / "course.toml").open("a", encoding="utf-8") as file:
        file.write(
            "[assignments.core]\ncode = true\n"
        )  # many made-up students hand in answers alone
    course = Course(folder)
    write_release(draw_release(course, "core", "tests"), release_path(course, "core"))
    return folder


class Teacher:
    """A folder to work in, which holds a `released_course` as `course`."""

    def __init__(self, folder):
        self.folder, self.root, self.out = folder, folder / "course", folder / "out"
        course = Course(self.root)
        self.problems = ProblemSet(course, read_release(release_path(course, "core")))

    def grade(self, submissions, *options, status=0, what=("--assignment", "core")):
        """What the command prints, on one line. It runs in this process, and trusts the code."""
        if isinstance(submissions, dict):
            submissions = write_files(Path(mkdtemp(dir=self.folder)), submissions)
        arguments = ["grade", submissions, *what, "--out", self.out, *options]
        arguments += ["--jobs", 1, "--unconfined"]
        with chdir(self.root):
            done = CliRunner(env={"COLUMNS": "300", "MLDRILLS_LANG": None}).invoke(
                cli, list(map(str, arguments)), catch_exceptions=False
            )
        assert done.exit_code == status, done.output
        return " ".join(done.output.split())

    def grade_class(self, layout, people, *options, **keywords):
        submissions, listed = download(self.folder, layout, people)
        return self.grade(submissions, "--roster", listed, *options, **keywords)

    def roster(self, text):
        return "--roster", write_files(self.folder, {"listed.csv": text}) / "listed.csv"

    def zip(self, files):
        return write_files(self.folder, {"download.zip": zipped(files)}) / "download.zip"

    def person(self, student, name="", late=False):
        """Someone who hands in right answers, and no code."""
        return Person(student, name or f"Sam S{student}", self.typed(student), late)

    def typed(self, student, folder=""):
        return {f"{folder}answers.txt": self.answers(student)}

    @property
    def answer_points(self):
        return sum(sum(frozen.parts.values()) for frozen in self.problems.release.problems)

    def set_policy(self, text, code="code = true"):
        path = self.root / "course.toml"
        before = path.read_text(encoding="utf-8").partition("[assignments.core]")[0]
        path.write_text(f"{before}[assignments.core]\n{code}\n{text}\n", encoding="utf-8")

    def adjust(self, text):
        write_files(self.out, {"adjustments.toml": text})

    def answers(self, student, *, signed=True):
        return f"student = {student}\n" * signed + typed_answers(self.problems, student)

    def full_marks(self, student):
        return {"margin.py": RIGHT, "answers.txt": self.answers(student)}

    def command(self, submissions, *options, **keywords):
        """The real command, in a process of its own."""
        arguments = ("grade", submissions, "--assignment", "core", "--out", self.out, *options)
        return run("mldrills", *arguments, cwd=self.root, **keywords)

    def results(self):
        return json.loads((self.out / "results.json").read_bytes())

    def students(self):
        return {student["id"]: student for student in self.results()["students"]}

    def standings(self):
        return {row["id"]: row["status"] for row in self.table("grades.csv")}

    def scores(self):
        """As grades.csv has them: None for an empty cell."""
        rows = self.table("grades.csv")
        return {row["id"]: float(row["score"]) if row["score"] else None for row in rows}

    def items(self, student):
        return {item["name"]: item for item in self.students()[student]["items"]}

    def text(self, name):
        return (self.out / name).read_text(encoding="utf-8-sig")

    def table(self, name):
        return list(csv.DictReader(io.StringIO(self.text(name))))


def typed_answers(problems, student, skill=1.0):
    """The lines of answers.txt. The less the skill, the more are wrong, some parts above all."""
    rng, lines = random.Random(student), []
    for question in problems.questions(student, "en"):
        for part in question.parts:
            if rng.random() < (1 - skill) * random.Random(part.label).uniform(0.2, 2):
                wrong = [mistake.value for mistake in part.mistakes[:2]]
                if part.kind == "number":
                    wrong.append(-part.answer)  # a slip that may be no known mistake
                if not wrong or rng.random() < 0.1:
                    continue
                part = replace(part, answer=rng.choice(wrong))
            lines.append(f"{part.label} = {show_answer(part)}\n")
    return "".join(lines)


def write_files(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "metadata": {}, "outputs": [], "source": cell} for cell in cells]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": code})


def to_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def download(folder, layout, people):
    """The zip of submissions and the roster. Work is due at 23:59 on 2 March 2026, in Seoul."""
    entries = {}
    for person in people:
        for number, (name, content) in enumerate(person.files.items()):
            entries[_entry(layout, person, number, name)] = content
        if person.files and layout == "blackboard":
            receipt = _entry(layout, person, 0, "").rstrip("_") + ".txt"
            entries[receipt] = f"Name: {person.name} (u_{person.internal})\nAssignment: HW 1\n"
        if person.files and layout == "plain":
            time = "2026-03-02 15:30:00.5 UTC" if person.late else "2026-03-02 14:58:00.5 UTC"
            entries[f"submitted/{person.id}/core/timestamp.txt"] = time
    write_files(folder, {"submissions.zip": zipped(entries), "roster.csv": roster(layout, people)})
    return folder / "submissions.zip", folder / "roster.csv"


def _entry(layout, person, number, name):
    if layout == "canvas":
        sortable = person.name.lower().replace(" ", "") + "_LATE" * person.late
        return f"{sortable}_{person.internal}_{70000 + number}_{name}"
    if layout == "moodle":
        return f"{person.name}_{person.internal}_assignsubmission_file/{name}"
    if layout == "blackboard":
        time = "2026-03-03-00-30-00" if person.late else "2026-03-02-23-58-00"
        return f"HW 1_u_{person.internal}_attempt_{time}_{name}"
    return f"submitted/{person.id}/core/{name}"


def roster(layout, people):
    if layout == "canvas":
        identity = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        rows = [
            [*identity, "Essay (4320)", "Core HW1 (4321)", "Final Score"],
            ["", "", "", "", "", "Manual Posting", "", ""],
            ["    Points Possible", "", "", "", "", "5.00", "10.00", "(read only)"],
            *([p.name, p.internal, p.id, f"u{p.id}", "A", "4.00", "", "80"] for p in people),
            ["Student, Test", "99", "", "7f3c" * 10, "A", "", "", ""],
        ]
    elif layout == "moodle":
        header = "Identifier,Full name,ID number,Status,Grade,Maximum Grade"
        header += ",Last modified (submission),Last modified (grade),Feedback comments"
        rows = [header.split(",")]
        for p in people:
            time = "Tuesday, 3 March 2026, 12:30 AM" if p.late else "Monday, 2 March 2026, 11:58 PM"
            status, time = ("Submitted for grading", time) if p.files else ("No submission", "-")
            status += " - 31 mins late" * (p.late and bool(p.files))
            who = [f"Participant {p.internal}", p.name, p.id]
            rows.append([*who, status, "", "10.00", time, "-", ""])
    elif layout == "blackboard":
        identity = ["Last Name", "First Name", "Username", "Student ID", "Availability"]
        columns = ["Total [Total Pts: up to 20 Score] |7", "HW 1 [Total Pts: 10 Score] |8"]
        rows = [[*identity, *columns, "HW 2 [Total Pts: 10 Score] |9"]]
        for p in people:
            given, _, family = p.name.rpartition(" ")
            rows.append([family, given, f"u_{p.internal}", p.id, "Yes", "", "Needs Grading", ""])
    else:
        rows = [["학번", "이름"], *([p.id, p.name] for p in people)]
    return to_csv(rows)
