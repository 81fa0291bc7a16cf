import numpy as np

from grader import Function, assert_close, check

X = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0], [1.0, 3.0], [1.0, 4.0], [1.0, 5.0]])
Y = np.array([0.0, 0.0, 1.0, 0.0, 1.0, 1.0])
ZERO = np.zeros(2)
START = np.array([-1.0, 0.5])


@check("newton_update")
def update_example(student: Function) -> None:
    """Takes the step of the worked example."""
    hessian = np.array([[2.0, 1.0], [1.0, 3.0]])
    assert_close(student(np.array([1.0, 2.0]), np.array([4.0, -3.0]), hessian), [-2.0, 4.0])


@check("logistic_gradient")
def gradient_example(student: Function) -> None:
    """Gives the gradient of the worked example."""
    assert_close(student(X, Y, ZERO), [0.0, -3.5])


@check("logistic_gradient")
def gradient_elsewhere(student: Function) -> None:
    """Gives the gradient at a θ that is not 0."""
    assert_close(student(X, Y, START), [0.317574, -0.742975])


@check("logistic_hessian")
def hessian_example(student: Function) -> None:
    """Gives the Hessian of the worked example."""
    assert_close(student(X, ZERO), [[1.5, 3.75], [3.75, 13.75]])


@check("logistic_hessian")
def hessian_elsewhere(student: Function) -> None:
    """Gives the Hessian where the examples' weights differ."""
    assert_close(student(X, START), [[1.262378, 2.972195], [2.972195, 10.224489]])


@check("logistic_newton_step")
def step_example(student: Function) -> None:
    """Takes the step of the worked example."""
    assert_close(student(X, Y, ZERO), [-2.0, 0.8])


@check("logistic_newton_step")
def step_from_elsewhere(student: Function) -> None:
    """Steps from a θ that is not 0."""
    assert_close(student(X, Y, START), [-2.339308, 0.961995])


@check("fit_logistic")
def fit_example(student: Function) -> None:
    """Gives the fit of the worked example, after four steps."""
    assert_close(student(X, Y, 20, 0.1), ([-3.034950, 1.213980], 4))


@check("fit_logistic")
def fit_more_closely(student: Function) -> None:
    """Takes a fifth step when the tolerance is tighter."""
    assert_close(student(X, Y, 20, 0.001), ([-3.035069, 1.214028], 5))


@check("fit_logistic")
def fit_runs_out_of_steps(student: Function) -> None:
    """Stops at max_steps, before it has converged."""
    assert_close(student(X, Y, 2, 0.1), ([-2.774439, 1.109776], 2))
