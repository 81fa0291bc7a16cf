"""Work that was done for another assignment, or on numbers that have been drawn anew."""

import json
from dataclasses import replace

import pytest

from grader.course.course import Course
from grader.releases.freezing import releasing
from grader.releases.stamp import stamp_line
from grader.releases.store import write_release
from tests.grading.made_up import RIGHT, Teacher, write_files
from tests.support import edit, run

pytestmark = pytest.mark.slow


def stamped(teacher, student, **changes):
    stamp = stamp_line(replace(teacher.problems.release, **changes))
    return {f"{student}/answers.txt": f"{teacher.answers(student)}{stamp}\n"}


def redrawn(teacher):
    write_files(teacher.root, {".mldrills/secret": "1:" + "0" * 64})  # the same draw each time
    with releasing(Course(teacher.root), "core", redraw=True):
        pass
    return Teacher(teacher.folder)


def test_answers_to_an_earlier_draw_wait_and_code_alone_does_not(teacher):
    files = stamped(teacher, "1")
    files |= {"3/margin.py": RIGHT, "3/answers.txt": stamp_line(teacher.problems.release)}
    said = teacher.grade(files | stamped(redrawn(teacher), "2"))
    assert teacher.scores() == {"1": None, "2": teacher.answer_points, "3": 6}
    assert "another draw of `core`. Grade it with --release releases/core.1.json" in said
    teacher.adjust('[[override]]\nstudent = "1"\nscore = 5\nreason = "Earlier draw"\n')
    teacher.grade(files)
    assert teacher.scores()["1"] == 5


def test_a_class_on_an_earlier_draw_is_refused_with_the_release_that_fits(teacher):
    files = stamped(teacher, "1") | stamped(teacher, "2")
    redrawn(teacher)
    assert "--release releases/core.1.json" in teacher.grade(files, status=2)
    assert not teacher.out.exists()
    teacher.grade(files, what=("--release", "releases/core.1.json"))
    assert teacher.scores() == dict.fromkeys("12", teacher.answer_points)


def test_answers_from_a_printed_sheet_of_another_draw_wait(teacher):
    earlier = teacher.typed("1", "1/")
    current = redrawn(teacher).typed("2", "2/") | {"3/answers.txt": "1a = 777\n1b = ?!\n"}
    assert "--release releases/core.1.json" in teacher.grade(earlier | current)
    assert teacher.scores() == {"1": None, "2": teacher.answer_points, "3": 0}
    teacher.out = teacher.folder / "earlier"
    said = teacher.grade(earlier | current, what=("--release", "releases/core.1.json"))
    assert teacher.scores() == {"1": teacher.answer_points, "2": None, "3": 0}
    assert "--release releases/core.json" in said


def test_numbers_that_fit_one_draw_outweigh_the_stamp_of_another(teacher):
    later = redrawn(teacher)
    old, new = (stamp_line(one.problems.release) for one in (teacher, later))
    texts = {"1": later.answers("1") + old, "2": teacher.answers("2") + new}
    files = {f"{student}/answers.txt": text for student, text in texts.items()}
    assert "--release releases/core.1.json" in teacher.grade(files)
    assert teacher.scores() == {"1": teacher.answer_points, "2": None}
    # With the stamp's own draw gone, nothing shows that the numbers fit it worse.
    (teacher.root / "releases" / "core.1.json").unlink()
    teacher.grade(files)
    assert teacher.scores()["1"] is None


def test_a_damaged_earlier_draw_stops_no_grading(teacher):
    earlier = {"2/answers.txt": teacher.answers("2") + stamp_line(teacher.problems.release)}
    current = redrawn(teacher).typed("1", "1/")
    (teacher.root / "releases" / "core.1.json").write_text("{")
    assert "Find the release whose salt is" in teacher.grade(current | earlier)
    assert teacher.scores() == {"1": teacher.answer_points, "2": None}


def test_code_alone_for_a_release_that_is_gone_waits_for_a_yes(teacher):
    stamp = stamp_line(replace(teacher.problems.release, salt="0" * 12))
    files = {"1/margin.py": RIGHT, "1/answers.txt": stamp}
    assert "not in releases/" in teacher.grade(files)
    assert teacher.scores() == {"1": None}
    teacher.adjust("[accept.unknown_release]")
    teacher.grade(files)
    assert teacher.scores() == {"1": 6}


def test_a_release_is_graded_after_its_assignment_has_left_the_course(teacher):
    release = replace(teacher.problems.release, assignment="last_year")
    write_release(release, teacher.root / "old.json")
    teacher.grade(teacher.typed("1", "1/"), what=("--release", "old.json"))
    assert teacher.scores() == {"1": teacher.answer_points}


def test_the_download_of_another_assignment_is_refused(teacher):
    files = stamped(teacher, "1", assignment="svm", salt="0" * 12) | {"1/margin.py": RIGHT}
    assert "Every submission is for `svm`, not `core`" in teacher.grade(files, status=2)


def test_nbgraders_folder_for_another_assignment_is_not_graded(teacher):
    edit(teacher.root / "course.toml", '["core"]', '["core", "svm"]')
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": RIGHT}]})
    teacher.grade({"1/svm/svm.ipynb": notebook, "2/core/core.ipynb": notebook})
    assert teacher.scores() == {"1": None, "2": 6}
    assert teacher.standings()["1"] == "did not submit"


def test_a_handout_keeps_its_stamp_and_says_when_its_topics_are_out_of_date(teacher):
    edit(teacher.root / "course.toml", "[topics]\n", '[topics]\nhinge = ["core"]\n')
    handout = teacher.folder / "handout"
    done = run("mldrills", "release", "core", "--out", handout, cwd=teacher.root)
    assert "change to hinge is not in it. Add --redraw" in done.stderr
    assert run("python", "drills.py", "sheet", "1", cwd=handout).returncode == 0
    answers = (handout / "answers.txt").read_text(encoding="utf-8")
    assert stamp_line(teacher.problems.release) in answers


def test_a_handout_is_not_taken_for_a_class(teacher):
    files = {"drills.py": "", "exercises/conftest.py": "", "exercises/margin.py": RIGHT}
    assert "is one handout" in teacher.grade(files, status=2)
