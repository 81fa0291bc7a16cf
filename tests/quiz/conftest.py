import pytest

from tests.problems.authored import empty_course, write_problem

SQUARE = '''
    def draw(rng):
        return {"n": rng.integers(3, 90)}

    @number()
    def square(n):
        return n * n

    @mistake(square)
    def doubled(n):
        """You doubled it."""
        return 2 * n

    @vector(places=2)
    def pair(n):
        return [n / 8, -n]
'''
WORDING = r"""
    # Squares

    Take $n = << n >>$.

    ## square
    Find $\lVert n \rVert^2$.

    ## pair
    Find $\frac{n}{8}$ and $-n$.

    ## solution
    **<< label.square >>.** Multiply it by itself.
"""


@pytest.fixture
def root(tmp_path):
    """A course of one problem, whose keys a test can work out from what it shows."""
    write_problem(empty_course(tmp_path / "course"), "squares", SQUARE, WORDING)
    return tmp_path / "course"
