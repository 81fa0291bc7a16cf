"""Turning an exception from student code into a `Failure`."""

import re
import sys
import traceback
from collections.abc import Callable
from difflib import get_close_matches
from types import FrameType

import numpy as np

from grader.runner.failure import REMOVED, Failure
from grader.runner.statements import source_lines

# A function that names the student's module or cell that a frame runs, or gives None for others.
Owner = Callable[[FrameType], str | None]


class TimeUp(BaseException):
    """Raise this into student code, from a timer, to have it reported as timed out."""


class InputAsked(EOFError):
    """Student code called `input()`."""


class BrokenModule(ImportError):
    """Student code asked one of its own files for a name whose definition had failed."""


_KINDS: dict[type[BaseException], str] = {
    TimeUp: "timeout",
    InputAsked: "input",
    BrokenModule: "broken_module",
    SystemExit: "exit",
    RecursionError: "recursion",
    MemoryError: "memory",
    PermissionError: "denied",
    FileNotFoundError: "missing_file",
    ModuleNotFoundError: "no_module",
    NameError: "unknown_name",
}
_KINDS_WITHOUT_QUOTE = {"timeout", "input", "broken_module", "exit", "stub", "needs", "removed"}
_USUAL_IMPORTS = ("numpy", "np", "pd", "plt", "sp", "la", "LA", "nn", "tf", "it")
# NumPy's messages for a name that it does not have.
_MISSING_FROM_NUMPY = re.compile(
    r"`np\.(\w+)` was removed|module 'numpy' has no attribute '(\w+)'"
    r"|cannot import name '(\w+)' from 'numpy'"
)


def is_interruption(error: BaseException) -> bool:
    """Whether a person stopped the run or left the debugger, which is no fault of the code."""
    from_debugger = type(error).__module__ in ("bdb", "_pytest.outcomes")
    return from_debugger or isinstance(error, KeyboardInterrupt)


def failure_from_exception(error: BaseException, owner: Owner, function: str | None) -> Failure:
    """Classify an exception. `function` is the one that was called, or None while loading."""
    if is_interruption(error):
        raise error
    frames = list(traceback.walk_tb(error.__traceback__))
    # The innermost frame of the student's own code.
    frame, line = next((one for one in reversed(frames) if owner(one[0]) is not None), (None, 0))
    kind = next((kind for cls, kind in _KINDS.items() if isinstance(error, cls)), "raised")
    subject = error.name if isinstance(error, ImportError | NameError) else None
    text = _text(error)
    if isinstance(error, NotImplementedError) and frame and frame is frames[-1][0]:
        subject = frame.f_code.co_name
        stubs = (function, f"{function}.__init__", "<module>")
        kind = "stub" if frame.f_code.co_qualname in stubs else "needs"
    elif isinstance(error, TypeError) and function and not frame and "argument" in text:
        kind = "signature"
    elif isinstance(error, OSError) and type(error).__name__ in ("URLError", "ConnectionError"):
        kind = "denied"
    elif isinstance(error, AttributeError | ImportError):
        gone = _MISSING_FROM_NUMPY.match(text)
        name = "".join(gone.groups("")) if gone else ""
        if name in REMOVED:
            kind, subject = "removed", name
    if kind == "unknown_name" and subject and frame and _is_misspelt(subject, frame):
        kind = "misspelt"
    if not subject and kind in ("no_module", "unknown_name"):
        kind = "raised"
    quote = "" if kind in _KINDS_WITHOUT_QUOTE else f"{type(error).__name__}: {text}".strip(": ")
    return Failure(
        kind,
        builtin_name(error),
        str(subject or "")[:100],
        quote,
        source=(frame and owner(frame)) or "",
        line=line or 0,
        loading=function is None,
    )


def _is_misspelt(name: str, frame: FrameType) -> bool:
    """Whether an unknown name is close to a known one, and is not what an import would give."""
    if name in sys.stdlib_module_names or name in _USUAL_IMPORTS or name in np.__all__:
        return False
    known = (*frame.f_code.co_varnames, *frame.f_locals, *frame.f_globals, *frame.f_builtins)
    is_close = get_close_matches(name.lower(), [one.lower() for one in known], 1, 0.75)
    return len(name) <= 2 or bool(is_close)


def builtin_name(error: BaseException) -> str:
    """The name of the nearest built-in class of an exception."""
    return next(kind.__name__ for kind in type(error).__mro__ if kind.__module__ == "builtins")


def syntax_failure(error: Exception, source: str, text: str) -> Failure:
    """The failure of code that does not compile."""
    if not isinstance(error, SyntaxError):  # nested too deeply for the compiler, say
        return Failure("syntax", quote=_text(error), source=source, loading=True)
    line = error.lineno or 0
    shown = "".join(source_lines(text)[line - 1 : line]).strip()[:200]
    quote = f"{type(error).__name__}: {error.msg}\n{shown}".strip()
    return Failure("syntax", quote=quote, source=source, line=line, loading=True)


def _text(error: BaseException) -> str:
    try:
        return str(error)[:1000]
    except Exception:  # the student may have written a `__str__` that fails
        return ""
