"""Diagnosis in a course on lists and texts, with no numpy."""

import inspect
import re
import string
import textwrap

import pytest

from grader import assert_close
from tests.diagnosis.made_up import diagnose, exercise


def large(amounts):
    return [one for one in amounts if one >= 20]


def size(amount):
    return "large" if amount >= 20 else "medium" if amount >= 10 else "small"


def tally(amounts):
    return {one: amounts.count(one) for one in amounts}


def made(reference, argument):
    def example(student):
        assert_close(student(argument), reference(argument))

    def at_random(student, reference, rng):
        for length in (4, 6, 8, 9, 10):
            amounts = (rng.integers(1, 8, size=length) * 5).tolist()
            for given in [amounts] if isinstance(argument, list) else amounts[:3]:
                assert_close(student(given), reference(given))

    return exercise(reference, f"def {reference.__name__}(x):", example, at_random)


EXERCISES = {
    "large": made(large, [30, 5, 10, 20, 25]),
    "size": made(size, 20),
    "tally": made(tally, [5, 10, 5]),
}
# The search for an edit cannot see into a string.
HIDDEN = "return eval({!r})"
RIGHT = "[a for a in x if a >= 20]"


def explained(name, body):
    """The body starts on line 2."""
    return diagnose(f"def {name}(x):\n{textwrap.indent(body, '    ')}\n", EXERCISES[name])


@pytest.mark.parametrize(
    ("name", "body", "kind", "line"),
    [
        ("large", "return [a for a in x if a > 20]", "boundary", 2),
        (
            "size",
            "if x > 20:\n    return 'large'\nif x > 10:\n    return 'medium'\nreturn 'small'",
            "boundary",
            2,
        ),
        (
            "large",
            "for a in x:\n    if a < 20:\n        x.remove(a)\nreturn x",
            "changed_while_read",
            4,
        ),
        (
            "large",
            "out = []\nfor a in x:\n    if a < 20:\n        break\n    out.append(a)\nreturn out",
            "repair",
            5,
        ),
        (
            "large",
            "out = []\nok = True\nfor a in x:\n    for b in range(20):\n        if a == b:\n"
            "            ok = False\n    if ok:\n        out.append(str(a))\nreturn out",
            "not_reset",
            3,
        ),
        (
            "large",
            "out = []\nfor i in range(len(x)):\n    if i >= 20:\n        out += [x[i]]\nreturn out",
            "repair",
            4,
        ),
        ("large", "out = [a for a in x if a >= 20]\nreturn out.reverse()", "gives_none", 3),
        ("large", "out = x[::2]\nout.reverse\nreturn out + [7, 7]", "not_called", 3),
        (
            "large",
            "top = x[0]\nfor a in x:\n    if a > top:\n        best = a\nreturn [best, top, 7]",
            "never_updated",
            5,
        ),
        ("size", "word = str(x).upper\nreturn word + 'large'", "not_called", 2),
        (
            "large",
            "out = [a for a in x[:1] if a >= 20]\nif x:\n    large(x[1:])\nreturn out",
            "discarded",
            4,
        ),
        (
            "tally",
            "out = dict.fromkeys(x, 0)\nfor a in x:\n    out[a] =+ 1\nreturn out",
            "plus_sign",
            4,
        ),
    ],
)
def test_slip_of_a_beginner_is_named(name, body, kind, line):
    record = explained(name, body).record
    assert (record.kind, record.line) == (kind, line)


@pytest.mark.parametrize(
    ("name", "result", "said"),
    [
        ("large", f"{RIGHT}[:-2]", "stops too early"),
        ("large", f"{RIGHT} + [1, 2]", "goes on too long"),
        ("large", f"[1, 2] + {RIGHT}", "extra at the start"),
        ("large", "[a for a in x if a >= 20 and a != 30]", "leaves something out"),
        ("large", "[a for a in x if a != 5]", "something that it should not"),
        ("tally", "{a: 7 for a in x}", "right keys, and some wrong values"),
        ("tally", "dict.fromkeys(set(x) - {min(x, default=0)}, 1)", "lacks some keys"),
    ],
)
def test_list_or_dict_is_related_to_the_right_one(name, result, said):
    assert said in explained(name, HIDDEN.format(result)).lines[0]


@pytest.mark.parametrize(
    "loop",
    [
        "for a in x:\n    if a < 0:\n        x.remove(a)\n        break",
        "for a in x[:]:\n    if a < 0:\n        x.remove(a)",
        "for a in x:\n    if a < 0:\n        n = a\n    else:\n        n = n + a\nx = x[:n]",
    ],
)
def test_sound_loop_beside_a_fault_is_not_blamed(loop):
    explanation = explained("large", f"n = 0\n{loop}\n" + HIDDEN.format("[1, 2] + x[::2]"))
    assert explanation.record is None or explanation.record.line is None


def shifted(text, shift):
    return "".join(chr(97 + (ord(c) - 97 + shift) % 26) if c.islower() else c for c in text)


def shifted_example(student):
    assert_close(student("lazy cat", 3), "odcb fdw")


def shifted_at_random(student, reference, rng):
    for shift in (1, 7, 13, 25, 0):
        text = "".join(rng.choice(list(string.ascii_lowercase), size=40))
        assert_close(student(text, shift), reference(text, shift))


def test_repair_is_confirmed_where_hidden_texts_are_not_drawn_as_numbers():
    one = exercise(shifted, "def shifted(text, shift):", shifted_example, shifted_at_random)
    record = diagnose(inspect.getsource(shifted).replace("% 26", "% 25"), one).record
    assert (record.kind, record.line) == ("repair", 2)


def minutes(seconds):
    return seconds // 60 % 60


def test_size_from_which_a_function_is_wrong_is_told():
    def example(student):
        assert_close(student(3725), 2)

    def at_random(student, reference, rng):
        for seconds in [*rng.integers(100, 3600, size=5), *rng.integers(3600, 9000, size=5)]:
            assert_close(student(int(seconds)), reference(int(seconds)))

    one = exercise(minutes, "def minutes(seconds):", example, at_random)
    said = diagnose("def minutes(seconds):\n    return eval('seconds // 60')\n", one).lines[0]
    assert 3600 <= int(re.search(r"only when `seconds` is at least (\d+)", said)[1]) <= 3725
