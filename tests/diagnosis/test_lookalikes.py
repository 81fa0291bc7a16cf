"""Where only a hidden check's own data shows a fault, the call to try has new data of its form."""

import random
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from grader import assert_close
from grader.checks.compare import Mismatch
from grader.diagnosis.cases.lookalikes import lookalikes
from grader.diagnosis.cases.values import entries
from tests.diagnosis.made_up import diagnose, exercise

ROWS = np.linspace(20.25, 80.25, 61)
# The right result, the wrong one, the public call's arguments, and the hidden call's.
FAULTS = {
    "threshold": ("min(x, 250) * 2", "x * 2", [20.0], [417.25]),
    "stated boundary": ("[v >= 90 for v in x]", "[v > 90 for v in x]", [[95, 5]], [[37, 90, 64]]),
    "tie": ("len(set(x))", "len(x)", [[1, 2]], [[417, 233, 417, 988]]),
    "small numbers": ("len(set(x))", "len(x)", [[1, 2]], [[4, 2, 4, 7, 5]]),
    "equal arguments": ("x <= y", "x < y", [1.5, 2.5], [41.75, 41.75]),
    "order": ("sorted(x)[1]", "x[1]", [[1.0, 2, 3]], [[41.5, 97.25, 13.75]]),
    "empty": ("sum(x) / max(len(x), 1) + y", "sum(x) / len(x) + y", [[1.0], 2.0], [[], 41.75]),
    "overflow": ("np.logaddexp(0, x)", "np.log(1 + np.exp(x))", [0.5], [817.25]),
    "cancellation": (
        "np.var(x)",
        "np.mean(x**2) - np.mean(x) ** 2",
        [np.array([1.0, 3])],
        [1e9 + np.array([0.25, 1.75, 4.5])],
    ),
    "one row of many": (
        "np.nansum(x)",
        "np.sum(x)",
        [np.array([1.0, 3])],
        [np.where(ROWS == 66.25, np.nan, ROWS)],
    ),
    "capitals": ("x.lower().split()", "x.split()", ["a b"], ["Wombat quince"]),
    "spaces": ("len(x.split())", "len(x.split(' '))", ["a b"], ["wombat  quince"]),
    "palindrome": ("x == x[::-1]", "False", ["ab"], ["redder"]),
    "Korean": ("len(x)", "len(x.encode())", ["ab"], ["비밀 낱말"]),
    "dict": ("max(x, key=x.get)", "max(x)", [{"a": 1, "b": 2}], [{"wombat": 17, "quince": 417}]),
    "table": (
        "x['a'].abs().sum()",
        "x['a'].sum()",
        [pd.DataFrame({"a": [1.0, 2]})],
        [pd.DataFrame({"a": [41.75, -17.25]})],
    ),
}


@pytest.mark.parametrize(("right", "wrong", "public", "hidden"), FAULTS.values(), ids=FAULTS)
def test_call_to_try_fails_and_holds_no_hidden_entry(right, wrong, public, hidden):
    def source(result):
        return f"import numpy as np\ndef f(x, y=0):\n    return {result}\n"

    def function(result):
        names = {}
        exec(source(result), names)
        return names["f"]

    def example(student):
        assert_close(student(*public), function(right)(*public))

    def written_out(student, reference):
        assert_close(student(*hidden), reference(*hidden))

    one = exercise(function(right), "def f(x, y=0):", example, written_out)
    lines = diagnose(source(wrong), replace(one, doc={"en": "From 90 on, it passes."})).lines
    call = re.fullmatch(r"Try (.*)\. It should return .*", lines[-1])[1]
    arguments = eval(call, {"np": np, "pd": pd, "f": lambda *given: given})
    with pytest.raises((Mismatch, ZeroDivisionError)), np.errstate(all="ignore"):
        assert_close(function(wrong)(*arguments), function(right)(*arguments))
    secrets = {entry for entry in entries(hidden) if len(str(entry)) > 2} - {"a"}
    assert entries(arguments) != entries(hidden) and secrets.isdisjoint(entries(arguments))
    assert not re.search("wombat|quince|redder|비밀|낱말", " ".join(lines), re.IGNORECASE)


def test_nothing_finer_than_the_form_decides_the_new_data():
    def made(*values):
        return list(lookalikes(list(values), (), random.Random(1)))

    first = made("Wombat, quinces", [-2050.5, 300000.25])
    assert first and first[0] == made("Tigers, jackpot", [-2049.25, 262150.5])[0]


def test_labels_are_not_shown_as_they_were_written():
    labels = np.array([1, -1, -1, 1, 1])
    found = list(lookalikes([np.arange(5) + 20.5, labels], (), random.Random(1)))
    assert found and all(len(new) < len(labels) for _points, new in found)
