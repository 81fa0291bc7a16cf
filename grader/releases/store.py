"""Drawing a release, and keeping it in `releases/`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from grader.course.course import Course, require_known
from grader.course.jsonfile import read_json
from grader.errors import InputError
from grader.files import write_file
from grader.problems.drawing import draw_pool, draw_practice_pool
from grader.problems.problem import problems_of
from grader.records.seeds import stable_hash
from grader.releases.release import FrozenProblem, Release

FORMAT = 1


def release_path(course: Course, assignment: str) -> Path:
    """Where an assignment's current release is kept. The assignment must exist."""
    course.assignment(assignment)
    return course.root / "releases" / f"{assignment}.json"


def release_files(course: Course, assignment: str) -> list[Path]:
    """The files of the current draw, and of those that it replaced."""
    if assignment not in course.assignments:
        return []
    path = release_path(course, assignment)
    return list(filter(Path.exists, [path, *sorted(path.parent.glob(f"{assignment}.*.json"))]))


def readable_releases(course: Course, assignment: str) -> Iterator[tuple[Path, Release]]:
    """Each kept release with its file. Damaged ones are skipped, so that they stop no grading."""
    for file in release_files(course, assignment):
        with suppress(InputError):
            yield file, read_release(file)


def find_release(course: Course, assignment: str, salt: str) -> Path | None:
    """Where that draw is kept, even if the assignment has been drawn anew since."""
    readable = readable_releases(course, assignment)
    return next((file for file, release in readable if release.salt == salt), None)


def draw_release(course: Course, assignment: str, *seed: object, practice: bool = False) -> Release:
    """Draw a release from `seed`, without storing it."""
    draw = draw_practice_pool if practice else draw_pool
    topics = course.topic_names(assignment)
    problems = {str(p): p for topic in topics for p in problems_of(course, topic)}
    chosen = course.assignment(assignment).problems
    names = dict.fromkeys(problems if chosen is None else chosen)
    for name in names:
        require_known(f"{assignment} problem", name, problems)
    frozen = tuple(
        FrozenProblem(
            topic=problem.topic,
            name=problem.name,
            number=number,
            parts={part.name: float(part.tag.points) for part in problem.parts},
            variants=draw(problem, course.settings.variants, *seed, assignment),
        )
        for number, problem in enumerate((problems[name] for name in names), 1)
    )
    salt = f"{stable_hash(*seed, assignment, 'salt'):032x}"[:12]
    return Release(assignment, salt, tuple(topics), frozen)


@contextmanager
def releasing(course: Course, assignment: str, *, redraw: bool = False) -> Iterator[Release]:
    """The assignment's release. A first or a new draw is stored only if the block ends well."""
    path = release_path(course, assignment)
    if path.exists() and not redraw:
        yield read_release(path)
        return
    kept = [file.suffixes[-2][1:] for file in path.parent.glob(f"{assignment}.*.json")]
    # The serial number is part of the seed, so each draw differs from all before it.
    serial = max((int(number) for number in kept if number.isdecimal()), default=0)
    if path.exists():
        serial += 1
    release = draw_release(course, assignment, course.secret, serial)
    yield release
    if path.exists():
        write_file(path.with_name(f"{assignment}.{serial}.json"), path.read_bytes())
    write_release(release, path)


def write_release(release: Release, path: Path) -> None:
    """Save a release as JSON."""
    text = json.dumps({"format": FORMAT} | asdict(release), ensure_ascii=False)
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
