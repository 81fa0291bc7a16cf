"""The messages between the grader and a worker.

The grader sends marshalled tuples. The worker is not trusted, so it sends only JSON and text.
"""

import struct
from typing import Protocol

# A kind, the number of the call that is being answered, and the length of what follows.
HEADER = struct.Struct("<cII")

REQUEST = b"q"
READY = b"r"  # sent before any student code has run
STEP = b"s"
STEP_FAILED = b"x"
PRINTED = b"p"
VALUE = b"v"
FAILURE = b"f"

LONGEST_NOTE = 2**15  # of any message but a value


def frame(kind: bytes, serial: int, payload: bytes) -> bytes:
    return HEADER.pack(kind, serial, len(payload)) + payload


class CannotStart(Exception):
    """No worker could be had. The student has nothing to do with it."""


class Process(Protocol):
    """A running worker. Nothing here blocks on what the worker chooses to do."""

    pid: int
    scratch: str

    def send(self, data: bytes) -> None: ...

    def receive(self, seconds: float) -> bytes | None:
        """What has arrived: None for nothing yet, and no bytes once the worker has gone."""

    def stop(self) -> int:
        """End the worker and empty its scratch folder. Gives its exit status, or minus a signal."""


class Source(Protocol):
    """Where workers come from."""

    def start(self, libraries: tuple[str, ...]) -> Process: ...

    def close(self) -> None: ...
