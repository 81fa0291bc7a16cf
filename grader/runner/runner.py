"""A student whose code runs in this process."""

import warnings
from collections.abc import Collection
from pathlib import Path

import numpy as np

from grader.records.calls import FIRST_CELL, Call, Code, Reply
from grader.records.results import Outcome
from grader.runner.calling import CallBack, Callee
from grader.runner.exceptions import failure_from_exception
from grader.runner.failure import Failure, to_fault
from grader.runner.journal import Journal
from grader.runner.program import Program
from grader.runner.restriction import guarding

_SYMPTOMS = ("stub", "needs", "unknown_name", "misspelt", "script_only")


class Runner:
    """Loads a student's code at the first call, and answers calls with it.

    `exercises` are the names that will be called. The code's file names are paths in `folder`,
    so that a debugger can list it.
    """

    def __init__(
        self,
        code: Code,
        exercises: Collection[str],
        folder: Path | None = None,
        journal: Journal | None = None,
    ) -> None:
        self.code = code
        self.error: BaseException | None = None  # behind the last fault, with its traceback
        self._program = Program(code, exercises, folder or Path.cwd(), journal or Journal())
        self._callee = Callee(self._program)
        self._loaded: set[str] = set()
        self._libraries = [(vars(module), vars(module).copy()) for module in (np, np.linalg)]

    def answer(self, call: Call) -> Reply:
        """The value of a call, or its fault in words."""
        result = self.attempt(call, call.call_back)
        if isinstance(result, Failure):
            self.error = self._program.errors.get(result)
            return Reply(fault=to_fault(result, call, self.code))
        return call.reply(result)

    def attempt(self, call: Call, call_back: CallBack | None = None) -> bytes | Failure:
        """The encoded result, or why there is none."""
        # What one function does to shared settings must reach neither the next nor the checks.
        try:
            with warnings.catch_warnings(), np.errstate(all="ignore"):
                return self._call_in_file_or_notebook(call, call_back)
        finally:
            self._undo_patches()

    def close(self) -> None:
        """Leave nothing of the student's code in `sys.modules`."""
        self._program.close()

    def _call_in_file_or_notebook(self, call: Call, call_back: CallBack | None) -> bytes | Failure:
        """The topic's file comes first, and the notebook counts where that has no attempt."""
        if call.topic not in self.code.modules:
            if not self.code.cells:
                return Failure("no_file")
            return self._call(FIRST_CELL, call, call_back)
        result = self._call(call.topic, call, call_back)
        # A call with a target uses an object, which has come from one of the two already.
        if self.code.cells and call.target is None and _is_unattempted(result):
            in_notebook = self._call(FIRST_CELL, call, call_back)
            if not _is_unattempted(in_notebook):
                return in_notebook
        return result

    def _call(self, source: str, call: Call, call_back: CallBack | None) -> bytes | Failure:
        if source not in self._loaded:
            self._loaded.add(source)
            with guarding(call.restricted, self._program):  # for `def f(sort=sorted)` too
                self._program.namespace(source)
        namespace = self._program.namespace(source)
        function = namespace.names.get(call.function)
        for topic, name, number in call.stand_ins:
            self._replace(topic, name, self._callee.callback(number, call_back), call.function)
        if call.target is None and not callable(function):
            return namespace.why_undefined(call.function) or Failure("undefined")
        try:
            return self._callee.evaluate(function, call, call_back)
        except BaseException as error:
            failure = self._failure_from(error, call.function)
            self._program.errors[failure] = error
        # A stub or an unknown name is only the symptom, where a definition was written and failed.
        if failure.kind in _SYMPTOMS and failure.source:
            name = call.function if failure.kind == "stub" else failure.subject
            return self._program.namespace(failure.source).why_undefined(name) or failure
        return failure

    def _failure_from(self, error: BaseException, function: str) -> Failure:
        """Classify an exception from a call, with what the code's top level shows about it."""
        failure = failure_from_exception(error, self._program.owner, function)
        if failure.kind in ("unknown_name", "misspelt") and failure.source:
            home = self._program.namespace(failure.source)
            if home.is_set_only_as_script(failure.subject):
                return failure._replace(kind="script_only")
        return failure

    def _replace(self, topic: str, name: str, stand_in: object, judged: str) -> None:
        """Put a stand-in wherever an exercise was imported, but not in place of the judged one."""
        sources = [topic] if topic in self.code.modules else []
        for source in [*sources, FIRST_CELL] if self.code.cells else sources:
            home = self._program.namespace(source).names
            own = home.get(name, stand_in)
            for names in self._program.namespaces():
                aliases = [key for key, value in names.items() if value is own and key != judged]
                names.update(dict.fromkeys(aliases, stand_in))
            home[name] = stand_in

    def _undo_patches(self) -> None:
        """Put back whatever the call replaced in numpy."""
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
