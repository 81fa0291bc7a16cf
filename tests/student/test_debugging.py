"""Prints, the debugger and code that never ends, at a real terminal."""

import time

import pytest

from tests.student.desk import HALF, STUCK_IN_C, WIDTH, flat, with_width

pytestmark = pytest.mark.slow

PYTEST = ("-m", "pytest", "exercises/margin.py")


def test_prints_of_a_passing_function_show_on_request(desk):
    desk.write("margin", with_width("print('x' * 5000, '끝')", WIDTH))
    assert "x" * 5000 + " 끝" in desk.pytest("-s").stdout


def test_long_prints_are_cut_short(desk):
    desk.write("margin", with_width("for n in range(9999): print(n, '\\x1b[2J')", HALF))
    said = desk.pytest().stdout
    assert "`pytest -s` shows all of it" in said and "\x1b" not in said
    assert len(said.splitlines()) < 40


@pytest.mark.parametrize("options", [(), ("-s",)])
def test_breakpoint_stops_in_the_students_code_and_so_does_the_clock(desk, options):
    desk.write("margin", with_width("half = 0.2", "if len(w) == 2: breakpoint()", WIDTH))
    with desk.terminal(*PYTEST, *options) as terminal:
        assert "margin_width()" in terminal.until("(Pdb)")
        terminal.sendline("p half * 100")
        assert "20.0" in terminal.until("(Pdb)")
        terminal.sendline("list")
        assert "half = 0.2" in terminal.until("(Pdb)")
        if not options:
            time.sleep(6.5)  # beyond the time limit, and beyond its last resort
        terminal.sendline("continue")
        assert terminal.ending() == 0


def test_leaving_the_debugger_claims_no_progress(desk):
    desk.write("margin", with_width("breakpoint()", WIDTH))
    with desk.terminal(*PYTEST) as terminal:
        terminal.until("(Pdb)")
        terminal.sendline("quit")
        assert terminal.ending() == 2
        assert "functions pass" not in terminal.before and "Traceback" not in terminal.before


@pytest.mark.parametrize("last", ["return half", "return half[7]", "while True: pass"])
def test_pdb_opens_in_the_students_function(desk, last):
    desk.write("margin", with_width("half = 1 / np.linalg.norm(w)", last))
    with desk.terminal("-m", "pytest", "--pdb") as terminal:
        assert f"-> {last}" in terminal.until("(Pdb)")
        terminal.sendline("p float(half * 100)")
        assert "20.0" in terminal.until("(Pdb)")
        terminal.sendline("where")
        assert "grader" not in terminal.until("(Pdb)")
        terminal.sendline("continue")
        assert terminal.ending() == 1  # it does not open again for the stubs that follow


def test_ctrl_c_stops_the_run(desk):
    desk.write("margin", with_width("print('asleep'); import time", "while True: time.sleep(0.01)"))
    with desk.terminal(*PYTEST, "-s") as terminal:
        terminal.until("asleep")
        terminal.sendintr()
        assert terminal.ending() == 2


def test_waiting_for_ever_ends_with_a_message(desk):
    desk.write("margin", with_width("import time; time.sleep(999)"))
    said = desk.pytest().stdout
    assert "margin_width timed out" in flat(said) and "| import time; time.sleep(999)" in said


def test_slow_import_of_a_library_is_not_the_students_time(desk, tmp_path):
    library = "import time\nstart = time.monotonic()\nwhile time.monotonic() < start + 6.5:\n"
    (tmp_path / "slow_library.py").write_text(f"{library}    time.sleep(0.1)\n", encoding="ascii")
    desk.write("margin", with_width("import slow_library", WIDTH))
    assert desk.pytest("exercises/margin.py", PYTHONPATH=str(tmp_path)).returncode == 0


@pytest.mark.parametrize(
    ("body", "cause"),
    [(STUCK_IN_C, "It did not finish in time."), ("import os; os.abort()", "It crashed Python")],
)
def test_code_that_takes_python_with_it_is_named(desk, body, cause):
    desk.write("margin", source := with_width(body))
    result = desk.pytest()
    assert result.returncode != 0
    place = f"margin.py:{len(source.splitlines())} margin_width"
    assert flat(result.stderr).startswith(f"{place} {cause}")
    assert "grader" not in result.stdout + result.stderr
