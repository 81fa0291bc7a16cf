import numpy as np

from grader import Function, assert_close, check

X = np.array([[1.0, 1.0], [1.0, 2.0], [1.0, 3.0]])
Y = np.array([2.0, 3.0, 5.0])
ZERO = np.zeros(2)
START = np.array([1.0, -1.0])
ORDER = np.array([2, 0, 1])


@check("least_squares_gradient")
def gradient_example(student: Function) -> None:
    """Gives the gradient of the worked example."""
    assert_close(student(X, Y, ZERO), [-10.0, -23.0])


@check("least_squares_gradient")
def gradient_elsewhere(student: Function) -> None:
    """Gives the gradient at a θ that is not 0."""
    assert_close(student(X, Y, START), [-13.0, -31.0])


@check("batch_step")
def step_example(student: Function) -> None:
    """Takes the step of the worked example."""
    assert_close(student(X, Y, ZERO, 0.1), [1.0, 2.3])


@check("batch_step")
def step_from_elsewhere(student: Function) -> None:
    """Steps from a θ that is not 0, at another rate."""
    assert_close(student(X, Y, START, 0.05), [1.65, 0.55])


@check("batch_descent")
def descent_example(student: Function) -> None:
    """Takes the two steps of the worked example."""
    assert_close(student(X, Y, ZERO, 0.1, 2), [0.32, 0.78])


@check("batch_descent")
def descent_from_elsewhere(student: Function) -> None:
    """Takes one step from a θ that is not 0."""
    assert_close(student(X, Y, START, 0.05, 1), [1.65, 0.55])


@check("batch_descent")
def descent_reaches_the_minimum(student: Function) -> None:
    """Ends at the solution of the normal equation after many steps."""
    assert_close(student(X, Y, np.zeros(2), 0.1, 400), [1 / 3, 1.5])


@check("batch_descent")
def descent_of_no_steps(student: Function) -> None:
    """Leaves θ as it is when steps is 0."""
    assert_close(student(X, Y, START, 0.1, 0), START)


@check("batch_descent")
def descent_never_stops_early(student: Function) -> None:
    """Takes every step, even when the steps are tiny or the cost rises."""
    assert_close(student(X, Y, ZERO, 1.5e-8, 400), [5.999698e-05, 0.0001379931], atol=1e-7)
    assert_close(student(X, Y, ZERO, 0.2, 4), [-17.2864, -39.104])


@check("stochastic_epoch")
def stochastic_example(student: Function) -> None:
    """Runs the epoch of the worked example."""
    assert_close(student(X, Y, ZERO, 0.1, ORDER), [0.45, 1.4])


@check("stochastic_epoch")
def stochastic_from_elsewhere(student: Function) -> None:
    """Starts from a θ that is not 0, in another order and at another rate."""
    assert_close(student(X, Y, START, 0.05, np.array([1, 2, 0])), [1.494, 0.254])


@check("minibatch_epoch")
def minibatch_example(student: Function) -> None:
    """Runs the epoch of the worked example."""
    assert_close(student(X, Y, ZERO, 0.1, ORDER, 2), [0.59, 1.48])


@check("minibatch_epoch")
def minibatch_special_cases(student: Function) -> None:
    """Is stochastic descent at size 1, and batch descent at size m."""
    assert_close(student(X, Y, ZERO, 0.1, ORDER, 1), [0.45, 1.4])
    assert_close(student(X, Y, ZERO, 0.1, ORDER, 3), [1.0, 2.3])


@check("minibatch_epoch")
def minibatch_leftovers(student: Function) -> None:
    """Fills every mini-batch but the last, which takes the rows that are left."""
    four, y, order = np.vstack([X, [1, -1]]), np.append(Y, 1), np.array([2, 0, 3, 1])
    assert_close(student(four, y, START, 0.1, order, 3), [1.64, 1.08])
    assert_close(student(four, y, START, 0.1, order, 2), [1.79, 0.96])
    assert_close(student(four, y, START, 0.1, order, 32), [2.2, 2.2])
