"""Where only a hidden check's own data shows a fault, the call to try has new data of its form."""

import datetime
import inspect
import random
import re
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest

from grader import arguments_after, assert_close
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
    "no answer": ("max(x) if min(x) < max(x) else None", "max(x)", [[1, 2]], [[5557, 5557]]),
    "word in a word": (
        "x.split().count(x.split()[0])",
        "x.count(x.split()[0])",
        ["a b a"],
        ["wombat wombats"],
    ),
    "adds up to 1": (
        "np.argmax(x)",
        "np.argmax(x > 0.5)",
        [np.array([0.25, 0.75])],
        [np.array([0.217, 0.436, 0.347])],
    ),
    "few letters": (
        "sum({'I': 1, 'V': 5, 'X': 10}[c] for c in x)",
        "sum({'I': 1, 'V': 5, 'X': 10}[c] for c in set(x))",
        ["XVI"],
        ["XXVII"],
    ),
    "dates": (
        "(x.month, x.day) <= (y.month, y.day)",
        "(x.month, x.day) < (y.month, y.day)",
        [date(2000, 3, 10), date(2020, 8, 20)],
        [date(1987, 11, 23), date(2041, 11, 23)],
    ),
    "missing value": (
        "x['a'].fillna(1).sum()",
        "x['a'].sum()",
        [pd.DataFrame({"a": [1.0, 2]})],
        [pd.DataFrame({"a": np.where(ROWS == 22.25, np.nan, ROWS)})],
    ),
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
    arguments = eval(call, {"np": np, "pd": pd, "datetime": datetime, "f": lambda *given: given})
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


def test_korean_syllables_say_nothing_of_the_hidden_ones():
    one, other = (
        list(lookalikes([name], (), random.Random(1))) for name in ("남궁민수", "황보가을")
    )
    assert one and one == other and all("가" <= letter <= "힣" for letter in one[0][0])


def grade(score):
    return "pass" if score >= 60 else "fail" if score >= 0 else "?"


def grade_example(student):
    assert student(75) == "pass"


def on_the_edges(student):
    for score, wanted in ((60, "pass"), (59.73, "fail"), (0, "fail"), (-41.25, "?")):
        got = student(score)
        assert got == wanted


@pytest.mark.parametrize(
    ("wrong", "kind", "last"),
    [
        (("score >= 60", "score > 60"), "repair", "one small change"),  # only grading's call fails
        (("score >= 60", "round(score) >= 60"), "repair", "Try grade(59.5). It should return"),
    ],
)
def test_stated_threshold_is_tried_and_no_call_of_grading_is_shown(wrong, kind, last):
    one = exercise(grade, "def grade(score):", grade_example, on_the_edges)
    found = diagnose(inspect.getsource(grade).replace(*wrong), replace(one, doc={"en": "Pass: 60"}))
    assert (found.record.kind, found.record.line) == (kind, 2) and last in found.lines[-1]


def test_words_are_enough_to_confirm_a_repair_and_an_empty_text_is_named():
    def initials(text):
        return "".join(word[0] for word in text.upper().split())

    def example(student):
        assert student("ada king") == "AK"

    def written_out(student, reference):
        for text in ("wombat", "quince jam pot", "Red  fox", ""):
            assert student(text) == reference(text)

    one = exercise(initials, "def initials(text):", example, written_out)
    source = "def initials(text):\n words = text{}.split()\n return {}''.join(w[0] for w in words)"
    assert "one small change" in diagnose(source.format("", ""), one).lines[0]
    said = diagnose(source.format(".upper()", "text[0] * 0 + "), one).lines
    assert "only when `text` is empty" in said[-1]


def test_changed_argument_is_named_and_has_a_call():
    def ordered(items):
        return sorted(items)

    def example(student):
        assert_close(student([2, 1]), [1, 2])

    def keeps(student):
        assert_close(arguments_after(student, [41.5, 17.25])[0], [41.5, 17.25])

    one = exercise(ordered, "def ordered(items):", example, keeps)
    found = diagnose("def ordered(items):\n items.sort()\n return items", one)
    assert "The solution leaves its arguments as" in found.lines[-1]


def test_column_of_small_numbers_is_not_shown_as_it_was_written():
    table = pd.DataFrame({"a": [41.5, 17.25, 88.5, 23.75, 61.5], "n": [3, 9, 2, 7, 4]})
    shown = [list(new["n"]) for (new,) in lookalikes([table], ("a", "n"), random.Random(1))]
    assert shown and not any(one in ([3, 9, 2, 7, 4], [3, 9, 2], [2, 7, 4]) for one in shown)


def test_labels_are_not_shown_as_they_were_written():
    labels = np.array([1, -1, -1, 1, 1])
    found = list(lookalikes([np.arange(5) + 20.5, labels], (), random.Random(1)))
    assert found and all(len(new) < len(labels) for _points, new in found)
