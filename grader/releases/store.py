"""The files in which releases are kept."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from grader.course.course import Course
from grader.course.jsonfile import read_json
from grader.errors import InputError
from grader.files import write_file
from grader.records.questions import Variant
from grader.releases.release import Release

FORMAT = 1


def release_path(course: Course, assignment: str) -> Path:
    """Where an assignment's current release is kept. The assignment must exist."""
    course.assignment(assignment)
    return course.root / "releases" / f"{assignment}.json"


def release_files(course: Course, assignment: str) -> list[Path]:
    """The files of the current draw, of those that it replaced, and of any that was deleted."""
    if assignment not in course.assignments:
        return []
    path = release_path(course, assignment)
    earlier = sorted(path.parent.glob(f"{assignment}.*.json"))
    copies = sorted(copies_folder(course).glob(f"{assignment}.salt-*.json"))
    return list(filter(Path.exists, [path, *earlier, *copies]))


def copies_folder(course: Course) -> Path:
    """Where a second copy of every draw is kept.

    A printed sheet has no stamp, so only a copy can show that its release was deleted.
    """
    return course.root / ".mldrills" / "releases"


def readable_releases(course: Course, assignment: str) -> Iterator[tuple[Path, Release]]:
    """Each kept release with its file. Damaged ones are skipped, so that they stop no grading."""
    for file in release_files(course, assignment):
        with suppress(InputError):
            yield file, read_release(file)


def find_release(course: Course, assignment: str, salt: str) -> Path | None:
    """Where that draw is kept, even if the assignment has been drawn anew since."""
    readable = readable_releases(course, assignment)
    return next((file for file, release in readable if release.salt == salt), None)


def released_problems(course: Course) -> dict[str, list[Variant]]:
    """Each problem's variants in every stored release, including those that were replaced."""
    variants: dict[str, list[Variant]] = {}
    for path in sorted((course.root / "releases").glob("*.json")):
        for frozen in read_release(path).problems:
            variants.setdefault(str(frozen), []).extend(frozen.variants)
    return variants


def write_release(release: Release, path: Path) -> None:
    """Save a release as JSON."""
    text = json.dumps({"format": FORMAT} | asdict(release), ensure_ascii=False)
    text = text.replace('{"signatures": ', '\n {"signatures": ')
    # One variant on each line keeps the file readable, and its diffs small.
    text = text.replace('{"params": ', '\n  {"params": ').replace('{"topic": ', '\n {"topic": ')
    write_file(path, text + "\n")


def read_release(path: Path) -> Release:
    """Load a release. Raises `InputError` if the file is damaged."""
    damaged = InputError(
        f"{path} is not a release, or is damaged.",
        "Restore it from a backup: the students' numbers are stored only there.",
    )
    release = read_json(path, Release, FORMAT, damaged)
    if not all(problem.variants and problem.parts for problem in release.problems):
        raise damaged
    return release
