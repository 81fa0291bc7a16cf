import numpy as np

from grader import arguments_after, assert_close, check


@check("gradient_of")
def of_a_cube(student, rng):
    """Differentiates a sum of cubes."""
    w = rng.normal(size=3)
    assert_close(student(lambda w: (w**3).sum())(w), 3 * w**2)


@check("momentum_step")
def moves_w(student):
    """Changes its arguments."""
    w, _, config = arguments_after(student, np.ones(2), np.array([1.0, 2]), {"rate": 0.1})
    assert_close(w, [0.9, 0.8])
    assert_close(config["velocity"], [-0.1, -0.2])
