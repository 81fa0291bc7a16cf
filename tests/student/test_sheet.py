"""A student's own sheet, and their typed answers."""

import pytest

from grader.course.course import Course
from grader.errors import InputError
from grader.releases.problem_set import ProblemSet
from grader.releases.store import read_release
from grader.render.question import question_html
from grader.student.commands.packing import unwritten_notes
from grader.student.commands.sheet import settle_id, write_sheet
from grader.student.workspace.answers import read_answer_file, read_typed
from grader.student.workspace.workspace import Handout
from tests.student.desk import flat
from tests.support import edit, solution


@pytest.fixture
def handout(desk):
    return Handout(desk.root, "en")


@pytest.fixture(scope="module")
def problems(course):
    return ProblemSet(Course(course), read_release(course / "releases" / "core.json"))


@pytest.mark.slow
def test_sheet_has_the_questions_that_this_id_is_graded_on(handout, problems):
    pages = set()
    for student in ("2026001", "00123"):
        (handout.root / "answers.txt").unlink()
        page = write_sheet(handout, student).read_text(encoding="utf-8")
        questions = question_html(problems.questions(student, "en"), solved=False)
        assert "\n".join(questions) in page
        pages.add(page.replace(student, ""))
    assert len(pages) == 2


@pytest.mark.slow
def test_id_is_asked_for_once_and_the_sheet_opens_offline(desk, page):
    student = "<b>김 하늘"
    with desk.terminal("drills.py", "sheet") as terminal:
        terminal.until("Your student ID: ")
        terminal.sendline(student)
        assert terminal.ending() == 0
    assert desk.drills("sheet").returncode == 0
    (sheet,) = desk.root.glob("sheet-*.html")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(sheet.as_uri())
    assert f"for the ID {student}." in page.inner_text("header")
    assert page.locator("math").count() > 10
    assert [url for url in asked if not url.startswith(("file:", "data:"))] == []


def test_another_id_never_replaces_the_one_that_the_answers_belong_to(handout):
    path = handout.root / "answers.txt"
    edit(path, "1a = ", "1a = 3")
    assert settle_id(handout, "A17") == settle_id(handout, " a17") == "A17"
    before = path.read_bytes()
    assert before.startswith(b"student = A17\n") and b"1a = 3" in before
    with pytest.raises(InputError, match="already has this ID: A17"):
        settle_id(handout, "A18")
    assert path.read_bytes() == before


@pytest.mark.parametrize("student", ["1\n1a = 5", "#7"])
def test_id_that_answers_txt_cannot_hold_is_refused(handout, student):
    with pytest.raises(InputError, match="cannot be an ID"):
        settle_id(handout, student)


def test_id_cannot_lead_out_of_the_folder(handout):
    assert write_sheet(handout, "../../a").parent == handout.root


@pytest.mark.slow
def test_pytest_says_the_same_of_right_and_wrong_answers(desk, problems):
    for topic in ("margin", "hinge"):
        desk.write(topic, solution(topic))
    part = problems.questions("7", "en")[0].parts[0]
    screens = []
    for typed in (part.answer, part.answer + 1):
        text = f"student = 7\n{part.label} = {typed}\n"
        (desk.root / "answers.txt").write_text(text, encoding="ascii")
        result = desk.pytest()
        assert result.returncode == 0
        screens.append(flat(result.stdout.rpartition("\n=")[0]))
    assert screens[0] == screens[1]
    assert "They are marked after you hand in. Not answered yet: 1b, 1c" in screens[0]
    assert "Now fill in answers.txt" in screens[0]

    (desk.root / "answers.txt").write_text("student = 7\n1a = 1,500\n", encoding="ascii")
    result = desk.pytest()
    assert result.returncode == 1 and "answers.txt unreadable" in flat(result.stdout)
    assert "1a = 1,500:" in result.stdout and "Now mend answers.txt" in result.stdout


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("1a = 3", "Your ID is missing"),
        ("student = 7\nstudent = 8\n1a = 3", "several IDs"),
        ("student = 7\n1a = 3\n1a = 4", "1a: It is answered more than once"),
        ("student = 7\n1a = 9^9^9", "1a = 9^9^9: "),
        ("student = 7\n3 = z", "3 = z: "),
        ("student = 7\n99 = 1", "99: The sheet has no such question"),
        ("student = 7\nabout three", "Line 2 is not in the form"),
    ],
)
def test_what_cannot_be_read_is_named(handout, text, fault):
    (found,) = read_typed(handout.kit, text).faults
    assert fault in found


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("answers.txt", "utf-8-sig"), ("answers.txt.txt", "utf-16"), ("Answers.TXT", "cp949")],
)
def test_answers_are_read_and_kept_however_they_were_saved(handout, name, encoding):
    (handout.root / "answers.txt").unlink()
    text = "student = \n# 답을 씁니다\n\n1A: 2*3\n1a = 6\n3 = B\n"
    (handout.root / name).write_text(text, encoding=encoding, newline="\r\n")
    settle_id(handout, "007")
    reading = read_answer_file(handout.kit, handout.root)
    assert (reading.student, reading.faults) == ("007", [])
    assert reading.understood == {"1a": "6", "3": "b"}
    assert "답을 씁니다" in (handout.root / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("labels", "said"),
    [
        (["written"], "The written question has no answer yet."),
        (["3b", "5a"], "These written questions have no answer yet: 3b, 5a"),
    ],
)
def test_blank_written_questions_are_named_only_among_several(handout, labels, said):
    handout.kit.written = dict.fromkeys(labels, "Why?")
    assert unwritten_notes(handout) == [said]
    (handout.root / "written.txt").write_text("Because.", encoding="utf-8")
    assert unwritten_notes(handout) == []
