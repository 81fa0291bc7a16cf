from pathlib import Path

import numpy as np

from grader import as_array, check, score_by_tiers

ROWS = np.loadtxt(Path(__file__).parent / "held_out.csv", delimiter=",")


@check("house_model", points=5)
def accurate(student):
    """Prices other houses."""
    prices = as_array(student("houses.csv").predict(ROWS[:, :2]), (2,))
    error = np.abs(prices - ROWS[:, 2]).mean()
    score_by_tiers(error, {0.1: 5, 3: 2}, "Mean error", lower_is_better=True)
