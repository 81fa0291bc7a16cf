"""Drawing a release, and keeping it in `releases/`."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import click

from grader.course.course import Course
from grader.course.jsonfile import read_json
from grader.course.locks import locked
from grader.errors import InputError
from grader.files import write_file
from grader.problems.drawing import draw_pool, draw_practice_pool
from grader.problems.problem import Problem, load_problem
from grader.processes import in_parallel
from grader.records.questions import Variant
from grader.records.seeds import short_hash
from grader.releases.drift import chosen_problems, not_taken_in, require_templates, unseen_changes
from grader.releases.editions import current_edition
from grader.releases.release import FrozenProblem, Release

FORMAT = 1
_VARIANTS_PER_BATCH = 200  # fewer are drawn in less time than another process takes to start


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
    copies = sorted(_copies(course).glob(f"{assignment}.salt-*.json"))
    return list(filter(Path.exists, [path, *earlier, *copies]))


def _copies(course: Course) -> Path:
    """Holds every draw, since a printed sheet has no stamp to show that its release is gone."""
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
            variants.setdefault(f"{frozen.topic}/{frozen.name}", []).extend(frozen.variants)
    return variants


def draw_release(course: Course, assignment: str, *seed: object, practice: bool = False) -> Release:
    """Draw a release from `seed`, without storing it."""
    draw = draw_practice_pool if practice else draw_pool
    names = chosen_problems(course, assignment)
    problems = [load_problem(course, *name.split("/")) for name in names]
    if practice:  # other numbers would not hide a concept question's key
        released = released_problems(course)
        if graded := [p for p in problems if not p.is_numeric and str(p) in released]:
            left_out = ", ".join(map(str, graded))
            click.echo(f"These concept questions are in a release, so are left out: {left_out}.")
        problems = [problem for problem in problems if problem not in graded]
    size = course.settings.variants
    draws = [partial(draw, problem, size, *seed, assignment) for problem in problems]
    pools = in_parallel(draws, batch=max(_VARIANTS_PER_BATCH // size, 1))
    frozen = freeze_problems(problems, pools)
    salt = short_hash(*seed, assignment, "salt")
    return Release(assignment, salt, tuple(course.topic_names(assignment)), frozen)


def freeze_problems(
    problems: Iterable[Problem], pools: Iterable[tuple[Variant, ...]]
) -> tuple[FrozenProblem, ...]:
    """The problems, numbered from 1, each with its pool."""
    return tuple(
        FrozenProblem(
            one.topic, one.name, number, {p.name: float(p.tag.points) for p in one.parts}, pool
        )
        for number, (one, pool) in enumerate(zip(problems, pools, strict=True), 1)
    )


def drawn_from_secret(course: Course, release: Release) -> bool:
    """Whether a release with no editions, whose salt follows only its seed, is of this secret."""
    serials = range(_last_serial(course, release.assignment) + 1)
    salts = (short_hash(course.secret, serial, release.assignment, "salt") for serial in serials)
    return release.salt in salts


@contextmanager
def releasing(
    course: Course, assignment: str, *, redraw: bool = False, language: str | None = None
) -> Iterator[Release]:
    """The assignment's release. Nothing is stored unless the block ends well.

    Give `language` when handing out work that will be graded, so that the release records what
    students are shown. A command that draws makes any other that would draw wait for it.
    """
    path = release_path(course, assignment)
    if redraw or not path.exists():
        with locked(path.parent, assignment):
            if redraw or not path.exists():  # another command may have drawn it meanwhile
                serial = _last_serial(course, assignment) + path.exists()
                release = _freeze(course, assignment, serial, language)
                yield release
                if path.exists():
                    write_file(path.with_name(f"{assignment}.{serial}.json"), path.read_bytes())
                write_release(release, path)
                write_release(release, _copies(course) / f"{assignment}.salt-{release.salt}.json")
                return
    release = read_release(path)
    require_templates(course, release)
    yield release
    for notice in not_taken_in(course, release):
        click.echo(notice, err=True)
    if language and release.editions:
        _record_handout(course, release, language)


def _last_serial(course: Course, assignment: str) -> int:
    numbers = (
        file.stem.removeprefix(f"{assignment}.") for file in release_files(course, assignment)
    )
    kept = (int(number) for number in numbers if number.isdecimal() and number != assignment)
    return max(kept, default=0)


def _freeze(course: Course, assignment: str, serial: int, language: str | None) -> Release:
    """A new draw, with a salt that follows all that students are shown of it."""
    # The serial number is part of the seed, so each draw differs from all before it.
    drawn = draw_release(course, assignment, course.secret, serial)
    edition = current_edition(course, drawn)
    pools = [(p.topic, p.name, list(p.parts), list(map(vars, p.variants))) for p in drawn.problems]
    words = (edition.signatures, edition.docstrings, edition.problems)
    salt = short_hash(drawn.salt, drawn.topics, pools, words)
    return replace(drawn, salt=salt, editions=(edition,), languages=(language,) if language else ())


def _record_handout(course: Course, release: Release, language: str) -> None:
    """Add to what the release remembers. Earlier editions stay, since students may hold them."""
    edition = current_edition(course, release)
    if edition not in release.editions:
        for flag in unseen_changes(course, release):
            click.echo(f"Grading will ask about this. {flag.message}", err=True)
    elif language in release.languages:
        return
    with locked(release_path(course, release.assignment).parent, release.assignment):
        # Read it again: another command may have added to it, or redrawn it, meanwhile.
        for file, kept in readable_releases(course, release.assignment):
            if kept.salt == release.salt:
                editions = kept.editions + (edition,) * (edition not in kept.editions)
                languages = tuple(dict.fromkeys([*kept.languages, language]))
                write_release(replace(kept, editions=editions, languages=languages), file)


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
