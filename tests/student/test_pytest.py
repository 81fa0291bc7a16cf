"""`pytest exercises/`, with the real pytest."""

import re
import shutil
from xml.etree import ElementTree

import pytest

from grader.authoring.scaffold import init_course
from grader.course.course import Course
from grader.student.checking.checker import checking
from grader.student.display.terminal import width
from grader.student.workspace.workspace import Handout
from tests.student.desk import HALF, WIDTH, Desk, flat, line_of, with_width
from tests.support import ROOT, edit, solution

pytestmark = pytest.mark.slow

EDGE = "This is the distance to one edge. The margin spans both."


def test_untouched_stubs_of_the_whole_course_give_one_screen(tmp_path):
    init_course(tmp_path / "course", "en", empty=False)
    topics = Course(tmp_path / "course").topics()
    result = Desk(tmp_path / "course").pytest("exercises/")
    lines = result.stdout.splitlines()
    assert (result.returncode, result.stderr) == (1, "")
    assert len(lines) <= 22 and max(map(width, lines)) <= 80  # and two prompts make 24
    for topic in topics:
        count = len(topic.exercises)
        assert f" {topic.name} {'-' * count} 0/{count} " in flat(result.stdout)
    assert "Next: decision_values exercises/margin.py:" in flat(result.stdout)


def test_wrong_answer_shows_the_call_both_values_and_the_mistake_also_in_junit(desk):
    source = with_width("print('w is', w)", HALF)
    desk.write("margin", source)
    result = desk.pytest("exercises/", "--junitxml=report.xml")
    assert result.returncode == 1
    assert (
        f"margin margin_width wrong exercises/margin.py:{line_of(source, 'margin_width')} "
        "Check: Gives the width of the worked example. "
        f"margin_width([3., 4.]) returned 0.2, expected 0.4 {EDGE} It printed: w is [3. 4.] "
    ) in flat(result.stdout)
    assert "2 of 5 functions pass" in result.stdout and "Hidden checks follow" in result.stdout
    cases = {c.get("name"): c for c in ElementTree.parse(desk.root / "report.xml").iter("testcase")}
    assert cases["decision_values"].find("failure") is None
    assert EDGE in cases["margin_width"].find("failure").text
    assert "not written yet" in cases["hinge_loss"].find("failure").text
    assert cases["answers"].find("skipped") is not None


def test_exception_shows_the_students_line_and_no_frame_of_the_engine(desk):
    source = with_width("return np.linalg.inv(w)")
    desk.write("margin", source)
    said = desk.pytest("exercises/", "--tb=long", "-l").stdout
    number = len(source.splitlines())
    assert f"crashed exercises/margin.py:{number}" in flat(said)
    assert f"{number} | return np.linalg.inv(w)" in said and "LinAlgError" in said
    assert set(re.findall(r"(\w+)\.py:\d", said)) == {"margin"}
    assert "grader" not in said and "Traceback" not in said


def test_fault_outside_the_functions_costs_nothing_and_is_told_once(desk):
    desk.write("margin", "import pandas_x\nwhile True: pass\n" + solution("margin"))
    desk.write("hinge", "def broken(:\n" + solution("hinge"))
    desk.write("grader", "raise SystemExit")
    said = flat(desk.pytest().stdout)
    assert "5 of 5 functions pass" in said
    assert said.count("margin.py:1 was left out. It imports `pandas_x`") == 1
    assert said.count("margin.py:2 was left out. It did not finish in time") == 1
    assert said.count("hinge.py:1 was left out. Python cannot read") == 1


def test_time_limit_stops_no_later_function_and_what_its_loop_replaced_is_put_back(desk):
    desk.write("margin", with_width("while True: pass"))
    collecting = "import gc; gc.collect()\n    return np.maximum"
    replacing = "while True: hinge_loss = soft_margin_objective = 0\n"
    desk.write("hinge", solution("hinge").replace("return np.maximum", collecting) + replacing)
    said = flat(desk.pytest().stdout)
    assert "margin ✓✓✗ 2/3 hinge ✓✓ 2/2" in said
    assert said.count("was left out. It did not finish in time") == 1


def test_package_that_the_course_does_not_list_is_warned_of_where_it_is_needed(desk):
    desk.write("helper", "import pluggy, iniconfig\ndef two(): return 2 * bool(pluggy)")
    desk.write("margin", with_width("from helper import two", "return two() / np.linalg.norm(w)"))
    for done in (desk.pytest(), desk.drills("pack", "7")):
        said = flat(done.stdout)
        assert said.count("which grading may lack") == 1
        assert "`margin_width` needs pluggy" in said


def test_package_that_a_call_imports_is_warned_of_too(desk):
    two = "import importlib; two = 2 * bool(importlib.import_module('pluggy'))"
    desk.write("margin", with_width(two, "return two / np.linalg.norm(w)"))
    for done in (desk.pytest(), desk.drills("pack", "7")):
        assert "`margin_width` needs pluggy" in flat(done.stdout)


def test_hidden_checks_run_in_a_course_and_not_in_a_handout(desk, own_course):
    for place in (desk, own_course):
        place.write("margin", with_width("return 2 / np.linalg.norm(w[:3])"))
    assert desk.pytest("exercises/margin.py").returncode == 0
    result = own_course.pytest("exercises/margin.py")
    assert result.returncode == 1 and "of any length" in result.stdout


def test_finished_course_exits_with_0(own_course):
    shutil.copy(ROOT / "pyproject.toml", own_course.root)  # as in a clone of the repository
    for topic in ("margin", "hinge"):
        own_course.write(topic, solution(topic))
    result = own_course.pytest(cwd="exercises")
    assert result.returncode == 0
    assert "5 of 5 functions pass" in result.stdout and "Every function passes" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "ran"),
    [
        (["-k", "width or hinge_loss"], "1 failed, 4 deselected, 1 not attempted"),
        (["exercises/hinge.py"], "2 not attempted"),
        (["exercises/margin.py::decision_values"], "1 passed"),
    ],
)
def test_selecting_works_as_usual(desk, arguments, ran):
    desk.write("margin", with_width(HALF))
    result = desk.pytest(*arguments)
    assert f"= {ran} in " in result.stdout.splitlines()[-1]
    assert result.returncode == (ran != "1 passed")
    assert "Every function passes" not in result.stdout


def test_x_stops_at_a_failure_and_last_failed_reruns_only_what_is_left(desk):
    desk.write("margin", with_width(HALF))
    desk.write("hinge", solution("hinge"))
    stopped = desk.pytest("-x")
    assert "= 1 failed, 2 passed in " in stopped.stdout.splitlines()[-1]
    assert stopped.returncode == 1 and "Every function passes" not in stopped.stdout
    assert "margin ✓✓✗ 2/3" in flat(desk.pytest("--ff").stdout)
    desk.write("margin", solution("margin"))
    result = desk.pytest("--lf", "-v")
    assert re.findall(r"::(\w+) ([A-Z]+)", result.stdout) == [("margin_width", "PASSED")]
    assert result.returncode == 0


def test_students_own_tests_keep_their_tracebacks(desk):
    desk.write("margin", with_width(HALF))
    desk.write("test_mine", "def test_sum():\n    assert 1 + 1 == 3\n")
    desk.write("scratch", "raise SystemExit('a helper is never collected')")
    desk.write("random", "raise SystemExit('nor does it hide a library')")
    said = desk.pytest().stdout
    assert "assert (1 + 1) == 3" in said and said.count(EDGE) == 1
    assert "2 failed, 2 passed" in said


def test_deleted_file_is_not_taken_for_a_pass(desk):
    desk.write("margin", solution("margin"))
    (desk.root / "exercises" / "hinge.py").unlink()
    result = desk.pytest()
    assert result.returncode == 1 and "hinge.py is missing" in result.stdout


@pytest.mark.parametrize("encoding", ["cp949", "utf-8-sig", "utf-16"])
def test_file_saved_by_notepad_is_read(desk, encoding):
    source = f"import numpy as np\n# 마진의 폭을 구합니다\ndef margin_width(w):\n    {WIDTH}\n"
    path = desk.root / "exercises" / "margin.py"
    path.write_text(source, encoding=encoding, newline="\r\n")
    with checking(Handout(desk.root)) as checker:
        assert [result.passed for result in checker.check_topic("margin")] == [False, False, True]


def test_unusable_input_gets_one_message(desk, own_course):
    desk.write("margn", "")
    edit(own_course.root / "course.toml", "variants = 4", "variants = ")
    results = {
        "Did you mean `margin`?": desk.pytest("exercises/margn.py"),
        "course.toml": own_course.pytest("exercises/"),
    }
    (desk.root / "drills.kit").write_bytes(b"PK")
    results["drills.kit is missing or damaged"] = desk.pytest()
    for message, result in results.items():
        said = result.stdout + result.stderr
        assert result.returncode in (2, 4) and message in said
        assert "Traceback" not in said and "grader/" not in said


def test_bare_pytest_in_the_repository_runs_its_tests_only(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "exercises").mkdir()
    for name in ("conftest.py", "margin.py", "test_mine.py", "numpy.py"):
        (tmp_path / "exercises" / name).write_text("raise SystemExit(9)", encoding="ascii")
    (tmp_path / "tests").mkdir()
    test = "def test_one():\n    import numpy\n"
    (tmp_path / "tests" / "test_one.py").write_text(test, encoding="ascii")
    result = Desk(tmp_path).pytest()
    assert result.returncode == 0 and "= 1 passed in" in result.stdout
