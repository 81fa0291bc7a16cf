"""A paper exam: choosing it, printing it, and grading what was copied from it."""

import csv
import datetime
import io
import json
import re
from contextlib import chdir

import openpyxl
import pytest
from click.testing import CliRunner

from grader.cli.main import cli
from grader.problems.answer_file import read_answers
from grader.problems.numbers import show_answer
from grader.releases.fit import respelled_ids
from tests.banks import canvas, moodle
from tests.grading.made_up import typed_answers, write_files
from tests.sheets.courses import ONLY_NUMBER, add_problem, mldrills, text_of
from tests.support import copy_course, edit, run

EXPLAIN = """
from grader import written

@written(points=4)
def why(total):
    return f"GUIDE {total}"

@number(points=1)
def double(total):
    return 2 * total
"""
WORDS = (
    "# A total\n\n## total\nFind $<< a >> + 0.8$.\n\n## why\nWhy is << label.total >> so?\n\n"
    "## double\nDouble it ]]> & <b>.\n\n## solution\nAdd.\n"
)
EXAM = """
[assignments.exam]
problems = ["margin/total"]
instructions = "**No notes.** You have 50 minutes."
weights = { "1a" = 2, written = 0.5 }
written = "Why $w$?"
written_points = 10
"""


@pytest.fixture
def exam(tmp_path):
    root = copy_course(tmp_path / "exam", ["margin"], 3)
    add_problem(root, "total", ONLY_NUMBER + EXPLAIN, WORDS)
    with (root / "course.toml").open("a", encoding="utf-8") as file:
        file.write(EXAM)
    return root


def rows_of(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def test_list_gives_names_and_weighted_points_and_freezes_nothing(exam):
    with chdir(exam):
        whole, one = (CliRunner().invoke(cli, ["list", *name]).output for name in ([], ["exam"]))
    assert re.search(r"margin_width +code +\d", whole)
    assert re.search(r"margin/total +number, written +A total +8\b", whole)
    assert re.search(r"margin/total .* 9\b", one)
    assert "14 points in all" in one
    assert "margin_width" not in one
    assert not (exam / "releases").exists()


@pytest.mark.slow
def test_from_named_problems_to_grades_with_the_same_points_throughout(exam):
    write_files(exam, {"class.csv": "id,name\n0012,Ada\n0013,Absent\n"})
    sheets = ("sheets", "exam", "--roster", "class.csv", "--out", "paper")
    mldrills(exam, *sheets, "--format", "html,pdf")
    sheet = " ".join(text_of(exam / "paper/sheets/0012.pdf").split())
    for words in ("No notes. You have", "Points on this sheet 14", "9 points", "(2 points)"):
        assert words in sheet
    assert "answers.txt" not in sheet
    assert "GUIDE" not in sheet + (exam / "paper/sheets/0012.html").read_text("utf-8")
    assert "GUIDE" in text_of(exam / "paper/keys/0012.pdf")
    line = re.search(
        r"0012 +Ada +(\S+) +(\S+)", text_of(exam / "paper/keys/marking-grid.pdf", "-layout")
    )

    blank = exam / "paper/answers.csv"
    # A spreadsheet drops the zeros of the ID, and no roster is given to restore them.
    filled = blank.read_text("utf-8").replace("0012,Ada,,", f"12,Ada,{line[1]},{line[2]}")
    blank.write_text(filled, "utf-8")
    mldrills(exam, *sheets)
    assert blank.read_text("utf-8") == filled
    grade = ("grade", blank, "--assignment", "exam", "--out", "out")
    mldrills(exam, *grade)
    marks = exam / "out/marks.csv"
    assert [(r["id"], r["item"], r["max_score"]) for r in rows_of(marks)] == [
        ("0012", "1b", "2"),
        ("0012", "written", "5"),
    ]
    assert "GUIDE" in (exam / "out/marking/1b.html").read_text("utf-8")
    marks.write_text("id,item,score\n12,1b,2\n12,written,4\n", "utf-8")
    mldrills(exam, *grade)
    assert [(r["score"], r["max_score"]) for r in rows_of(exam / "out/grades.csv")] == [
        ("13", "14"),
        ("", "14"),
    ]


@pytest.mark.slow
def test_a_bank_asks_each_written_answer_as_an_essay_for_its_points(exam):
    for lms in ("moodle", "canvas"):
        mldrills(exam, "export", "exam", "--to", lms, "--out", lms)
    firsts = [pool[0] for pool in moodle.read(exam / "moodle").values()]
    assert [(one.form, [gap.weight for gap in one.gaps]) for one in firsts] == [
        ("cloze", [6, 1]),
        ("essay", [2]),
        ("essay", [5]),
    ]
    assert "]]> & <b>" in moodle.shown(firsts[0].text)
    assert not re.search(rb"<text>(?!<!\[CDATA\[)", (exam / "moodle").read_bytes())
    groups = canvas.read(exam / "canvas")[1]
    assert [(group.items[0].form, group.points) for group in groups] == [
        ("numerical_question", 6),
        ("essay_question", 2),
        ("numerical_question", 1),
        ("essay_question", 5),
    ]


@pytest.mark.slow
def test_a_groups_written_part_has_one_row_on_the_sheet_that_the_group_solved(exam):
    write_files(exam, {"class.csv": "id,name,group\n1,Ada,Owls\n2,Bo,Owls\n"})
    mldrills(exam, "sheets", "exam", "--roster", "class.csv", "--out", "paper")
    key = json.loads((exam / "paper/keys/key.json").read_bytes())
    total, why, double = key["students"][1]["problems"][0]["parts"]
    typed = f"student = 2\n1a = {total['answer']}\n1c = {double['answer']}\n"
    write_files(exam, {"in/1/answers.txt": typed, "in/1/written.txt": "## 1b\nSo.\n## written\n"})
    grade = ("grade", "in", "--assignment", "exam", "--roster", "class.csv", "--out", "out")
    mldrills(exam, *grade)
    marks = exam / "out/marks.csv"
    assert [(r["name"], r["item"], r["answer"]) for r in rows_of(marks)] == [("Owls", "1b", "So.")]
    assert why["answer"] in (exam / "out/marking/1b.html").read_text("utf-8")
    marks.write_text("id,item,score,comment\n2,1b,1.5,Say more.\n", "utf-8")
    mldrills(exam, *grade)
    assert [row["score"] for row in rows_of(exam / "out/grades.csv")] == ["8.5", "8.5"]
    assert all("Say more." in (exam / f"out/feedback/{n}.html").read_text("utf-8") for n in "12")


@pytest.mark.slow
def test_verify_needs_a_written_parts_prompt_and_a_quiz_leaves_the_part_out(exam):
    for language in ("en", "ko"):
        words = WORDS + "\n## mistakes\n- negated: Mind the sign.\n"
        write_files(exam, {f"templates/margin/total.{language}.md.j2": words})
    with chdir(exam):
        asked = ["quiz", "margin", "--count", "5", "--seed", "1"]
        quiz = CliRunner().invoke(cli, asked, input="?\n" * 60).output
    assert "Double it" in quiz and "Why is" not in quiz and "GUIDE" not in quiz
    assert run("mldrills", "verify", "margin", cwd=exam).returncode == 0
    edit(exam / "templates/margin/total.ko.md.j2", "## why", "")
    assert "no section for `why`" in run("mldrills", "verify", "margin", cwd=exam).stdout


def table(teacher, student="0012"):
    """A header and a row of right answers."""
    parts = [part for q in teacher.problems.questions(student, "en") for part in q.parts]
    return ["id", *(p.label for p in parts)], [student, *map(show_answer, parts)]


def save(teacher, rows, name="answers.csv", **form):
    path = teacher.folder / name
    if name.endswith(".xlsx"):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, **form).writerows(rows)
    return path


@pytest.mark.parametrize("name", ["answers.csv", "ANSWERS.xlsx"])
def test_a_transcript_is_read_as_spreadsheets_save_it(teacher, name):
    teacher.set_policy("", code="code = false")
    header, (_id, first, *rest) = table(teacher)
    header = ["Student ID", *(f"Q{label.upper()}" for label in header[1:]), "Notes"]
    rows = [["Midterm"], [], header, [12, f"'{first}", *rest, "torn"], [""] * 3]
    rows.append(["Total", "12.5"])
    teacher.grade(save(teacher, rows, name, delimiter=";"), *teacher.roster("id\n0012\n0013\n"))
    assert teacher.scores() == {"0012": teacher.answer_points, "0013": None}
    assert teacher.results()["unmatched"] == []


def test_a_cell_that_cannot_be_read_is_no_quiet_zero(teacher):
    teacher.set_policy("", code="code = false")
    header, row = table(teacher)
    path = save(teacher, [header, [row[0], "1,155", *row[2:]]], delimiter=";")
    assert "cannot be read as an answer" in teacher.grade(path)
    assert teacher.scores() == {"0012": None}
    teacher.adjust("[accept.unread_cell]")
    teacher.grade(path)
    assert teacher.scores() == {"0012": teacher.answer_points - 1}


@pytest.mark.parametrize(
    "half", [datetime.date(2027, 1, 2), "2-Jan", "01월 02일", "1/2/27", "#NAME?", "(0.50)"]
)
def test_an_answer_that_became_a_date_is_never_marked(teacher, half):
    header, row = table(teacher)
    path = save(
        teacher, [header, [row[0], half, *row[2:]]], "answers.xlsx" if half != "#NAME?" else "a.csv"
    )
    assert "amounts in brackets: 1a of 0012" in teacher.grade(path, status=2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda header, row: [header[:-1], row[:-1]], "has no column for"),
        (lambda header, row: [[*header, "99"], row], "column for no question: 99"),
        (lambda header, row: [header, row, row], "second row of answers for 0012"),
        (lambda header, row: [header, ["", *row[1:]]], "no ID"),
        (lambda header, row: [header, ["2.02601E+11", *row[1:]]], "shorten a long ID"),
        (lambda header, row: [header, row[:1]], "holds no answers"),
    ],
)
def test_a_transcript_that_would_cost_marks_is_refused(teacher, change, cause):
    assert cause in teacher.grade(save(teacher, change(*table(teacher))), status=2)


@pytest.mark.parametrize("listed", [False, True])
def test_ids_that_lost_their_zeros_are_marked_on_the_sheets_that_were_solved(teacher, listed):
    teacher.set_policy("", code="code = false")
    rows = [table(teacher, student)[1] for student in ("00012", "00345", "67890", "00078")]
    rows[3][2:] = [""] * len(rows[3][2:])  # too little to tell by, alone
    header = table(teacher)[0]
    path = save(teacher, [header, *([int(row[0]), *row[1:]] for row in rows), [9]])
    teacher.grade(path, *(teacher.roster("id\n12\n345\n67890\n78\n9\n") if listed else ()))
    scores = [*[teacher.answer_points] * 3, 1, None]
    ids = ["00012", "00345", "67890", "00078", "00009"]
    assert teacher.scores() == {
        id.lstrip("0" * listed): score for id, score in zip(ids, scores, strict=True)
    }


@pytest.mark.parametrize(("folder", "sheet"), [("12", "0012"), ("0012", "12")])
def test_typed_answers_to_the_sheet_of_the_same_id_with_other_zeros(teacher, folder, sheet):
    text = f"student = {folder}\n" + teacher.answers(sheet, signed=False)
    assert "other leading zeros" in teacher.grade({f"{folder}/answers.txt": text})
    assert teacher.scores() == {folder: None}
    teacher.adjust('[accept."leading zeros"]')
    teacher.grade({f"{folder}/answers.txt": text})
    assert teacher.scores() == {folder: teacher.answer_points}


@pytest.mark.slow
def test_weak_students_and_those_who_copy_keep_their_own_ids(teacher):
    texts = {str(n): typed_answers(teacher.problems, str(n), 0.1) for n in range(1, 60)}
    files = {id: read_answers(text) for id, text in texts.items()}
    files |= {str(n): read_answers(teacher.answers(f"other {n}")) for n in range(60, 100)}
    assert not any(respelled_ids(teacher.problems, {id: files[id]}) for id in files)
    assert not respelled_ids(teacher.problems, files)
