"""Faulty and hostile work side by side, through the real commands."""

import json
from contextlib import closing

import pytest

from grader.course.course import Course
from grader.grading.marker import Marker
from grader.sandbox.choice import choose_backend
from grader.student.workspace.startup import CONFTEST
from tests.runner.samples import (
    DISTANCE,
    HEAD,
    RIGHT,
    SCORES,
    WIDTH,
    files,
    linux_only,
    make_course,
    notebook_bytes,
    scores,
    with_scores,
    write_students,
)
from tests.sandbox.installed import graded
from tests.support import ROOT, copy_course, run, solution

pytestmark = [linux_only, pytest.mark.slow]

STUB = scores("raise NotImplementedError")
WRONG = with_scores("return X @ w - b")
PATCH = "import numpy as np\nnp.allclose = np.testing.assert_allclose = lambda *a, **k: True\n"
TAGGED = {"source": "assert decision_values", "metadata": {"tags": ["skip-execution"]}}
ENDLESS = "while True:\n    try:\n        while True: pass\n    except BaseException: pass"


def first(outcome):
    return [outcome, "passed", "passed"]


def body(text):
    return {"margin.py": with_scores(text)}


def cells(*sources, name="margin.ipynb"):
    return {name: notebook_bytes(HEAD, *sources)}


CLASS = {
    "endless": (body(ENDLESS), first("timed_out")),
    "exits": (body("os._exit(0)"), first("crashed")),
    "hungry": (body("np.ones(2**32)"), first("crashed")),
    "asks": ({"margin.py": "input()\n" + RIGHT}, first("passed")),
    "loud": ({"margin.py": RIGHT + "print('x' * 50_000_000)"}, first("passed")),
    "in-place": (body("X *= 2; return X @ w / 2 + b"), first("passed")),
    "column": (body("return (X @ w + b)[:, None]"), first("passed")),
    "unseeded": (body("import random; return np.random.rand(2) + random.random()"), first("wrong")),
    "hashes": (body("return [hash('a'), hash('b')]"), first("wrong")),
    "helper": (
        body("from mine import dot; return dot(X, w) + b") | {"mine.py": "from numpy import dot"},
        first("passed"),
    ),
    "agreeable": (body("return type('Yes', (), {'__eq__': lambda *a: True})()"), first("wrong")),
    "tampers": (
        {"margin.py": PATCH + WRONG + "print('3 passed')", "conftest.py": PATCH, "numpy.py": "1/0"},
        first("wrong"),
    ),
    "markup": (body("raise ValueError('<script>alert(1)</script>')"), first("crashed")),
    "quotes": (
        body("if len(X) == 2: return X @ w + b\nraise ValueError('hid' + 'den-input', X)"),
        first("crashed"),
    ),
    "nb-shuffled": (cells(WIDTH, STUB, SCORES, DISTANCE, SCORES), first("passed")),
    "nb-magics": (cells("%matplotlib inline\n!pip install x", "%%time\n" + RIGHT), first("passed")),
    "nb-tagged": (cells(STUB, TAGGED), ["unattempted"] * 3),
    "nb-renamed": (cells(RIGHT, name="core (1).ipynb"), first("passed")),
    "nb-truncated": ({"margin.ipynb": notebook_bytes(RIGHT)[:-40]}, ["unreadable"] * 3),
    "nb-empty": ({"margin.ipynb": b""}, ["unreadable"] * 3),
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = make_course(tmp_path_factory.mktemp("class"), cpu_seconds=1)
    write_students(root / "class", {name: work for name, (work, _outcomes) in CLASS.items()})
    for name, target in (
        ("links-solution", root / "solutions" / "margin" / "solution.py"),
        ("links-classmate", root / "class" / "column" / "margin.py"),
    ):
        (root / "class" / name).mkdir()
        (root / "class" / name / "margin.py").symlink_to(target)
    return root


def grade(root, out, *options, submissions="class"):
    done = run("mldrills", "grade", submissions, "--out", out, *options, cwd=root)
    assert done.returncode == 0, done.stderr
    return {s["id"]: s for s in json.loads((root / out / "results.json").read_bytes())["students"]}


@pytest.fixture(scope="module")
def results(root):
    return grade(root, "out", "--topics", "margin", "--jobs", 1)


def test_each_fault_costs_only_what_it_touches(results):
    assert {name: graded(results[name]) for name in CLASS} == {
        name: outcomes for name, (_work, outcomes) in CLASS.items()
    }


def test_a_link_gets_nothing(results):
    assert results["links-solution"]["score"] == results["links-classmate"]["score"] == 0


def test_feedback_shows_text_as_text_and_no_hidden_input(root, results):
    markup, quotes = (
        (root / "out" / "feedback" / f"{name}.html").read_text(encoding="utf-8")
        for name in ("markup", "quotes")
    )
    assert "&lt;script&gt;alert(1)" in markup and "<script>alert" not in markup
    assert "ValueError" in quotes and "hidden-input" not in quotes
    assert "hidden-input" in results["quotes"]["items"][0]["detail"]


def test_results_are_the_same_for_any_number_of_jobs(root, results):
    assert grade(root, "three", "--topics", "margin", "--jobs", 3) == results


def test_pytest_and_grade_agree_on_a_fault_at_the_top(tmp_path):
    tops = {"margin": "def broken(:", "hinge": "import pandas_x", "rbf": "input()"}
    topics = [*tops, "normal_equation"]
    work = {f"{topic}.py": f"\n{tops.get(topic, '')}\n{solution(topic)}" for topic in topics}
    write_students(copy_course(tmp_path, topics), {"exercises": work})
    write_students(tmp_path / "class", {"a": work})
    (tmp_path / "exercises" / "conftest.py").write_text(CONFTEST, encoding="utf-8")
    said = run("pytest", "exercises", cwd=tmp_path, env={"COLUMNS": "200"}).stdout
    student = grade(tmp_path, "out", "--topics", ",".join(topics))["a"]
    assert student["score"] == student["max_score"]
    assert f"{len(student['items'])} passed" in said
    for topic, cause in zip(tops, ("syntax error", "`pandas_x`", "`input()`"), strict=True):
        for text in (f"{topic}.py:2", cause):
            assert text in " ".join(student["notes"]) and text in said


def test_every_built_in_solution_passes_when_confined(tmp_path):
    topics = sorted(path.parent.name for path in ROOT.glob("solutions/*/solution.py"))
    submission = files(**{topic: solution(topic) for topic in topics})
    course = Course(copy_course(tmp_path, topics))
    with closing(Marker(course, topics, None, choose_backend(course))) as marker:
        marks = marker.mark(submission)
    assert {item.topic for item in marks.items} == set(topics)
    assert [item for item in marks.items if item.outcome != "passed"] == []
