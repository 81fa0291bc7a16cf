"""The functions that public checks pass in. A case names one by a label, and never holds it."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from grader.checks.handles import Handle
from grader.checks.trial import Trial
from grader.diagnosis.steps import OutOfSteps, Steps
from grader.records.plain import decode, encode

_STEPS_FOR_A_CALL = 100  # in grading, a callback runs in another process


def callbacks_in(trials: Iterable[Trial]) -> dict[str, Callable[..., Any]]:
    """The functions that these runs of public checks have passed, by their labels."""
    found = {
        f"{trial.check.name} {int(number)}": call.link.resolve("", "callback", int(number))
        for trial in trials
        for call in trial.calls
        if trial.check.public and call.link
        for number in re.findall(rb'"callback",(\d+)', call.arguments)
    }
    return {label: one for label, one in found.items() if not isinstance(one, Handle)}


def unavailable(*_args: Any, **_kwargs: Any) -> Any:
    """Stands for a function that is secret or not at hand. A run that calls it shows nothing."""
    raise OutOfSteps


def remembering(callback: Callable[..., Any], steps: Steps) -> Callable[..., Any]:
    """The function with a cache, since each real call costs many steps."""
    results: dict[bytes, bytes] = {}

    def call(*args: Any, **kwargs: Any) -> Any:
        key = encode([args, kwargs])
        if key not in results:
            steps.take(_STEPS_FOR_A_CALL)
            results[key] = encode(callback(*args, **kwargs))
        return decode(results[key], text_arrays=True)

    return call
