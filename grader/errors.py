"""The errors that reach a person as one message, and the phrases that messages share."""

from collections.abc import Sequence
from pathlib import Path


class InputError(Exception):
    """A wrong call or an unusable input: what is wrong, then what to do about it."""

    def __init__(self, cause: str, fix: str = "") -> None:
        super().__init__(cause, fix)
        self.cause = cause
        self.fix = fix

    def __str__(self) -> str:
        return f"{self.cause}\n{self.fix}".strip()


class CourseError(InputError):
    """A fault in a course's own files."""

    @classmethod
    def at(cls, path: Path | str, line: int | None, cause: str, fix: str) -> "CourseError":
        """Make an error whose message starts with the file and, if known, the line."""
        return cls(f"{path}:{line}: {cause}" if line else f"{path}: {cause}", fix)


def first_few(names: Sequence[str], most: int = 5, separator: str = ", ") -> str:
    """The names for a message, of which the rest are only counted: `a, b and 7 more`."""
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return separator.join(names[:most]) + more


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as `1 sheet` or `3 sheets`."""
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"
