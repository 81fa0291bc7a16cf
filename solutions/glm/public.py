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


@check("mean_from_natural")
def mean_of_bernoulli(student: Function) -> None:
    """Gives the Bernoulli means of the worked example."""
    assert_close(student(ETA, "bernoulli"), [0.880797, 0.268941])


@check("mean_from_natural")
def mean_of_the_others(student: Function) -> None:
    """Gives the means of a Gaussian and of a Poisson."""
    assert_close(student(ETA, "gaussian"), [2.0, -1.0])
    assert_close(student(ETA, "poisson"), [7.389056, 0.367879])


@check("log_partition")
def partition_of_bernoulli(student: Function) -> None:
    """Gives the values of the worked example."""
    assert_close(student(ETA, "bernoulli"), [2.126928, 0.313262])


@check("log_partition")
def partition_of_the_others(student: Function) -> None:
    """Gives a(η) for a Gaussian and for a Poisson."""
    assert_close(student(ETA, "gaussian"), [2.0, 0.5])
    assert_close(student(ETA, "poisson"), [7.389056, 0.367879])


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


@check("glm_newton_step")
def step_on_counts(student: Function) -> None:
    """Takes the step of the worked example."""
    assert_close(student(GROUPS, COUNTS, np.array([0.0, 1.0]), "poisson"), [1.0, 0.103638])


@check("glm_newton_step")
def step_of_the_others(student: Function) -> None:
    """Solves least squares in one step, and takes logistic regression's step."""
    assert_close(student(GROUPS, COUNTS, np.array([0.0, 3.0]), "gaussian"), [2.0, 1.0])
    assert_close(student(LINE, LABELS, np.zeros(2), "bernoulli"), [-2.0, 0.8])


@check("fit_glm")
def fit_example(student: Function) -> None:
    """Gives both fits of the worked example."""
    assert_close(student(GROUPS, COUNTS, "gaussian"), [2.0, 1.0], atol=1e-3)
    assert_close(student(GROUPS, COUNTS, "poisson"), [0.693147, 0.405465], atol=1e-3)


@check("fit_glm")
def fit_of_labels(student: Function) -> None:
    """Is logistic regression for the Bernoulli family."""
    assert_close(student(LINE, LABELS, "bernoulli"), [-3.035069, 1.214028], atol=1e-3)
