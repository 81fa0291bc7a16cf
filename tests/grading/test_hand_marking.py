"""Written questions, from the handout to the marks that people give."""

import csv
import io
import json
import re

import pytest

from tests.grading.made_up import RIGHT, write_files

pytestmark = pytest.mark.slow

ASKED = 'written = "Why is $w$ short?"\nwritten_points = 10\n'
PROOF = '[assignments.core.written_questions.proof]\ntext = "Prove it."\npoints = 4\n'
BLANK = "## written\n\nWhy is $w$ short?\n\nWrite your answer here.\n"
ANSWER = BLANK.replace("Write your answer here.", "=Because <b>short</b> is wide.")


@pytest.fixture
def teacher(teacher):
    teacher.set_policy(ASKED)
    return teacher


def work(teacher, student, files):
    files = teacher.full_marks(student) | files
    return {f"{student}/{name}": content for name, content in files.items()}


def notebook(*cells):
    ours = {"nbgrader": {"grade_id": "written"}}
    cells = [
        {"cell_type": "markdown", "metadata": {} if place else ours} | cell
        for place, cell in enumerate(cells)
    ]
    return json.dumps({"cells": [{"cell_type": "code", "source": RIGHT}, *cells]})


def fill(teacher, name, scores, to=None, comment=""):
    """Fill in a file of rows, as a marker would."""
    rows = teacher.table(name)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(
        row | {"score": scores[row["id"]], "comment": comment} if row["id"] in scores else row
        for row in rows
    )
    write_files(teacher.out, {to or name: text.getvalue()})


def written(teacher, student):
    return teacher.items(student)["written"]


def test_a_grade_waits_for_its_mark_wherever_the_answer_may_be(teacher):
    untouched = {"source": "Write your answer here."}
    picture = untouched | {"attachments": {"a.png": {"image/png": "aGk="}}}
    students = {
        "1": {"written.txt": ANSWER},
        "2": {"written.txt": BLANK, "scan.pdf": b"%PDF-1.4"},
        "3": {},  # perhaps on paper
        "4": {"core.ipynb": notebook({"source": ["In a ", "cell."]})},
        "5": {"core.ipynb": notebook(untouched, {"source": "Below it."})},
        "6": {"core.ipynb": notebook(picture)},
        "7": {"written.txt": BLANK, "answers.txt": teacher.answers("7") + "written = Here."},
        "8": {"written.txt": BLANK.replace("\n", "\r\n").encode("utf-16")},
        "9": {"core.ipynb": notebook({"source": "YOUR ANSWER HERE"})},
    }
    said = teacher.grade(
        {k: v for s, f in students.items() for k, v in work(teacher, s, f).items()}
    )
    assert said.count("wait for their marks") == 1
    rest = teacher.students()["1"]["max_score"] - 10
    assert teacher.scores() == dict.fromkeys("1234567") | dict.fromkeys("89", rest)
    assert [(row["id"], row["answer"]) for row in teacher.table("marks.csv")] == [
        ("1", "'=Because <b>short</b> is wide."),
        ("2", "[scan.pdf]"),
        ("3", ""),
        ("4", "In a cell."),
        ("5", "Below it."),
        ("6", "[picture.png]"),
        ("7", "written = Here."),
    ]
    assert (written(teacher, "1")["kind"], written(teacher, "1")["score"]) == ("written", None)
    assert "&lt;b&gt;short" in teacher.text("marking/written.html")
    saved = {path.suffix: path.read_bytes() for path in (teacher.out / "marking/files").iterdir()}
    assert saved == {".pdf": b"%PDF-1.4", ".png": b"hi"}
    # The two blank answers are all that is scored, and do not make the question one to teach again.
    assert "At least 70% of the class passed every item." in teacher.text("report.html")


def test_a_marker_sees_the_answer_of_a_renamed_damaged_or_exported_notebook(teacher):
    damaged = {"source": "", "attachments": {"a.png": {"image/png": "a"}}}
    students = {
        "1": {"core.json": notebook({"source": "Renamed."})},
        "2": {"core.ipynb": notebook(damaged, {"source": "Below it."})},
        "3": {"core.py": f"# %%\ndrills = Drills(kit)\n{RIGHT}\n# %% [markdown]\n# Exported.\n"},
    }
    teacher.grade({f"{s}/{name}": text for s in students for name, text in students[s].items()})
    answers = [row["answer"] for row in teacher.table("marks.csv")]
    assert answers == ["Renamed.", "Below it.", "[core.py]"]
    (attached,) = (teacher.out / "marking/files").iterdir()
    assert "Exported." in attached.read_text(encoding="utf-8")


def test_an_override_gives_the_mark_and_its_comment_but_not_its_reason(teacher):
    teacher.adjust(
        '[[override]]\nstudent = 1\nitem = "written"\nscore = 7\nreason = "PRIVATE"\n'
        'comment = "Say <why>."\n[[override]]\nstudent = 2\nscore = 1\nreason = "PRIVATE"\n'
        'comment = "See me."'
    )
    teacher.grade(work(teacher, "1", {"written.txt": ANSWER}) | work(teacher, "2", {}))
    assert teacher.scores() == {"1": teacher.students()["1"]["max_score"] - 3, "2": 1}
    pages = teacher.text("feedback/1.html") + teacher.text("feedback/2.html")
    assert "Say &lt;why&gt;." in pages
    assert "See me." in pages
    assert "PRIVATE" not in pages


def test_markers_work_at_once_and_late_or_changed_work_gets_new_rows(teacher):
    files = work(teacher, "1", {"written.txt": ANSWER}) | work(
        teacher, "2", {"written.txt": ANSWER}
    )
    teacher.grade(files)
    fill(teacher, "marks.csv", {"1": 7, "2": 5}, to="marks-ann.csv", comment="잘했어요, but brief")
    fill(teacher, "marks.csv", {"1": "7.0", "2": 6})
    kept = (teacher.out / "marks.csv").read_bytes()
    files |= work(teacher, "3", {"written.txt": ANSWER})
    assert "disagree in marks-ann.csv and marks.csv" in teacher.grade(files)
    assert [written(teacher, one)["score"] for one in "123"] == [7, None, None]
    assert "잘했어요, but brief" in teacher.text("feedback/1.html")
    assert [row["id"] for row in teacher.table("marks-2.csv")] == ["3"]

    files["1/written.txt"] += "And more."
    assert "has changed since it was marked" in teacher.grade(files)
    assert teacher.standings()["1"] == "waits for the instructor"
    fill(teacher, "marks-3.csv", {"1": 10})
    files["1/margin.py"] += "\n# The code may change, and the mark stands.\n"
    teacher.grade(files)
    assert (written(teacher, "1")["outcome"], teacher.standings()["1"]) == ("passed", "graded")
    assert (teacher.out / "marks.csv").read_bytes() == kept
    assert not (teacher.out / "marks-4.csv").exists()


def test_a_markers_own_rows_follow_the_answer_that_they_were_given_for(teacher):
    files = work(teacher, "1", {"written.txt": ANSWER})
    teacher.grade(files)
    write_files(teacher.out, {"marks.csv": "id,item,score\n1,written,4\n"})
    assert "the mark for written changed" in teacher.grade(files)
    assert written(teacher, "1")["score"] == 4
    for _run in range(2):
        assert "has changed" in teacher.grade(files | {"1/written.txt": "Another answer."})


@pytest.mark.parametrize(
    "saved",
    [
        "Marks\n\nID;Item;Score;Comment\n;;;\n12;Written;7,5;좋음\n".encode("cp949"),
        "score\tid\titem\tcomment\n7.5/10\t0012\twritten\t좋음\n7.5\tTotal".encode("utf-16"),
        "\ufeff학번,문항,점수,의견\n12.0, written ,7.5점,좋음",
    ],
)
def test_marks_are_read_as_spreadsheets_save_them(teacher, saved):
    write_files(teacher.out, {"Marks (1).CSV": saved})
    teacher.grade(work(teacher, "0012", {"written.txt": ANSWER}))
    assert (written(teacher, "0012")["score"], written(teacher, "0012")["comment"]) == (
        7.5,
        "좋음",
    )


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,written,11", "not a number from 0 to 10"),
        ("1,written,-1", "not a number from 0 to 10"),
        ("1,written,3/5", "not a number from 0 to 10"),
        ("1,written,10-Jul", "into a date"),
        ("1,written,7,5", "more cells than the header"),
        ("2,written,1", "no student `2`"),
        ("1,1a,1", "not a written item"),
    ],
)
def test_a_mark_that_cannot_be_applied_stops_the_run(teacher, row, cause):
    write_files(teacher.out, {"marks.csv": f"id,item,score\n{row}\n"})
    said = teacher.grade(work(teacher, "1", {}), status=2)
    assert "marks.csv, row 2" in said
    assert cause in said


def test_each_question_has_its_own_answer_page_and_weight(teacher):
    teacher.set_policy(f"{ASKED}weights = {{ proof = 2 }}\n{PROOF}")
    teacher.grade(work(teacher, "1", {"written.txt": f"{BLANK}\n## proof\nProve it.\nQED"}))
    items = teacher.items("1")
    assert [(items[n]["score"], items[n]["max_score"]) for n in ("written", "proof")] == [
        (0, 10),
        (None, 8),
    ]
    assert "QED" in teacher.text("marking/proof.html")
    assert "QED" not in teacher.text("marking/written.html")


def test_an_answer_that_lost_its_heading_is_still_shown(teacher):
    teacher.set_policy(ASKED + PROOF)
    teacher.grade(work(teacher, "1", {"written.txt": f"{ANSWER}\nProve it.\nQED"}))
    assert "QED" in teacher.text("marking/proof.html")


def test_a_marker_can_open_every_pdf_and_only_those_near_the_screen_are_loaded(teacher, page):
    students = (work(teacher, str(n), {"scan.pdf": b"%PDF-1.4"}) for n in range(12))
    teacher.grade({name: content for files in students for name, content in files.items()})
    page.goto((teacher.out / "report.html").as_uri())
    page.get_by_role("link", name="Mark by hand").click()
    page.wait_for_selector("article:first-of-type iframe")
    assert page.locator("iframe").count() < 4
    links = page.get_by_role("link", name="Open scan.pdf").all()
    saved = [teacher.out / "marking" / link.get_attribute("href") for link in links]
    assert [path.read_bytes() for path in saved] == [b"%PDF-1.4"] * 12


def test_a_korean_students_faults_are_in_english_for_the_instructor(teacher):
    code = "def decision_values(X, w, b):\n    return 7\ndef distance_to_boundary(X, w, b):\n"
    code += "    return ww\ndef margin_width(w):\n    return (\n"
    teacher.grade({"1/margin.py": code}, "--lang", "ko")
    items = [item for item in teacher.items("1").values() if item["kind"] == "code"]
    assert [item["outcome"] for item in items] == ["wrong", "crashed", "unreadable"]
    for item in items:
        assert re.search("[가-힣]", item["message"])
        assert item["detail"] and not re.search("[가-힣]", item["detail"])
