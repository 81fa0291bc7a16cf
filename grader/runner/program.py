"""A student's files as modules that can import each other, each loaded at most once."""

import builtins
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.runner.exceptions import BrokenModule, InputAsked, diagnose, unreadable
from grader.runner.failure import Failure

PACKAGE = "exercises"
# The released notebook imports these for its public checks, which have no place in grading.
_BLOCKED_IMPORTS = ("drills", "grader")
# A student's file with one of these names does not replace the real module.
_LIBRARIES = {"conftest", "joblib", "matplotlib", "numpy", "pandas", "scipy", "sklearn"}


class Journal:
    """A record of which steps of loading a student's code have failed.

    A step is a module's name, or `cell:line:column` for a statement in a notebook. The grader keeps
    a copy of a worker's journal, so the record survives if the worker dies.
    """

    def __init__(
        self, failed: Mapping[str, Failure] | None = None, skip_slow: bool = False
    ) -> None:
        self.failed = dict(failed or {})  # these steps are never run again
        # Once a notebook's time budget is spent, its top-level statements that may be slow are
        # skipped.
        self.skip_slow = skip_slow

    def enter(self, step: str) -> None:
        """Note that this step is now running. The empty step is the function call itself."""

    def fail(self, step: str, failure: Failure) -> None:
        """Record that this step failed, so that it is not run again."""
        self.failed[step] = failure


class Program:
    """A student's modules, with an import system of their own."""

    def __init__(self, sources: Mapping[str, str], folder: Path | None, journal: Journal) -> None:
        self.sources = dict(sources)
        self.journal = journal
        self.files: dict[str, str] = {}  # a code object's file name -> its module or cell
        self.errors: dict[Failure, BaseException] = {}  # the exception behind each failure
        # Only student code uses these, so a student's file never shadows what a library imports.
        self.builtins = vars(builtins) | {"__import__": self._import, "input": _refuse_input}
        self._folder = folder
        self._modules: dict[str, ModuleType] = {}
        self._replaced_modules: dict[str, ModuleType | None] = {}
        self._step = ""

    def load(self, name: str) -> ModuleType | Failure:
        """Return the student's module of this name, loaded on first use, or why it did not load."""
        if name not in self._modules and name not in self.journal.failed:
            with self.step(name):
                failure = self._run(name)
            if failure:
                self.journal.fail(name, failure)
        return self.journal.failed.get(name) or self._modules[name]

    @contextmanager
    def step(self, step: str) -> Iterator[None]:
        """Tell the journal that this step is running for the length of the block."""
        outer, self._step = self._step, step
        self.journal.enter(step)
        try:
            yield
        finally:
            self._step = outer
            self.journal.enter(outer)

    def run_failure(self, error: BaseException, function: str | None = None) -> Failure:
        """Return the failure for an exception from running code, and keep the exception."""
        failure = diagnose(error, lambda frame: self.files.get(frame.f_code.co_filename), function)
        self.errors[failure] = error
        return failure

    def syntax_failure(self, error: Exception, source: str, text: str) -> Failure:
        """Return the failure for an exception from compiling code, and keep the exception."""
        failure = unreadable(error, source, text)
        self.errors[failure] = error
        return failure

    def close(self) -> None:
        """Put back the entries of `sys.modules` that the student's modules replaced."""
        for name, earlier in self._replaced_modules.items():
            if earlier is not None:
                sys.modules[name] = earlier
            else:
                sys.modules.pop(name, None)
        self._replaced_modules.clear()

    def _run(self, name: str) -> Failure | None:
        file = str((self._folder or Path()) / f"{name}.py")
        self.files[file] = name
        text = self.sources[name].removeprefix("\ufeff")
        try:
            compiled = compile(text, file, "exec", dont_inherit=True, optimize=0)
        except Exception as error:
            return self.syntax_failure(error, name, text)
        module = self._modules[name] = ModuleType(name)
        vars(module).update(__file__=file, __builtins__=self.builtins)
        if self._is_student_module(name):  # dataclasses and pickle need it in `sys.modules`
            self._replaced_modules.setdefault(name, sys.modules.get(name))
            sys.modules[name] = module
        try:
            exec(compiled, vars(module))
        except BaseException as error:
            del self._modules[name]
            return self.run_failure(error)
        return None

    def _is_student_module(self, name: str) -> bool:
        taken = name in sys.stdlib_module_names or name in _LIBRARIES
        return name in self.sources and not taken

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        first, _dot, rest = (f"{PACKAGE}.{name}" if level else name).partition(".")
        if first in _BLOCKED_IMPORTS:
            raise ModuleNotFoundError(f"No module named {first!r}", name=first)
        if first == PACKAGE:
            module = self._require(rest) if rest else None
            return module if module and fromlist else self._package()
        if self._is_student_module(name):
            return self._require(name)
        return builtins.__import__(name, globals, locals, fromlist or (), level)

    def _require(self, name: str) -> ModuleType:
        if name not in self.sources:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        module = self.load(name)
        if isinstance(module, Failure):
            raise BrokenModule(f"{name}.py fails to load", name=name) from self.errors.get(module)
        return module

    def _package(self) -> ModuleType:
        """Make a stand-in for the `exercises` package, which loads a module when it is used."""

        def member(name: str) -> ModuleType:
            if name.startswith("__"):
                raise AttributeError(name)
            return self._require(name)

        package = ModuleType(PACKAGE)
        vars(package)["__getattr__"] = member
        return package


def _refuse_input(prompt: Any = "") -> str:
    raise InputAsked("nobody is there to type")
