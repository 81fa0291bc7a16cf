"""Stopping a regrade whose hidden inputs would differ, because the course's secret does."""

from collections.abc import Callable, Collection
from pathlib import Path

from grader.course.course import Course
from grader.errors import InputError
from grader.gradebook.results import Results
from grader.releases.freezing import drawn_from_secret
from grader.releases.store import readable_releases

UNKNOWN = "unknown"  # stands for the digest of a secret that is gone, and was never recorded


def require_secret(
    course: Course, digest: str, accepted: Collection[str], how: Callable[[str], str]
) -> None:
    """Raise `InputError` unless the course has this secret, or its loss is accepted.

    No secret is made here. `how` gives the instruction for accepting a name.
    """
    exists, name = course.secret_path.exists(), f"lost secret {digest}"
    if (exists and course.secret_digest == digest) or name in accepted:
        return
    raise InputError(
        f"The secret that this work was graded with {'has been replaced' if exists else 'is lost'}"
        f": {course.secret_path}. With another, the hidden inputs differ, and scores may change.",
        "Restore that file from a backup, or from the machine that graded. To go on with a new "
        f"secret, {how(name)}.",
    )


def secret_of(course: Course, results: Results, file: Path) -> str:
    """The digest of the secret behind the results in `file`, as far as that can be told.

    Results that record none are assumed to come from the course's secret. That is not assumed if
    the secret is newer than the file, and the release was not drawn from it.
    """
    if results.secret:
        return results.secret
    if not course.secret_path.exists():
        return UNKNOWN
    newer = course.secret_path.stat().st_mtime > file.stat().st_mtime
    for _file, release in readable_releases(course, results.assignment or "") if newer else ():
        if release.salt == results.release and not drawn_from_secret(course, release):
            return UNKNOWN
    return course.secret_digest
