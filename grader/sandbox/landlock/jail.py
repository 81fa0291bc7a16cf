"""Confinement on Linux: prepared once in the warm process, entered by each worker."""

import ctypes
import os
import resource
import signal
import stat
import struct

import py_landlock as landlock
from py_landlock import AccessFs as Access
from py_landlock.abi import get_supported_fs, get_supported_net, get_supported_scope
from py_landlock.prctl import set_no_new_privs

from grader.sandbox.landlock import syscalls
from grader.sandbox.rlimits import lower_limit

_READ = Access.READ_FILE | Access.READ_DIR
_WRITE = Access.WRITE_FILE | Access.TRUNCATE
_MANAGE = Access.MAKE_REG | Access.MAKE_DIR | Access.REMOVE_FILE | Access.REMOVE_DIR | Access.REFER
_OPEN_FILES = 64
# Constants from Linux's headers.
_PR_SET_PDEATHSIG = 1
_PR_SET_SECCOMP = 22
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION_3 = 0x20080522
_CAP_DAC_READ_SEARCH = 2

_libc = ctypes.CDLL(None, use_errno=True)
_libc.prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]


class Jail:
    """The Landlock rules, system call filter and resource limits that confine a worker."""

    def __init__(
        self, whole: list[str], names_only: list[str], scratch: str, file_bytes: int
    ) -> None:
        set_no_new_privs()
        _drop_capabilities()
        self._parent = os.getpid()
        self._file_bytes = file_bytes
        self._ruleset = _ruleset(
            dict.fromkeys(names_only, Access.READ_DIR)
            | dict.fromkeys(whole, _READ)
            | {os.devnull: _READ | _WRITE, scratch: _READ | _WRITE | _MANAGE}
        )
        program = syscalls.program()
        self._program = ctypes.create_string_buffer(program)
        header = struct.pack("HP", len(program) // 8, ctypes.addressof(self._program))
        self._filter = ctypes.create_string_buffer(header)

    def enter(self) -> None:
        """Confine this process for good. Call it in a new fork, while there is only one thread."""
        _check(_libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0))
        if os.getppid() != self._parent:
            raise ProcessLookupError("the warm process has gone")
        lower_limit(resource.RLIMIT_FSIZE, self._file_bytes)
        lower_limit(resource.RLIMIT_NOFILE, _OPEN_FILES)
        lower_limit(resource.RLIMIT_CORE, 0)
        landlock.restrict_self(self._ruleset, None)
        os.close(self._ruleset)
        address = ctypes.addressof(self._filter)
        _check(_libc.prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, address, 0, 0))


def _ruleset(rights: dict[str, Access]) -> landlock.RulesetFd:
    abi = landlock.get_abi_version()
    known = get_supported_fs(abi)
    ruleset = landlock.create_ruleset(
        landlock.RulesetAttr(known, get_supported_net(abi), get_supported_scope(abi))
    )
    for path, access in rights.items():
        try:
            descriptor = os.open(path, os.O_PATH | os.O_NOFOLLOW)
        except (FileNotFoundError, PermissionError):
            continue
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            access &= Access.READ_FILE | _WRITE
        landlock.add_rule(ruleset, landlock.PathBeneathAttr(access & known, descriptor))
        os.close(descriptor)
    return ruleset


def _drop_capabilities() -> None:
    """Drop all of root's capabilities except reading any file, which Landlock still restricts.

    That one is kept because the libraries may be in another user's home folder.
    """
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)
    sets = (ctypes.c_uint32 * 6)()
    _check(_libc.capget(header, sets))
    kept = sets[0] & (1 << _CAP_DAC_READ_SEARCH)
    _check(_libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)))


def _check(result: int) -> None:
    if result:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
