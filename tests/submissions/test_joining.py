"""Two lists of one class."""

import pytest

from grader.errors import InputError
from grader.submissions.joining import read_rosters
from tests.grading.made_up import write_files

WORKSHEET = """Identifier,Full name,Email address,Grade,Maximum grade
Participant 7,Noor Aziz,noor@x.edu,,20.00
Participant 8,도윤 최,,,20.00
Participant 9,Sam Roy,,,20.00
"""


@pytest.fixture
def join(tmp_path):
    def join(*texts, **columns):
        write_files(tmp_path, {f"{n}.csv": text for n, text in enumerate(texts)})
        return read_rosters(sorted(tmp_path.iterdir()), columns)

    return join


@pytest.mark.parametrize("order", [1, -1])
def test_the_gradebook_gives_the_worksheet_its_ids(join, order):
    gradebook = (
        "First name,Last name,ID number,Email address\n"
        "N.,Aziz,001,NOOR@x.edu\n도윤,최,002,d@x.edu\nSam,Roy,003,a@x.edu\nSam,Roy,004,b@x.edu\n"
    )
    roster = join(*[WORKSHEET, gradebook][::order])
    found = [(s.id, s.official, s.lms_id) for s in roster.students]
    assert found == [("001", True, "7"), ("002", True, "8"), ("9", False, "9")]
    assert roster.form == "moodle_worksheet"
    assert all("Sam Roy" in notice for notice in roster.notices)
    assert len(roster.notices) == 2


def test_a_list_without_ids_adds_its_columns_and_no_id(join):
    roster = join(WORKSHEET, "mail,language,team\nnoor@x.edu,ko,A\n", email="mail")
    noor = roster.students[0]
    assert (noor.official, noor.language, noor.cell("group")) == (False, "ko", "A")


@pytest.mark.parametrize(
    ("other", "cause"),
    [("id,email\n2,a@x.edu\n", "has the ID 1 in"), ("id,name\n2,Ada\n", "no student in common")],
)
def test_lists_that_disagree_are_refused(join, other, cause):
    with pytest.raises(InputError, match=cause):
        join("id,name,email\n1,Ada,a@x.edu\n", other)


def test_the_summary_says_how_to_add_the_ids_and_they_then_pick_the_numbers(teacher):
    files = teacher.typed("1", "Noor Aziz_7_assignsubmission_file/")
    worksheet = teacher.roster(WORKSHEET)
    assert "with another --roster" in teacher.grade(files, *worksheet)
    listed = write_files(teacher.folder, {"ids.csv": "id,email\n1,noor@x.edu\n"}) / "ids.csv"
    assert "another --roster" not in teacher.grade(files, *worksheet, "--roster", listed)
    assert teacher.scores()["1"] == teacher.answer_points
