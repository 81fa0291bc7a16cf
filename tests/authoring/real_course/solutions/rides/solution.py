"""Bicycle rides."""

import matplotlib.pyplot as plt
import pandas as pd


def busiest(rides: pd.DataFrame) -> pd.Series:
    """The mean riders by station, most first."""
    return rides.groupby("station")["riders"].mean().sort_values(ascending=False)


def rides_chart(rides):
    """The Axes of a bar chart of `busiest`, whose y axis is labelled "riders"."""
    _, ax = plt.subplots()
    return busiest(rides).plot.bar(ax=ax, ylabel="riders")
