"""A course with the constructs of real assignments, from `verify` to its grades.

real_course/ has a class with a given base, functions passed and returned, an estimator, an Axes,
tables, public and hidden data, starter code, tiers, and topics with no code or no problems.
"""

import json
import shutil
from pathlib import Path

import pytest
from nbclient import NotebookClient

from grader.authoring.exercises import update_exercises
from grader.course.course import Course
from tests.notebooks.lab import Lab, find
from tests.student.desk import STUCK_IN_C, Desk
from tests.support import run

pytestmark = pytest.mark.slow

SOURCE = Path(__file__).with_name("real_course")
RIGHT = {path.parent.name: path.read_text("utf-8") for path in SOURCE.glob("*/*/solution.py")}
# For each exercise: a slip, the points that are left, and part of the feedback.
SLIPS = {
    "Ridge": ("penalty * np.eye", "0 * np.eye", 1, "The penalty is left out."),
    "house_model": ("LinearRegression()", "LinearRegression(fit_intercept=False)", 2, "Mean error"),
    "gradient_of": ("(2 * h)", "h", 0, "Differentiates a sum of cubes."),
    "momentum_step": ("w += config", "w = w + config", 0, "Changes its arguments."),
    "busiest": ("ascending=False", "ascending=True", 0, "index"),
    "rides_chart": ('ylabel="riders"', 'ylabel="people"', 0, "'people'"),
}
CODE_POINTS, WRONG_POINTS = 18, 5


def with_slips(text):
    for right, wrong, _points, _said in SLIPS.values():
        text = text.replace(right, wrong)
    return text


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return shutil.copytree(SOURCE, tmp_path_factory.mktemp("real") / "course")


def test_it_verifies_with_a_real_handout(course):
    done = run("mldrills", "verify", cwd=course)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_handout_and_grading_agree_on_right_and_wrong_work(course, tmp_path):
    done = run("mldrills", "release", "core", "--out", tmp_path / "handout", cwd=course)
    assert done.returncode == 0, done.stderr
    assert not list(tmp_path.rglob("held_out.csv"))
    folder = next(tmp_path.rglob("regression.py")).parent
    inverse = RIGHT["regression"].replace("solve(", "inv(").replace(", X.T @ y)", ") @ X.T @ y")
    students = {
        "right": RIGHT,
        "inverse": RIGHT | {"regression": inverse},
        "wrong": {topic: with_slips(text) for topic, text in RIGHT.items()},
    }
    for student, files in students.items():
        for topic, text in files.items():
            (folder / f"{topic}.py").write_text(text, encoding="utf-8")
        shutil.copytree(folder, tmp_path / "class" / student)
    (tmp_path / "class" / "right" / "houses.csv").write_text("0,0,0\n")  # the course's copy counts
    shown = run("pytest", cwd=tmp_path / "handout").stdout
    assert "The penalty is left out." in shown and "'people'" in shown, shown

    out = tmp_path / "out"
    run("mldrills", "grade", tmp_path / "class", "--assignment", "core", "--out", out, cwd=course)
    graded = {one["id"]: one for one in json.loads((out / "results.json").read_bytes())["students"]}
    scores = {student: one["score"] for student, one in graded.items()}
    assert scores == {"right": CODE_POINTS, "inverse": CODE_POINTS - 2, "wrong": WRONG_POINTS}
    assert "numpy.linalg.inv" in graded["inverse"]["items"][0]["message"]
    items = {item["name"]: item for item in graded["wrong"]["items"]}
    for name, (_right, _wrong, points, said) in SLIPS.items():
        assert items[name]["score"] == points and said in items[name]["message"], items[name]


def test_watch_names_a_mistake_in_a_class_and_keeps_to_a_topics_limit(course, tmp_path):
    desk = Desk(shutil.copytree(course, tmp_path / "course"))
    (desk.root / "solutions/relu/topic.toml").write_text("[limits]\nwall_seconds = 1\n")
    (desk.root / "course.toml").write_text('title = "T"\n[topics]\nregression = []\nrelu = []\n')
    update_exercises(Course(desk.root), "en")
    desk.write("regression", with_slips(RIGHT["regression"]))
    with desk.terminal("-c", "from grader.cli.main import main; main()", "watch") as terminal:
        terminal.screen("The penalty is left out.")
        desk.write("relu", RIGHT["relu"].replace("return", f"{STUCK_IN_C};"))
        terminal.screen("timed out")


def test_the_notebook_runs_and_nbgrader_gives_the_same_marks(course, tmp_path):
    lab = Lab(course, tmp_path).release()
    notebook = lab.solved("lee")
    for cell in notebook.cells:
        if cell.id.startswith("code-"):
            cell.source = with_slips(cell.source)
    lab.submit("kim", lab.solved("kim"))
    lab.submit("lee", notebook)
    lab.nbgrader("autograde", "core")
    scores = {name: float(row["score"]) for name, row in lab.export().items()}
    assert scores == {"kim": CODE_POINTS + 1, "lee": WRONG_POINTS + 1}

    beside = {"metadata": {"path": tmp_path / "release" / "core"}}
    NotebookClient(notebook, kernel_name="python3", allow_errors=True, resources=beside).execute()
    for name in SLIPS.keys() - {"house_model"}:  # whose slip only a hidden check finds
        assert SLIPS[name][3] in str(find(notebook, f"test-{name}").outputs)
    assert "error" not in {out.output_type for out in find(notebook, "test-house_model").outputs}
