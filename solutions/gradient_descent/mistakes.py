import numpy as np

from grader import mistake


def gradient(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    return X.T @ (X @ theta - y)


def descend(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, batches: list[np.ndarray]
) -> np.ndarray:
    for rows in batches:
        theta = theta - rate * gradient(X[rows], y[rows], theta)
    return theta


def cut(order: np.ndarray, size: int) -> list[np.ndarray]:
    return [order[start : start + size] for start in range(0, len(order), size)]


@mistake("least_squares_gradient")
def errors_reversed(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """This points downhill, and a gradient points uphill. Check which way you subtract."""
    return -gradient(X, y, theta)


@mistake("least_squares_gradient")
def mean_gradient(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """You divide by the number of examples. The cost here is a sum, not a mean."""
    return gradient(X, y, theta) / len(y)


@mistake("least_squares_gradient")
def doubled_gradient(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """This is twice the gradient. The ½ in the cost cancels the 2 from the square."""
    return 2 * gradient(X, y, theta)


@mistake("least_squares_gradient")
def mean_squared_error(X: np.ndarray, y: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """This is the gradient of the mean squared error. The cost here is half the sum."""
    return 2 * gradient(X, y, theta) / len(y)


@mistake("batch_step")
def uphill(X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float) -> np.ndarray:
    """Your step goes along the gradient, where the cost rises."""
    return theta + rate * gradient(X, y, theta)


@mistake("batch_step")
def no_rate(X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float) -> np.ndarray:
    """The learning rate is not used, so the step is as long as the whole gradient."""
    return theta - gradient(X, y, theta)


@mistake("batch_step")
def only_the_change(X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float) -> np.ndarray:
    """This is how far θ moves. Return where it ends up."""
    return -rate * gradient(X, y, theta)


@mistake("batch_step")
def mean_step(X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float) -> np.ndarray:
    """You average the gradient over the examples. Here it is summed."""
    return theta - rate * gradient(X, y, theta) / len(y)


@mistake("batch_step")
def one_entry_at_a_time(X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float) -> np.ndarray:
    """Later entries of θ see the earlier ones already moved. All must use the same old θ."""
    for j in range(len(theta)):
        theta[j] -= rate * gradient(X, y, theta)[j]
    return theta


@mistake("batch_descent")
def one_step_too_few(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, steps: int
) -> np.ndarray:
    """You take one step too few. Count how often your loop runs."""
    return descend(X, y, theta, rate, [np.arange(len(y))] * (steps - 1))


@mistake("batch_descent")
def one_step_too_many(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, steps: int
) -> np.ndarray:
    """You take one step too many. Count how often your loop runs."""
    return descend(X, y, theta, rate, [np.arange(len(y))] * (steps + 1))


@mistake("batch_descent")
def stale_gradient(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, steps: int
) -> np.ndarray:
    """Every step uses the gradient at the start. The gradient changes as θ moves."""
    return theta - steps * rate * gradient(X, y, theta)


@mistake("batch_descent")
def starts_from_zero(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, steps: int
) -> np.ndarray:
    """You start from zeros. Start from the theta that you are given."""
    return descend(X, y, 0 * theta, rate, [np.arange(len(y))] * steps)


@mistake("stochastic_epoch")
def order_ignored(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, order: np.ndarray
) -> np.ndarray:
    """You visit the rows from top to bottom. The result depends on the order given."""
    return descend(X, y, theta, rate, cut(np.sort(order), 1))


@mistake("stochastic_epoch")
def errors_from_the_start(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, order: np.ndarray
) -> np.ndarray:
    """Every error is worked from the starting θ, which adds up to one batch step."""
    return descend(X, y, theta, rate, [order])


@mistake("stochastic_epoch")
def last_example_skipped(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, order: np.ndarray
) -> np.ndarray:
    """The last example in the order is never visited."""
    return descend(X, y, theta, rate, cut(order[:-1], 1))


@mistake("stochastic_epoch")
def whole_gradient_each_time(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, order: np.ndarray
) -> np.ndarray:
    """Each of your steps uses all the examples. A stochastic step looks at one."""
    return descend(X, y, theta, rate, [order] * len(order))


@mistake("stochastic_epoch")
def one_error_each_entry(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, order: np.ndarray
) -> np.ndarray:
    """You work the error again after moving each entry of θ. One step has one error."""
    for row in order:
        theta = one_entry_at_a_time(X[[row]], y[[row]], theta, rate)
    return theta


@mistake("minibatch_epoch")
def remainder_dropped(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, order: np.ndarray, size: int
) -> np.ndarray:
    """The rows left over after the last full mini-batch are never used."""
    return descend(X, y, theta, rate, cut(order, size)[: len(order) // size])


@mistake("minibatch_epoch")
def batches_averaged(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, order: np.ndarray, size: int
) -> np.ndarray:
    """You average within each mini-batch, as many libraries do. Here it is a sum."""
    for rows in cut(order, size):
        theta = descend(X, y, theta, rate / len(rows), [rows])
    return theta


@mistake("minibatch_epoch")
def batches_not_shuffled(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, order: np.ndarray, size: int
) -> np.ndarray:
    """You cut X into mini-batches as it stands. Take the rows in the order given."""
    return descend(X, y, theta, rate, cut(np.sort(order), size))


@mistake("minibatch_epoch")
def batches_overlap(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, order: np.ndarray, size: int
) -> np.ndarray:
    """Your mini-batches overlap. Each should begin where the last one ended."""
    return descend(X, y, theta, rate, [order[i : i + size] for i in range(len(order))])


@mistake("minibatch_epoch")
def batches_evened_out(
    X: np.ndarray, y: np.ndarray, theta: np.ndarray, rate: float, order: np.ndarray, size: int
) -> np.ndarray:
    """You even out the mini-batches, as `np.array_split` does. Only the last may be smaller."""
    return descend(X, y, theta, rate, np.array_split(order, len(cut(order, size))))
