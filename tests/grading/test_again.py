"""Grading again runs only the code whose marks could differ."""

import pytest

from tests.grading.made_up import RIGHT, Teacher, released_course, write_files
from tests.support import edit

pytestmark = pytest.mark.slow


def test_code_runs_again_only_when_it_or_the_course_changes(tmp_path):
    released_course(tmp_path / "course", variants=3)
    teacher, log = Teacher(tmp_path), tmp_path / "ran"

    def work(student, text):
        noted = f"open({str(log)!r}, 'a').write('{student}')\n{text}"
        return {f"{student}/margin.py": noted}

    def ran():
        log.write_text("")
        teacher.grade(tmp_path / "in", what=("--topics", "margin"))
        return "".join(sorted(set(log.read_text())))

    crashes = RIGHT.replace("2 / np.linalg.norm(w)", "w.norm")
    write_files(tmp_path / "in", work(1, RIGHT) | work(2, RIGHT) | work(3, crashes))
    assert ran() == "123"
    teacher.adjust('[[override]]\nstudent = "2"\nitem = "margin_width"\nscore = 1\nreason = "x"\n')
    assert (ran(), teacher.scores()) == ("3", {"1": 6, "2": 5, "3": 4})
    write_files(tmp_path / "in", work(1, RIGHT.replace("2 /", "1 /")))
    assert (ran(), teacher.scores()["1"]) == ("13", 4)
    edit(teacher.root / "solutions/margin/checks.py", "(7, 3)", "(8, 3)")
    assert ran() == "123"
