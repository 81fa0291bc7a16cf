"""The manual's topic on compound interest, from an empty course to its grades."""

import json
import re

import pytest

from tests.notebooks.lab import Lab, find
from tests.support import ROOT, run

pytestmark = pytest.mark.slow

SIMPLE = "def balance(deposit, rate, years):\n    return deposit + deposit * rate * years\n"
EXPLAINED = "Only the deposit earns interest here."


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("subject") / "finance"
    assert run("mldrills", "init", root, "--empty", cwd=root.parent).returncode == 0
    assert run("mldrills", "new", "interest", "--assignment", "core", cwd=root).returncode == 0
    for skeleton in root.glob("templates/interest/average.*"):
        skeleton.unlink()
    manual = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"(?ms)^`(\S+)`\n\n```\w+\n(.*?)^```", manual):
        (root / name).write_text(text, encoding="utf-8")
    assert run("mldrills", "stubs", cwd=root).returncode == 0
    return root


def test_it_verifies(course):
    done = run("mldrills", "verify", "--seeds", 400, "--mutants", cwd=course)
    assert done.returncode == 0, done.stdout
    assert "interest/savings" in done.stdout


def test_pytest_explains_a_mistake_and_passes_the_solution(course):
    work = course / "exercises" / "interest.py"
    work.write_text(SIMPLE, encoding="utf-8")
    done = run("pytest", "exercises/", cwd=course)
    assert (done.returncode, EXPLAINED in done.stdout) == (1, True)
    work.write_bytes((course / "solutions" / "interest" / "solution.py").read_bytes())
    assert run("pytest", "exercises/", cwd=course).returncode == 0


def test_the_keys_of_the_sheets_earn_the_marks(course, tmp_path):
    done = run("mldrills", "sheets", "core", "--count", 1, "--out", tmp_path, cwd=course)
    assert done.returncode == 0, done.stderr
    (student,) = json.loads((tmp_path / "keys" / "key.json").read_bytes())["students"]
    (problem,) = student["problems"]
    sheet = (tmp_path / "sheets" / "1.html").read_text(encoding="utf-8")
    assert f"You deposit {problem['params']['deposit']} at" in " ".join(sheet.split())
    folder = tmp_path / "class" / "1"
    folder.mkdir(parents=True)
    (folder / "interest.py").write_text(SIMPLE, encoding="utf-8")
    lines = [f"{part['label']} = {part['answer']}\n" for part in problem["parts"]]
    (folder / "answers.txt").write_text("".join(lines), encoding="utf-8")
    out = tmp_path / "out"
    run("mldrills", "grade", folder.parent, "--assignment", "core", "--out", out, cwd=course)
    (graded,) = json.loads((out / "results.json").read_bytes())["students"]
    assert (graded["score"], graded["max_score"]) == (4, 6)
    assert graded["items"][0]["mistake"] == "simple_interest"


def test_nbgrader_grades_it(course, tmp_path):
    lab = Lab(course, tmp_path).release()
    lab.submit("kim", lab.solved("kim"))
    notebook = lab.solved("lee")
    find(notebook, "code-balance").source = SIMPLE
    lab.submit("lee", notebook)
    lab.nbgrader("autograde", "core")
    assert {name: float(row["score"]) for name, row in lab.export().items()} == {"kim": 6, "lee": 4}
    assert EXPLAINED in find(lab.read("autograded", "lee"), "test-balance").outputs[0].text
