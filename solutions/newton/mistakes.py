from collections.abc import Callable

import numpy as np

from grader import mistake

Fit = tuple[np.ndarray, int]


def g(z: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-z))


def slope(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    return X.T @ (g(X @ theta) - y)


def curvature(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    return (X.T * g(X @ theta) * g(-X @ theta)) @ X


def move(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    return -np.linalg.solve(curvature(X, theta), slope(X, y, theta))


def iterate(
    X: np.ndarray, y: np.ndarray, max_steps: int, done: Callable[[np.ndarray], object]
) -> Fit:
    theta = np.zeros(X.shape[1])
    for steps in range(1, max_steps + 1):
        change = move(X, y, theta)
        theta = theta + change
        if done(change):
            return theta, steps
    return theta, max_steps


def fit(X: np.ndarray, y: np.ndarray, max_steps: int, tolerance: float) -> Fit:
    return iterate(X, y, max_steps, lambda change: np.linalg.norm(change) < tolerance)


@mistake("newton_update")
def plus_sign(theta: np.ndarray, gradient: np.ndarray, hessian: np.ndarray) -> np.ndarray:
    """You move away from the flat point. The sign is the same for a minimum and for a maximum."""
    return theta + np.linalg.solve(hessian, gradient)


@mistake("newton_update")
def not_inverted(theta: np.ndarray, gradient: np.ndarray, hessian: np.ndarray) -> np.ndarray:
    """You multiply by the Hessian. More curvature should make the step shorter."""
    return theta - hessian @ gradient


@mistake("newton_update")
def inverted_entry_by_entry(
    theta: np.ndarray, gradient: np.ndarray, hessian: np.ndarray
) -> np.ndarray:
    """`1 / H` and `H ** -1` invert each entry, which does not invert the matrix."""
    return theta - (1 / hessian) @ gradient


@mistake("newton_update")
def diagonal_only(theta: np.ndarray, gradient: np.ndarray, hessian: np.ndarray) -> np.ndarray:
    """You use only the Hessian's diagonal. The other entries say how the weights interact."""
    return theta - gradient / np.diag(hessian)


@mistake("newton_update")
def only_the_change(theta: np.ndarray, gradient: np.ndarray, hessian: np.ndarray) -> np.ndarray:
    """This is how far θ moves. Return where it ends up."""
    return -np.linalg.solve(hessian, gradient)


@mistake("logistic_gradient")
def gradient_of_likelihood(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """This is the gradient of the log-likelihood. The cost J is its negative."""
    return -slope(X, y, theta)


@mistake("logistic_gradient")
def mean_gradient(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """You divide by the number of examples. The cost here is a sum, not a mean."""
    return slope(X, y, theta) / len(y)


@mistake("logistic_gradient")
def no_sigmoid(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """This is the least-squares gradient. Here the prediction is a probability, not the score."""
    return X.T @ (X @ theta - y)


@mistake("logistic_gradient")
def sigmoid_reversed(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """Your p is the probability of class 0. Look at the sign in the sigmoid's exponent."""
    return slope(X, y, -theta)


@mistake("logistic_gradient")
def last_example_skipped(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The last example is left out of the sum. Look at where your loop ends."""
    return slope(X[:-1], y[:-1], theta)


@mistake("logistic_hessian")
def hessian_of_likelihood(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """This is the Hessian of the log-likelihood. The cost J curves the other way."""
    return -curvature(X, theta)


@mistake("logistic_hessian")
def mean_hessian(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """You divide by the number of examples. The cost here is a sum, not a mean."""
    return curvature(X, theta) / len(X)


@mistake("logistic_hessian")
def no_weights(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """This is the Hessian of least squares. Here each example has a weight."""
    return X.T @ X


@mistake("logistic_hessian")
def one_weight_for_all(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """A dot product has added the weights into one number. Each example keeps its own."""
    return g(X @ theta) @ g(-X @ theta) * X.T @ X


@mistake("logistic_hessian")
def last_row_skipped(X: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The last example is left out of the sum. Look at where your loop ends."""
    return curvature(X[:-1], theta)


@mistake("logistic_newton_step")
def signs_mixed(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The step goes the wrong way. Are the gradient and the Hessian both those of J?"""
    return theta - move(X, y, theta)


@mistake("logistic_newton_step")
def gradient_averaged(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The step is m times too short: the gradient is averaged, but the Hessian is summed."""
    return theta + move(X, y, theta) / len(y)


@mistake("logistic_newton_step")
def hessian_averaged(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The step is m times too long: the Hessian is averaged, but the gradient is summed."""
    return theta + move(X, y, theta) * len(y)


@mistake("logistic_newton_step")
def step_without_last_example(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """The last example is left out of the sums. Look at where your loops end."""
    return theta + move(X[:-1], y[:-1], theta)


@mistake("fit_logistic")
def no_limit(X: np.ndarray, y: np.ndarray, max_steps: int, tolerance: float) -> Fit:
    """You carry on past max_steps. On separable points nothing else would stop the loop."""
    return fit(X, y, 100, tolerance)


@mistake("fit_logistic")
def never_stops_early(X: np.ndarray, y: np.ndarray, max_steps: int, tolerance: float) -> Fit:
    """You always take max_steps steps, so your stopping test never fires."""
    return iterate(X, y, max_steps, lambda change: False)


@mistake("fit_logistic")
def stops_at_once(X: np.ndarray, y: np.ndarray, max_steps: int, tolerance: float) -> Fit:
    """You stop after one step. If θ changes in place, the old θ that you kept changes with it."""
    return iterate(X, y, max_steps, lambda change: True)


@mistake("fit_logistic")
def counted_from_zero(X: np.ndarray, y: np.ndarray, max_steps: int, tolerance: float) -> Fit:
    """θ is right, but the count is one short. A loop's index starts at 0."""
    theta, steps = fit(X, y, max_steps, tolerance)
    return theta, steps - 1


@mistake("fit_logistic")
def one_step_too_few(X: np.ndarray, y: np.ndarray, max_steps: int, tolerance: float) -> Fit:
    """You give up one step before max_steps. Count how often your loop can run."""
    return fit(X, y, max_steps - 1, tolerance)


@mistake("fit_logistic")
def last_step_not_taken(X: np.ndarray, y: np.ndarray, max_steps: int, tolerance: float) -> Fit:
    """You stop one step early. Test the move itself, and take and count the short step too."""
    _, steps = fit(X, y, max_steps + 1, tolerance)
    return fit(X, y, steps - 1, tolerance)


@mistake("fit_logistic")
def lengths_compared(X: np.ndarray, y: np.ndarray, max_steps: int, tolerance: float) -> Fit:
    """You compare the lengths of the old and the new θ. It can move without changing length."""
    lengths = [0.0]
    for steps in range(1, max_steps + 1):
        theta, _ = fit(X, y, steps, 0)
        lengths.append(float(np.linalg.norm(theta)))
        if abs(lengths[-1] - lengths[-2]) < tolerance:
            break
    return theta, steps


@mistake("fit_logistic")
def signed_move(X: np.ndarray, y: np.ndarray, max_steps: int, tolerance: float) -> Fit:
    """Your stopping test keeps the move's signs, so a long move downwards counts as short."""
    return iterate(X, y, max_steps, lambda change: change.max() < tolerance)
