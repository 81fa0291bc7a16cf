"""Each method explains a failure of its kind, in an exercise that the engine has never heard of."""

import inspect
import math
import re
import sys
import time
from contextlib import closing
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from grader import as_array, assert_close
from grader.checks.judge import Judge
from grader.checks.trial import TrustedFunction
from grader.diagnosis.diagnoser import Diagnoser
from grader.i18n import speaking
from grader.records.calls import Code
from grader.records.topic import Mistake
from grader.runner.runner import Runner
from tests.diagnosis.made_up import BILL, bill, bill_source, diagnose, exercise

TOTALS = "totals = table.sum(axis=1) * (1 + rate)\n"
RESULT = "return np.sqrt(totals**2 + 1) + fee"
LOOP = "out = {}\nfor i in range(len(table)):\n    out[i] = np.hypot(totals[i], 1) + fee\n"


@pytest.mark.parametrize(
    ("body", "kind", "line", "said"),
    [
        (TOTALS.replace("1 + rate", "2 + rate") + RESULT, "repair", 3, "one small change"),
        (TOTALS + RESULT.replace("+ 1", "- 1"), "repair", 4, "one small change"),
        (TOTALS.replace("(1 + rate)", "1 + rate") + RESULT, "brackets", 3, "order"),
        (TOTALS + RESULT.replace("**", " ^ "), "caret", 4, "not a power"),
        (TOTALS + "return np.max(0, totals)", "axis_argument", 4, "is an axis"),
        (TOTALS + "return 0 <= totals <= fee", "chain", 4, "single numbers"),
        (TOTALS + "if totals > 0: return totals", "truth", 4, "True or False"),
        (TOTALS + "import math\nreturn math.sqrt(totals)", "one_number", 5, "`sqrt`"),
        (TOTALS + "return np.length(totals)", "no_such_name", 4, "nothing called `length`"),
        (
            TOTALS + "if fee == 0 or 1:\n    return totals\n" + RESULT,
            "always_true",
            4,
            "after `or`",
        ),
        (TOTALS + "totals = totals.sort()\n" + RESULT, "gives_none", 4, "`sort` makes its change"),
        (TOTALS + "np.hypot(totals, 1)\nreturn totals + fee", "discarded", 4, "does not keep it"),
        (TOTALS + "np.sqrt(totals**2 + 1) + fee", "no_return", 4, "returned nothing"),
        (TOTALS + LOOP.format("0 * totals") + "    return out", "early_return", 7, "first round"),
        (
            TOTALS + LOOP.format("0 * totals") + "    break\nreturn out",
            "early_break",
            7,
            "`break` ends the loop",
        ),
        (
            TOTALS + "column = np.tanh(totals)[:, None] / 7\nreturn column * np.cosh(totals) + fee",
            "broadcast",
            5,
            "spread into a table",
        ),
        (TOTALS + LOOP.format("np.arange(len(table))") + "return out", "integers", 4, "integers"),
        (
            TOTALS + "square = totals\nsquare *= 0\nreturn np.sqrt(square + totals**2 + 1) + fee",
            "alias",
            4,
            "second name",
        ),
        (TOTALS + "big = np.exp(1e4 + totals**2)\nreturn big / big", "overflow", 4, "too large"),
        (
            "totals = np.tanh(table).max(axis=1) / 7\ntotals = totals * (1 + rate)\n" + RESULT,
            "value",
            3,
            "With the solution's value there",
        ),
    ],
)
def test_fault_is_named_at_its_line(body, kind, line, said):
    explanation = diagnose(bill_source(body))
    assert (explanation.record.kind, explanation.record.line) == (kind, line)
    assert said in explanation.lines[0]


@pytest.mark.parametrize(
    ("result", "said"),
    [
        ("3.7 * right", "times a constant"),
        ("right + 3.7", "plus a constant"),
        ("right / len(table)", "a factor of `len(table)`"),
        ("np.cumsum(right)[-1]", "the sum of the entries"),
        ("right + np.sin(7 * fee) ** 3 * np.cos(table[:, 0])", "right whenever `fee` is 0"),
    ],
)
def test_result_is_related_to_the_right_one_and_to_the_input(result, said):
    # The call hides the arithmetic from the search for an edit.
    right = "(np.hypot(table.sum(axis=1) * (1 + rate), 1) + fee)"
    names = "names = dict(np=np, table=table, rate=rate, fee=fee)\ndel table\n"
    body = names + f"return eval({result.replace('right', right)!r}, names)"
    assert said in " ".join(diagnose(bill_source(body)).lines)


def test_two_known_mistakes_at_once_get_both_sentences():
    body = "totals = table[:, 0] * (1 + rate)\nreturn np.sqrt(totals**2 + 1) - fee"
    lines = diagnose(bill_source(body)).lines
    assert lines[:2] == ["The fee is taken off.", "Only the first column is counted."]


def test_mistake_of_a_neighbouring_exercise_is_recognised():
    lines = diagnose(bill_source(TOTALS.replace("(1 + rate)", "rate") + RESULT)).lines
    assert "`price`: Only the surcharge is counted." in lines[0]


def test_edit_that_only_suits_the_example_is_no_repair():
    explanation = diagnose(bill_source("return np.sqrt([37, 65, 17]) - 2"))
    assert "repair" not in explanation.record.kind
    assert explanation.record.line is None


def split(x, fee):
    tax = np.exp(x) / (fee + 3)
    return tax * 2, np.sqrt(x**2 + fee) - tax


@pytest.mark.parametrize(
    ("wrong", "kind", "line"),
    [
        (("tax * 2,", "tax,"), "repair", 4),  # one of two results
        (("fee + 3", "fee"), "value", 3),  # a line that reaches both
        (("tax * 2,", "tax * 2 + 1,"), "repair", 4),  # a line that reads a right value
        (("2, np.sqrt(x**2 + fee) -", "3, np.sqrt(x**2 + fee) +"), "two_repairs", 4),
    ],
)
def test_search_leaves_out_only_what_cannot_be_at_fault(wrong, kind, line):
    def example(student):
        assert_close(student(np.array([1.0, 2]), 1.5), split(np.array([1.0, 2]), 1.5))

    def at_random(student, reference, rng):
        for length in (2, 3, 4, 5):
            arguments = rng.normal(size=length), rng.uniform(1, 2)
            assert_close(student(*arguments), reference(*arguments))

    source = "import numpy as np\n" + inspect.getsource(split).replace(*wrong)
    explanation = diagnose(source, exercise(split, "def split(x, fee):", example, at_random))
    assert (explanation.record.kind, explanation.record.line) == (kind, line)


def test_edits_that_never_end_cost_only_steps():
    body = "totals, k = 0, 0\nwhile k < table.shape[1]:\n    totals += table[:, k] * (1 + rate)\n"
    explanation = diagnose(bill_source(body + "    k += 1\n" + RESULT.replace("+ 1", "+ 2")))
    assert (explanation.record.kind, explanation.record.line) == ("repair", 7)


def test_no_edit_puts_a_list_into_itself():
    body = """
        rows, row = [], [0.0]
        for totals in table.sum(axis=1):
            row[0] = np.hypot(totals * (1 + rate), 1) + fee
            rows.append(row)
        assert "[...]" not in repr(rows) or len(rows) == 1 or found.append(rows)
        return np.array(rows)"""
    source = bill_source(body) + "import collections\nfound = collections.deque()\n"
    with closing(Runner(Code({"topic": source}), ["bill"])) as runner:
        verdict = Judge("secret").verdict(BILL, runner)
        assert Diagnoser().explain(verdict, runner, {"topic": source}).record
        assert not sys.modules["topic"].found


def test_argument_that_matters_in_some_calls_is_not_called_ignored():
    body = """
        if len(table) < 5:
            return eval("np.cosh(table.sum(axis=1)) * rate")
        return eval("np.cosh(table.sum(axis=1)) * rate + fee"), table, rate, fee"""
    assert "depend on `fee`" not in " ".join(diagnose(bill_source(body)).lines)


def direction(x):
    return np.array([x, 2 * x])


def test_result_that_is_right_in_another_form_is_no_call_to_try():
    def example(student):
        assert_close(as_array(student(1.0), (2,)).sum(), 3.0)

    def product_of_two(student, rng):
        a, b = rng.uniform(2, 3, size=2)
        assert_close(as_array(student(a), (2,)) @ as_array(student(b), (2,)), 5 * a * b)

    def far_away(student):
        assert_close(as_array(student(7345.0), (2,)).sum(), 3 * 7345.0)

    one = exercise(direction, "def direction(x):", example, product_of_two, far_away)
    lines = diagnose("def direction(x): return [2 * x, min(x, 7000)]", one).lines
    assert "One right result" not in " ".join(lines)


def test_check_that_imports_a_package_is_not_run_while_someone_waits():
    def example(student):
        assert_close(student(8.0), 2.0)

    def slow_to_import(student, rng):
        assert_close(student(8.0), 2.0)
        import this  # noqa: F401

    one = exercise(root, "def root(a):", example, slow_to_import)
    diagnose("def root(a): return a", one, Diagnoser(deadline=time.monotonic() + 999))
    assert "this" not in sys.modules


def test_diagnosis_is_in_the_students_language():
    with speaking("ko"):
        assert "거듭제곱" in diagnose(bill_source(TOTALS + "return totals ^ 2")).lines[0]


class Meter:
    def __init__(self, unit):
        self.unit, self.total = unit, 0.0

    def add(self, readings):
        self.total += readings.sum() * self.unit
        return self


def test_class_is_repaired_and_gets_calls_to_try():
    def example(student):
        assert_close(student(1.0).add(np.array([1.0, 2])).total, 3.0)

    def at_random(student, reference, rng):
        unit, readings = rng.uniform(2, 3), rng.normal(size=2)
        assert_close(student(unit).add(readings).total, reference(unit).add(readings).total)

    source = (
        "class Meter:\n def __init__(self, unit): self.unit, self.total = unit, 0\n"
        " def add(self, readings):\n  self.total += readings.sum() / self.unit\n  return self"
    )
    explanation = diagnose(source, exercise(Meter, "class Meter:", example, at_random))
    assert (explanation.record.kind, explanation.record.line) == ("repair", 4)
    calls, wanted = explanation.lines[-1].removeprefix("Try ").split(". It should return ")
    *steps, result = calls.split("; ")
    names = {"np": np, "Meter": Meter}
    exec("\n".join(steps), names)
    assert_close(eval(result, names), eval(wanted.rstrip(".")))


def shares(table):
    return table["a"] / table["a"].sum()


def twice(function, x):
    return function(function(x))


def test_table_gets_the_methods_that_apply():
    def example(student):
        assert_close(student(pd.DataFrame({"a": [1.0, 3]})), pd.Series([0.25, 0.75]))

    def at_random(student, reference, rng):
        for length in (2, 3, 4):
            table = pd.DataFrame({"a": rng.uniform(size=length)}, index=[0, 1, -1, 1][:length])
            assert_close(student(table), reference(table))

    one = exercise(shares, "def shares(table):", example, at_random)
    explanation = diagnose("def shares(table):\n return table['a'] / table['a'].mean()", one)
    assert (explanation.record.kind, explanation.record.line) == ("repair", 2)


def test_function_that_takes_a_callback_is_repaired():
    def example(student):
        assert_close(student(math.sqrt, 16.0), 2.0)

    def at_random(student, reference, rng):
        for function in (math.sqrt, lambda x: 7345 * x):
            x = rng.uniform(2, 9)
            assert_close(student(function, x), reference(function, x))

    one = exercise(twice, "def twice(function, x):", example, at_random)
    lines = diagnose("def twice(function, x):\n y = function(x)\n return function(x)", one).lines
    assert "topic.py:3: one small change" in lines[0]
    said = diagnose("def twice(function, x): return 2.0", one).lines[-1]
    call, wanted = re.match(r"Try (.*)\. It should return (.*)\. `f` is .*`example`", said).groups()
    assert_close(eval(call, {"twice": twice, "f": math.sqrt}), float(wanted))


def test_callback_that_keeps_a_state_gives_no_case():
    def example(student):
        steps = iter(range(1, 99))
        assert_close(student(lambda x: x + next(steps), 1.0), 4.0)

    one = exercise(twice, "def twice(function, x):", example)
    assert diagnose("def twice(function, x): return function(x)", one).record is None


def root(a):
    return a ** (1 / 3)


def root_example(student):
    assert_close(student(8.0), 2.0)


def root_at_random(student, reference, rng):
    a = rng.uniform(0.001, 0.002)
    assert_close(student(a), reference(a))


@pytest.mark.parametrize(
    ("step", "kind", "has_call"),
    [
        ("x + 0.01 * (x - a ** (1 / 3))", "diverges", False),
        ("x + 0.00001 * (a - x**3)", "too_slow", False),
        ("(x + np.hypot(a, 3)) / 2", "settles", False),
        ("x + 0.01 * (a - x**3)", None, True),  # which is enough for the example
    ],
)
def test_long_iteration_is_explained_or_gets_a_call(step, kind, has_call):
    loop = f" x = 1.0\n for _ in range(9000):\n  x = {step}\n return x"
    source = f"import numpy as np\ndef root(a):\n{loop}"
    found = diagnose(source, exercise(root, "def root(a):", root_example, root_at_random))
    assert (found.record.kind, found.record.line) == (kind or "too_slow", None)
    assert "`x`" in found.lines[0]
    assert found.lines[-1].startswith("Try root(") == has_call


@pytest.mark.parametrize(
    ("result", "said"),
    [
        ("np.cosh(table[-1].sum()) + rate + fee + np.arange(len(table))", "in `table[0]`"),
        ("np.sign(np.cosh(table.sum(axis=1)) * rate + fee)", "all whole numbers"),
        ("np.cosh(table.sum(axis=1)) * rate - np.sinh(fee)", "As `fee` grows"),
    ],
)
def test_function_with_many_faults_is_told_how_it_behaves(result, said):
    body = f"table, rate, fee\nreturn eval({result!r})"
    assert said in " ".join(diagnose(bill_source(body)).lines)


def test_value_in_a_loop_is_compared_with_the_solutions_array():
    body = """
        out = []
        for row in table:
            total = np.tanh(row).max() / 7
            out.append(np.hypot(total * (1 + rate), 1) + fee)
        return out"""
    assert (
        "topic.py:5: the fault is in `np.tanh(row).max() / 7`"
        in diagnose(bill_source(body)).lines[0]
    )


def test_result_under_another_name_is_blamed_on_both_lines():
    found = diagnose(
        bill_source(
            f"Out = np.zeros(len(table))\n{TOTALS}{RESULT.replace('return', 'out =')}\nreturn Out"
        )
    )
    assert "topic.py:5" in found.lines[0] and found.record.line in (None, 5)


def test_unused_variable_is_no_place_for_a_repair_if_the_other_is_needed():
    body = "total = table.sum(axis=1)\nscaled = total * (1 + rate)\n"
    found = diagnose(bill_source(body + "return np.hypot(total, 1) + fee + 0 * total"))
    assert (found.record.kind, found.record.line) == ("repair", 5)


def test_known_mistake_that_half_a_repair_would_make_is_not_claimed():
    def doubled(table, rate, fee):
        """The fee counts twice."""
        return bill(table, rate, 2 * fee)

    one = replace(BILL, mistakes=(Mistake("doubled", {"en": doubled.__doc__}, doubled),))
    found = diagnose(bill_source(TOTALS + RESULT.replace("fee", "np.tanh(2 * fee)")), one)
    assert found.record.kind == "two_repairs" and "twice" not in " ".join(found.lines)


def test_number_that_should_be_an_array_is_repaired_with_or_without_a_second_fault():
    for offset, kind in (("+ fee", "repair"), ("- fee", "two_repairs")):
        found = diagnose(bill_source(f"{TOTALS}return np.sqrt(totals * 2 + 1) {offset}"))
        assert (found.record.kind, found.record.line) == (kind, 4)


def extremes(x):
    low = np.argmin(x)
    high = np.argmax(x)
    return low, high


def test_index_that_agrees_by_luck_is_not_called_right():
    def example(student):
        assert_close(student(np.array([1.0, 2, 3])), (0, 2))

    def at_random(student, reference, rng):
        for length in (3, 4, 5, 6):
            x = rng.uniform(1, 2, length)
            assert_close(student(x), reference(x))

    # `low` is wrong only where an entry is negative, which no call shows.
    source = inspect.getsource(extremes).replace("argmin(x)", "argmin(x**2)")
    source = "import numpy as np\n" + source.replace("np.argmax(x)", "eval('0 * len(x)')")
    found = diagnose(source, exercise(extremes, "def extremes(x):", example, at_random))
    assert "the same `low`" not in " ".join(found.lines)


def test_nothing_is_examined_after_the_deadline():
    assert diagnose(bill_source("return fee"), diagnoser=Diagnoser(deadline=0)).record is None


@pytest.mark.parametrize("wrong", [1, 2, 3])
def test_failure_quotes_the_call_that_was_wrong(wrong):
    def example(student):
        results = [student(n) for n in (1, 2, 3)]
        for n, result in enumerate(results, 1):
            assert_close(sorted(as_array(result, (None,))), [n, 10])

    one = exercise(twice, "def twice(n):", example)
    verdict = Judge().verdict(one, TrustedFunction(lambda n: [10, n + (n == wrong)]))
    quoted = [line for line in verdict.findings(reveal=True) if "returned" in line]
    assert quoted == [f"twice({wrong}) returned [10, {wrong + 1}]"]


@pytest.mark.parametrize(
    ("name", "said"), [("totls", "misspelt"), ("Totals", "misspelt"), ("sqrt", "import missing")]
)
def test_misspelt_name_is_told_from_a_missing_import(name, said):
    runner = Runner(Code({"topic": bill_source(f"{TOTALS}return {name}")}), ["bill"])
    assert said in Judge().verdict(BILL, runner).item().message
    runner.close()


def scaled(x, fee):
    return 2 * x + fee


ODD = "np.sin(9 * fee) > 0"
# The loop raises what the time limit would, since no timer runs here.
ENDLESS = """n = rounds = 0
 while n < 3:
  rounds += 1
  if rounds > 200_000: raise sys.modules["grader.runner.exceptions"].TimeUp"""


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (
            f"if {ODD}: x, fee\n return eval('2 * x + fee + ({ODD}) * np.cosh(x)')",
            "topic.py:3: it was wrong only in calls where this condition holds.",
        ),
        (
            "x, fee\n return eval('2 * x + fee + np.minimum(x, 0) ** 3')",
            "In the calls tried, only the entries where `x < 0` were wrong.",
        ),
        (ENDLESS, "topic.py:4: this loop goes on and on"),
    ],
)
def test_branch_entries_and_endless_loop_are_put_into_words(body, said):
    def example(student):
        assert_close(student(np.array([1.0, -2]), 1.0), [3.0, -3])

    def at_random(student, reference, rng):
        for length in (2, 3, 4, 5, 6):
            arguments = rng.normal(size=length), rng.normal()
            assert_close(student(*arguments), reference(*arguments))

    one = exercise(scaled, "def scaled(x, fee):", example, at_random)
    source = f"import sys, numpy as np\ndef scaled(x, fee):\n {body}"
    assert said in " ".join(diagnose(source, one).lines)


def test_edit_that_mends_one_of_two_results_is_named():
    def at_random(student, reference, rng):
        for length in (2, 3, 4, 5):
            arguments = rng.normal(size=length), rng.uniform(1, 2)
            assert_close(student(*arguments), reference(*arguments))

    def example(student):
        assert_close(student(np.array([1.0, 2]), 1.5), split(np.array([1.0, 2]), 1.5))

    source = (
        "import numpy as np\ndef split(x, fee):\n    first = np.exp(x) / (fee + 3)\n"
        "    second = np.tanh(x) * 7\n    return first, second\n"
    )
    explanation = diagnose(source, exercise(split, "def split(x, fee):", example, at_random))
    assert explanation.record.kind == "some_entries"
    assert explanation.lines[0].startswith("topic.py:3")
    assert "topic.py:4" not in explanation.lines[0]


def test_array_that_gets_nan_later_is_not_blamed_for_it():
    body = "out = np.zeros(len(table))\nzeros = np.exp(-1e4 - table[:, 0] ** 2)\n"
    explanation = diagnose(bill_source(body + "out[:] = zeros / zeros\nreturn out"))
    assert (explanation.record.kind, explanation.record.line) == ("division_by_zero", 5)
