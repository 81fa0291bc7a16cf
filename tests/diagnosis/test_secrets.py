"""A diagnosis shows, stores and runs on nothing that grading uses or that a hidden check keeps."""

import json
import re

import numpy as np
import pytest

from grader import assert_close
from grader.checks.judge import Judge
from grader.checks.trial import TrustedFunction
from grader.diagnosis.cases.values import entries
from grader.diagnosis.collecting import Collector
from tests.diagnosis.made_up import (
    BILL,
    bill,
    bill_at_random,
    bill_source,
    bill_with,
    diagnose,
    exercise,
)

# As if loaded from a file. Every entry is a marker, between 7300 and 7400.
LOADED = 7300 + np.arange(80.0).reshape(40, 2) * 1.01
HIDDEN_TABLES = {
    "written out": lambda rng: LOADED[:3],
    "sampled": lambda rng: LOADED[rng.choice(40, 3)],
    "sampled by real draws": lambda rng: LOADED[(40 * rng.random(3)).astype(int)],
    "shuffled": lambda rng: rng.permutation(LOADED[:3]),
    "blurred": lambda rng: LOADED[:3] + rng.normal(size=(3, 2)),
    "scaled": lambda rng: LOADED[:3] * rng.uniform(1, 1.001),
    "one entry": lambda rng: np.append(rng.normal(size=5), LOADED[0, 0]).reshape(3, 2),
    "whole numbers": lambda rng: rng.choice(LOADED.round(), 3),
}
# Right on the worked example alone.
HARD_CODED = bill_source("return np.sqrt([37, 65, 17]) + 2")


@pytest.mark.parametrize("table", HIDDEN_TABLES.values(), ids=HIDDEN_TABLES)
def test_hidden_data_is_in_no_case(table):
    def with_markers(student, reference, rng):
        for arguments in ((table(rng), rng.uniform(), 1.0), (rng.normal(size=(2, 2)), 0.5, 7345.5)):
            assert_close(student(*arguments), reference(*arguments))

    one = bill_with(with_markers)
    collector = Collector(one, [])
    cases = [*collector.casebook.cases, *collector.more_from(one.checks[1])]
    assert any(case.check == "with_markers" or not case.check for case in cases)
    assert not [n for case in cases for n in entries(case.values) if 7290 < abs(n) < 7410]
    said = diagnose(HARD_CODED, one).lines[-1]
    assert said.startswith("Try bill(")
    assert not re.search(r"\b7[34]\d\d\b", said)


def test_call_to_try_fails_and_is_not_one_that_grading_makes():
    said = diagnose(HARD_CODED).lines[-1]
    call, wanted = said.removeprefix("Try ").removesuffix(".").split(". It should return ")
    arguments = eval(call, {"np": np, "bill": lambda *given: given})
    assert_close(bill(*arguments), eval(wanted))
    assert arguments[0].size <= 2
    graded = Judge("secret").verdict(BILL, TrustedFunction(bill)).trials[1].calls
    assert {c.arguments.decode() for c in graded}.isdisjoint(
        case.arguments for case in Collector(BILL, []).casebook.cases
    )


def test_kit_does_not_name_a_hidden_check():
    stored = json.dumps(Collector(BILL, []).for_kit())
    assert "example" in stored
    assert bill_at_random.__name__ not in stored


def test_kit_has_no_value_that_is_the_whole_answer():
    def answer():
        return [4.25, 2.5]

    def example(student):
        assert len(student()) == 2

    assert "4.25" not in json.dumps(Collector(exercise(answer, "def f():", example), []).for_kit())
