"""Keeping a worker from files by making it a user who owns none."""

import errno
import os
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.sandbox import scratch
from grader.sandbox.forking.jail import BaseJail
from grader.sandbox.users.proof import require_closed, require_usable

# Neither Debian nor systemd gives out these IDs, and a rootless container still has them.
_USER_IDS = range(60578, 61184)
_SHARED_FOLDERS = ("/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock")


class Jail(BaseJail):
    """Runs workers under a user ID that no account and no other warm process has."""

    # With its umask fixed and no `chmod`, a worker cannot make a file that another can read.
    barred_calls = ("umask",)

    def __init__(self, settings: dict[str, Any], folder: str) -> None:
        super().__init__(settings)
        self._settings, self._scratch = settings, folder
        self._user, self._reservation = _reserve_user()
        # The worker gets its folder as a group. As the owner, it could move the folder away.
        os.chown(folder, 0, self._user)
        Path(folder).chmod(0o770)
        self.tidy()

    def restrict_files(self) -> None:
        """Become the user. That drops all of root's capabilities."""
        self._reservation.close()
        os.umask(0o077)
        os.setgroups([])
        os.setresgid(*[self._user] * 3)
        os.setresuid(*[self._user] * 3)

    def prove(self) -> None:
        """Try this run's very paths, since what a user can read depends on their modes."""
        require_usable(self._settings["packages"], self._scratch, self._settings["private"])
        require_closed(self._settings["private"])

    def tidy(self) -> None:
        """Remove the user's files from the folders in which anyone may write."""
        for shared in {*_SHARED_FOLDERS, self._settings["temporary"]}:
            with suppress(OSError), os.scandir(shared) as entries:
                for entry in entries:
                    with suppress(OSError):
                        if entry.stat(follow_symlinks=False).st_uid != self._user:
                            continue
                        is_folder = entry.is_dir(follow_symlinks=False)
                        (scratch.remove if is_folder else os.unlink)(entry.path)


def _reserve_user() -> tuple[int, socket.socket]:
    """A free user ID, and a socket whose name keeps it ours until this process ends."""
    import grp
    import pwd

    taken = {user.pw_uid for user in pwd.getpwall()} | {group.gr_gid for group in grp.getgrall()}
    reservation = socket.socket(socket.AF_UNIX)
    for user in (one for one in _USER_IDS if one not in taken):
        try:
            reservation.bind(f"\0mldrills-user-{user}")
            return user, reservation
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
    raise OSError("no user ID is free for a worker")
