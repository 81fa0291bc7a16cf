"""The messages between the grader and a worker.

The grader sends marshalled tuples. The worker is not trusted, so it sends only JSON and text.
"""

import struct

# A kind, the number of the call that is being answered, and the length of what follows.
HEADER = struct.Struct("<cII")

REQUEST = b"q"
READY = b"r"  # sent before any student code has run
STEP = b"s"
STEP_FAILED = b"x"
PRINTED = b"p"
VALUE = b"v"
FAILURE = b"f"
CALLBACK = b"c"  # the worker asks for one of the check's functions to be run
CALLBACK_RESULT = b"b"

LONGEST_MESSAGE = 2**15  # in bytes; a VALUE has the course's own limit instead


def frame(kind: bytes, serial: int, payload: bytes) -> bytes:
    """Return one message as bytes: the header, then the payload."""
    return HEADER.pack(kind, serial, len(payload)) + payload
