"""Choosing the back end that runs student code."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from grader.course.course import Course
from grader.errors import InputError
from grader.sandbox.backend import Backend


def choose_backend(
    course: Course, *, unconfined: bool = False, private: Iterable[Path] = ()
) -> Backend:
    """A confining back end, unless the instructor has opted out of confinement.

    `private` is what student code must not read besides the course: submissions, results and so on.
    """
    if unconfined:
        from grader.sandbox.unconfined.backend import UnconfinedBackend

        return UnconfinedBackend()
    if sys.platform != "linux":
        raise cannot_confine("this is not Linux")
    from grader.sandbox.forking.backend import ForkingBackend
    from grader.sandbox.landlock.settings import landlock_jail
    from grader.sandbox.users.settings import user_jail

    jails = [landlock_jail(course.root)]
    if os.geteuid() == 0:
        jails.append(user_jail(course.root, private))
    return ForkingBackend(jails, course.settings.limits.memory_mb * 2**20)


def cannot_confine(reason: str) -> InputError:
    """The error that tells an instructor why confinement failed, and what to do.

    Any lines of `reason` after its first are the remedy, as in a `CannotStart`.
    """
    cause, _newline, remedy = reason.partition("\n")
    remedy = remedy or (
        "Grade on Linux 5.13 or newer with Landlock enabled, or as root on any Linux, with "
        "libseccomp installed; a container or a virtual machine will do."
    )
    return InputError(
        f"Student code cannot be confined on this machine, so nothing was graded ({cause}).",
        f"{remedy}\nOr, if you trust every submission with your files and network, pass "
        "--unconfined (for nbgrader, set `c.Mldrills.unconfined = True`): the code still gets a "
        "process of its own and time limits.",
    )
