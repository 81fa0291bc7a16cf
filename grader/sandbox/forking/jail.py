"""The part of confinement that is the same in every back end: system calls and resource limits."""

import ctypes
import os
import resource
import signal
import struct
from abc import ABC, abstractmethod
from typing import Any

from grader.sandbox.forking import syscalls
from grader.sandbox.rlimits import lower_limit

_OPEN_FILES = 64
# Constants from Linux's headers.
_PR_SET_PDEATHSIG = 1
_PR_SET_SECCOMP = 22
_PR_SET_NO_NEW_PRIVS = 38
_SECCOMP_MODE_FILTER = 2

libc = ctypes.CDLL(None, use_errno=True)
libc.prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]


class BaseJail(ABC):
    """Prepared once in the warm process, and entered by each worker.

    A back end's `Jail` adds its own way of keeping a worker from files.
    """

    barred_calls: tuple[str, ...] = ()  # system calls that it takes off the allowed list

    def __init__(self, settings: dict[str, Any]) -> None:
        require_success(libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        self._parent = os.getpid()
        self._file_bytes = settings["file_bytes"]
        program = syscalls.program(self.barred_calls)
        self._program = ctypes.create_string_buffer(program)
        header = struct.pack("HP", len(program) // 8, ctypes.addressof(self._program))
        self._filter = ctypes.create_string_buffer(header)

    def enter(self) -> None:
        """Confine this process for good. Call it in a new fork, while there is only one thread."""
        self.restrict_files()  # first, because a change of user undoes the next line
        require_success(libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0))
        if os.getppid() != self._parent:
            raise ProcessLookupError("the warm process has gone")
        lower_limit(resource.RLIMIT_FSIZE, self._file_bytes)
        lower_limit(resource.RLIMIT_NOFILE, _OPEN_FILES)
        lower_limit(resource.RLIMIT_CORE, 0)
        address = ctypes.addressof(self._filter)
        require_success(libc.prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, address, 0, 0))

    @abstractmethod
    def restrict_files(self) -> None:
        """In a worker: give up the files that it must not have."""

    @abstractmethod
    def prove(self) -> None:
        """In the trial worker: raise unless files are restricted as promised."""

    def tidy(self) -> None:  # noqa: B027
        """In the warm process: remove what an ended worker left outside its scratch folder."""


def require_success(result: int) -> None:
    """Raise `OSError` if a call to libc failed."""
    if result:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
