"""What a student's code prints during one call."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, Literal, TextIO

MOST_PRINTED = 2000  # characters
# The start of the output is always recorded. With "keep", nothing reaches the real stream. With
# "copy", the recorded part does, and with "leave", all of it does.
Prints = Literal["keep", "copy", "leave"]


class Printed:
    """Records a call's output. It keeps only the start, since a loop can print without end."""

    def __init__(self, prints: Prints) -> None:
        self.prints = prints
        self.text = ""

    @contextmanager
    def capturing(self) -> Iterator[None]:
        """Record standard output and standard error for the length of the block."""
        # Each call gets new, real streams, as students close, reconfigure and detach `sys.stdout`.
        stdout, stderr = (
            io.TextIOWrapper(_Sink(self, to), "utf-8", "replace", "\n", write_through=True)
            for to in (sys.stdout, sys.stderr)
        )
        with redirect_stdout(stdout), redirect_stderr(stderr):
            yield

    def add(self, text: str, to: TextIO) -> None:
        """Record some text, and pass it on to the real stream `to` as `prints` says."""
        kept = text[: MOST_PRINTED + 1 - len(self.text)]
        self.text += kept
        if self.prints == "leave":
            print(text, end="", file=to, flush=True)
        elif self.prints == "copy" and kept:
            to.write(kept)


class _Sink(io.BytesIO):
    def __init__(self, printed: Printed, to: TextIO) -> None:
        self._printed, self._to = printed, to

    def fileno(self) -> int:
        return 1  # for a debugger's line editing, and for a library that starts a process

    def write(self, data: Any) -> int:
        self._printed.add(str(data, "utf-8", "replace"), self._to)
        return len(data)
