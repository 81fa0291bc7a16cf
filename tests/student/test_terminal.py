import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.student.display.terminal import width, wrap


@pytest.mark.slow
@given(st.lists(st.text("ab가[]()`", min_size=1, max_size=5), min_size=1), st.integers(10, 40))
def test_wrapping_keeps_every_word_and_fits(words, columns):
    lines = wrap(" ".join(words), columns)
    assert " ".join(lines).split(" ") == words
    assert max(map(width, lines)) <= columns


def test_an_array_or_a_command_is_not_broken_where_it_fits_a_line():
    assert wrap("f(3) gave [1., 2., 3.]", 16) == ["f(3) gave", "[1., 2., 3.]"]
    assert wrap("Run `drills.py hint`", 16) == ["Run", "`drills.py hint`"]
