"""One message, exit status 2, and every file as it was."""

import pytest

from tests.grading.made_up import snapshot, write_files

FILES = {"1/answers.txt": ""}


@pytest.fixture
def refused(teacher):
    """Tries the command on a folder that already holds results."""
    folder = write_files(teacher.folder / "class", FILES)
    teacher.grade(folder)

    def refused(*options, submissions=folder, **keywords):
        before = snapshot(teacher.folder)
        said = teacher.grade(submissions, *options, status=2, **keywords)
        assert said.count("Error:") == 1
        assert snapshot(teacher.folder) == before
        return said

    return refused


@pytest.mark.slow
def test_a_wrong_call(teacher, refused):
    assert "exactly one of" in refused(what=())
    assert "exactly one of" in refused("--topics", "margin")
    assert "Did you mean `core`" in refused(what=("--assignment", "cor"))
    assert "Did you mean `margin`" in refused(what=("--topics", "margn"))
    assert "its own --out" in refused(what=("--topics", "margin"))
    assert "is not a release" in refused(what=("--release", "course.toml"))
    assert "nowhere.json" in refused(what=("--release", "nowhere.json"))
    assert "nowhere.csv" in refused("--roster", "nowhere.csv")
    assert "Add --roster" in refused("--column", "id=Number")
    assert "is not ROLE=HEADER" in refused("--column", "Number")
    assert "no column `Number`" in refused(*teacher.roster("id,name\n1,A"), "--column", "id=Number")
    assert "No submission belongs" in refused(*teacher.roster("id\n2\n"))
    (teacher.root / "releases" / "core.json").unlink()
    assert "has not been released" in refused()


@pytest.mark.slow
def test_unusable_submissions(teacher, refused):
    write_files(teacher.folder, {"cut.zip": b"PK\x03\x04", "loose/margin.py": ""})
    assert "does not exist" in refused(submissions=teacher.folder / "nowhere")
    assert "cut short" in refused(submissions=teacher.folder / "cut.zip")
    assert "no student's submission" in refused(submissions=teacher.folder / "loose")
    assert "no student's submission" in refused(submissions=teacher.zip({}))


def test_an_output_folder_that_would_cost_something(teacher, refused):
    write_files(teacher.folder, {"a/grades.csv": "mine", "b/results.json": "[]", "file": ""})
    write_files(teacher.folder, {"c/results.json": '{"format": 2}'})
    for out, cause in {
        "a": "did not write it",
        "b": "was not written by",
        "c": "has format 2",
        "file": "did not write it",
        "file/below": "did not write it",
        "class/out": "among the submissions",
    }.items():
        teacher.out = teacher.folder / out
        assert cause in refused()


def test_a_faulty_policy(teacher, refused):
    for policy, cause in {
        'due = "2026-03-02 23:59"': "needs a time zone",
        'due = "3/2/2026"': "write a date and time as",
        'due = "2026-03-02 11:59 PM"': "write a date and time as",
        'timezone = "KST"': "Asia/Seoul",
        "late_percent_per_day = 110": "less than or equal to 100",
        "late_percent = 10": "Did you mean `late_percent_",
        "weights = { margn = 2 }": "`margn`, which is not in this assignment",
    }.items():
        teacher.set_policy(policy)
        assert cause.lower() in refused().lower()


@pytest.mark.slow
def test_faulty_adjustments(teacher, refused):
    def override(fields):
        return "[[override]]\n" + fields.replace(", ", "\n") + "\n"

    whole = 'student = 1, score = 1, reason = "x"'
    for text, cause in {
        override("student = 1, score = 1"): "`override.reason` is missing",
        override(whole.replace("1", "9", 1)): "there is no student `9`",
        override(whole.replace("1", "001", 1)): "adjustments.toml:2:",
        override(whole + ', item = "9z"'): "`9z` is not one item",
        override(whole.replace("score = 1", "score = 85")): "is set to 85, but is out of",
        override(whole.replace("score = 1", "score = true")): "`override.score` cannot be",
        override(whole) * 2: "overridden twice",
        override(whole) + override(whole.replace("score = 1", "score = -1")): "toml:7:",
        '[[extension]]\nstudent = 1\ndue = "2026-03-04"': "has no time zone",
        '[[extention]]\nstudent = 1\ndue = "2026-03-04"': "Did you mean `extension`",
        '[[match]]\nsubmission = "x"\nstudent = 1': "no `x` among the submissions",
        '[[ignore]]\npath = "1/old"': "no `1/old` among the submissions",
        "format = 2": "`format` cannot be 2",
    }.items():
        teacher.adjust(text)
        assert cause in refused()
