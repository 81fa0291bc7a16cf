"""What the KernelSVM project gives you: a base class, and the data. Grading uses its own copy."""

# scikit-learn is imported where it is used: it takes a second, and other topics do not need it.
import inspect
from functools import cache
from typing import Any

import numpy as np

TRAINING_ROWS = 120


class Classifier:
    """Makes a class with `fit` and `predict` work in a Pipeline and in GridSearchCV.

    A search never fits your model itself. It builds a new one from `get_params`, changes that
    with `set_params`, and fits it. scikit-learn's ClassifierMixin and BaseEstimator do the same
    job as this class, and you may inherit from those instead.
    """

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The arguments of `__init__`, each read from the attribute of the same name."""
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **params: Any) -> "Classifier":
        """Change some of those attributes, for the next `fit` to use."""
        if unknown := params.keys() - self.get_params().keys():
            raise ValueError(f"{type(self).__name__} has no parameter {min(unknown)!r}")
        vars(self).update(params)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        """A label for each row. A subclass writes this."""
        raise NotImplementedError

    def score(self, X: np.ndarray, y: np.ndarray) -> float:
        """The accuracy on these rows."""
        return float(np.mean(np.ravel(self.predict(X)) == y))

    def __sklearn_clone__(self) -> "Classifier":
        return type(self)(**self.get_params())

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())


def digit_photos(seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """X_train, X_test, y_train and y_test: real handwritten digits, as a poor camera sees them.

    The label is 1 for a 3 or a 6, and 0 for a 0 or a 4. The seed decides which rows are held
    out, and makes the camera. Its light is uneven and changes from photo to photo, its sensors
    come in no particular order, and each sensor is a little noisy and has units of its own.

    The digits are from "Optical Recognition of Handwritten Digits", by E. Alpaydin and C. Kaynak
    (1998), in the UCI Machine Learning Repository, as scikit-learn ships them. The camera is ours.
    """
    rng = np.random.default_rng(seed)
    images, y = _digits()
    m = len(y)
    down, across = np.mgrid[-1:1:8j, -1:1:8j]
    lamps = np.array([np.ones((8, 8)), down, across])
    light = np.tensordot(rng.uniform(-25, 25, size=(m, 3)), lamps, axes=1)
    photos = images + light + rng.normal(scale=0.5, size=images.shape)
    X = rng.permutation(photos[:, :, 1:7].reshape(m, 48), axis=1)  # the side columns hold little
    units = np.append(np.geomspace(0.01, 10, 47), 10_000)
    X = (X + rng.uniform(60, 90, size=48)) * rng.permutation(units)
    train, test = np.split(rng.permutation(m), [TRAINING_ROWS])
    return X[train], X[test], y[train], y[test]


@cache
def _digits() -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import load_digits

    data = load_digits()
    kept = np.isin(data.target, (0, 3, 4, 6))
    return data.images[kept], np.isin(data.target[kept], (3, 6)).astype(int)
