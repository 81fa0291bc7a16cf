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


@check("newton_update")
def update_at_a_saddle(student: Function) -> None:
    """Takes the same step towards a saddle as towards a minimum."""
    hessian = np.array([[2.0, 1, 0], [1, -3, 0], [0, 0, -1]])
    assert_close(student(np.ones(3), np.array([4.0, -5, 2]), hessian), [0.0, -1.0, 3.0])


@check("newton_update")
def update_adds_nothing(student: Function) -> None:
    """Adds nothing to a Hessian that is tiny."""
    gradient, hessian = 1e-6 * np.array([4.0, -3.0]), 1e-6 * np.array([[2.0, 1.0], [1.0, 3.0]])
    assert_close(student(np.array([1.0, 2.0]), gradient, hessian), [-2.0, 4.0])


@check("logistic_gradient")
def gradient_example(student: Function) -> None:
    """Gives the gradient of the worked example."""
    assert_close(student(X, Y, ZERO), [0.0, -3.5])


@check("logistic_gradient")
def gradient_elsewhere(student: Function) -> None:
    """Gives the gradient at a θ that is not 0."""
    assert_close(student(X, Y, START), [0.317574, -0.742975])


@check("logistic_gradient")
def gradient_when_confident(student: Function) -> None:
    """Counts a confident error in full, and a confident success not at all."""
    X, y = np.array([[4.0, 1], [-3, 2], [5, 3], [-4, 7]]), np.array([0.0, 1, 1, 0])
    assert_close(student(X, y, np.array([10.0, 0])), [7.0, -1.0])


@check("logistic_hessian")
def hessian_example(student: Function) -> None:
    """Gives the Hessian of the worked example."""
    assert_close(student(X, ZERO), [[1.5, 3.75], [3.75, 13.75]])


@check("logistic_hessian")
def hessian_elsewhere(student: Function) -> None:
    """Gives the Hessian where the examples' weights differ."""
    assert_close(student(X, START), [[1.262378, 2.972195], [2.972195, 10.224489]])


@check("logistic_hessian")
def hessian_when_confident(student: Function) -> None:
    """Gives no weight to an example whose probability is all but 0 or 1."""
    X = np.array([[4.0, 1], [-3, 2], [0, 2]])
    assert_close(student(X, np.array([10.0, 0])), [[0.0, 0], [0, 1]], atol=1e-4)


@check("logistic_newton_step")
def step_example(student: Function) -> None:
    """Takes the step of the worked example."""
    assert_close(student(X, Y, ZERO), [-2.0, 0.8])


@check("logistic_newton_step")
def step_from_elsewhere(student: Function) -> None:
    """Steps from a θ that is not 0."""
    assert_close(student(X, Y, START), [-2.339308, 0.961995])


@check("logistic_newton_step")
def step_in_full(student: Function) -> None:
    """Takes the full step when it overshoots, and when the Hessian is tiny."""
    assert_close(student(np.ones((2, 1)), np.array([0.0, 1]), np.array([3.5])), [-13.04263])
    assert_close(student(X / 1000, Y, ZERO), [-2000.0, 800.0], atol=0.1)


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


@check("fit_logistic")
def fit_watches_every_entry(student: Function) -> None:
    """Measures the move of every entry of θ, in either direction."""
    # The fourth step moves the entries by 0.0197 and 0.0079.
    assert_close(student(X, Y, 20, 0.03), ([-3.03495, 1.21398], 4))
    assert_close(student(X, Y, 20, 0.018), ([-3.035069, 1.214028], 5))
    assert_close(student(X[:, ::-1], 1 - Y, 20, 0.018), ([-1.214028, 3.035069], 5))


@check("fit_logistic")
def fit_measures_the_move(student: Function) -> None:
    """Keeps going after a step that turns θ but hardly changes its length."""
    points = np.array([[1.0, 3], [1, 2], [-2, -4], [7, 8], [-1, -2], [-2, -1]])
    # The second step moves θ by 0.036 and changes ‖θ‖ by 0.001. The third moves it by 0.002.
    assert_close(
        student(points, np.array([1.0, 1, 1, 0, 1, 0]), 25, 0.01), ([-0.05251856, -0.1454221], 3)
    )


@check("fit_logistic")
def fit_without_a_minimum(student: Function) -> None:
    """Takes all max_steps steps when a line separates the classes."""
    assert_close(
        student(X, np.repeat([0.0, 1], 3), 6, 0.001), ([-21.48959, 8.595834], 6), rtol=2e-3
    )
