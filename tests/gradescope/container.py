"""A small course, and Gradescope's folders around its exported autograder."""

import json
import shutil
import zipfile

import pytest
from click.testing import CliRunner

from grader.cli.export import command
from grader.course.course import Course
from grader.grading.task import assignment_task

DUE = "2026-03-02T23:59:00.000000-08:00"
ON_TIME = "2026-03-02T23:58:59.365935-08:00"
ASSIGNMENT = """
[assignments.core]
late_percent_per_day = 10
written_questions.why = { text = "Why is a wide margin good?", points = 5 }
"""
ROSTER = """Name,SID,Email,Role,Language
Ada Park,2026001,Ada@example.edu,Student,
김하늘,2026002,kim@example.edu,Student,ko
"""


class Container:
    """The folder that Gradescope calls /autograder."""

    def __init__(self, root, package):
        self.root = root
        with zipfile.ZipFile(package) as archive:
            archive.extractall(root / "source")
            mode = archive.getinfo("run_autograder").external_attr >> 16
        shutil.copy(root / "source" / "run_autograder", root)
        (root / "run_autograder").chmod(mode)

    def submit(self, files, emails=("ada@example.edu",), at=ON_TIME, **about_user):
        for name in ("submission", "results"):
            shutil.rmtree(self.root / name, ignore_errors=True)
            (self.root / name).mkdir()
        for name, text in files.items():
            (self.root / "submission" / name).write_text(text, encoding="utf-8")
        metadata = {
            "created_at": at,
            "assignment": {"due_date": DUE, "late_due_date": None, "total_points": "20.0"},
            "users": [{"id": 1, "name": "N", "email": email, **about_user} for email in emails],
            "previous_submissions": [],
        }
        (self.root / "submission_metadata.json").write_text(json.dumps(metadata))

    def results(self):
        return Results(json.loads((self.root / "results" / "results.json").read_bytes()))


class Results(dict):
    """results.json, and the parts of it that different people see."""

    def tests(self, visibility):
        return {test["name"]: test for test in self["tests"] if test["visibility"] == visibility}

    @property
    def at_once(self):
        """All that Gradescope shows a student while some test is out of their sight."""
        assert self["stdout_visibility"] == "hidden" and self.tests("hidden")
        assert not any("score" in test for test in self.tests("visible").values())
        return {**self, "score": None, "tests": list(self.tests("visible").values())}

    @property
    def status(self):
        return self.tests("hidden")["For staff"]["extra_data"]["status"]


def export(course, *options, out="autograder.zip"):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(course)
        arguments = ["core", "--to", "gradescope", "--out", out, *options]
        return CliRunner().invoke(command, arguments, catch_exceptions=False).output


def right_answers(course, student, typed_id=None):
    questions = assignment_task(Course(course), "core", None).problems.questions(student, "en")
    keys = {part.label: part.answer for question in questions for part in question.parts}
    lines = [f"id = {student if typed_id is None else typed_id}"]
    for label, key in keys.items():
        lines.append(f"{label} = {', '.join(map(str, key)) if isinstance(key, tuple) else key}")
    return "\n".join(lines)


def full_marks(course):
    worth = assignment_task(Course(course), "core", None).scheme.worth
    return sum(points for slot, points in worth.items() if slot.kind != "written")
