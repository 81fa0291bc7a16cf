"""What a learner has mastered, and which problem they should meet next.

The terminal's quiz and the site both call this, so it imports only the standard library.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from grader.errors import InputError
from grader.i18n import N_, _

FORMAT = 1
MASTERED_STREAK = 2
DAMAGED = N_("Your practice record is damaged, or was saved by a newer mldrills.")
_DAY = 24 * 3600  # seconds
_OVERNIGHT_DAYS = 0.5
_GAP_AFTER_MISS, _GAP_AFTER_RIGHT = 2, 8  # how many other problems come in between
_FIRST_REVIEW_DAYS, _LONGEST_REVIEW_DAYS = 7, 120

Status = Literal["new", "missed", "learning", "mastered"]


@dataclass(frozen=True)
class History:
    """How one problem has gone."""

    asked: int
    streak: int  # how many times in a row it was right or, if negative, missed
    turn: int  # how many problems had been answered when it was last answered
    time: int  # when that was, in seconds since 1970


class Schedule:
    """A learner's history with each problem, by `topic/name`.

    `stored` is what `to_stored` returned earlier, or None for a beginner.
    """

    def __init__(self, stored: Any = None) -> None:
        self._histories = {} if stored is None else _read(stored)

    def to_stored(self) -> dict[str, Any]:
        """The whole schedule as JSON data."""
        problems = {name: asdict(history) for name, history in self._histories.items()}
        return {"format": FORMAT, "problems": problems}

    def record(self, problem: str, is_right: bool, now: float) -> None:
        """Note one answer to a problem. It is right if every part was right at the first try."""
        before = self._histories.get(problem, History(0, 0, 0, 0))
        streak = max(before.streak, 0) + 1 if is_right else min(before.streak, 0) - 1
        self._histories[problem] = History(before.asked + 1, streak, self._turn() + 1, int(now))

    def status(self, problem: str) -> Status:
        """How far the learner has come with a problem."""
        if problem not in self._histories:
            return "new"
        streak = self._histories[problem].streak
        return "missed" if streak < 0 else "learning" if streak < MASTERED_STREAK else "mastered"

    def is_due(self, problem: str, now: float) -> bool:
        """Whether enough problems or days have passed for this one to come back."""
        if problem not in self._histories:
            return False
        history = self._histories[problem]
        days = (now - history.time) / _DAY
        if history.streak >= MASTERED_STREAK:
            doublings = min(history.streak - MASTERED_STREAK, 10)
            return days >= min(_FIRST_REVIEW_DAYS * 2**doublings, _LONGEST_REVIEW_DAYS)
        # The gap grows with each miss, so that a few hard problems cannot shut out the rest.
        gap = _GAP_AFTER_MISS * -history.streak if history.streak < 0 else _GAP_AFTER_RIGHT
        return days >= _OVERNIGHT_DAYS or self._turn() - history.turn >= gap

    def next(self, problems: Sequence[str], now: float) -> str:
        """Choose among `problems`, which are in teaching order.

        A due problem comes first, a missed one before others. Then comes a new one, from the topic
        at hand if it has any. Last come the rest, the unmastered before the mastered.
        """
        latest = max(self._histories, key=lambda name: self._histories[name].turn, default="")

        def urgency(problem: str) -> tuple[int, bool, int]:
            status = self.status(problem)
            if status == "new":
                return 1, _topic_of(problem) != _topic_of(latest), 0
            turn = self._histories[problem].turn
            if self.is_due(problem, now):
                return 0, status != "missed", turn
            return 3 if problem == latest else 2, status == "mastered", turn

        return min(problems, key=urgency)

    def _turn(self) -> int:
        return max((history.turn for history in self._histories.values()), default=0)


def _topic_of(problem: str) -> str:
    return problem.partition("/")[0]


def _read(stored: Any) -> dict[str, History]:
    try:
        if stored["format"] == FORMAT:
            return {
                name: History(**{key: int(value) for key, value in history.items()})
                for name, history in stored["problems"].items()
            }
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
        pass
    raise InputError(_(DAMAGED))
