import unicodedata

import openpyxl
import pytest

from grader.errors import InputError
from grader.submissions import tables
from grader.submissions.roster import read_roster
from tests.grading.made_up import Person, roster

CLEAN = "학번,이름\n00123,김하늘\n2026002,이서준\n"
STUDENTS = [("00123", "김하늘"), ("2026002", "이서준")]
PEOPLE = [Person(*student) for student in STUDENTS]


@pytest.fixture
def read(tmp_path):
    def read(content, **columns):
        path = tmp_path / "roster.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(path, columns)

    return read


def listed(found):
    return [(student.id, student.name) for student in found.students]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
@pytest.mark.parametrize("separator", [",", ";", "\t", " , "])
@pytest.mark.parametrize("above", ["", "2026학년도 1학기 수강생 명단\n\n", "sep=;\n"])
def test_a_roster_as_it_is_really_saved(read, encoding, separator, above):
    text = (above + CLEAN.replace(",", separator)).replace("\n", "\r\n")
    assert listed(read(text.encode(encoding))) == STUDENTS


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("학번,이름", "Student ID,Full name"),
        CLEAN.replace("학번,이름", " STUDENT_NO. ,성명 (Name)"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n,,,\n"),
        CLEAN.replace("00123", '="00123"').replace("2026002", "2026002.0"),
        CLEAN.replace("00123", "'00123").replace("2026002", '"2,026,002"'),
        CLEAN + "-----\n합계,2\n# checked on Monday\n",
        CLEAN + CLEAN,  # two exports, pasted together
        unicodedata.normalize("NFD", CLEAN),
        "번호,성,이름,학과,학번\n1,김,하늘,수학,00123\n2,이,서준,통계,2026002\n",
    ],
)
def test_a_roster_as_it_is_really_typed(read, text):
    assert listed(read(text)) == STUDENTS


def test_a_workbook_keeps_the_zeros_of_text_and_adds_none_to_numbers(tmp_path):
    book = openpyxl.Workbook()
    for row in (["수강생 명단"], [], ["학번", "이름"], ["00123", "김하늘"], [2026002, "이서준"]):
        book.active.append(row)
    book.create_sheet("Notes").append(["Exam in week 8"])
    book.save(tmp_path / "roster.xlsx")
    assert listed(read_roster(tmp_path / "roster.xlsx")) == STUDENTS


def test_only_a_row_of_one_cell_is_a_comment(read):
    assert listed(read("id,name\n#7,Ada\n# from the registrar\n")) == [("#7", "Ada")]


@pytest.mark.parametrize(
    ("layout", "form"),
    [("canvas", "canvas"), ("moodle", "moodle_worksheet"), ("blackboard", "blackboard")],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_lms_export_gives_the_institutions_ids(read, layout, form, encoding):
    found = read(roster(layout, PEOPLE).encode(encoding))
    assert (found.form, listed(found)) == (form, STUDENTS)


def test_canvas_without_sis_ids_falls_back_on_the_login(read):
    found = read("Student,ID,SIS Login ID,Section\n    Points Possible,,,\nKim,12,mkim,A\n")
    (student,) = found.students
    assert (student.id, student.lms_id, student.official) == ("mkim", "12", False)


def test_a_language_column(read):
    found = read("id,언어\n1,한국어\n2,EN\n3,\n4,ko_KR\n")
    assert [student.language for student in found.students] == ["ko", "en", None, "ko"]


def test_columns_in_doubt_can_be_named(read):
    text = "Student ID,학번,name\n1,00123,김하늘\n2,2026002,이서준\n"
    with pytest.raises(InputError, match=r"`Student ID` and `학번` could each be the id"):
        read(text)
    assert listed(read(text, id="학번")) == STUDENTS
    assert listed(read("Matrikel,Wer\n7,Ada\n", id="matrikel", name="Wer")) == [("7", "Ada")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header row"),
        ("2026001,Ada\n", "no header row"),
        ("name\nAda\n", "no column of student IDs"),
        ("id,name\n", "lists no students"),
        ("id,name\n1,Ada\n1,Ben\n", r"roster.csv:3: the ID 1 is also on line 2"),
        ("id,name\n1,Ada\n,Ben\n", r"roster.csv:3: the row `Ben` has no student ID"),
        ("id,name\n2.02612E+11,Ada\n", "lost its digits"),
        ('id,name\n1,"Ada\n2,Ben\n', "runs over several lines"),
        ("id,language\n1,French\n", "`French` is not a language"),
        (b"PK\x03\x04cut short", "cannot be read as a spreadsheet"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x81\x8d\xff", "neither text nor a spreadsheet"),
        pytest.param(b"1" * (tables.MAX_BYTES + 1), "larger than 20 MB", id="huge"),
    ],
)
def test_what_cannot_be_read_is_named(read, content, cause):
    with pytest.raises(InputError, match=cause) as error:
        read(content)
    assert error.value.fix


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16-le"])
@pytest.mark.parametrize("name", ["Ángel Ruiz", "Åsa Berg", "Élodie Roy", "José Peña"])
def test_one_accent_is_not_taken_for_korean(read, encoding, name):
    assert listed(read(f"id,name\n1,{name}\n2,Ben\n".encode(encoding))) == [
        ("1", name),
        ("2", "Ben"),
    ]


def test_github_classrooms_roster(read):
    (student,) = read("identifier,github_username,github_id,name\ns2026,otter,11,Ada\n").students
    assert (student.id, student.official, student.username) == ("s2026", True, "otter")


def test_one_korean_name_among_many_others(read):
    text = "id,name\n" + "".join(f"{n},Ben Ortiz\n" for n in range(200)) + "200,최민\n"
    assert listed(read(text.encode("cp949")))[-1] == ("200", "최민")


def test_a_row_added_to_a_worksheet_is_no_student(read):
    found = read("Identifier,Full name,ID number\nParticipant 3,Ada,2 026 001\nSum,,2026001\n")
    assert listed(found) == [("2026001", "Ada")]
