"""Small exercises that are about no subject, and a way to diagnose code for them."""

import textwrap
from contextlib import closing
from dataclasses import replace
from functools import cache

import numpy as np

from grader import assert_close
from grader.checks.judge import Judge
from grader.diagnosis.diagnoser import Diagnoser
from grader.records.calls import Code
from grader.records.topic import Check, Exercise, Mistake
from grader.runner.runner import Runner


def exercise(reference, signature, public, *hidden, mistakes=()):
    checks = [Check("example", {"en": "example"}, True, public)]
    checks += [Check(run.__name__, {"en": run.__name__}, False, run) for run in hidden]
    known = tuple(Mistake(one.__name__, {"en": one.__doc__}, one) for one in mistakes)
    name = reference.__name__
    return Exercise("topic", name, 1, signature, {}, {}, tuple(checks), known, reference, (), {})


def price(amounts, rate):
    return amounts * (1 + rate)


def bill(table, rate, fee):
    totals = table.sum(axis=1)
    return np.sqrt(price(totals, rate) ** 2 + 1) + fee


def rate_only(amounts, rate):
    """Only the surcharge is counted."""
    return amounts * rate


def fee_taken_off(table, rate, fee):
    """The fee is taken off."""
    return bill(table, rate, -fee)


def first_column(table, rate, fee):
    """Only the first column is counted."""
    return bill(table[:, :1], rate, fee)


def price_example(student):
    assert_close(student(np.array([2.0, 4]), 0.5), [3.0, 6])


def bill_example(student):
    table = np.array([[1.0, 2], [3, 1], [0, 2]])
    assert_close(student(table, 1.0, 2.0), np.sqrt([37, 65, 17]) + 2)


def bill_at_random(student, reference, rng):
    for shape in ((3, 2), (4, 3), (1, 2), (2, 1), (5, 4)):
        arguments = rng.normal(size=shape), rng.uniform(0.2, 2), rng.normal()
        assert_close(student(*arguments), reference(*arguments))


PRICE = exercise(price, "def price(amounts, rate):", price_example, mistakes=[rate_only])
BILL = exercise(
    bill,
    "def bill(table, rate, fee):",
    bill_example,
    bill_at_random,
    mistakes=[fee_taken_off, first_column],
)


def bill_with(*hidden):
    checks = [Check(run.__name__, {"en": run.__name__}, False, run) for run in hidden]
    return replace(BILL, checks=(BILL.checks[0], *checks))


def bill_source(body):
    """The body starts on line 3."""
    lines = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    return f"import numpy as np\ndef bill(table, rate, fee):\n{lines}\n"


shared_diagnoser = cache(Diagnoser)


def diagnose(source, one=BILL, diagnoser=None):
    code = Code({one.topic: source})
    with closing(Runner(code, [one.name])) as runner:
        verdict = Judge("secret").verdict(one, runner)
        assert verdict.trial, "the code passes"
        return (diagnoser or shared_diagnoser()).explain(
            verdict, runner, code.sources, [PRICE, one]
        )
