import pandas as pd

from grader import assert_close, check

RIDES = pd.read_csv("data/rides.csv", parse_dates=["day"])


@check("busiest")
def in_order(student):
    """Ranks the stations."""
    assert_close(student(RIDES), pd.Series({"South": 9, "North": 5}))


@check("rides_chart")
def has_bars(student):
    """Draws a labelled bar for each station."""
    ax = student(RIDES)
    assert_close(ax.get_ylabel(), "riders")
    assert_close([bar.get_height() for bar in ax.patches], [9, 5])
