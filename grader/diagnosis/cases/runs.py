"""Running an exercise's checks on its solution, to get their calls as cases."""

import dis
import inspect
import math
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

import numpy as np

from grader.checks.compare import recording_comparisons
from grader.checks.trial import TrustedFunction, run_check
from grader.diagnosis.cases.callbacks import callbacks_in
from grader.diagnosis.cases.case import Case, encode_arguments
from grader.diagnosis.cases.equality import asks_for_equality
from grader.diagnosis.cases.scripts import record
from grader.diagnosis.cases.values import leaves
from grader.records.plain import decode, encode
from grader.records.results import Outcome
from grader.records.topic import Check, Exercise


class CheckRuns:
    """Runs each check once for each seed, until the `deadline`. Its cases may hold secrets."""

    def __init__(self, exercise: Exercise, deadline: float) -> None:
        self._exercise, self._deadline = exercise, deadline
        self._reference: Any = exercise.reference
        self._runs: dict[tuple[str, str], list[Case]] = {}
        self.callbacks: dict[str, Callable[..., Any]] = {}  # that the checks have passed, by label

    def cases(self, check: Check, seed: str) -> list[Case]:
        """The calls that a check makes of the solution, as far as they can be made again."""
        if (check.name, seed) not in self._runs:
            cases, has_passed = self._record(check, seed)
            self._runs[check.name, seed] = cases if has_passed else []
        return self._runs[check.name, seed]

    def drawing_from(self, rng: np.random.Generator, check: Check, seed: str) -> list[Case]:
        """The calls that it makes when it is given this generator, whether or not it passes."""

        @wraps(check.run)
        def run(**offered: Any) -> None:
            check.run(**{name: rng if name == "rng" else value for name, value in offered.items()})

        return self._record(replace(check, run=run), seed)[0]

    def _record(self, check: Check, seed: str) -> tuple[list[Case], bool]:
        """Run a check on the solution. Returns its cases, and whether it passed."""
        is_someone_waiting = self._deadline < math.inf
        if time.monotonic() > self._deadline or (is_someone_waiting and _imports_anew(check)):
            return [], False
        with recording_comparisons() as comparisons:
            trial = run_check(self._exercise, check, TrustedFunction(self._reference), seed)
        self.callbacks |= callbacks_in([trial])
        # The tolerances of each value that the check compared, by that value's identity.
        compared = {
            id(part): (rtol, atol)
            for actual, rtol, atol in comparisons
            for part in (actual, *(actual if isinstance(actual, tuple) else ()))
        }
        cases = []
        for operation, args, kwargs, value in record(trial.calls, trial.replies):
            parts = value if isinstance(value, tuple) and id(value) not in compared else [value]
            tolerances = [compared[id(part)] for part in parts if id(part) in compared]
            arguments = encode_arguments(args, kwargs, self.callbacks)
            case = Case(arguments, encode(value).decode(), *max(tolerances, default=()))
            is_compared = len(tolerances) == len(parts) or isinstance(value, bool)
            case.one_answer = is_compared or asks_for_equality(inspect.unwrap(check.run))
            case.public, case.operation, case.callbacks = check.public, operation, self.callbacks
            case.check, case.seed = check.name, seed
            # A callback that keeps a state answers differently the next time.
            has_callback = any(map(callable, leaves(case.values))) and check.public
            if not has_callback or case.accepts(decode(encode(case.run(self._reference)))):
                cases.append(case)
        return cases, trial.outcome is Outcome.PASSED


def _imports_anew(check: Check) -> bool:
    """Whether it imports a module that is not loaded yet. That can take over a second."""
    imports = (one for one in dis.get_instructions(check.run) if one.opname == "IMPORT_NAME")
    return any(one.argval not in sys.modules for one in imports)
