"""Turning an exception from student code into a `Failure`."""

import re
import traceback
from collections.abc import Callable
from types import FrameType

from grader.runner.failure import REMOVED, Failure

# A function that names the student's module or cell that a frame runs, or gives None for others.
Owner = Callable[[FrameType], str | None]


class TimeUp(BaseException):
    """Raise this into student code, from a timer, to have it reported as timed out."""


class InputAsked(EOFError):
    """Raised when student code calls `input()`."""


class BrokenModule(ImportError):
    """Raised when student code imports another of the student's files, which fails to load."""


_KINDS: dict[type[BaseException], str] = {
    TimeUp: "timeout",
    InputAsked: "input",
    BrokenModule: "broken_module",
    SystemExit: "exit",
    RecursionError: "recursion",
    MemoryError: "memory",
    PermissionError: "denied",
    ModuleNotFoundError: "no_module",
    NameError: "unknown_name",
}
_KINDS_WITHOUT_QUOTE = {"timeout", "input", "broken_module", "exit", "stub", "needs", "removed"}
_INTERRUPTING_MODULES = ("bdb", "_pytest.outcomes")
# NumPy's messages for a name that it does not have.
_MISSING_FROM_NUMPY = re.compile(
    r"`np\.(\w+)` was removed|module 'numpy' has no attribute '(\w+)'"
    r"|cannot import name '(\w+)' from 'numpy'"
)


def diagnose(error: BaseException, owner: Owner, function: str | None) -> Failure:
    """Return the kind of failure that an exception shows, and the student's line that raised it.

    `function` names the function that was called, or is None while the code was loading.
    """
    if isinstance(error, KeyboardInterrupt) or type(error).__module__ in _INTERRUPTING_MODULES:
        raise error  # a person stopped the run, or left the debugger
    frames = list(traceback.walk_tb(error.__traceback__))
    own = [(frame, line) for frame, line in frames if owner(frame) is not None]
    exception = next(c.__name__ for c in type(error).__mro__ if c.__module__ == "builtins")
    kind = next((kind for cls, kind in _KINDS.items() if isinstance(error, cls)), "raised")
    subject = error.name if isinstance(error, ImportError | NameError) else None
    text = _text(error)
    if isinstance(error, NotImplementedError) and own and own[-1] == frames[-1]:
        subject = own[-1][0].f_code.co_name
        kind = "stub" if subject in (function, "<module>") else "needs"
    elif isinstance(error, TypeError) and function and not own and "argument" in text:
        kind = "signature"
    elif isinstance(error, AttributeError | ImportError):
        match = _MISSING_FROM_NUMPY.match(text)
        name = "".join(match.groups("")) if match else ""
        if name in REMOVED:
            kind, subject = "removed", name
    if not subject and kind in ("no_module", "unknown_name"):
        kind = "raised"
    return Failure(
        kind,
        exception,
        str(subject or "")[:100],
        ""
        if kind in _KINDS_WITHOUT_QUOTE
        else f"{type(error).__name__}: {text}".strip(": ")[:1000],
        source=(owner(own[-1][0]) or "") if own else "",
        line=(own[-1][1] or 0) if own else 0,
        loading=function is None,
    )


def unreadable(error: Exception, source: str, text: str) -> Failure:
    """Return the failure for code that does not compile. `source` names its module or cell."""
    if not isinstance(error, SyntaxError):  # such as code nested too deeply for the compiler
        return Failure("syntax", quote=_text(error), source=source, loading=True)
    line = error.lineno or 0
    shown = "".join(text.split("\n")[line - 1 : line]).strip()[:200]
    quote = f"{type(error).__name__}: {error.msg}\n{shown}".strip()
    return Failure("syntax", quote=quote, source=source, line=line, loading=True)


def _text(error: BaseException) -> str:
    try:
        return str(error)[:1000]
    except Exception:  # the student may have written a `__str__` that fails
        return ""
