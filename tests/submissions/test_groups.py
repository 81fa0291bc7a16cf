"""One submission for several students."""

import pytest

from tests.grading.made_up import to_csv, write_files

NAMES = {"1": "Noor Aziz", "2": "Doyun Choi", "3": "Sam Roy", "4": "Ida Holm"}
GROUPS = {"1": "Team_A", "2": "Team_A", "3": "2조", "4": "2조"}
LISTED = to_csv([["id", "group"], *GROUPS.items()])


def worksheet(groups, ids=True):
    header = ["Identifier", "Full name", "ID number", "Status", "Group", "Grade", "Maximum grade"]
    status = "Submitted for grading -  - "
    rows = [[f"Participant {n}", NAMES[n], n * ids, status, groups[n], "", "20"] for n in groups]
    return to_csv([header, *rows])


@pytest.mark.parametrize("ids", [True, False])
def test_moodles_groups_are_marked_on_the_numbers_of_the_member_they_name(teacher, ids):
    # The groups' numbers are also those of participants in the other group.
    files = teacher.typed("2", "Team A_3_assignsubmission_file/")
    files |= teacher.typed("3", "2조_1_assignsubmission_file/")
    teacher.grade(files, *teacher.roster(worksheet(GROUPS, ids)))
    assert teacher.scores() == dict.fromkeys(NAMES, teacher.answer_points)
    found = [(s["variant_id"], s["flags"]) for s in teacher.students().values()]
    assert found == [("2", []), ("2", []), ("3", []), ("3", [])]


def test_students_in_no_group_wait(teacher):
    files = teacher.typed("1", "Team A_3_assignsubmission_file/")
    files |= teacher.typed("3", "Default group_assignsubmission_file/")
    groups = GROUPS | {"3": "Default group", "4": "Default group"}
    teacher.grade(files, *teacher.roster(worksheet(groups)))
    assert [s["status"] for s in teacher.students().values()] == ["graded"] * 2 + ["held"] * 2


def test_canvas_groups_wait_for_a_list_of_their_members(teacher):
    rows = [[name, f"50{n}", n, "A"] for n, name in NAMES.items()]
    gradebook = teacher.roster(to_csv([["Student", "ID", "SIS User ID", "Section"], *rows]))
    files = teacher.typed("1", "team_a_502_71_") | teacher.typed("4", "2조_503_72_")
    assert "no roster says which group" in teacher.grade(files, *gradebook)
    listed = write_files(teacher.folder, {"groups.csv": LISTED}) / "groups.csv"
    teacher.grade(files, *gradebook, "--roster", listed)
    assert teacher.scores() == dict.fromkeys(NAMES, teacher.answer_points)


def test_extensions_and_overrides_stay_with_one_member(teacher):
    teacher.set_policy('due = "2026-03-02T23:59+09:00"\nlate_percent_per_day = 10')
    teacher.adjust(
        'extension = [{ student = "2", due = 2026-03-04 }]\n'
        'override = [{ student = "4", score = 1, reason = "Took no part" }]'
    )
    listed = "id,group,submitted at\n1,A,\n2,A,2026-03-03 10:00\n3,B,2026-03-01 10:00\n4,B,\n"
    teacher.grade(teacher.typed("1", "2/") | teacher.typed("3", "3/"), *teacher.roster(listed))
    full = teacher.answer_points
    assert teacher.scores() == pytest.approx({"1": 0.9 * full, "2": full, "3": full, "4": 1})


@pytest.mark.parametrize(("second", "status"), [("Team_A", "missing"), ("2조", "held")])
def test_a_tutorial_group_gives_no_grade_to_someone_who_was_absent(teacher, second, status):
    files = teacher.typed("1", "1/") | teacher.typed("2", "2/") | teacher.typed("3", "3/")
    teacher.grade(files, *teacher.roster(LISTED.replace("2조", second)))
    assert teacher.students()["4"]["status"] == status


def test_the_answers_may_give_every_members_id(teacher):
    files = {"1/answers.txt": teacher.answers("2") + "student = 1\n"}
    teacher.grade(files, *teacher.roster(LISTED))
    found = [(s["score"], s["flags"]) for s in teacher.students().values()][:2]
    assert found == [(teacher.answer_points, [])] * 2


def test_moodles_groups_without_the_worksheet_leave_nobody_marked_absent(teacher):
    files = teacher.typed("1", "Team A_3_assignsubmission_file/")
    files |= teacher.typed("3", "2조_1_assignsubmission_file/")
    teacher.grade(files, *teacher.roster(to_csv([["id", "name"], *NAMES.items()])))
    assert [s["status"] for s in teacher.students().values()] == ["graded", "held"] * 2
