import numpy as np

from grader import as_array, assert_close, check

ROWS = np.loadtxt("houses.csv", delimiter=",")


@check("Ridge", points=2)
def fits(student):
    """Finds theta."""
    model = student()
    model.fit(np.eye(2), np.array([3.0, 6]))
    assert_close(model.theta, [2, 4])


@check("Ridge", points=1)
def predicts(student):
    """Predicts from theta."""
    model = student()
    model.theta = np.array([2.0, 3])
    assert_close(model.error(ROWS[:, :2], ROWS[:, 2]), 1.0)


@check("house_model")
def is_fitted(student):
    """Has a weight for each feature."""
    as_array(student("houses.csv").coef_, (2,))
