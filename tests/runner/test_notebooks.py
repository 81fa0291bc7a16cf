"""A notebook is graded as "Run All" would define it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import InputError
from grader.problems.answer_file import read_answers
from grader.submissions.notebook import read_notebook
from tests.runner.samples import (
    ALL_PASS,
    DISTANCE,
    HEAD,
    RIGHT,
    SCORES,
    WIDTH,
    notebook,
    notebook_bytes,
    outcomes,
    scores,
)

pytestmark = pytest.mark.slow

STUB = scores("raise NotImplementedError")
REST = (HEAD, DISTANCE, WIDTH)
SKIP = {"tags": ["skip-execution"], "nbgrader": {"grade_id": "x", "locked": True}}


@pytest.mark.parametrize(
    "cells",
    [
        [SCORES, SCORES],
        [STUB, SCORES],
        [scores("return dot(X, w) + b"), "from numpy import dot"],
        ["import drills\nfrom grader.student.notebook import Drills", SCORES, "drills.check('x')"],
        ["1 / 0\nsys.exit()\ninput()\n" + SCORES],
        ["def oops(:", SCORES, SCORES + "  oops("],
        [{"source": SCORES, "metadata": SKIP}],
        [SCORES, {"cell_type": "markdown", "source": STUB}, {"cell_type": "raw", "source": STUB}],
        ["%matplotlib inline\n!pip install numpy  # it's needed\nnp.dot?\n?np.dot\n" + SCORES],
        ["pip install numpy", "%%bash\nexit 1", SCORES, "%%timeit\n" + STUB],
        ["%pylab inline", scores("return dot(X, numpy.asarray(w)) + b")],
        ["\n%%time\n" + SCORES],
        ["%%capture out\n%%time\n" + SCORES],
        ["%time one = (3\n % 2)\nlisting = !ls\n" + scores("return one * X @ w + b")],
        [scores("for _ in [1]:\n    !echo \\\n hi\n%time f = X @ w\nreturn f + b")],
        ['S = """\n%d\n!"""\nT = (1\n!= 2)\n' + scores("return X @ w + b * T * (len(S) == 5)")],
        [scores("display(X); get_ipython().system('ls')\nreturn X @ w + b")],
        ["%%writefile mine.py\n" + SCORES, "from mine import decision_values"],
        ["%%writefile mine.py\n" + SCORES, "%run mine.py\n%run absent.py"],
        ["  def decision_values(X, w, b):\n      return X @ w + b"],
        [">>> def decision_values(X, w, b):\n...     return X @ w + b"],
        [SCORES.replace("\n", "\r\n")],
        ["from __future__ import annotations", SCORES.replace("b):", "b: Unknown):")],
        ["if __name__ == '__main__':\n    decision_values = lambda X, w, b: X @ w + b"],
        ["await something()\n" + SCORES],
    ],
)
def test_right_notebook_passes(mark_everywhere, cells):
    assert outcomes(mark_everywhere(notebook(*REST, *cells))) == ALL_PASS


def test_the_last_definition_counts(mark_everywhere):
    marks = mark_everywhere(notebook(RIGHT, scores("return X @ w - b")))
    assert outcomes(marks) == ["wrong", "passed", "passed"]
    assert marks.items[0].mistake == "minus_b"


def test_blank_notebook_earns_nothing_whatever_its_tests_say(mark_everywhere):
    tests = {"source": "assert True", "metadata": SKIP, "outputs": [{"text": "passed"}]}
    assert outcomes(mark_everywhere(notebook(STUB, tests))) == ["unattempted"] * 3


@pytest.mark.parametrize(
    ("cells", "outcome", "said"),
    [
        ([STUB, "%%time\n" + scores("return X @ (w")], "unreadable", "cell 5, line 3"),
        ([scores("return dot(X, w)"), "def dot(X, w):\nreturn"], "unreadable", "cell 5, line 2"),
        (["import pandas_x as pd", scores("return pd.x")], "crashed", "imports `pandas_x`"),
        ([SCORES.replace("b):", "b=Unknown):")], "crashed", "uses `Unknown`"),
        (["!ls \\\n -l\n" + scores("return 1 / 0")], "crashed", "cell 4, line 4"),
    ],
)
def test_function_is_blamed_on_the_cell_at_fault(mark_everywhere, cells, outcome, said):
    marks = mark_everywhere(notebook(*REST, *cells))
    assert outcomes(marks) == [outcome, "passed", "passed"]
    assert said in marks.items[0].message


@pytest.mark.parametrize("fatal", ["while True: pass", "os._exit(0)", "time.sleep(99)"])
def test_fatal_statement_is_run_once(mark_hastily, fatal):
    statement = f"if True:\n    print('once', flush=True)\n    {fatal}\n"
    marks = mark_hastily(notebook(HEAD, statement + DISTANCE, WIDTH, scores("os._exit(0)")))
    assert outcomes(marks) == ["crashed", "passed", "passed"]
    assert marks.output == "once\n"


def test_many_endless_experiments_cost_one_function(mark_hastily):
    endless = scores("print('once', flush=True)\nwhile True: pass")
    trials = ["decision_values(1, 2, 3)", "f = decision_values(1, 2, 3)"] * 20
    width = "TWO = np.sqrt(4)\n" + WIDTH.replace("2", "TWO")
    marks = mark_hastily(notebook(HEAD, endless, *trials, DISTANCE, width))
    assert outcomes(marks) == ["timed_out", "passed", "passed"]
    assert marks.output == "once\n" * 2


CHECK = 'drills.check("margin", "decision_values")'


@pytest.mark.parametrize(
    ("before", "after", "outcome"),
    [
        ("ONE = 1", "ONE = 5", "passed"),
        ("ONE = 5", "ONE = 1", "passed"),  # corrected further down, and checked again
        ("from math import e as ONE; ONE /= ONE", "from math import pi as ONE", "passed"),
        ("ONE = 5", "ONE = 6", "wrong"),
        ("ONE = 1", scores("return X @ w"), "wrong"),
    ],
)
def test_later_cell_does_not_undo_a_check_that_passed(mark, before, after, outcome):
    marks = mark(notebook(*REST, before, scores("return X @ w + b * ONE"), CHECK, after))
    assert outcomes(marks) == [outcome, "passed", "passed"]
    assert not marks.notes


def test_file_wins_unless_it_is_unattempted(mark_everywhere):
    margin = HEAD + STUB + DISTANCE.replace("abs", "")
    marks = mark_everywhere(notebook(RIGHT, margin=margin))
    assert outcomes(marks) == ["passed", "wrong", "passed"]


def test_library_used_elsewhere_in_the_notebook_costs_nothing(mark_everywhere):
    other = "from sklearn.svm import SVC\ndef fit(): return SVC().fit([[0], [1]], [0, 1])\nfit()"
    assert outcomes(mark_everywhere(notebook(other, RIGHT))) == ALL_PASS


@pytest.mark.parametrize(
    "cells",
    [
        ['STUDENT_ID = "007"', 'ANSWERS = """\n1a = 3/√2\n2 = b\n"""'],
        ["STUDENT_ID=007  # mine", "ANSWERS = '''\\\n1a = 3/√2\n2 = b'''"],
        ['STUDENT_ID = ""', "STUDENT_ID = ' 007 '", 'ANSWERS = "1a = 3/√2\\n2 = b"'],
        ['STUDENT_ID = "007"', 'ANSWERS_a = """1a = 3/√2"""\ndrills.x(', 'ANSWERS_b = "2 = b"'],
        ['STUDENT_ID = "007"', 'ANSWERS = "1a = 9"', 'ANSWERS = """\n1a = 3/√2\n2 = b\n'],
        ['STUDENT_ID = "007"\n# STUDENT_ID = "8"', 'ANSWERS = r"1a = 3/√2"\nANSWERS += "\\n2 = b"'],
    ],
)
def test_answers_are_read_without_running(cells):
    file = read_answers(read_notebook(notebook_bytes(*cells)).answers)
    assert (file.student, list(file.typed("1a")), list(file.typed("2"))) == ("007", ["3/√2"], ["b"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_notebook_saved_by_another_editor(encoding):
    data = notebook_bytes("# 여백\n" + RIGHT)
    saved = data.decode().replace("\n", "\r\n").encode(encoding)
    assert read_notebook(saved) == read_notebook(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty file"),
        (notebook_bytes(RIGHT)[:-40], "cut short"),
        (b"<!DOCTYPE html>", "not a Jupyter notebook"),
        (b"[" * 100_000, "damaged"),
        (b'{"cells": [1]}', "damaged"),
        (b'{"cells": [{"cell_type": "code", "source": [1]}]}', "damaged"),
        (notebook_bytes("#" * 2**23), "more than"),
    ],
    ids=range(7),
)
def test_unreadable_notebook_names_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_notebook(data)


PIECES = ["\n", " ", "'", '"""', "\\", "(", ")", "#", "%", "!", "?", "%time ", "x", "=", "ANSWERS"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_cell_is_read_and_keeps_its_line_numbers(text):
    data = json.dumps({"cells": [{"cell_type": "code", "source": "pass\n" + text}]})
    (cell,) = read_notebook(data.encode()).cells
    assert cell.count("\n") == text.count("\n") + 1
