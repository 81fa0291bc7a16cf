from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.problems import numbers
from grader.problems.asking import ask
from grader.problems.drawing import draw_variant
from grader.problems.typed import read_answer
from tests.problems.authored import authored


@pytest.mark.parametrize(
    ("value", "places", "shown"),
    [
        (1.5, 2, "1.50"),
        (-0.0001, 2, "0.00"),
        (-0.0, 0, "0"),
        (0.125, 2, "0.13"),
        (-2.5, 0, "-3"),
        (2.675, 2, "2.68"),
        (1e-7, 3, "0.000"),
        (1e15, 1, "1000000000000000.0"),
        (np.float32(0.5), 1, "0.5"),
        (np.array([1, -0.001]), 2, "(1.00, 0.00)"),
    ],
)
def test_fixed_places(value, places, shown):
    assert numbers.fixed(value, places) == shown


@pytest.mark.parametrize(
    ("coefficients", "constant", "shown"),
    [
        ([1, -2], 3, "x - 2y + 3"),
        ([-1, 1], -1, "-x + y - 1"),
        ([0, -1.0], 0, "-y"),
        ([10, 0.5], 1, "10x + 0.5y + 1"),
        ([0, 0], 0, "0"),
    ],
)
def test_a_sum_reads_as_in_a_textbook(coefficients, constant, shown):
    assert numbers.linear(np.array(coefficients), "xy", constant) == shown


@pytest.mark.slow
@given(st.lists(st.integers(-500, 500), min_size=1, max_size=5))
def test_written_out_arithmetic_has_the_value_that_it_stands_for(hundredths):
    exact = [Fraction(n, 100) for n in hundredths]
    values = np.array(hundredths) / 100
    for text, expected in [
        (numbers.total(values), sum(exact)),
        (numbers.products(values, values), sum(x * x for x in exact)),
        (f"{numbers.paren(values[0])}^2", exact[0] ** 2),
    ]:
        assert "+ -" not in text
        assert read_answer(text, "number") == pytest.approx(float(expected))


def test_a_template_shows_numpy_values_as_plain_numbers(tmp_path):
    source = """
        def draw(rng):
            return {"a": np.float64(0.1) + 0.2, "n": np.int64(-3), "w": np.array([1.0, -2.0])}

        @number()
        def total(a, n):
            return a + n**2
    """
    wording = """\
        # Title
        << a >> << w >> << w[0] >> << [w[0], n] >> << n | paren >>^2 << n | signed >> x^{{a}}
        ## total
        Add.
        ## solution
        << total >> << total | fixed(2) >> << n >>^2 << n | fixed(1) >>^2 << a >>^2 << w >>^T
    """
    problem = authored(tmp_path, source, wording)
    question = ask(problem, draw_variant(problem, 0), "en")
    assert question.statement == "0.3 (1, -2) 1 (1, -3) (-3)^2 - 3 x^{{a}}"
    assert question.solution == "9.3 9.30 (-3)^2 (-3.0)^2 0.3^2 (1, -2)^T"
    assert question.parts[0].answer == 9.3
