"""What users stored with the released version still works. make_format_1.py made the files.

These tests compare scores, stored data and kept files. Wording may change, and fields may be added.
"""

import csv
import json
import shutil
import sqlite3
import tarfile
import zipfile
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import edit, run

pytestmark = pytest.mark.slow

STANDING = ("status", "score", "max_score", "penalty", "override", "variant_id")
LATENESS = ("submitted", "due", "extended", "late", "percent")
ITEM = ("outcome", "score", "max_score", "mistake", "override")


@pytest.fixture
def course(tmp_path):
    """The released course, with everything that was written from it."""
    with tarfile.open(Path(__file__).with_name("format_1.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "course"


@pytest.fixture
def handout(course):
    """The Korean handout, in which student 002 has worked and read one hint."""
    return course.parent / "handout"


def succeed(command, cwd):
    done = run(*command.split(), cwd=cwd)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def load(path):
    return json.loads(path.read_bytes())


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def pick(record, fields):
    return {field: record[field] for field in fields}


def item_marks(student):
    return {(item["topic"], item["name"]): pick(item, ITEM) for item in student["items"]}


def marks(folder):
    """Each student's standing, lateness and items in a results folder."""
    return {
        student["id"]: pick(student, STANDING)
        | {"lateness": student["lateness"] and pick(student["lateness"], LATENESS)}
        | {"items": item_marks(student)}
        for student in load(folder / "results.json")["students"]
    }


def totals(folder):
    return {student: record["score"] for student, record in marks(folder).items()}


def numbers(key_file):
    """Each student's drawn numbers and right answers, from the key that `sheets` wrote."""
    return {
        (student["id"], part["label"]): (problem["params"], part["answer"])
        for student in load(key_file)["students"]
        for problem in student["problems"]
        for part in problem["parts"]
    }


def outcomes(folder):
    """Run `pytest exercises/`, and give the outcomes of the functions, in order."""
    run("pytest", "exercises/", "--junitxml=outcomes.xml", cwd=folder)
    report = ElementTree.parse(folder / "outcomes.xml")
    return [each.get("value") for each in report.iterfind(".//property[@name='outcome']")]


def exported(nbcourse):
    """Each student's scores in the file that `nbgrader export` last wrote."""
    with (nbcourse / "grades.csv").open(encoding="utf-8") as file:
        fields = ("raw_score", "late_submission_penalty", "score", "max_score")
        return {row["student_id"]: [float(row[f]) for f in fields] for row in csv.DictReader(file)}


def query(nbcourse, statement):
    with closing(sqlite3.connect(nbcourse / "gradebook.db")) as gradebook, gradebook:
        return gradebook.execute(statement).fetchall()


def test_a_course_verifies_and_checks_its_exercises(course):
    secret = (course / ".mldrills/secret").read_bytes()
    succeed("mldrills verify", course)
    assert outcomes(course) == ["passed", "unattempted"]
    assert (course / ".mldrills/secret").read_bytes() == secret


def test_stubs_replaces_an_untouched_exercise_and_keeps_an_edited_one(course):
    edited, untouched = course / "exercises/boxes.py", course / "exercises/spread.py"
    work = edited.read_bytes()
    succeed("mldrills stubs --lang ko", course)
    assert edited.read_bytes() == work
    assert "평균" in untouched.read_text(encoding="utf-8")
    succeed("mldrills stubs spread --check --lang ko", course)


def test_an_earlier_draw_gives_the_same_scores(course):
    grade = "mldrills grade first-class --roster roster.csv --release releases/week1.1.json"
    succeed(f"{grade} --out today", course)
    assert marks(course / "today") == marks(course / "first-graded")
    assert totals(course / "today").items() >= {"001": 16, "002": 8, "003": 4}.items()


@pytest.mark.parametrize(
    ("release", "key"), [("week1.json", "paper/keys/key.json"), ("week1.1.json", "first-key.json")]
)
def test_a_release_gives_the_same_numbers_in_a_sheets_folder_that_it_replaces(course, release, key):
    released = numbers(course / key)
    (course / "releases" / release).replace(course / "releases/week1.json")
    releases = contents(course / "releases")
    (course / "paper/notes.txt").write_text("mine")
    edit(course / "roster.csv", "004,Pia Stone,en\n", "")

    succeed("mldrills sheets week1 --roster roster.csv --out paper --jobs 1", course)

    remaining = {part: drawn for part, drawn in released.items() if part[0] != "004"}
    assert numbers(course / "paper/keys/key.json") == remaining
    assert not (course / "paper/sheets/004.html").exists()
    assert (course / "paper/notes.txt").read_text() == "mine"
    assert contents(course / "releases") == releases


def test_a_regrade_keeps_the_adjustments_and_the_earlier_results(course):
    graded = course / "graded"
    released, before = marks(graded), contents(graded)
    grade = "mldrills grade class --roster roster.csv --assignment week1 --out graded"

    succeed(grade, course)

    assert marks(graded) == released
    assert totals(graded) == {"001": 16, "002": 10, "003": 5.2, "004": 7}
    after = contents(graded)
    for path, data in before.items():
        stays = path.startswith("earlier/") or path == "adjustments.toml"
        assert after[path if stays else f"earlier/2/{path}"] == data

    # No score changes in a second regrade, so the first must have reported the same.
    succeed(grade, course)
    assert (graded / "report.html").read_bytes() == after["report.html"]


def test_a_handout_checks_and_packs_work_that_earns_the_same_scores(course, handout):
    assert outcomes(handout)[:2] == ["wrong", "passed"]
    succeed("python drills.py pack", handout)
    (course / "packed").mkdir()
    shutil.copy(handout / "002.zip", course / "packed")

    succeed("mldrills grade packed --roster roster.csv --assignment week1 --out today", course)

    today = marks(course / "today")["002"]
    assert today["items"] == marks(course / "graded")["002"]["items"]
    assert today["score"] == 10


def test_the_installed_command_gives_a_handouts_next_hint(handout):
    assert "밑면을 쌓아 올리세요." in succeed("mldrills hint volume", handout)
    assert load(handout / ".mldrills/hints.json")["shown"] == {"boxes.volume": 2}


def test_an_nbgrader_course_gives_the_same_scores(course):
    nbcourse = course / "nbcourse"
    released = exported(nbcourse)
    assert released == {"001": [16, 0, 16, 16], "002": [10, 2, 8, 16], "003": [5, 1, 4, 16]}
    # Without the stored marks, a run that grades nothing cannot pass.
    query(nbcourse, "UPDATE grade SET auto_score = NULL")
    (nbcourse / "grades.csv").unlink()

    succeed("nbgrader autograde week1 --force", nbcourse)
    succeed("nbgrader export", nbcourse)

    assert exported(nbcourse) == released


def test_an_nbgrader_course_can_be_written_again_and_keeps_its_marks(course):
    nbcourse = course / "nbcourse"
    grades = "SELECT id, auto_score FROM grade ORDER BY id"
    released, submitted = query(nbcourse, grades), contents(nbcourse / "submitted")

    succeed("mldrills nbgrader week1 --out nbcourse --lang ko", course)

    assert "상자의 부피" in str(load(nbcourse / "source/week1/week1.ipynb"))
    assert contents(nbcourse / "submitted") == submitted
    assert query(nbcourse, grades) == released
    assert query(nbcourse, "SELECT name FROM sqlite_master WHERE type = 'trigger'")


def test_a_moodle_export_is_replaced(course):
    succeed("mldrills export week1 --to moodle --out bank.xml --lang ko --jobs 1", course)
    assert "더 큰 상자" in (course / "bank.xml").read_text(encoding="utf-8")


def test_a_canvas_export_is_replaced(course):
    succeed("mldrills export week1 --to canvas --out bank.zip --lang ko --jobs 1", course)
    with zipfile.ZipFile(course / "bank.zip") as bank:
        assert any("더 큰 상자".encode() in bank.read(name) for name in bank.namelist())
