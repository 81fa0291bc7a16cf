"""A student whose code runs in this process."""

import warnings
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from grader.records.calls import Call, Code, Reply
from grader.records.plain import decode
from grader.records.results import Outcome
from grader.runner.calling import Restricted, evaluate
from grader.runner.cells import Notebook
from grader.runner.exceptions import diagnose
from grader.runner.failure import Failure, word
from grader.runner.program import Journal, Program


class Runner:
    """With `folder`, the code's file names are real paths there, so a debugger can list it."""

    def __init__(
        self, code: Code, folder: Path | None = None, journal: Journal | None = None
    ) -> None:
        self.code = code
        self.error: BaseException | None = None  # behind the last fault, with its traceback
        self._program = Program(code.modules, folder, journal or Journal())
        self._libraries = [(vars(module), vars(module).copy()) for module in (np, np.linalg)]

    def answer(self, call: Call) -> Reply:
        result = self.attempt(call)
        if isinstance(result, Failure):
            self.error = self._program.errors.get(result)
            return Reply(fault=word(result, call, self.code))
        return Reply(decode(result))

    def attempt(self, call: Call) -> bytes | Failure:
        """The encoded result, or why there is none."""
        # What one function does to shared settings must reach neither the next nor the checks.
        try:
            with warnings.catch_warnings(), np.errstate(all="ignore"):
                result = self._ask_file(call)
                if self.code.cells and _is_unattempted(result):
                    other = self._ask_notebook(call)
                    if not _is_unattempted(other) or call.topic not in self.code.modules:
                        return other
                return result
        finally:
            self._undo_patches()

    def close(self) -> None:
        self._program.close()

    @cached_property
    def _notebook(self) -> Notebook:
        return Notebook(self.code.cells, self._program)

    def _ask_file(self, call: Call) -> bytes | Failure:
        if call.topic not in self.code.modules:
            return Failure("no_file")
        module = self._program.load(call.topic)
        return module if isinstance(module, Failure) else self._call(vars(module), call)

    def _ask_notebook(self, call: Call) -> bytes | Failure:
        notebook = self._notebook
        result = self._call(notebook.names, call)
        if isinstance(result, Failure):
            # A stub or a gap is only the symptom, where a definition was written and failed.
            if result.kind in ("undefined", "stub"):
                return notebook.blame.get(call.function, result)
            if result.kind in ("needs", "unknown_name"):
                return notebook.blame.get(result.subject, result)
        return result

    def _call(self, names: Mapping[str, Any], call: Call) -> bytes | Failure:
        function = names.get(call.function)
        if not callable(function):
            return Failure("undefined")
        try:
            return evaluate(function, call)
        except Restricted as error:
            return Failure("restricted", subject=error.args[0])
        except BaseException as error:
            return self._program.keep(diagnose(error, self._program.owner, call.function), error)

    def _undo_patches(self) -> None:
        for names, original in self._libraries:
            try:
                untouched = names == original
            except Exception:  # an array in a function's place
                untouched = False
            if not untouched:
                # New names stay: a lazy submodule, or a student's `np.int = int`.
                names.update(original)
                original.update(names)


def _is_unattempted(result: bytes | Failure) -> bool:
    return isinstance(result, Failure) and result.outcome is Outcome.UNATTEMPTED
