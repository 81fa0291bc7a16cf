"""Sparing scikit-learn two questions that it asks thousands of times, with the same answers.

On a check's small data they take two fifths of a fit. Every argument is still validated. A version
of scikit-learn that has no such names is left as it is.
"""

import sys
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

import numpy as np


def speed_up_scikit_learn() -> None:
    """Put the shortcuts in place, if scikit-learn has been imported."""
    estimator = getattr(sys.modules.get("sklearn.base"), "BaseEstimator", None)
    if estimator and (read_names := vars(estimator).get("_get_param_names")):
        # An estimator's parameters are those of its constructor.
        known: Callable[..., list[str]] = cache(
            lambda kind, _constructor: read_names.__func__(kind)
        )
        estimator._get_param_names = classmethod(lambda kind: list(known(kind, kind.__init__)))
    narwhals = sys.modules.get("narwhals.stable.v2.dependencies")  # says whether a value is a table
    for name in ("is_into_dataframe", "is_into_series"):
        if is_table := getattr(narwhals, name, None):
            setattr(narwhals, name, _never_an_array(is_table))


def _never_an_array(is_table: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return wraps(is_table)(lambda value: type(value) is not np.ndarray and is_table(value))
