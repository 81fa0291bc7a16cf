import numpy as np

from grader import Function, assert_close, check

ETA = np.array([2.0, -1.0])
GROUPS = np.array([[1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [1.0, 1.0]])
COUNTS = np.array([1.0, 3.0, 2.0, 4.0])
LINE = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0], [1.0, 3.0], [1.0, 4.0], [1.0, 5.0]])
LABELS = np.array([0.0, 0.0, 1.0, 0.0, 1.0, 1.0])


@check("natural_parameter")
def natural_of_bernoulli(student: Function) -> None:
    """Gives the natural parameters of the worked example."""
    assert_close(student(np.array([0.8, 0.5]), "bernoulli"), [1.386294, 0.0])


@check("natural_parameter")
def natural_of_the_others(student: Function) -> None:
    """Gives the natural parameters of a Gaussian and of a Poisson."""
    assert_close(student(np.array([3.0, -0.5]), "gaussian"), [3.0, -0.5])
    assert_close(student(np.array([3.0, 0.5]), "poisson"), [1.098612, -0.693147])


@check("natural_parameter")
def natural_near_the_ends(student: Function) -> None:
    """Takes means near the ends of their range as they are."""
    assert_close(student(np.array([0.01, 0.99]), "bernoulli"), [-4.59512, 4.59512])
    assert_close(student(np.array([0.01, 40.0]), "poisson"), [-4.60517, 3.688879])


@check("mean_from_natural")
def mean_of_bernoulli(student: Function) -> None:
    """Gives the Bernoulli means of the worked example."""
    assert_close(student(ETA, "bernoulli"), [0.880797, 0.268941])


@check("mean_from_natural")
def mean_of_the_others(student: Function) -> None:
    """Gives the means of a Gaussian and of a Poisson."""
    assert_close(student(ETA, "gaussian"), [2.0, -1.0])
    assert_close(student(ETA, "poisson"), [7.389056, 0.367879])


@check("mean_from_natural")
def mean_of_a_large_eta(student: Function) -> None:
    """Takes a large η as it is, with no clip."""
    assert_close(student(np.array([-30.0, 30.0]), "gaussian"), [-30.0, 30.0])
    assert_close(student(np.array([-8.0, 8.0]), "bernoulli"), [0.0003353501, 0.9996646])
    assert_close(student(np.array([-30.0, 30.0]), "poisson"), [0.0, 10686470000000.0])


@check("log_partition")
def partition_of_bernoulli(student: Function) -> None:
    """Gives the values of the worked example."""
    assert_close(student(ETA, "bernoulli"), [2.126928, 0.313262])


@check("log_partition")
def partition_of_the_others(student: Function) -> None:
    """Gives a(η) for a Gaussian and for a Poisson."""
    assert_close(student(ETA, "gaussian"), [2.0, 0.5])
    assert_close(student(ETA, "poisson"), [7.389056, 0.367879])


@check("log_partition")
def partition_of_a_large_eta(student: Function) -> None:
    """Takes a large η as it is, with no clip."""
    assert_close(student(np.array([-30.0, 30.0]), "gaussian"), [450.0, 450.0])
    assert_close(student(np.array([-8.0, 8.0]), "bernoulli"), [0.0003354064, 8.000335])
    assert_close(student(np.array([-30.0, 30.0]), "poisson"), [0.0, 10686470000000.0])


@check("family_probability")
def probability_of_counts(student: Function) -> None:
    """Gives the probabilities of the worked example."""
    assert_close(
        student(np.array([3.0, 0.0]), np.array([1.0, 0.0]), "poisson"), [0.220900, 0.367879]
    )


@check("family_probability")
def probability_of_the_others(student: Function) -> None:
    """Gives a Bernoulli's probabilities and a Gaussian's densities."""
    y = np.array([1.0, 0.0])
    assert_close(student(y, ETA, "bernoulli"), [0.880797, 0.731059])
    assert_close(student(y, ETA, "gaussian"), [0.241971, 0.241971])


@check("family_probability")
def probability_of_larger_outcomes(student: Function) -> None:
    """Takes a Gaussian's y of either sign, and counts up to 20."""
    assert_close(student(np.array([2.5, -1.5]), ETA, "gaussian"), [0.3520653, 0.3520653])
    assert_close(
        student(np.array([13.0, 20.0]), np.full(2, 2.7), "poisson"), [0.09711149, 0.04014135]
    )


@check("glm_newton_step")
def step_on_counts(student: Function) -> None:
    """Takes the step of the worked example."""
    assert_close(student(GROUPS, COUNTS, np.array([0.0, 1.0]), "poisson"), [1.0, 0.103638])


@check("glm_newton_step")
def step_of_the_others(student: Function) -> None:
    """Solves least squares in one step, and takes logistic regression's step."""
    assert_close(student(GROUPS, COUNTS, np.array([0.0, 3.0]), "gaussian"), [2.0, 1.0])
    assert_close(student(LINE, LABELS, np.zeros(2), "bernoulli"), [-2.0, 0.8])


@check("glm_newton_step")
def step_from_elsewhere(student: Function) -> None:
    """Takes logistic regression's step from a θ that is not 0."""
    assert_close(student(LINE, LABELS, np.array([-1.0, 0.5]), "bernoulli"), [-2.339308, 0.9619945])


@check("fit_glm")
def fit_example(student: Function) -> None:
    """Gives both fits of the worked example."""
    assert_close(student(GROUPS, COUNTS, "gaussian"), [2.0, 1.0], atol=1e-3)
    assert_close(student(GROUPS, COUNTS, "poisson"), [0.693147, 0.405465], atol=1e-3)


@check("fit_glm")
def fit_of_labels(student: Function) -> None:
    """Is logistic regression for the Bernoulli family."""
    assert_close(student(LINE, LABELS, "bernoulli"), [-3.035069, 1.214028], atol=1e-3)


@check("fit_glm")
def fit_after_an_overshoot(student: Function) -> None:
    """Takes enough steps to come back when the first one overshoots."""
    assert_close(
        student(GROUPS, np.array([10.0, 12, 14, 16]), "poisson"), [2.397895, 0.3101549], atol=1e-3
    )
