"""When in doubt a grade waits, with its cause, and one line settles it."""

import re
from types import SimpleNamespace

import pytest

from grader.gradebook.results import Lateness, StudentResult
from grader.records.submission import Flag
from grader.reports.concerns import list_concerns
from tests.grading.made_up import HALF_WIDTH, Person
from tests.support import edit, solution

pytestmark = pytest.mark.slow

RIGHT = solution("margin")
NEEDS_PACKAGE = RIGHT + "import fancy_x\ndef margin_width(w): return fancy_x.width(w)\n"


def offered_line(said):
    return re.search(r'\[accept\."[^"]+"\]', said)[0]


def test_missing_package_is_one_thing_to_settle_for_the_class(teacher):
    people = [Person(str(n), f"P{n}", {"margin.py": NEEDS_PACKAGE}) for n in range(1, 6)]
    people.append(Person("6", "P6", {"margin.py": "import fancy_x\n" + RIGHT}))
    said = teacher.grade_class("canvas", people)
    assert "Needs a person (1)" in said and "5 students: A function needs `fancy_x`" in said
    assert teacher.scores() == dict.fromkeys("12345") | {"6": 6}
    assert "margin.py:1 was left out" in teacher.text("feedback/6.html")

    teacher.adjust('[accept."missing fancy_x 2"]')
    teacher.grade_class("canvas", people)
    assert teacher.scores() == dict.fromkeys("1345") | {"2": 4, "6": 6}
    teacher.adjust(offered_line(said))
    assert "Needs a person" not in teacher.grade_class("canvas", people)
    assert teacher.scores() == dict.fromkeys("12345", 4) | {"6": 6}


def test_grading_does_not_start_without_the_courses_packages(teacher):
    edit(teacher.root / "course.toml", "format = 1", 'format = 1\npackages = ["fancy_x", "numpy"]')
    said = teacher.grade_class("canvas", [teacher.person("1")], status=2)
    assert "pip install fancy-x" in said and not teacher.out.exists()


def test_mistyped_id_is_marked_on_the_sheet_that_was_solved(teacher):
    solved_own = teacher.answers("2026003", signed=False)
    people = [
        Person("2026001", "Ada", {"answers.txt": teacher.answers("2062001")}),
        Person("2026002", "Ben", {"answers.txt": teacher.answers("2026001")}),
        Person("2026003", "Cho", {"answers.txt": f"student = 2062003\n{solved_own}"}),
    ]
    said = teacher.grade_class("canvas", people)
    scores, students = teacher.scores(), teacher.students()
    assert scores["2026001"] == scores["2026003"] == teacher.answer_points
    assert scores["2026002"] is None and students["2026002"]["score"] < teacher.answer_points
    assert [one["variant_id"] for one in students.values()] == ["2062001", "2026002", "2026003"]
    assert all(one["flags"][0]["kind"] == "id_mismatch" for one in students.values())
    assert f"they would earn {teacher.answer_points:g}" in said


def test_a_slip_onto_a_classmates_id_waits_and_one_line_settles_it_either_way(teacher):
    theirs = teacher.answers("2026001")
    people = [
        Person("2026001", "Ada", {"answers.txt": re.sub(r"(?m)^1a.*", "", theirs)}),
        Person("2026002", "Ben", {"answers.txt": theirs}),
    ]
    said = " ".join(teacher.grade_class("canvas", people).split())
    earned = teacher.scores()["2026001"]
    assert earned and teacher.scores()["2026002"] is None
    if_slip, if_copy = re.findall(r'\[accept\."[^"]+"\]', said)
    for line, is_full in ((if_slip, True), (if_copy, False)):
        teacher.adjust(line)
        assert "Needs a person" not in teacher.grade_class("canvas", people)
        assert teacher.scores()["2026001"] == earned
        assert (teacher.scores()["2026002"] >= teacher.answer_points) == is_full


def test_an_offered_line_settles_nobody_but_the_students_beside_it():
    def waiting(student, message):
        flag = Flag("id_mismatch", message, holds=True, accept="own sheet")
        known = {"name": "", "language": "en", "score": 0, "max_score": 1, "lateness": Lateness()}
        return StudentResult(id=student, status="held", flags=(flag,), **known)

    students = [waiting("1", "Red."), waiting("2", "Red."), waiting("3", "Green.")]
    results = SimpleNamespace(students=students, unmatched=[], files=[])
    lines = [re.findall(r"own sheet ?\d?", one.message) for one in list_concerns(results)]
    assert lines == [["own sheet 1", "own sheet 2"], ["own sheet 3"]]


def test_answers_to_another_sheet_under_ones_own_id_wait_and_one_line_moves_them(teacher):
    every = teacher.answers("2026077", signed=False).splitlines()
    # Without the later parts, no follow-through credit gives the sheet away.
    typed = "\n".join(line for line in every if not re.match(r"\d+[b-z]", line))
    people = [
        Person(one, one, {"answers.txt": f"student = {one}\n{typed}"})
        for one in ("2026004", "2026077")
    ]
    assert "sheet <ID> for <student>" in teacher.grade_class("canvas", people)
    full = teacher.scores()["2026077"]
    assert full and teacher.scores()["2026004"] is None
    teacher.adjust('[accept."sheet 2026077 for 2026004"]')
    assert "2026004:" not in teacher.grade_class("canvas", people)
    assert teacher.scores()["2026004"] == full


def test_function_that_quietly_misses_its_own_file_waits(teacher):
    reads = "import os\nif os.path.exists('two.txt'): TWO = float(open('two.txt').read())\n"
    code = reads + RIGHT.replace("float(2 /", "float(TWO /")
    asks_who = "import getpass, os\n" + RIGHT.replace(
        "float(2 /", "float(len({getpass.getuser(), os.environ['USER'], 0}) /"
    )
    people = [
        Person(n, n, {"margin.py": text})
        for n, text in (("1", code), ("2", reads + HALF_WIDTH), ("3", asks_who))
    ]
    assert "needs a file" in teacher.grade_class("canvas", people)
    assert teacher.scores() == {"1": None, "2": 4, "3": 6}


def test_two_students_cannot_share_a_made_up_id(teacher):
    people = [Person(one, one, {"answers.txt": teacher.answers("999")}) for one in "12"]
    teacher.grade_class("canvas", people)
    assert teacher.scores() == {"1": None, "2": None}


def test_work_that_arrives_after_an_override_waits_until_it_is_settled(teacher):
    override = '[[override]]\nstudent = "2"\nscore = 0\nreason = "Nothing handed in"\n'
    teacher.adjust(override)
    teacher.grade_class("canvas", [teacher.person("1"), Person("2", "Ben")])
    assert teacher.scores()["2"] == 0

    people = [teacher.person("1"), teacher.person("2")]
    for _run in range(2):
        said = teacher.grade_class("canvas", people)
        assert teacher.scores()["2"] is None and "Other work has arrived" in said
    teacher.adjust(override + offered_line(said))
    teacher.grade_class("canvas", people)
    assert teacher.scores()["2"] == 0
    teacher.adjust("")
    teacher.grade_class("canvas", people)
    assert teacher.scores()["2"] == teacher.answer_points


def test_paper_exam_is_out_of_its_problems_or_waits(teacher):
    people, full = [teacher.person("1"), Person("2", "Ben")], teacher.answer_points
    teacher.set_policy("", code="")
    assert "`code = false`" in teacher.grade_class("canvas", people)
    assert [one["status"] for one in teacher.students().values()] == ["held", "missing"]
    assert sum(item["score"] for item in teacher.items("1").values()) == full

    teacher.set_policy("", code="code = false")
    teacher.grade_class("canvas", people)
    assert teacher.scores()["1"] == teacher.students()["1"]["max_score"] == full
