"""`watch`, at a real terminal."""

import psutil
import pytest

from tests.student.desk import HALF, STUCK_IN_C, flat, with_width
from tests.support import edit, solution

pytestmark = pytest.mark.slow

WATCH = ("drills.py", "watch")


def test_it_follows_a_student_from_the_stubs_to_the_end(desk):
    with desk.terminal(*WATCH) as terminal:
        assert "0 of 5 functions pass" in terminal.screen("Next: decision_values")
        desk.write("margin", with_width(HALF))
        screen = flat(terminal.screen("margin_width wrong"))
        assert "returned 0.2, expected 0.4" in screen and "distance to one edge" in screen
        terminal.send("h")
        assert "Hint 2/3" not in terminal.screen("Hint 1/3")
        terminal.send("ㅗ")  # the same key, with the Korean input method on
        terminal.screen("Hint 2/3")
        desk.write("margin", solution("margin"))
        screen = terminal.screen("Next: hinge_loss")
        assert "Now passing: margin_width" in screen and "3 of 5" in screen and "Hint" not in screen
        desk.write("hinge", solution("hinge"))
        assert "Now fill in answers.txt" in terminal.screen("5 of 5 functions pass")
        (desk.root / "answers.txt").write_text("student = 7\n1a = 1/0\n", encoding="ascii")
        terminal.screen("Now mend answers.txt")
        children = psutil.Process(terminal.pid).children()
        terminal.send("q")
        assert terminal.ending() == 0
    for child in psutil.wait_procs(children, timeout=5)[1]:
        assert child.status() == psutil.STATUS_ZOMBIE


def test_it_survives_whatever_is_saved(desk):
    with desk.terminal(*WATCH) as terminal:
        terminal.screen("Next:")
        for body, said in (
            ("return (w", "SyntaxError"),
            ("while True: print('again')", "It printed: again again"),
            ("import os; os.abort()", "It crashed Python itself"),
            (STUCK_IN_C, "margin_width timed out"),
            (f"breakpoint(); {HALF}", "A breakpoint was skipped"),
            ("import sys; return float(sys.stdin.readline())", "ValueError"),
        ):
            desk.write("margin", with_width(body))
            assert len(terminal.screen(said).splitlines()) < 24
        (desk.root / "exercises" / "margin.py").unlink()
        terminal.screen("margin.py is missing")
        desk.write("margin", with_width(STUCK_IN_C))
        terminal.screen("Checking margin_width")
        desk.write("margin", solution("margin"))  # a save ends the check that is under way
        while "3 of 5" not in (screen := terminal.screen("")):
            assert "timed out" not in screen
        terminal.sendintr()
        assert terminal.ending() == 0 and "Traceback" not in terminal.before


def test_it_shows_the_function_being_edited_and_lets_one_wait(desk):
    path = desk.root / "exercises" / "margin.py"
    desk.write("margin", with_width(HALF).replace("return X @ w + b", "return X @ w"))
    with desk.terminal(*WATCH) as terminal:
        terminal.screen("decision_values wrong")
        edit(path, HALF, "return 7")
        terminal.screen("margin_width([3., 4.]) returned 7")
        for following in (
            "decision_values wrong",
            "distance_to_boundary wrong",
            "Next: hinge_loss",
        ):
            terminal.send("n")
            terminal.screen(following)
        terminal.send("nn")
        terminal.screen("Next: soft_margin_objective")
        terminal.screen("Next: hinge_loss")  # with all put off, it starts over
        edit(path, "return 7", "return 8")
        terminal.screen("returned 8")
        edit(path, "return 8", "return 2 / np.linalg.norm(w + 1)")
        terminal.screen("one small change there fixes every call tried")


def test_saving_a_helper_rechecks_its_topic_in_a_course(own_course):
    own_course.write("hinge", solution("hinge"))
    own_course.write("margin", "from lengths import length\n" + with_width("return 2 / length(w)"))
    arguments = ("-c", "from grader.cli.main import main; main()", "watch", "margin", "--lang=ko")
    with own_course.terminal(*arguments) as terminal:
        terminal.screen("lengths")
        own_course.write("lengths", "length = lambda w: abs(w).sum()")
        terminal.screen("margin_width 오답")
        own_course.write("lengths", "length = lambda w: (w @ w) ** 0.5 / 7")
        terminal.screen("정답에 상수를 곱한 값")
        own_course.write("lengths", "length = lambda w: (w @ w) ** 0.5")
        terminal.screen("모든 함수가 통과했습니다")


def test_a_check_that_dies_is_labelled_by_its_topics_time_limit(own_course):
    limits = "[limits]\ncpu_seconds = 0.2\nwall_seconds = 0.5\n"  # the course's limit is 4 seconds
    with (own_course.root / "solutions" / "margin" / "topic.toml").open("a") as settings:
        settings.write(limits)
    own_course.write("margin", with_width(STUCK_IN_C))
    arguments = ("-c", "from grader.cli.main import main; main()", "watch", "margin")
    with own_course.terminal(*arguments) as terminal:
        while "margin_width timed out" not in (screen := flat(terminal.screen(""))):
            assert "crashed" not in screen
