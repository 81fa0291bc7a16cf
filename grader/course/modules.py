"""Importing an author's Python files, with their faults reported by file and line."""

import importlib
import itertools
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from grader.errors import CourseError, InputError
from grader.records.given import Given

_serial = itertools.count()


class Modules:
    """A folder as a package of its own, so that its files can import each other relatively."""

    def __init__(self, root: Path) -> None:
        if not __debug__:
            raise InputError(
                "Python is optimising away assertions, so wrong code would pass its checks.",
                "Unset PYTHONOPTIMIZE, and run without -O.",
            )
        self.root = root
        self.opened_ns = time.time_ns()  # no file was read before this time
        self._given: dict[str, Given] = {}
        self.package = ModuleType(f"_mldrills_course_{next(_serial)}")
        self.package.__path__ = [str(root)]
        sys.modules[self.package.__name__] = self.package

    def given(self, topic: str) -> Given:
        """The files that a topic gives to students."""
        if topic not in self._given:
            self._given[topic] = Given(self.root / "solutions" / topic / "given")
        return self._given[topic]

    def load(self, path: Path) -> ModuleType:
        """Import a Python file of the course, with its topic's given files in reach.

        Raises `CourseError` if that fails.
        """
        parts = path.relative_to(self.root).with_suffix("").parts
        name = ".".join(parts)
        if path.is_file():  # in a handout's kit, it is inside a zip
            _require_utf8(path)
        # Python dates cached bytecode to the second, so it could miss a key that was corrected
        # within one. No bytecode is written.
        cached, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            with self.reporting_errors(path), self.given(parts[1]).in_reach():
                return importlib.import_module(f"{self.package.__name__}.{name}")
        finally:
            sys.dont_write_bytecode = cached

    @contextmanager
    def reporting_errors(self, path: Path) -> Iterator[None]:
        """Turn an exception into an error that names the last line of the course that ran."""
        try:
            yield
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            places = [
                (frame.filename, frame.lineno)
                for frame in traceback.extract_tb(error.__traceback__)
            ]
            text = str(error)
            if isinstance(error, SyntaxError):
                places.append((error.filename or "", error.lineno))
                text = error.msg
            own = [place for place in places if self._owns(Path(place[0]))]
            file, line = own[-1] if own else (str(path), None)
            cause = f"{type(error).__name__}: {text}"
            fix = "Mend that line, then run `mldrills verify`."
            raise CourseError.at(file, line, cause, fix) from error

    def _owns(self, file: Path) -> bool:
        return any(file.is_relative_to(self.root / part) for part in ("solutions", "templates"))


def _require_utf8(path: Path) -> None:
    data = path.read_bytes()
    try:
        data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = "this is not UTF-8, which Python needs."
        raise CourseError.at(path, line, cause, "Save the file as UTF-8.") from None
