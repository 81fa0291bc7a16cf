import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from grader.cli.main import cli
from tests.problems.authored import empty_course, write_problem
from tests.support import edit, run


@pytest.fixture
def quiz(root, monkeypatch):
    monkeypatch.chdir(root)
    monkeypatch.delenv("MLDRILLS_LANG", raising=False)

    def answered(*lines, options=("--seed", "1", "--count", "1")):
        result = CliRunner().invoke(cli, ["quiz", *options], "".join(f"{x}\n" for x in lines))
        assert result.exit_code == 0, result.output
        return " ".join(result.output.split())

    return answered


def numbers(output):
    return [int(n) for n in re.findall(r"Take n = (\d+)", output)]


def test_right_answers_are_echoed_and_followed_by_the_working(quiz, root):
    [n] = numbers(quiz())
    output = quiz(f"{n}^2", f"{n}/8, -{n}")
    assert "Find ‖n‖². Give the exact value." in output
    assert f"✓ Right. Read as {n * n}." in output
    assert "1a. Multiply it by itself." in output
    assert "Parts right: 2 of 2 (0 on the second try)." in output
    assert not (root / ".mldrills").exists() and not (root / "releases").exists()


def test_a_mistake_is_explained_and_unreadable_answers_cost_no_try(quiz):
    [n] = numbers(quiz())
    output = quiz("1,500", "", 2 * n, "1/0", n * n, f"{n}/8, -{n}")
    assert output.count("That cost no try.") == 2
    assert "You doubled it. Try once more." in output
    assert "Parts right: 2 of 2 (1 on the second try)." in output
    assert numbers(output) == [n]


def test_a_missed_problem_comes_back_twice_with_new_numbers(quiz):
    output = quiz(*["1", "2", "?"] * 9)
    asked = numbers(output)
    assert len(set(asked)) == len(asked) == 3
    assert f"The answer is {asked[0] ** 2}." in output
    assert "Still to master: Squares mldrills quiz margin" in output


def test_it_stops_coming_back_once_it_is_right(quiz):
    _first, n = numbers(quiz("?", "?"))
    output = quiz("?", "?", n * n, f"{n}/8, -{n}", "unused")
    assert len(numbers(output)) == 2 and "Still to master" not in output


def test_two_options_give_one_try(quiz, tmp_path, monkeypatch):
    source = 'draw = lambda rng: {}\n@choice("p", "r", shuffle=False)\ndef side():\n    return "r"'
    write_problem(empty_course(tmp_path / "other"), "sides", source)
    monkeypatch.chdir(tmp_path / "other")
    assert "Read as a (“Option p.”). About p. = The answer is b." in quiz("a")


def test_without_a_seed_each_quiz_is_new(quiz):
    assert len({tuple(numbers(quiz(*"????", options=["core"]))) for _run in range(4)}) > 1


@pytest.mark.parametrize("ending", [(), ("q",), ("QUIT",), ("ㅂ",)])
def test_stopping_early_gives_the_tally(quiz, ending):
    assert "Parts right: 0 of 1" in quiz("?", *ending)


def test_ctrl_c_gives_the_tally(quiz, monkeypatch):
    lines = ["?"]

    def typed(_prompt):
        if not lines:
            raise KeyboardInterrupt
        return lines.pop()

    monkeypatch.setattr("builtins.input", typed)
    assert "Parts right: 0 of 1" in quiz()


@pytest.mark.slow
def test_korean_on_a_cp949_console_without_the_instructor_extra(root):
    script = (
        "import sys; sys.modules.update(pypandoc=None, typst=None, nbgrader=None)\n"
        "for stream in sys.stdin, sys.stdout: stream.reconfigure(encoding='cp949')\n"
        "from grader.cli.main import main; main()"
    )
    command = [sys.executable, "-c", script, "quiz", "--lang", "ko"]
    done = subprocess.run(command, cwd=root, input=b"\xff\xfe\n1\n", capture_output=True)
    output = done.stdout.decode("cp949")
    assert (done.returncode, done.stderr) == (0, b"")
    assert "||n||²" in output and "x 틀렸습니다." in output


@pytest.mark.slow
def test_an_unknown_topic_gets_one_message(root):
    done = run("mldrills", "quiz", "margn", cwd=root)
    assert done.returncode == 2 and "Did you mean `margin`?" in done.stderr


def test_stopping_on_a_returned_problem_leaves_it_to_master(quiz):
    assert "Still to master: Squares" in quiz("?", "?", "q")


@pytest.mark.slow
def test_no_line_breaks_inside_a_point(root):
    points = "Take" + " $(10, -20)$ and" * 20
    edit(root / "templates/margin/squares.en.md.j2", "Take", points)
    assert run("mldrills", "quiz", cwd=root, env={"COLUMNS": "51"}).stdout.count("(10, −20)") == 20


def test_a_later_quiz_goes_on_from_the_record_and_brings_back_what_was_missed(quiz, root):
    source = "draw = lambda rng: {}\n@number()\ndef seven():\n    return 7"
    for name in "ab":
        write_problem(root, name, source, f"# Problem {name}\n\n## seven\nSeven.\n\n## solution\n7")
    one = ["--count", "1"]
    assert "Problem a" in quiz("?", "q", options=one)
    assert "Problem b" in quiz(7, options=one)
    assert "Squares" in quiz("?", "?", "q", options=one)
    assert "1/1 (again) Problem a" in quiz(7, options=one)
    record = root / ".mldrills" / "quiz.json"
    record.write_text("{")
    assert "1/1 Problem a" in quiz(7)  # with a seed
    refused = CliRunner().invoke(cli, ["quiz"])
    assert str(record) in f"{refused.output}{refused.exception}" and record.read_text() == "{"
