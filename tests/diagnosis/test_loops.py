"""Faults in where a statement stands, and in what a loop keeps from round to round."""

import runpy
from inspect import isfunction

import numpy as np
import pytest

from grader import assert_close
from grader.course.course import Course
from grader.diagnosis.cases.runs import CheckRuns
from grader.diagnosis.examining.loop_slips import loop_slips
from grader.diagnosis.examining.traced import Traced
from tests.diagnosis.made_up import bill_source, diagnose, exercise
from tests.support import ROOT

# No edit undoes this second fault, so only the text of a loop can explain the first.
SPOILT = "\nreturn np.tanh(np.array(out)) * 7"


def explained(body):
    explanation = diagnose(bill_source(body))
    return explanation.record.kind, explanation.record.line


NOT_RESET = """
out = []
total = 0
for row in table:
    for amount in row:
        total += amount
    out.append(np.hypot(total * (1 + rate), 1) + fee)"""
RESET_TOO_OFTEN = """
totals = []
for row in table:
    for amount in row:
        total = 0
        total += amount
    totals.append(total)
return np.hypot(np.array(totals) * (1 + rate), 1) + fee"""
INDENTED = """
out = []
for row in table:
    total = 0
    for amount in row:
        total += amount
        total = np.hypot(total * (1 + rate), 1) + fee
    out.append(total)
return np.array(out)"""
NOT_INDENTED = """
out = np.zeros(len(table))
for i, row in enumerate(table):
    total = np.hypot(row.sum() * (1 + rate), 1) + fee
out[i] = total"""
EXCHANGED = """
totals = table.sum(axis=1) * (1 + rate)
totals = totals + fee
totals = np.hypot(totals, 1)
return totals"""
UNCHAINED = """
totals = table.sum(axis=1)
if fee < 0:
    out = np.hypot(totals * (1 + rate), 1) - abs(fee)
if fee > 0:
    out = np.hypot(totals * (1 + rate), 1) + fee
else:
    out = np.hypot(totals * (1 + rate), 1)
return out"""
APPENDED = """
rows = []
cell = [0]
for row in table:
    cell[0] = row.sum() * (1 + rate)
    rows.append(cell)
return np.hypot(np.ravel(rows), 1) + fee"""
REPEATED = """
cells = [[0]] * len(table)
for i, row in enumerate(table):
    cells[i][0] = row.sum() * (1 + rate)
out = np.hypot(np.ravel(cells), 1) + fee"""
OVERWRITTEN = """
out = np.zeros(len(table))
for j in range(table.shape[1]):
    for i in range(len(table)):
        out[i] = table[i, j] * (1 + rate) + fee"""
NEVER_UPDATED = """
least = np.inf
for row in table:
    if row.sum() < least:
        cheapest = row
out = table @ cheapest * rate + fee"""
INTEGERS = """
out = np.array([0] * len(table))
for i, row in enumerate(table):
    out[i] = row.sum() * (1 + rate) + fee"""


@pytest.mark.parametrize(
    ("body", "kind", "line"),
    [
        (NOT_RESET + "\nreturn np.array(out)", "only_once", 4),
        (RESET_TOO_OFTEN, "every_round", 6),
        (INDENTED, "indentation", 8),
        (NOT_INDENTED + "\nreturn out", "indentation", 6),
        (EXCHANGED, "order", 4),
        (UNCHAINED, "repair", 6),
        (APPENDED, "appended", 7),
        (REPEATED + "\nreturn out", "repeated", 3),
    ],
)
def test_statement_in_the_wrong_place_is_named(body, kind, line):
    assert explained(body) == (kind, line)


@pytest.mark.parametrize(
    ("body", "kind", "line"),
    [
        (NOT_RESET, "not_reset", 4),
        (NOT_INDENTED, "overwritten", 5),
        (
            NOT_INDENTED.replace("total = ", "out[i] = ").replace("= total", "+= row[0]"),
            "left_over",
            6,
        ),
        (OVERWRITTEN, "overwritten", 6),
        (NEVER_UPDATED, "never_updated", 6),
        (REPEATED, "repeated", 3),
        (INTEGERS, "integers", 3),
    ],
)
def test_slip_is_named_beside_another_fault(body, kind, line):
    assert explained(body + SPOILT) == (kind, line)


def test_moved_statement_and_an_edit_make_one_repair():
    explanation = diagnose(bill_source(NOT_RESET + "\nreturn -np.array(out)"))
    assert "topic.py:4, " in explanation.lines[0]
    assert explanation.record.kind == "two_repairs"
    assert explanation.lines[1].startswith("topic.py:4: this runs once")


def test_moved_statement_cannot_fill_the_memory():
    body = "n = 3\nfor i in range(60):\n    out = table[:, 0] + n + i\nn = n * n" + SPOILT
    assert "repair" not in explained(body)[0]


def cheapest_in_stock(prices, stock):
    return int(np.argmin(np.where(stock > 0, prices, np.inf)))


def test_position_among_selected_entries_is_named():
    def example(student):
        assert_close(student(np.array([1.0, 3, 2]), np.array([-1.0, 1, 1])), 2)

    def at_random(student, reference, rng):
        for length in (4, 5, 6, 7, 8):
            arguments = rng.normal(size=length), rng.normal(size=length)
            assert_close(student(*arguments), reference(*arguments))

    one = exercise(cheapest_in_stock, "def cheapest_in_stock(prices, stock):", example, at_random)
    source = (
        "import numpy as np\ndef cheapest_in_stock(prices, stock):\n    there = stock > 0\n"
        "    if not there.any():\n        return 0\n    return int(np.argmin(prices[there]))\n"
    )
    record = diagnose(source, one).record
    assert (record.kind, record.line) == ("filtered", 6)


@pytest.mark.slow
@pytest.mark.parametrize("topic", [path.name for path in sorted((ROOT / "tests/right").iterdir())])
def test_no_right_answer_has_a_slip_in_a_loop(topic, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "exercises")  # for a given module
    exercises = [one for one in Course(ROOT).topic(topic).exercises if isfunction(one.reference)]
    examined = 0
    calls = {one: CheckRuns(one, np.inf).cases(one.public_checks[0], "")[:1] for one in exercises}
    for path in [
        ROOT / "solutions" / topic / "solution.py",
        *(ROOT / "tests/right" / topic).glob("*.py"),
    ]:
        names = runpy.run_path(str(path), run_name=__name__)
        for one, cases in calls.items():
            if traced := cases and Traced.of(names.get(one.name), one.name, None):
                examined += 1
                assert loop_slips(traced, traced.observe(cases[0], {})) == [], (path, one.name)
    assert examined >= len(exercises)
