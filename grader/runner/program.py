"""A student's files as modules that can import each other, each loaded at most once."""

import builtins
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from grader.runner.exceptions import BrokenModule, InputAsked, diagnose, unreadable
from grader.runner.failure import Failure

PACKAGE = "exercises"
# The released notebook imports these for its public checks, which have no place in grading.
_WITHHELD = ("drills", "grader")
_LIBRARIES = {"conftest", "joblib", "matplotlib", "numpy", "pandas", "scipy", "sklearn"}


class Journal:
    """What is known about the steps of loading: a module, or `cell:line:column` of a statement.

    A worker's journal is also kept by the grader, so it outlasts the worker.
    """

    def __init__(self, failed: Mapping[str, Failure] | None = None, hurry: bool = False) -> None:
        self.failed = dict(failed or {})  # these steps are never run again
        self.hurry = hurry  # a notebook has had its time: its experiments are left out

    def enter(self, step: str) -> None:
        """From now on this step is running; the empty step is the call itself."""

    def fail(self, step: str, failure: Failure) -> None:
        self.failed[step] = failure


class Program:
    def __init__(self, sources: Mapping[str, str], folder: Path | None, journal: Journal) -> None:
        self.sources = dict(sources)
        self.journal = journal
        self.files: dict[str, str] = {}  # a code object's file name -> its module or cell
        self.errors: dict[Failure, BaseException] = {}
        # Only student code sees these, so a file of theirs can hide no module from a library.
        self.builtins = vars(builtins) | {"__import__": self._import, "input": _refuse_input}
        self._folder = folder
        self._modules: dict[str, ModuleType] = {}
        self._displaced: dict[str, ModuleType | None] = {}
        self._step = ""

    def owner(self, frame: FrameType) -> str | None:
        return self.files.get(frame.f_code.co_filename)

    def load(self, name: str) -> ModuleType | Failure:
        if name not in self._modules and name not in self.journal.failed:
            with self.step(name):
                failure = self._run(name)
            if failure:
                self.journal.fail(name, failure)
        return self.journal.failed.get(name) or self._modules[name]

    @contextmanager
    def step(self, step: str) -> Iterator[None]:
        outer, self._step = self._step, step
        self.journal.enter(step)
        try:
            yield
        finally:
            self._step = outer
            self.journal.enter(outer)

    def keep(self, failure: Failure, error: BaseException) -> Failure:
        self.errors[failure] = error
        return failure

    def close(self) -> None:
        for name, earlier in self._displaced.items():
            if earlier is not None:
                sys.modules[name] = earlier
            else:
                sys.modules.pop(name, None)
        self._displaced.clear()

    def _run(self, name: str) -> Failure | None:
        file = str((self._folder or Path()) / f"{name}.py")
        self.files[file] = name
        text = self.sources[name].removeprefix("\ufeff")
        try:
            compiled = compile(text, file, "exec", dont_inherit=True, optimize=0)
        except Exception as error:
            return self.keep(unreadable(error, name, text), error)
        module = self._modules[name] = ModuleType(name)
        vars(module).update(__file__=file, __builtins__=self.builtins)
        if self._is_own(name):  # dataclasses and pickle look for a class's module there
            self._displaced.setdefault(name, sys.modules.get(name))
            sys.modules[name] = module
        try:
            exec(compiled, vars(module))
        except BaseException as error:
            del self._modules[name]
            return self.keep(diagnose(error, self.owner, None), error)
        return None

    def _is_own(self, name: str) -> bool:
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
        if first in _WITHHELD:
            raise ModuleNotFoundError(f"No module named {first!r}", name=first)
        if first == PACKAGE:
            module = self._require(rest) if rest else None
            return module if module and fromlist else self._package()
        if self._is_own(name):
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
        def member(name: str) -> ModuleType:
            if name.startswith("__"):
                raise AttributeError(name)
            return self._require(name)

        package = ModuleType(PACKAGE)
        vars(package)["__getattr__"] = member
        return package


def _refuse_input(prompt: Any = "") -> str:
    raise InputAsked("nobody is there to type")
