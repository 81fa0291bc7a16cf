"""Whose files are whose."""

import unicodedata

import pytest

from grader.submissions.download import open_download
from tests.grading.made_up import LAYOUTS, Person, download, roster, snapshot, write_files, zipped

pytestmark = pytest.mark.slow

TWINS = "id,name\n2026001,김하늘\n2026002,김하늘\n2026003,Ada Okafor\n"


def sort(tmp_path, names, known=()):
    write_files(tmp_path, {"all.zip": zipped(dict.fromkeys(names, "x"))})
    with open_download(tmp_path / "all.zip", known, {"margin", "answers"}, "core") as found:
        files = [(b.key, e.name, e.late) for b in found.bundles for e in b.entries if not e.skip]
        return found.layout, files


@pytest.mark.parametrize(
    ("name", "layout", "key", "file", "late"),
    [
        (
            "kimhaneul_LATE_12345_67890_normal_equation-1.py",
            *("canvas", "12345", "normal_equation-1.py", True),
        ),
        ("김하늘_late_12345_67890_margin.py", "canvas", "12345", "margin.py", True),
        ("leelate_12345_67890_2026_1_margin.py", "canvas", "12345", "2026_1_margin.py", False),
        ("kim_12345_text.html", "canvas", "12345", "text.html", False),
        ("LATE_anon_aB3xZ_67890_margin.py", "canvas", "anon_aB3xZ", "margin.py", True),
        ("Ha Kim_812_assignsubmission_file/margin.py", "moodle", "812", "margin.py", False),
        ("Ha Kim_812_assignsubmission_file_/margin.py", "moodle", "812", "margin.py", False),
        ("Ha Kim_812_assignsubmission_file_a_b.py", "moodle", "812", "a_b.py", False),
        ("HW_1_hkim_attempt_2026-03-02-23-58-00_a_b.py", "blackboard", "hkim", "a_b.py", False),
        ("2026001/work/margin.py", "plain", "2026001", "work/margin.py", False),
        ("submissions/2026001/margin.py", "plain", "2026001", "margin.py", False),
        ("2026001_margin.py", "plain", "2026001", "margin.py", False),
        ("2026001 (1).zip", "plain", "2026001", "2026001 (1).zip", False),
    ],
)
def test_a_layout_is_recognised(tmp_path, name, layout, key, file, late):
    assert sort(tmp_path, [name, "__MACOSX/._x"]) == (layout, [(key, file, late)])


def test_one_students_two_folders_are_not_two_students(tmp_path):
    _layout, files = sort(tmp_path, ["2026001/code/margin.py", "2026001/text/answers.txt"])
    assert {key for key, _name, _late in files} == {"2026001"}


def test_a_folder_around_the_class_is_not_a_student(teacher):
    teacher.grade(teacher.typed("2026001", "hw/2026001/") | teacher.typed("2026002", "hw/2026002/"))
    assert list(teacher.scores()) == ["2026001", "2026002"]


def test_canvas_renames_a_second_upload(teacher):
    names = {"kim_LATE_12345_67890_answers-1.txt": teacher.answers("2026001")}
    names["kim_12345_60000_answers.txt"] = "1a = 999"
    teacher.grade(names, *teacher.roster("Student,ID,SIS User ID,Section\nKim,12345,2026001,A\n"))
    assert teacher.scores() == {"2026001": teacher.answer_points}
    assert teacher.students()["2026001"]["lateness"]["late"]


def test_blackboards_last_attempt_counts_whole(teacher):
    first, last = (f"HW_h_kim_attempt_2026-03-0{day}-10-00-00_" for day in (1, 2))
    names = {first + "answers.txt": "1a = 999", first + "margin.py": "def margin_width(w): 1"}
    listed = teacher.roster("id,username\n2026001,h_kim\n2026002,kim\n")
    teacher.grade(names | teacher.typed("2026001", last), *listed)
    assert teacher.scores() == {"2026001": teacher.answer_points, "2026002": None}
    assert teacher.items("2026001")["margin_width"]["outcome"] == "unattempted"


@pytest.mark.parametrize(
    "folder",
    ["2026003", "2026003_Ada", "Okafor, Ada", "ada okafor", "Ada Okafor_9_assignsubmission_file"],
)
def test_a_folder_is_matched_by_id_or_by_a_name_that_nobody_shares(teacher, folder):
    teacher.grade(
        {f"{folder}/answers.txt": teacher.answers("2026003", signed=False)}, *teacher.roster(TWINS)
    )
    assert teacher.scores() == {"2026001": None, "2026002": None, "2026003": teacher.answer_points}


def test_a_decomposed_name_in_a_zip_in_the_zip(teacher):
    name = unicodedata.normalize("NFD", "김하늘")
    inner = zipped({"answers.txt": teacher.answers("7", signed=False), "__MACOSX/._a": "x"})
    teacher.grade(teacher.zip({f"{name}.zip": inner}), *teacher.roster("학번,이름\n7,김하늘\n"))
    assert teacher.scores() == {"7": teacher.answer_points}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_namesakes_are_kept_apart(teacher, layout):
    people = [teacher.person("2026001", "김하늘"), Person("2026002", "김하늘", {"answers.txt": ""})]
    teacher.grade_class(layout, people)
    assert teacher.scores() == {"2026001": teacher.answer_points, "2026002": 0}


@pytest.mark.parametrize("label", ["김하늘", "김하늘_812"])
def test_where_only_a_shared_name_is_known_the_instructor_is_asked(teacher, label):
    folder = label + "_assignsubmission_file" * ("_" in label)
    files = {f"{folder}/answers.txt": teacher.answers("2026002", signed=False)}
    said = teacher.grade(files, *teacher.roster(TWINS))
    assert "it could be 김하늘 (2026001) or 김하늘 (2026002)" in said
    assert [s["status"] for s in teacher.students().values()] == ["held", "held", "missing"]
    assert "김하늘" not in teacher.text("feedback/2026003.html")

    teacher.adjust(f'[[match]]\nsubmission = "{label}"\nstudent = 2026002')
    teacher.grade(files, *teacher.roster(TWINS))
    assert teacher.scores()["2026002"] == teacher.answer_points
    assert teacher.standings()["2026001"] == "did not submit"


def test_the_id_in_the_work_tells_namesakes_apart_and_that_is_said(teacher):
    said = teacher.grade(teacher.typed("2026002", "김하늘/"), *teacher.roster(TWINS))
    assert teacher.scores()["2026002"] == teacher.answer_points
    assert "taken as theirs by the ID written in it" in said


def test_zeros_lost_from_the_roster_are_asked_about(teacher):
    said = teacher.grade(teacher.typed("00123", "00123/"), *teacher.roster("id\n123\n"))
    assert "`00123` was not graded: it could be 123" in said
    assert teacher.scores() == {"123": None}


def test_a_stranger_and_a_stray_are_listed_with_the_reason(teacher):
    files = teacher.typed("2026003", "2026003/") | teacher.typed("2026001", "999/")
    teacher.grade(files | {"notes.txt": ""}, *teacher.roster(TWINS))
    assert {file["path"]: file["note"] for file in teacher.results()["files"]} == {
        "999/answers.txt": "nobody on the roster has this ID or name",
        "notes.txt": "its name does not say whose it is",
    }
    assert teacher.standings()["2026001"] == "did not submit"


def test_rival_files_hold_the_grade_until_one_is_set_aside(teacher):
    files = teacher.typed("7", "7/") | {"7/old/answers.txt": "1a = 999"}
    assert "Different files could be answers" in teacher.grade(files)
    assert teacher.standings() == {"7": "waits for the instructor"}
    teacher.adjust('[[ignore]]\npath = "7/old"')
    teacher.grade(files)
    assert teacher.scores() == {"7": teacher.answer_points}


def test_a_classmates_answers_are_marked_against_ones_own_numbers(teacher):
    said = teacher.grade(
        teacher.typed("2026001", "2026001/") | teacher.typed("2026001", "2026002/")
    )
    assert "ID mismatch 2026002" in said
    assert teacher.scores()["2026002"] < teacher.scores()["2026001"] == teacher.answer_points


def test_with_no_roster_a_folder_may_say_more_than_the_id(teacher):
    teacher.grade(teacher.typed("2026001", "2026001_김하늘/"))
    assert teacher.scores() == {"2026001_김하늘": teacher.answer_points}


@pytest.mark.parametrize("layout", ["canvas", "moodle", "blackboard"])
def test_with_no_roster_the_typed_id_picks_the_numbers_unless_it_is_in_doubt(teacher, layout):
    people = [teacher.person(student) for student in ("1", "2", "3", "4")]
    people[2].files = people[1].files
    people[3].files = {"answers.txt": teacher.answers("4", signed=False)}
    teacher.grade(download(teacher.folder, layout, people)[0])
    found = {student["variant_id"]: student for student in teacher.students().values()}
    assert found["1"]["score"] == teacher.answer_points
    assert [s["status"] for s in teacher.students().values()] == ["held"] * 3 + ["graded"]


def test_shared_id_is_settled_by_a_match_or_by_choosing_a_sheet(teacher):
    people = [teacher.person("1", "Ada"), teacher.person("2", "Ben")]
    people[0].files = people[1].files
    submissions = download(teacher.folder, "canvas", people)[0]
    assert '[accept."sheet <ID> for' in teacher.grade(submissions)
    copier, owner = teacher.students()
    teacher.adjust(f'[accept."sheet 2 for {owner}"]')  # which must not release the copy
    teacher.grade(submissions)
    assert teacher.scores() == {copier: None, owner: teacher.answer_points}
    label = next(one["path"] for one in teacher.students()[copier]["files"]).rsplit("_", 2)[0]
    for settled in (
        f'[accept."sheet 1 for {copier}"]',
        f'[[match]]\nsubmission = "{label}"\nstudent = "1"',
    ):
        teacher.adjust(settled)
        teacher.grade(submissions)
        scores = teacher.scores()
        assert scores.pop(owner) == teacher.answer_points > scores.popitem()[1]


def test_a_worksheet_of_another_assignment_is_refused(teacher):
    submissions, _listed = download(teacher.folder, "moodle", [teacher.person("1", "Ada")])
    said = teacher.grade(
        submissions, *teacher.roster(roster("moodle", [Person("2", "Ada")])), status=2
    )
    assert "this assignment's grading worksheet" in said


def test_a_refusal_is_for_that_student_alone_and_nothing_is_unpacked(teacher):
    files = teacher.typed("1", "1/") | teacher.typed("2", "2/") | {"2/../../x": "", "../y": ""}
    submissions = teacher.zip(files)
    assert teacher.problems.course.secret
    before = snapshot(teacher.folder)
    assert "points outside" in teacher.grade(submissions)
    assert teacher.standings() == {"1": "graded", "2": "could not be read"}
    written = snapshot(teacher.out) | snapshot(teacher.root / ".mldrills/cache")
    assert snapshot(teacher.folder).keys() == (before | written).keys()


@pytest.mark.parametrize(
    "name", ["HW_7_attempt_2026-03-02-10-00-00.txt", "7/readme.pdf", "Ada_7_text.html", "7/a.7z"]
)
def test_whoever_handed_in_anything_is_not_said_to_be_absent(teacher, name):
    teacher.grade({name: "Name: Ada (7)\nSubmission Field:\nSee my email.\n"})
    assert teacher.standings() == {"7": "could not be read"}


def test_a_moodle_group_is_not_taken_for_the_participant_of_its_number(teacher):
    ada = teacher.person("1", "Ada Okafor")
    files = teacher.typed("2", f"Team B_{ada.internal}_assignsubmission_file/")
    assert "but not its name" in teacher.grade(files, *teacher.roster(roster("moodle", [ada])))
    assert teacher.scores() == {"1": None}
