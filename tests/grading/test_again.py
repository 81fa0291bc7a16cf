"""Grading again runs only the code whose marks could differ."""

import shutil
from hashlib import sha256

import pytest

from tests.grading.made_up import HALF_WIDTH, RIGHT, Person, Teacher, released_course, write_files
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

    is_killed = RIGHT.replace("2 / np.linalg.norm(w)", "__import__('os')._exit(1)")
    raises = RIGHT.replace("2 / np.linalg.norm(w)", "w.norm")
    everyone = work(1, RIGHT) | work(2, RIGHT) | work(3, is_killed) | work(4, raises)
    write_files(tmp_path / "in", everyone)
    assert ran() == "1234"
    teacher.adjust('[[override]]\nstudent = "2"\nitem = "margin_width"\nscore = 1\nreason = "x"\n')
    assert (ran(), teacher.scores()) == ("3", {"1": 6, "2": 5, "3": 4, "4": 4})
    write_files(tmp_path / "in", work(1, RIGHT.replace("2 /", "1 /")))
    assert (ran(), teacher.scores()["1"]) == ("13", 4)
    edit(teacher.root / "solutions/margin/checks.py", "(7, 3)", "(8, 3)")
    assert ran() == "1234"


def test_a_regrade_writes_the_pages_that_a_first_run_would(tmp_path):
    released_course(tmp_path / "course", variants=3)
    teacher = Teacher(tmp_path)
    people = [Person(f"20260{n}", f"Sam {n}", teacher.full_marks(f"20260{n}")) for n in range(3)]

    def pages(*options):
        teacher.grade_class("moodle", people, *options)
        names = ("feedback/*", "report/*", "*.zip")
        files = (file for name in names for file in teacher.out.glob(name))
        return {file.name: sha256(file.read_bytes()).hexdigest() for file in files}

    before = pages()
    teacher.adjust('[[override]]\nstudent = "202600"\nitem = "1a"\nscore = 0\nreason = "x"\n')
    people[1].files["margin.py"] = HALF_WIDTH
    people[2].name = "Renamed"
    for options in ((), ("--lang", "ko"), ("--solutions",)):
        again = pages(*options)
        shutil.rmtree(teacher.root / ".mldrills/cache")
        assert before != again == pages(*options)
        before = pages()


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
