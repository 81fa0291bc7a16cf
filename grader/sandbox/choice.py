"""Choosing the back end that runs student code."""

import sys

from grader.course.course import Course
from grader.errors import InputError
from grader.sandbox.backend import Backend


def choose_backend(course: Course, *, unconfined: bool = False) -> Backend:
    """The confining back end, unless the instructor has opted out of confinement."""
    memory_bytes = course.settings.limits.memory_mb * 2**20
    if unconfined:
        from grader.sandbox.unconfined.backend import UnconfinedBackend

        return UnconfinedBackend()
    if sys.platform != "linux":
        raise cannot_confine("this is not Linux")
    from grader.sandbox.landlock.backend import LandlockBackend

    return LandlockBackend(course.root, memory_bytes)


def cannot_confine(reason: str) -> InputError:
    """Return the error that tells an instructor why confinement failed, and what to do."""
    return InputError(
        f"Student code cannot be confined on this machine, so nothing was graded ({reason}).",
        "Grade on Linux 5.13 or newer with Landlock enabled and libseccomp installed; a virtual "
        "machine will do. Or, if you trust every submission with your files and network, pass "
        "--unconfined (for nbgrader, set `c.Mldrills.unconfined = True`): the code still gets a "
        "process of its own and time limits.",
    )
