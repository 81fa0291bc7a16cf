from numpy.random import Generator

from grader import Function, as_array, as_tuple, assert_close, check

from . import samples

# A student may round an accuracy to 3 places. One point more or less is worth far more.
ROUNDING = 0.001


def seed(rng: Generator) -> int:
    return int(rng.integers(2**32))


@check("scale_like_training")
def scaling_of_any_shape(student: Function, reference: Function, rng: Generator) -> None:
    """Works for any number of rows and features, and for a single test row."""
    for m, k, n in ((7, 4, 3), (4, 4, 4), (6, 1, 2), (5, 3, 1)):
        X, _y = samples.in_mixed_units(rng, m + k, n)
        assert_close(student(X[:m], X[m:]), reference(X[:m], X[m:]), atol=1e-4)


@check("scaled_svc_scores")
def scores_in_mixed_units(student: Function, reference: Function, rng: Generator) -> None:
    """Copes with features in very different units, and is not swayed by an odd test row."""
    for n, C, gamma in ((2, rng.uniform(3, 6), rng.uniform(0.8, 1.5)), (4, 0.6, "scale")):
        X, y = samples.in_mixed_units(rng, 27, n)
        arguments = X[:18], y[:18], X[18:], C, gamma
        assert_close(student(*arguments), reference(*arguments), atol=0.02)


@check("moons_table")
def table_of_other_moons(student: Function, rng: Generator) -> None:
    """Works for other settings, another size and another seed."""
    arguments, expected = samples.table(seed(rng))
    table = as_array(student(*arguments), expected.shape)
    assert_close(table[:, :2], expected[:, :2], "The accuracies differ.", atol=ROUNDING)
    assert_close(table[:, 2], expected[:, 2], "The numbers of support vectors differ.", atol=2)


@check("cv_accuracy_grid")
def grid_without_a_leak(student: Function, rng: Generator) -> None:
    """Keeps each held-out fold from the scaler, and the grid in the order given."""
    arguments, expected = samples.grid(seed(rng))
    assert_close(student(*arguments), expected, atol=ROUNDING)


@check("tune_and_test")
def tuning_without_a_leak(student: Function, rng: Generator) -> None:
    """Chooses on the training set alone, even where another pair would test better."""
    arguments, expected = samples.tuning(seed(rng))
    C, gamma, accuracy = as_tuple(student(*arguments), 3)
    assert_close((C, gamma), expected[:2], "Cross-validation chooses another pair.")
    assert_close(accuracy, expected[2], "The pair is right, but not its accuracy.", atol=ROUNDING)
