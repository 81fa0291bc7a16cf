from typing import Any

import numpy as np

from grader import mistake, number


def draw(rng: np.random.Generator) -> dict[str, Any]:
    # Hundredths times tenths, so that the evidence is exact in three decimals.
    return {
        "prior": rng.choice([2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 35, 40]) / 100,
        "hit": rng.integers(5, 10) / 10,
        "false_alarm": rng.integers(1, 5) / 10,
    }


@number()
def evidence(prior: float, hit: float, false_alarm: float) -> float:
    return prior * hit + (1 - prior) * false_alarm


@mistake(evidence)
def faulty_only(prior: float, hit: float) -> float:
    """You counted only the alarms on faulty parts. Sound parts set it off too."""
    return prior * hit


@mistake(evidence)
def rates_added(hit: float, false_alarm: float) -> float:
    """You added the two rates. Each applies only to its own share of the parts."""
    return hit + false_alarm


@mistake(evidence)
def all_parts_sound(prior: float, hit: float, false_alarm: float) -> float:
    """You applied the false-alarm rate to all the parts. It applies only to the sound ones."""
    return prior * hit + false_alarm


@number(places=3)
def posterior(prior: float, hit: float, evidence: float) -> float:
    return prior * hit / evidence


@mistake(posterior)
def turned_round(hit: float) -> float:
    """This is the chance of an alarm given a fault. The question asks the other way round."""
    return hit


@mistake(posterior)
def prior_dropped(hit: float, false_alarm: float) -> float:
    """You compared the two rates alone, as if half of all the parts were faulty."""
    return hit / (hit + false_alarm)


@mistake(posterior)
def joint_only(prior: float, hit: float) -> float:
    """This is the share of all parts that are faulty and flagged. Count among the flagged only."""
    return prior * hit


@mistake(posterior)
def complement(prior: float, hit: float, evidence: float) -> float:
    """This is the probability that the flagged part is sound."""
    return 1 - prior * hit / evidence
