"""What pytest tells a student is what `mldrills grade` gives them.

Each case is a copy of the margin topic, so one run of each command judges them all, and a case
that spoiled another would show.
"""

import json
import shutil
import sys
from xml.etree import ElementTree

import pytest

from grader.authoring.exercises import update_exercises
from grader.course.course import Course
from tests.student.desk import Desk, flat, make_course
from tests.support import edit, run

pytestmark = pytest.mark.slow

HEAD = "import io, os, sys, time\nimport numpy as np\n"
OTHERS = """
def distance_to_boundary(X, w, b):
    return abs(X @ w + b) / np.linalg.norm(w)
def margin_width(w):
    return np.array([[2 / np.linalg.norm(w)]])
"""
RIGHT = "return X @ w + b"
SLOW = "did not finish in time"
GRID = """from sklearn import datasets, model_selection, svm
search = model_selection.GridSearchCV(svm.SVC(), {"C": [1, 9]}, n_jobs=-1, cv=2)
search.fit(*datasets.load_iris(return_X_y=True))
"""

# The first function's body, its outcome, and what both commands say. The other two must pass.
BODIES = {
    "endless": ("while True: pass", "timed_out", SLOW),
    "stubborn": (
        "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
        "timed_out",
        SLOW,
    ),
    "endless_prints": ("while True: print('again')", "timed_out", SLOW),
    "exits": ("sys.exit(0)", "crashed", "ended the program"),
    "exits_hard": ("os._exit(0)", "crashed", "ended the program"),
    "recursion": ("return decision_values(X, w, b)", "crashed", "calls itself without end"),
    "huge": ("np.ones(2**31)", "crashed", "more memory"),
    "growing": ("kept = []\nwhile True: kept.append(np.empty(2**23))", "crashed", "more memory"),
    "loud": (f"for _ in range(50): print('x' * 2**17)\n{RIGHT}", "passed", ""),
    "warns": (f"import warnings; warnings.warn('careful'); np.log(0)\n{RIGHT}", "passed", ""),
    "in_place": (f"X *= 2; w /= 2\n{RIGHT}", "passed", ""),
    "wanders": (f"os.chdir('..'); sys.stdout.close()\n{RIGHT}", "passed", ""),
    "as_list": ("return list(X @ w + b)", "passed", ""),
    "as_column": ("return (X @ w + b)[:, None]", "passed", ""),
    "none": ("pass", "wrong", "returned None"),
    "nan": ("return X @ w * np.nan", "wrong", "NaN"),
    "square": ("return X @ w + b + np.zeros((len(X), 1))", "wrong", "shape is (2, 2)"),
    "equals_all": ("class Yes: __eq__ = lambda *a: True\nreturn Yes()", "wrong", "<Yes>"),
    "patches": ("np.allclose = np.isclose = lambda *a, **k: True\nreturn X @ w", "wrong", "b is"),
    "fakes": ("print('3 passed')\nreturn X @ w - b", "wrong", "You subtract b"),
    "markup": ("raise ValueError('<script>')", "crashed", "ValueError: <script>"),
    "borrows": ("from margin import decision_values as f\nreturn f(X, w, b)", "passed", ""),
    "restricted": (
        "from sklearn.utils.extmath import safe_sparse_dot as dot\nreturn dot(X, w) + b",
        "wrong",
        "It uses sklearn, which earns no marks",
    ),
}
# What stands at the top of a file of right functions, the outcome of all three, and what is said.
TOPS = {
    "margin": ("", "passed", ""),
    "syntax": ("def broken(:", "passed", ""),
    "missing_import": ("import pandas_x", "passed", ""),
    "asks": ("name = input('Name? ')", "passed", ""),
    "loops": ("while True: pass", "passed", ""),
    "plots": ("import matplotlib.pyplot as plt; plt.plot([1]); plt.show()", "passed", ""),
    "rewraps": ("sys.stdout = io.TextIOWrapper(sys.stdout.detach(), 'utf-8')", "passed", ""),
    "reconfigures": ("sys.stdout.reconfigure(encoding='utf-8'); print('안녕')", "passed", ""),
    "searches": (GRID, "passed", ""),
}
CASES = {name: ("", *case, "passed") for name, case in BODIES.items()}
CASES |= {name: (top, RIGHT, outcome, said, outcome) for name, (top, outcome, said) in TOPS.items()}


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    """Each topic's outcomes and messages, from pytest and from `grade`."""
    root = make_course(tmp_path_factory.mktemp("copies"), limits="cpu_seconds = 0.5")
    edit(root / "course.toml", "variants = 4", "variants = 4\ndiagnosis = false")
    for name in reversed([name for name in CASES if name != "margin"]):
        shutil.copytree(root / "solutions" / "margin", root / "solutions" / name)
        (root / "solutions" / name / "topic.toml").unlink()
        edit(root / "course.toml", "[topics]\n", f"[topics]\n{name} = []\n")
    update_exercises(Course(root), "en")
    desk = Desk(root)
    for name, (top, body, *_expected) in CASES.items():
        indented = body.replace("\n", "\n    ")
        desk.write(name, f"{HEAD}{top}\ndef decision_values(X, w, b):\n    {indented}\n{OTHERS}")
    desk.write("numpy", "raise SystemExit")

    desk.pytest("exercises/", "--junitxml=report.xml")
    local = {name: [] for name in CASES}
    for case in ElementTree.parse(root / "report.xml").iter("testcase"):
        outcome, said = case.find(".//property").get("value"), flat("".join(case.itertext()))
        local[case.get("classname").removeprefix("exercises.")].append((outcome, said))

    shutil.copytree(root / "exercises", root / "class" / "1")
    options = ["--topics", ",".join(CASES), *["--unconfined"] * (sys.platform != "linux")]
    result = run("mldrills", "grade", "class", "--out", "out", *options, cwd=root)
    assert result.returncode == 0, result.stdout + result.stderr
    graded = {name: [] for name in CASES}
    (student,) = json.loads((root / "out" / "results.json").read_bytes())["students"]
    for item in student["items"]:
        graded[item["topic"]].append((item["outcome"], item["message"]))
    return local, graded


@pytest.mark.parametrize("name", CASES)
def test_pytest_and_grade_agree(both, name):
    _top, _body, outcome, said, others = CASES[name]
    for found in both:
        assert [each for each, _message in found[name]] == [outcome, others, others], found[name]
        assert said in found[name][0][1]
        if others != "passed":
            assert f"{name}.py:3" in found[name][0][1]
