"""The zip of feedback, read by each LMS's rules: who gets what."""

import io
import re
from zipfile import ZipFile

import nbformat
import pytest

from tests.grading.made_up import HALF_WIDTH, Person, notebook, to_csv, write_files, zipped

NAMES = {"1": "Noor_Aziz", "2": "Doyun Choi", "3": "Sam Roy", "4": "Ida Holm"}


def worksheet(groups=None, *, blind=False):
    header = ["Identifier", "Full name", "ID number", "Group", "Grade", "Maximum grade"]
    rows = [
        [f"Participant {n}", NAMES[n], f"70{n}", (groups or {}).get(n, ""), "", "20"] for n in NAMES
    ]
    return to_csv([[row[0], *row[4:]] if blind else row for row in (header, *rows)])


def moodle_gets(teacher):
    """The pages by number. Moodle splits a folder's name at its first four underscores."""
    with ZipFile(teacher.out / "feedback-moodle.zip") as archive:
        parts = {name: name.partition("/")[0].split("_", 4) for name in archive.namelist()}
        assert all(part[2:4] == ["assignsubmission", "file"] for part in parts.values())
        return {part[1]: archive.read(name).decode() for name, part in parts.items()}


def canvas_gets(teacher):
    """The files by user and file number, which are the first two pieces that are all digits."""
    with ZipFile(teacher.out / "feedback-canvas.zip") as archive:
        return {
            tuple(int(piece) for piece in name.split("_") if piece.isdigit())[:2]: archive.read(
                name
            )
            for name in archive.namelist()
        }


def test_moodle_gets_each_students_own_page_and_none_that_waits(teacher):
    files = teacher.typed("701", "Noor Aziz_1_assignsubmission_file/")
    files |= teacher.typed("702", "Doyun Choi_2_assignsubmission_file/")
    files |= {"Sam Roy_3_assignsubmission_file/margin.py": HALF_WIDTH}
    files |= {"Sam Roy_3_assignsubmission_file/margin_final.py": HALF_WIDTH.replace("1 /", "3 /")}
    said = teacher.grade(files, *teacher.roster(worksheet()))
    assert moodle_gets(teacher) == {n: teacher.text(f"feedback/70{n}.html") for n in "124"}
    assert re.search(r"1\. Import upload-moodle.csv.* 3\. .*feedback-moodle.zip, for 3 st", said)
    assert "Not reached: 703. Their grade waits" in said


def test_blind_marking_goes_by_participant(teacher):
    files = teacher.typed("702", "Participant_2_assignsubmission_file/")
    teacher.grade(files, *teacher.roster(worksheet(blind=True)))
    assert [n for n, page in moodle_gets(teacher).items() if "You typed" in page] == ["2"]


def test_work_matched_only_by_a_typed_id_comes_back_with_no_name(teacher):
    files = teacher.typed("702", "Participant_9_assignsubmission_file/")
    teacher.grade(files, *teacher.roster("id,name\n702,Doyun Choi\n"))
    assert not re.search(r"Doyun|\b702\b", moodle_gets(teacher)["9"])


def test_feedback_never_goes_to_a_classmate_who_uploaded_the_work(teacher):
    teacher.adjust('[[match]]\nsubmission = "Sam Roy_3"\nstudent = "702"\n')
    files = teacher.typed("702", "Sam Roy_3_assignsubmission_file/")
    files |= teacher.typed("701", "Noor Aziz_1_assignsubmission_file/")
    said = teacher.grade(files, *teacher.roster(worksheet()))
    assert not any("Doyun" in page for page in moodle_gets(teacher).values())
    assert "Not reached: 702." in said


def test_a_group_gets_one_page_with_nothing_that_is_one_members(teacher):
    # Group 3 must not get the page of participant 3, who is in a group that handed nothing in.
    teacher.adjust('[[override]]\nstudent = "701"\nscore = 1\nreason = "x"\ncomment = "Private"\n')
    files = teacher.typed("702", "Team A_3_assignsubmission_file/")
    listed = worksheet({"1": "Team_A", "2": "Team_A", "3": "B", "4": "B"})
    said = teacher.grade(files, *teacher.roster(listed))
    ((number, page),) = moodle_gets(teacher).items()
    assert number == "3"
    assert "Team_A" in page
    assert "Your own total is in the gradebook." in page
    assert not re.search("Noor|Doyun|Sam|Private", page)
    assert "Not reached: 703, 704." in said


@pytest.mark.slow
def test_canvas_gets_the_type_of_the_students_own_file(teacher):
    handed = [
        {"margin.py": HALF_WIDTH, "answers.txt": "1a = 12345"},
        {"margin.py": HALF_WIDTH},
        {"work.zip": zipped({"margin.py": HALF_WIDTH})},
        {"core.ipynb": notebook(HALF_WIDTH)},
        {"scan.pdf": "%PDF-1.4"},
        {},
    ]
    people = [Person(str(n), f"Kim_2026 N{n}", files) for n, files in enumerate(handed, 1)]
    said = teacher.grade_class("canvas", people)
    got = canvas_gets(teacher)
    numbers = [(people[0].internal, 70001), *((person.internal, 70000) for person in people[1:4])]
    assert list(got) == numbers
    text, python, archive, book = got.values()
    advice = "This is the distance to one edge."
    assert all(words in text.decode() for words in (advice, "You typed: 12345", "1 / np.linalg"))
    assert not re.search(r"</|&\w+;|&#", text.decode())
    assert advice in python.decode()
    assert all(line.startswith("#") for line in python.decode().splitlines())
    assert ZipFile(io.BytesIO(archive)).read("feedback.html").decode() == teacher.text(
        "feedback/3.html"
    )
    assert advice in nbformat.reads(book.decode(), 4).cells[0].source
    assert re.search("Not reached: 5. .*PDF.* Not reached: 6. ", said)


@pytest.mark.parametrize("file", [77, 12340000000056789])  # the second is too long for a float
def test_canvas_anonymous_names_are_kept(teacher, file):
    teacher.grade({f"anon_Ab3dE_{file}_answers.txt": teacher.answers("701")})
    with ZipFile(teacher.out / "feedback-canvas.zip") as archive:
        assert archive.namelist() == [f"anon_Ab3dE_{file}_feedback.txt"]


@pytest.mark.parametrize("name", ["feedback-moodle.zip", "report/student-701.html"])
def test_an_instructors_own_file_of_that_name_is_left_alone(teacher, name):
    write_files(teacher.out, {name: "mine"})
    files = teacher.typed("701", "Noor Aziz_1_assignsubmission_file/")
    assert "left alone" in teacher.grade(files, *teacher.roster(worksheet()), status=2)
    assert teacher.text(name) == "mine"
