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
from grader.runner.calling import evaluate
from grader.runner.cells import Notebook
from grader.runner.failure import Failure, to_fault
from grader.runner.program import Journal, Program


class Runner:
    """Loads a student's code and answers calls with it, in this process.

    If `folder` is given, the code's file names are real paths in it, so a debugger can list them.
    """

    def __init__(
        self, code: Code, folder: Path | None = None, journal: Journal | None = None
    ) -> None:
        self.code = code
        self.error: BaseException | None = None  # the exception behind the latest fault
        self._program = Program(code.modules, folder, journal or Journal())
        self._libraries = [(vars(module), vars(module).copy()) for module in (np, np.linalg)]

    def answer(self, call: Call) -> Reply:
        """Run the call, and return its value or a fault in the current language."""
        result = self.attempt(call)
        if isinstance(result, Failure):
            self.error = self._program.errors.get(result)
            return Reply(fault=to_fault(result, call, self.code))
        return Reply(decode(result))

    def attempt(self, call: Call) -> bytes | Failure:
        """Run the call, and return its encoded result or why there is none."""
        # A function's changes to shared settings must not affect later calls or the checks.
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
        """Remove the student's modules from `sys.modules`."""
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
            # If the student wrote a definition and it failed, report that failure. The stub or
            # the missing name is only its symptom.
            if result.kind in ("undefined", "stub"):
                return notebook.failed_names.get(call.function, result)
            if result.kind in ("needs", "unknown_name"):
                return notebook.failed_names.get(result.subject, result)
        return result

    def _call(self, names: Mapping[str, Any], call: Call) -> bytes | Failure:
        function = names.get(call.function)
        if not callable(function):
            return Failure("undefined")
        try:
            return evaluate(function, call)
        except BaseException as error:
            return self._program.run_failure(error, call.function)

    def _undo_patches(self) -> None:
        """Restore whatever the student's code replaced in numpy."""
        for names, original in self._libraries:
            try:
                untouched = names == original
            except Exception:  # a function was replaced by an array, which `==` cannot compare
                untouched = False
            if not untouched:
                # Added names are kept, such as a lazy submodule or a student's `np.int = int`.
                names.update(original)
                original.update(names)


def _is_unattempted(result: bytes | Failure) -> bool:
    return isinstance(result, Failure) and result.outcome is Outcome.UNATTEMPTED
