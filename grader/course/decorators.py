"""How an author says what a function is. Each decorator tags the function and returns it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any, TypeVar

from grader.errors import CourseError
from grader.records.questions import Kind

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)
T = TypeVar("T")
_TAG = "__mldrills__"
_TARGET = "__mldrills_aimed_at__"
# Canvas rounds what is typed to 4 decimals, so nothing finer than this can be asked for.
MAX_PLACES = 3
FINEST_TOLERANCE = 0.0005


@dataclass(frozen=True)
class CheckTag:
    """Marks a function as a check of the exercise named `target`."""

    target: str
    points: float = 0


@dataclass(frozen=True)
class MistakeTag:
    """Marks a function as a wrong version of the exercise or part named `target`."""

    target: str


@dataclass(frozen=True)
class PartTag:
    """Marks a function as a part of a problem, and says how it is answered and scored."""

    kind: Kind
    points: float
    places: int | None = None
    within: float | None = None
    options: tuple[str, ...] = ()
    show: int | None = None
    shuffle: bool = True
    may_repeat: bool = False  # its key may be that of an earlier part

    def __post_init__(self) -> None:
        if callable(self.places) or any(callable(option) for option in self.options):
            raise TypeError(f"write @{self.kind}(...) with its brackets")
        if self.places is not None and not 0 <= self.places <= MAX_PLACES:
            raise ValueError(f"places must be from 0 to {MAX_PLACES}")
        if self.within is not None and self.within < FINEST_TOLERANCE:
            raise ValueError(f"tolerance must be at least {FINEST_TOLERANCE}")
        if self.points <= 0:
            raise ValueError("points must be above 0")
        numeric_choice = self.kind == "choice" and not self.options and self.places is not None
        if self.kind.startswith("choice") and len(set(self.options)) < 2 and not numeric_choice:
            raise ValueError("name at least two options, or give places for numeric ones")

    @property
    def tolerance(self) -> float:
        """How far an answer may be from the key and still be right."""
        if self.within is not None:
            return self.within
        return FINEST_TOLERANCE if self.places is None else 0.5 / 10**self.places


def error_at_function(function: Any, cause: str, fix: str) -> CourseError:
    """Make an error that names an author's function, with its file and line."""
    if isinstance(function, type):
        file, line = inspect.getfile(function), inspect.getsourcelines(function)[1]
    else:
        code = inspect.unwrap(function).__code__
        file, line = code.co_filename, code.co_firstlineno
    return CourseError.at(file, line, f"`{function.__name__}` {cause}", fix)


def _tag(tag: object, target: str | Function = "") -> Callable[[F], F]:
    def decorate(function: F) -> F:
        if _TAG in vars(function):  # not a tag that a class inherits
            raise error_at_function(
                function, "is marked twice.", "Write a function for each decorator."
            )
        setattr(function, _TAG, tag)
        return function

    setattr(decorate, _TARGET, target)
    return decorate


def tagged(module: ModuleType, kind: type[T]) -> list[tuple[Function, T]]:
    """The functions of a module that carry this kind of tag, in the order written."""
    for name, value in vars(module).items():
        # A bare @check takes the function for its target, and leaves a decorator in its place.
        target_function: Any = getattr(value, _TARGET, None)
        if getattr(target_function, "__name__", None) == name:
            fix = 'Say what it is for, as in @check("name") or @mistake("name").'
            raise error_at_function(target_function, "has a decorator with no brackets.", fix)
    functions = [value for value in vars(module).values() if callable(value)]
    return [
        (function, tag)
        for function in dict.fromkeys(f for f in functions if _TAG in getattr(f, "__dict__", ()))
        if isinstance(tag := getattr(function, _TAG), kind)
        and function.__module__ == module.__name__
    ]


def _name(target: str | Function) -> str:
    return target if isinstance(target, str) else target.__name__


def check(exercise: str | Function, *, points: float | None = None) -> Callable[[F], F]:
    """A check of one exercise. Its docstring is its label, and a failed assertion its verdict.

    With `points`, passing it earns those, once every check with no points has passed.
    """
    if points is not None and not points > 0:
        raise ValueError("points must be above 0")
    return _tag(CheckTag(_name(exercise), points or 0), exercise)


def mistake(target: str | Function) -> Callable[[F], F]:
    """A wrong version of an exercise or a part. Its docstring is what the student reads."""
    return _tag(MistakeTag(_name(target)), target)


def number(
    places: int | None = None,
    *,
    tolerance: float | None = None,
    points: float = 1,
    may_repeat: bool = False,
) -> Callable[[F], F]:
    """A part answered by a number: exact, to some decimal places, or within a tolerance."""
    return _tag(PartTag("number", points, places, tolerance, may_repeat=may_repeat))


def vector(
    places: int | None = None,
    *,
    tolerance: float | None = None,
    points: float = 1,
    may_repeat: bool = False,
) -> Callable[[F], F]:
    """A part answered by several numbers in order."""
    return _tag(PartTag("vector", points, places, tolerance, may_repeat=may_repeat))


def choice(
    *options: str,
    show: int | None = None,
    places: int | None = None,
    shuffle: bool = True,
    points: float = 1,
) -> Callable[[F], F]:
    """A part with one right option. The function returns the name, or names, of the true ones.

    With `places` and no names it returns a number, and its mistakes supply the other options.
    """
    return _tag(PartTag("choice", points, places, None, options, show, shuffle))


def choices(
    *options: str, show: int | None = None, shuffle: bool = True, points: float = 1
) -> Callable[[F], F]:
    """A part where every true option must be picked. The function returns their names."""
    return _tag(PartTag("choices", points, None, None, options, show, shuffle))


def written(*, points: float = 1) -> Callable[[F], F]:
    """A part that a person marks. The function returns what to look for, as text, or None."""
    return _tag(PartTag("written", points))
