"""The file for the LMS."""

import pytest

from tests.gradebook import importers
from tests.grading.made_up import RIGHT, Person, download, roster
from tests.support import edit

pytestmark = pytest.mark.slow

LMSS = ("canvas", "moodle", "blackboard")
CANVAS = "Student,ID,SIS User ID,Section,{}\n    Points Possible,,,,{}\nKim,8999999,1,A,{}\n"


@pytest.fixture
def upload(teacher):
    """The rows for one student, who earns all of the points that there are."""
    teacher.set_policy("weights = { code = 0 }")

    def upload(layout, gradebook, *options):
        submissions, _listed = download(teacher.folder, layout, [teacher.person("1", "Ha Kim")])
        teacher.grade(submissions, *(teacher.roster(gradebook) if gradebook else ()), *options)
        return importers.rows(teacher.text(f"upload-{layout}.csv"))

    return upload


@pytest.mark.parametrize("layout", LMSS)
def test_a_grader_error_is_never_a_zero(teacher, layout):
    checks = teacher.root / "solutions" / "margin" / "checks.py"
    edit(
        checks,
        "    assert_close(student(SIX_W), 3",
        "    1 / 0\n    assert_close(student(SIX_W), 3",
    )
    people = [Person("1", "Ada", {"margin.py": RIGHT}), Person("2", "Ben", {"answers.txt": ""})]
    said = teacher.grade_class(layout, people, status=1)
    assert "ZeroDivisionError" in said
    assert teacher.scores() == {"1": None, "2": 0}
    assert teacher.students()["1"]["score"] is teacher.items("1")["margin_width"]["score"] is None
    assert teacher.table("grades.csv")[0]["margin.margin_width"] == ""
    text = teacher.text(f"upload-{layout}.csv")
    _column, grades = getattr(importers, layout)(text, roster(layout, people))
    assert (grades.get("1"), grades["2"]) == (None, 0)
    assert "ZeroDivisionError" in teacher.text("report.html")
    assert "ZeroDivisionError" not in teacher.text("feedback/1.html")


def test_a_key_that_fails_is_a_grader_error_and_the_rest_is_written(teacher):
    files = teacher.typed("1", "1/")
    problem = teacher.root / "templates" / "margin" / "width_from_weights.py"
    edit(problem, "return 2 / norm\n", "return 2 / nrom\n")
    assert "nrom" in teacher.grade(files, status=1)
    assert teacher.standings() == {"1": "grader error"}
    assert teacher.items("1")["1a"]["outcome"] == "passed"


def test_the_worksheet_says_why_there_is_no_grade_and_keeps_a_comment(teacher):
    people = [
        Person("1", "A"),
        Person("2", "B", {"work.hwp": "x"}),
        Person("3", "C", {"answers.txt": ""}),
    ]
    submissions, _listed = download(teacher.folder, "moodle", people)
    teacher.grade(submissions, *teacher.roster(roster("moodle", people).rstrip() + "See me\n"))
    assert [(r["Grade"], r["Feedback comments"]) for r in teacher.table("upload-moodle.csv")] == [
        ("", "did not submit"),
        ("", "could not be read"),
        ("0.00", "See me"),
    ]


def test_what_the_instructor_entered_in_the_lms_stays(upload):
    gradebook = CANVAS.format("Core (7)", "10.00", "EX") + "Lee,5,2,A,7.50\n"
    assert [row[-1] for row in upload("canvas", gradebook)[2:]] == ["EX", "7.50"]


@pytest.mark.parametrize(
    "gradebook",
    [
        CANVAS.replace(",", ";").format("Core (7)", "12,50", ""),
        CANVAS.format("Core (7)", "1.25E+01", ""),
        CANVAS.format("Core (7)", "12.5", "").replace("Points Possible", "Punkte möglich"),
        "Core (7),Section,SIS User ID,ID,Student\n12.5,,,,Points Possible\n,A,1,8999999,Kim\n",
    ],
)
def test_a_canvas_gradebook_that_has_been_through_a_spreadsheet(upload, gradebook):
    assert upload("canvas", gradebook) == [
        ["Student", "ID", "SIS User ID", "Section", "Core (7)"],
        ["    Points Possible", "", "", "", "12.50"],
        ["Kim", "8999999", "1", "A", "12.50"],
    ]


def test_a_worksheets_maximum_is_never_guessed(teacher):
    people = [teacher.person("1")]
    listed = roster("moodle", people).replace("Maximum Grade", "Bestwertung")
    arguments = (download(teacher.folder, "moodle", people)[0], *teacher.roster(listed))
    assert "no maximum grade" in teacher.grade(*arguments, status=2)
    assert "to 10." in teacher.grade(*arguments, "--column", "max_grade=Bestwertung")


def test_another_assignments_column_is_never_filled(upload):
    header, _most, _row = upload("canvas", CANVAS.format("Essay (7)", "5", "4"))
    assert header == ["Student", "ID", "SIS User ID", "Section", "core"]


def test_between_two_columns_the_instructor_chooses_once(teacher, upload):
    gradebook = CANVAS.format("Core A (7),Core B (8)", "5,20", ",")
    submissions, _listed = download(teacher.folder, "canvas", [teacher.person("1")])
    assert "Several gradebook" in teacher.grade(submissions, *teacher.roster(gradebook), status=2)
    for options in (("--column", "grade=Core B"), ()):
        rows = upload("canvas", gradebook, *options)
        assert [row[-1] for row in rows] == ["Core B (8)", "20.00", "20.00"]


def test_a_korean_worksheet_keeps_its_own_words(upload):
    header = "식별자,이름,ID 번호,상태,성적,최고 성적,최종 수정 (성적)"
    assert upload("moodle", f"{header}\n참가자8999999,Ha Kim,1,제출 완료,,20.00,-\n") == [
        header.split(","),
        ["참가자8999999", "Ha Kim", "1", "제출 완료", "20.00", "20.00", "-"],
    ]


def test_moodles_gradebook(teacher, upload):
    teacher.set_policy("weights = { code = 0 }\nout_of = 100")
    identity = "First name,Last name,ID number,Email address"
    gradebook = f"{identity},Assignment: Core (Real),Course total (Real)\nHa,Kim,1,k@x.edu,-,-\n"
    assert upload("moodle", gradebook) == [
        [*identity.split(","), "Assignment: Core (Real)"],
        ["Ha", "Kim", "1", "k@x.edu", "100.00"],
    ]


@pytest.mark.parametrize(
    ("layout", "key", "value"),
    [
        ("canvas", "ID", "8999999"),
        ("blackboard", "Username", "u_8999999"),
    ],
)
def test_with_no_roster_the_lms_can_still_find_its_student(teacher, upload, layout, key, value):
    teacher.set_policy("weights = { code = 0 }\nout_of = 40")
    header, *_, row = upload(layout, None)
    assert row[header.index(key)] == value
    assert "40.00" in row


def test_a_moodle_download_alone_may_be_of_groups_and_so_gets_no_upload(teacher):
    teacher.set_policy("out_of = 40")
    said = teacher.grade(teacher.typed("1", "Kernel Panic_2_assignsubmission_file/"))
    assert "Give its grading worksheet as --roster" in said
    assert teacher.scores() == {"2": teacher.answer_points}
    assert not list(teacher.out.glob("upload*"))


@pytest.mark.parametrize(
    "listed",
    ["id,name\n1,Sam S1\n", "First name,Last name,ID number,Email\nSam,S1,1,s@x.edu\n"],
)
def test_with_no_maximum_there_are_grades_but_no_upload_for_moodle(teacher, listed):
    submissions, _listed = download(teacher.folder, "moodle", [teacher.person("1")])
    assert "Set `out_of`" in teacher.grade(submissions, *teacher.roster(listed))
    assert list(teacher.scores().values()) == [teacher.answer_points]
    assert not list(teacher.out.glob("upload*"))


@pytest.mark.parametrize("grade", ["7.00", "0.00", "B+"])
@pytest.mark.parametrize(
    ("layout", "gradebook"),
    [
        ("canvas", CANVAS.format("Core Quiz (7)", "10", "{}")),
        ("canvas", CANVAS.format("Grade", "10", "{}")),
        ("blackboard", "Username,Student ID,Core Quiz [Total Pts: 9 Score] |8\nu_8999999,1,{}\n"),
        ("moodle", "First name,Last name,ID number,Email,Quiz: Core 1 (Real)\nHa,Kim,1,k@x,{}\n"),
    ],
)
def test_a_guess_never_replaces_grades(teacher, upload, layout, gradebook, grade):
    teacher.set_policy("weights = { code = 0 }\nout_of = 10")
    assert upload(layout, gradebook.format(grade))[0][-1] == "core"


@pytest.mark.parametrize(("now", "column"), [("10.00", "Core 1 (7)"), ("3.00", "core")])
def test_a_regrade_keeps_a_guessed_column_only_if_it_holds_our_grades(upload, now, column):
    assert upload("canvas", CANVAS.format("Core 1 (7)", "10", ""))[0][-1] == "Core 1 (7)"
    assert upload("canvas", CANVAS.format("Core 1 (7)", "10", now))[0][-1] == column


def test_a_regrade_keeps_the_chosen_column_whatever_it_holds(upload):
    gradebook = CANVAS.format("Week 3 (7)", "10", "3.00")
    for options in (("--column", "grade=Week 3"), ()):
        assert [row[-1] for row in upload("canvas", gradebook, *options)][::2] == [
            "Week 3 (7)",
            "10.00",
        ]


def test_the_summary_says_what_moodle_would_skip(teacher):
    people = [teacher.person("1")]
    listed = roster("moodle", people).replace("Feedback comments", "Grade can be changed")
    submissions, _listed = download(teacher.folder, "moodle", people)
    said = teacher.grade(submissions, *teacher.roster(listed.rstrip() + "No\n"))
    assert "tick `Allow updating records" in said
    assert "Moodle will skip 1 student" in said


def test_brightspaces_gradebook(teacher):
    teacher.set_policy("weights = { code = 0 }")
    header = "OrgDefinedId,Username,Core Points Grade <Numeric MaxPoints:8>,End-of-Line Indicator"
    teacher.grade(teacher.typed("1", "1/"), *teacher.roster(f"{header}\n#1,#hkim,,#\n"))
    rows = importers.rows(teacher.text("upload-brightspace.csv"))
    assert rows == [header.split(","), ["#1", "#hkim", "8.00", "#"]]
