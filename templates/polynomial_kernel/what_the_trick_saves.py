from math import comb
from typing import Any

import numpy as np

from grader import mistake, number


def draw(rng: np.random.Generator) -> dict[str, Any]:
    degree = rng.choice([2, 3, 4], p=[0.5, 0.3, 0.2])
    return {"degree": degree, "n": rng.integers(3, {2: 100, 3: 40, 4: 20}[degree])}


@number()
def without_constant(n: int, degree: int) -> float:
    return comb(n + degree - 1, degree)


@mistake(without_constant)
def in_every_order(n: int, degree: int) -> float:
    """You counted x₁x₂ and x₂x₁ separately. The order of the factors makes no new monomial."""
    return n**degree


@mistake(without_constant)
def no_repeats(n: int, degree: int) -> float:
    """You left out the monomials that repeat a coordinate, such as those with x₁² in them."""
    return comb(n, degree)


@number()
def with_constant(n: int, degree: int) -> float:
    return comb(n + degree, degree)


@mistake(with_constant)
def one_more(without_constant: float) -> float:
    """The constant adds more than one feature: it brings in every monomial of lower degree."""
    return without_constant + 1


@mistake(with_constant)
def no_degree_zero(with_constant: float) -> float:
    """You left out the monomial of degree 0, the constant itself."""
    return with_constant - 1
