"""Keeping a worker from files with Landlock."""

import ctypes
import os
import stat
from contextlib import suppress
from typing import Any

import py_landlock as landlock
from py_landlock import AccessFs as Access
from py_landlock.abi import get_supported_fs, get_supported_net, get_supported_scope

from grader.sandbox.forking.jail import BaseJail, libc, require_success

_READ = Access.READ_FILE | Access.READ_DIR
_WRITE = Access.WRITE_FILE | Access.TRUNCATE
_MANAGE = Access.MAKE_REG | Access.MAKE_DIR | Access.REMOVE_FILE | Access.REMOVE_DIR | Access.REFER
# Constants from Linux's headers.
_CAPABILITY_VERSION_3 = 0x20080522
_CAP_DAC_READ_SEARCH = 2


class Jail(BaseJail):
    """Lets a worker read only the libraries, and write only in its scratch folder."""

    def __init__(self, settings: dict[str, Any], folder: str) -> None:
        super().__init__(settings)
        _drop_capabilities()
        self._ruleset = _ruleset(
            dict.fromkeys(settings["names_only"], Access.READ_DIR)
            | dict.fromkeys(settings["whole"], _READ)
            | {os.devnull: _READ | _WRITE, folder: _READ | _WRITE | _MANAGE}
        )

    def restrict_files(self) -> None:
        """Apply the rules."""
        landlock.restrict_self(self._ruleset, None)
        os.close(self._ruleset)

    def prove(self) -> None:
        """The rules deny whatever they do not name, so one denial shows that they are in force."""
        with suppress(PermissionError):
            os.listdir("/")  # noqa: PTH208
            raise OSError("the kernel accepted Landlock's rules, and does not enforce them")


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
    require_success(libc.capget(header, sets))
    kept = sets[0] & (1 << _CAP_DAC_READ_SEARCH)
    require_success(libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)))
