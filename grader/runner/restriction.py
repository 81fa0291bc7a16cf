"""Noticing that a call used a library or a function which its topic does not allow.

A library counts as used if any of its code runs. A function counts only if the student's own
code calls it, since libraries call `sorted` too.
"""

import builtins
import os
import sys
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from cProfile import Profile
from inspect import getattr_static
from types import MethodType, ModuleType
from typing import Any, Protocol

_IMMUTABLE_TYPE = 1 << 8  # a flag of classes that are written in C


class StudentCode(Protocol):
    """Where a student's code is."""

    def files(self) -> Collection[str]:
        """The file names under which it was compiled."""

    def namespaces(self) -> Iterable[dict[str, Any]]:
        """The global names of each of its modules."""


class _Guard:
    """Stands in for a restricted function or class, and reports a call from a student's code."""

    report: Callable[[str, str], None] | None = None  # given the name and the caller's file

    def __init__(self, name: str, real: Any) -> None:
        self._name, self.__wrapped__ = name, real

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if _Guard.report:
            _Guard.report(self._name, sys._getframe(1).f_code.co_filename)
        return self.__wrapped__(*args, **kwargs)

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        is_method = instance is not None and hasattr(self.__wrapped__, "__get__")
        return MethodType(self, instance) if is_method else self

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def __instancecheck__(self, instance: Any) -> bool:
        return isinstance(instance, self.__wrapped__)

    def __mro_entries__(self, bases: Any) -> tuple[type]:
        return (self.__wrapped__,)


def find_function(name: str) -> tuple[Any, str] | None:
    """What holds a function such as `numpy.linalg.inv`, and under which name.

    None if the name is a module's, or its library has not been imported.
    """
    first, *rest = name.split(".")
    holder, path = (
        (sys.modules[first], rest) if first in sys.modules else (builtins, [first, *rest])
    )
    for part in path[:-1]:
        holder = _member(holder, part)
    found = _member(holder, path[-1]) if path else None
    return (holder, path[-1]) if callable(found) and not isinstance(found, ModuleType) else None


def _member(holder: Any, name: str) -> Any:
    """An attribute or None, found without running any code. This is asked before every call."""
    if type(holder) is ModuleType:  # the usual case, in which `getattr_static` is slow
        return vars(holder).get(name)
    return getattr_static(holder, name, None)


def loaded(names: Iterable[str]) -> list[str]:
    """Those of these libraries and functions that have been imported, and so can be watched."""
    return [name for name in names if name in sys.modules or find_function(name)]


@contextmanager
def guarding(names: Iterable[str], code: StudentCode) -> Iterator[None]:
    """Put a guard in place of each of these functions, wherever the student's code may find it."""
    with ExitStack() as undo:
        for name in names:
            found = find_function(name)
            if found is None or _is_written_in_c(found[0]):
                continue
            holder, attribute = found
            real = getattr_static(holder, attribute)
            guard = _Guard(name, real)
            if holder is not builtins:
                undo.callback(setattr, holder, attribute, real)
                setattr(holder, attribute, guard)
            for namespace in code.namespaces():
                namespace.update({key: guard for key, value in namespace.items() if value is real})
                if holder is builtins:
                    namespace.setdefault(attribute, guard)
        yield


@contextmanager
def watching(names: Sequence[str], code: StudentCode, used: list[str]) -> Iterator[None]:
    """Add to `used` those of these loaded libraries and functions that the block uses."""

    def report(name: str, file: str) -> None:
        if name in names and file in code.files():
            used.append(name)

    libraries = [name for name in names if name in sys.modules]
    # A method such as `list.sort` cannot be replaced by a guard, so the profiler looks for it.
    methods = {
        f"<method '{found[1]}' of '{_c_name(found[0])}' objects>": name
        for name in names
        if (found := find_function(name)) and _is_written_in_c(found[0])
    }
    earlier, _Guard.report = _Guard.report, report
    entries: list[Any] = []
    try:
        with (
            guarding(names, code),
            _profiling(entries, bool(methods)) if libraries or methods else nullcontext(),
        ):
            yield
    finally:
        _Guard.report = earlier
        # An import statement may run a package's `__getattr__`, and importing is allowed.
        ran = [
            e for e in entries if not isinstance(e.code, str) and e.code.co_name != "__getattr__"
        ]
        for entry in ran:
            for callee in entry.calls or ():
                if callee.code in methods:
                    report(methods[callee.code], entry.code.co_filename)
        files = {entry.code.co_filename for entry in ran}
        used += [name for name in libraries if any(f.startswith(_locations(name)) for f in files)]


@contextmanager
def _profiling(entries: list[Any], with_methods: bool) -> Iterator[None]:
    """Add to `entries` the profiler's record of each function that the block runs, in any thread.

    The profiler is written in C, so it slows loops little, and it leaves pdb's tracing alone.
    """
    profiles: list[Profile] = []

    def start(*_event: object) -> None:
        sys.setprofile(None)
        profiles.append(Profile(subcalls=with_methods, builtins=with_methods))
        with suppress(ValueError):  # from Python 3.12, the first one sees every thread
            profiles[-1].enable()

    threading.setprofile(start)
    start()
    try:
        yield
    finally:
        profiles[0].disable()
        threading.setprofile(None)
        entries += (entry for profile in profiles for entry in profile.getstats())


def _is_written_in_c(holder: Any) -> bool:
    return isinstance(holder, type) and bool(holder.__flags__ & _IMMUTABLE_TYPE)


def _c_name(kind: type) -> str:
    return f"{kind.__module__}.{kind.__name__}".removeprefix("builtins.")


def _locations(library: str) -> tuple[str, ...]:
    names = getattr(sys.modules.get(library), "__dict__", {})
    if "__path__" in names:
        return tuple(folder + os.sep for folder in names["__path__"])
    return (names["__file__"],) if names.get("__file__") else ()
