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


def test_a_check_that_reads_the_clock_judges_each_student_itself(tmp_path):
    root = released_course(tmp_path / "course", variants=3)
    with (root / "solutions/margin/checks.py").open("a", encoding="utf-8") as file:
        file.write(
            '@check("margin_width")\ndef quick(student):\n    """Is quick."""\n    import time\n'
            "    start = time.monotonic()\n    student(np.ones(987))\n"
            "    assert time.monotonic() - start < 1.5\n"
        )
    waits = "__import__('time').sleep(1.6 * (len(w) == 987)); return float(2 /"
    work = {"1/margin.py": RIGHT, "2/margin.py": RIGHT.replace("return float(2 /", waits)}
    teacher = Teacher(tmp_path)
    teacher.grade(work, what=("--topics", "margin"))
    assert teacher.scores() == {"1": 6, "2": 4}
