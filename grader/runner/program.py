"""A student's files as modules that can import each other, each loaded at most once."""

import builtins
import linecache
import re
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from grader.records.calls import Code, is_cell
from grader.runner.exceptions import BrokenModule, InputAsked
from grader.runner.failure import Failure
from grader.runner.imports import PACKAGE, imported_names
from grader.runner.journal import Journal, Step
from grader.runner.namespace import Namespace
from grader.runner.statements import source_lines

# The engine and the handout's script, which student code has no use for.
_WITHHELD = ("drills", "grader")
# A student's file of one of these names does not hide the real module.
_LIBRARIES = {"conftest", "joblib", "matplotlib", "numpy", "pandas", "scipy", "sklearn"}


class _Shell:
    """Stands in for IPython's shell: every method does nothing."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *args, **kwargs: None


class Program:
    """All of one student's code. `exercises` are the names that will be called."""

    def __init__(
        self, code: Code, exercises: Collection[str], folder: Path, journal: Journal
    ) -> None:
        self.code = code
        self.journal = journal
        # The exception behind each failure, for a debugger.
        self.errors: dict[Failure, BaseException | None] = {}
        # Only student code sees these, so a file of theirs can hide no module from a library.
        self.builtins = vars(builtins) | {
            "__import__": self._import,
            "input": _refuse_input,
            "display": lambda *values, **options: print(*values, sep="\n"),
            "get_ipython": _Shell,
        }
        self._texts = {**code.modules, **code.given}
        self._exercises, self._folder = exercises, folder
        self._sources: dict[str, str] = {}  # by a code object's file name: its module or cell
        self._modules: dict[str, ModuleType] = {}
        self._namespaces: dict[str, Namespace] = {}
        self._displaced: dict[str, ModuleType | None] = {}  # from sys.modules
        self._step: Step | None = None

    def file_of(self, source: str) -> str:
        """The file name under which a module or a cell is compiled."""
        file = f"<cell {source}>" if is_cell(source) else str(self._folder / f"{source}.py")
        if source not in self.code.given:
            self._sources[file] = source
        return file

    def owner(self, frame: FrameType) -> str | None:
        """The module or cell that a frame runs, or None if the frame is not the student's."""
        return self._sources.get(frame.f_code.co_filename)

    def files(self) -> Collection[str]:
        """The file names of the student's own code."""
        return self._sources.keys()

    def namespaces(self) -> list[dict[str, Any]]:
        """The global names of all that has been loaded."""
        return [namespace.names for namespace in self._namespaces.values()]

    def namespace(self, source: str) -> Namespace:
        """The names of a module or, for a cell's number, of the notebook. Loads it if need be."""
        if is_cell(source):
            return self._namespaces.get("") or self._load_notebook()
        if source not in self._namespaces:
            module = self._modules[source] = ModuleType(source)
            namespace = Namespace(vars(module), self, self._wanted_from(source))
            self._namespaces[source] = namespace
            vars(module).update(
                __file__=self.file_of(source),
                __builtins__=self.builtins,
                __getattr__=partial(_missing_attribute, source, namespace),
            )
            if self._is_own(source) and source not in _WITHHELD:
                # dataclasses and pickle look for a class's module there.
                self._displaced.setdefault(source, sys.modules.get(source))
                sys.modules[source] = module
            # `inspect` reads source from there, and in grading the file is not on disk.
            file, text = self.file_of(source), self._texts[source]
            lines = [f"{line}\n" for line in source_lines(text)]
            linecache.cache[file] = (len(text), None, lines, file)
            namespace.load({source: text})
        return self._namespaces[source]

    @contextmanager
    def step(self, step: Step) -> Iterator[None]:
        """Tell the journal that this step runs for the length of the block."""
        outer, self._step = self._step, step
        self.journal.enter(step)
        try:
            yield
        finally:
            self._step = outer
            self.journal.enter(outer)

    def close(self) -> None:
        """Take the student's modules out of `sys.modules` again."""
        for name, earlier in self._displaced.items():
            if earlier is not None:
                sys.modules[name] = earlier
            else:
                sys.modules.pop(name, None)
        self._displaced.clear()

    def _load_notebook(self) -> Namespace:
        names = {"__name__": "__main__", "__builtins__": self.builtins}
        notebook = self._namespaces[""] = Namespace(names, self, self._exercises)
        notebook.load(self.code.numbered_cells)
        return notebook

    def _wanted_from(self, module: str) -> set[str]:
        """The names that may be asked of a module: the exercises, and any word of its importers."""
        users = [
            text for text in self.code.texts if module in text and module in imported_names(text)
        ]
        if users and self.code.cells:
            users += self.code.cells  # one cell imports what another uses
        return {*self._exercises, *re.findall(r"\w+", " ".join(users))}

    def _is_own(self, name: str) -> bool:
        taken = name in sys.stdlib_module_names or name in _LIBRARIES
        return name in self._texts and not taken

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        first, _dot, rest = (f"{PACKAGE}.{name}" if level else name).partition(".")
        if first == PACKAGE:
            module = self._require(rest) if rest else None
            return module if module and fromlist else self._package()
        if self._is_own(name):
            return self._require(name)
        if first in _WITHHELD:
            raise ModuleNotFoundError(f"No module named {first!r}", name=first)
        return builtins.__import__(name, globals, locals, fromlist or (), level)

    def _require(self, name: str) -> ModuleType:
        if name not in self._texts:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        self.namespace(name)
        return self._modules[name]

    def _package(self) -> ModuleType:
        def member(name: str) -> ModuleType:
            if name.startswith("__"):
                raise AttributeError(name)
            return self._require(name)

        package = ModuleType(PACKAGE)
        vars(package)["__getattr__"] = member
        return package


def source_of(file: str) -> str:
    """The inverse of `Program.file_of`."""
    return file.removeprefix("<cell ")[:-1] if file.startswith("<cell ") else Path(file).stem


def _missing_attribute(module: str, namespace: Namespace, name: str) -> Any:
    if not name.startswith("__") and namespace.why_undefined(name):
        raise BrokenModule(f"{module}.py fails to define {name}", name=module)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _refuse_input(prompt: Any = "") -> str:
    raise InputAsked("nobody is there to type")
