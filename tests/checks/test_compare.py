from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from grader import as_array, as_tuple, assert_close
from grader.checks.compare import Mismatch
from grader.checks.describe import show_call
from grader.records.calls import Call
from grader.records.plain import Opaque, decode, encode


def crossed(value):
    return decode(encode(value))


class EqualsEverything:
    def __eq__(self, other):
        return True


class AgreeableFloat(float):
    def __eq__(self, other):
        return True

    def __sub__(self, other):
        return 0.0


@pytest.mark.parametrize(
    ("actual", "expected"),
    [
        (np.float32(0.4), 0.4),
        (np.array([[0.4]]), 0.4),
        ([0.4], 0.4),
        (Fraction(2, 5), 0.4),
        (Decimal("0.4"), 0.4),
        (0, 0.0),
        (np.True_, True),
        (1, True),
        ([1, 2, 3], np.array([1.0, 2, 3])),
        ((1, 2, 3), np.array([1.0, 2, 3])),
        (range(1, 4), np.array([1, 2, 3])),
        ({3, 1, 2}, np.array([1, 2, 3])),
        (np.array([[1.0], [2], [3]]), [1.0, 2, 3]),
        (np.array([1, 2.0], dtype=object), [1.0, 2]),
        (np.array([1.0, 2]), np.array([[1.0, 2]])),
        (2.0, np.array([2.0])),
        ([[1, 2], 3], (np.array([1.0, 2]), 3.0)),
        ({"C": np.int64(1)}, {"C": 1.0}),
        (np.array(["a", "b"]), ["a", "b"]),
        ({"b", "a"}, {"a", "b"}),
        ("a", np.str_("a")),
        (["a", "b"], np.array(["a", "b"])),
        (np.inf, np.inf),
        (10**30, 1e30),
    ],
)
def test_right_values_pass_in_any_container(actual, expected):
    assert_close(crossed(actual), expected)


@pytest.mark.parametrize(
    ("actual", "expected", "reason"),
    [
        (None, 0.4, "None"),
        (None, (1.0, 2.0), "None"),
        (float("nan"), 0.4, "NaN"),
        (float("inf"), 1e308, "infinity"),
        (1e308, np.inf, ""),
        ("0.4", 0.4, "numbers"),
        (0.4 + 0j, 0.4, "numbers"),
        (EqualsEverything(), 0.4, "numbers"),
        (EqualsEverything(), "text", ""),
        (AgreeableFloat(3), 0.4, ""),
        (np.ones((3, 3)), np.ones(3), "shape"),
        (1.0, np.ones(3), "shape"),
        (np.ones((2, 3)), np.ones((3, 2)), "shape"),
        (np.ones(6), np.ones((3, 2)), "shape"),
        ([], 0.0, "one number"),
        ([[1.0], [2.0, 3.0]], [1.0, 2.0], "shape"),
        ((x for x in [1.0]), [1.0], "numbers"),
        (0.0, 0.000123, ""),
        (100_001, 100_000, ""),
        (10**30 + 1, 10**30, ""),
        ({"a", "c"}, {"a", "b"}, ""),
        (["a"], ["a", "b"], "expected length"),
        (2, True, ""),
        (10**400, 1.0, "infinity"),
        ({"c": 1}, {"C": 1}, "keys"),
    ],
)
def test_wrong_values_fail_with_the_reason(actual, expected, reason):
    with pytest.raises(AssertionError) as failure:
        assert_close(crossed(actual), expected)
    assert reason in failure.value.reason


@pytest.mark.parametrize(
    ("given_shape", "wanted", "shape"),
    [
        ((3, 1), (3,), (3,)),
        ((3,), (1, None), (1, 3)),
        ((3,), (3, None), (3, 1)),
        ((3, 4), (3, None), (3, 4)),
        ((), (None,), (1,)),
        ((0,), (None,), (0,)),
    ],
)
def test_as_array_adds_and_drops_only_unit_axes(given_shape, wanted, shape):
    assert as_array(np.ones(given_shape), wanted).shape == shape


def test_as_array_and_as_tuple_refuse_junk():
    for junk in (np.ones((4, 3)), np.full((3, 4), np.nan), "abc", None):
        with pytest.raises(AssertionError):
            as_array(junk, (3, None))
    for junk in ("ab", 1.0, (1, 2, 3), np.array(1.0)):
        with pytest.raises(AssertionError):
            as_tuple(junk, 2)


@given(arrays(st.sampled_from(["f8", "f4", "i4", "?"]), array_shapes(min_dims=0, min_side=0)))
def test_arrays_cross_exactly_and_writable(array):
    copy = crossed(array.T)
    np.testing.assert_array_equal(copy, array.T)
    assert copy.flags.writeable


def test_a_list_that_holds_itself_is_cut_off():
    endless = []
    endless.append(endless)
    value = crossed(endless)
    while isinstance(value, list):
        (value,) = value
    assert isinstance(value, Opaque)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[" * 100_000,
        b'{"array": ["O", [1], "AAAAAAAAAAA="]}',
        b'{"array": ["f", [1000000000000], ""]}',
        b'{"dict": [[[1], 2]]}',
        b'{"pickle": 1}',
        b"{}",
    ],
    ids=lambda data: data[:20].decode(),
)
def test_anything_but_plain_data_is_refused(data):
    with pytest.raises(ValueError):
        decode(data)


def test_argument_that_just_misses_a_round_number_is_shown_in_full():
    call = Call("topic", "f", encode([[np.array([2 - 1e-9, 1 / 3, 0.1 + 0.2])], {}]))
    assert show_call(call) == "f([1.999999999, 0.333333, 0.3])"


@pytest.mark.parametrize(
    ("actual", "expected", "reason"),
    [
        ({2: None}, {2: ["to"]}, "A value in the dict is wrong."),
        ([[7, 8], []], [[7, 8]], "The result has the wrong shape."),
        ([[7, "8"], []], [[7, 8]], "The result should be made of numbers."),
    ],
)
def test_reason_is_true_of_the_whole_result(actual, expected, reason):
    with pytest.raises(Mismatch) as caught:
        assert_close(actual, expected)
    assert caught.value.reason == reason
