"""Drawing a release, and freezing it when an assignment is first handed out."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import click

from grader.course.course import Course
from grader.course.locks import locked
from grader.files import write_file
from grader.problems.drawing import draw_pool, draw_practice_pool
from grader.problems.problem import Problem, assigned_problems, load_problem
from grader.processes import in_parallel
from grader.records.questions import Variant
from grader.records.seeds import short_hash
from grader.releases.drift import not_taken_in, require_templates, unseen_changes
from grader.releases.editions import current_edition
from grader.releases.release import FrozenProblem, Release
from grader.releases.store import (
    copies_folder,
    read_release,
    readable_releases,
    release_files,
    release_path,
    released_problems,
    write_release,
)

_VARIANTS_PER_BATCH = 200  # fewer are drawn in less time than another process takes to start


def draw_release(
    course: Course, assignment: str, *seed: object, practice: bool = False, concepts: bool = False
) -> Release:
    """Draw a release from `seed`, without storing it.

    A set for `practice` has no concept questions, or with `concepts` those in no release so far.
    """
    draw = draw_practice_pool if practice else draw_pool
    names = assigned_problems(course, assignment)
    problems = [load_problem(course, *name.split("/")) for name in names]
    if practice:  # other numbers would not hide a concept question's key
        released = released_problems(course)
        graded = [p for p in problems if not p.is_numeric and (str(p) in released or not concepts)]
        if graded:
            names_left_out = ", ".join(map(str, graded))
            click.echo(f"These concept questions may be graded, so are left out: {names_left_out}.")
        if any(str(problem) not in released for problem in graded):
            click.echo("If you will not grade the concept questions, add --concepts.")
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
    """Whether a release was drawn from the course's present secret.

    This works only for one with no editions, whose salt is a digest of its seed alone.
    """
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
                write_release(
                    release, copies_folder(course) / f"{assignment}.salt-{release.salt}.json"
                )
                return
    release = read_release(path)
    require_templates(course, release)
    yield release
    for notice in not_taken_in(course, release):
        click.echo(notice, err=True)
    if language and release.editions:
        _record_handout(course, release, language)


def _last_serial(course: Course, assignment: str) -> int:
    """The highest N among the replaced draws, which are named `ASSIGNMENT.N.json`."""
    numbers = (
        file.stem.removeprefix(f"{assignment}.") for file in release_files(course, assignment)
    )
    kept = (int(number) for number in numbers if number.isdecimal() and number != assignment)
    return max(kept, default=0)


def _freeze(course: Course, assignment: str, serial: int, language: str | None) -> Release:
    """A new draw, whose salt is a digest of all that students are shown of it."""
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
                editions = kept.editions if edition in kept.editions else (*kept.editions, edition)
                languages = tuple(dict.fromkeys([*kept.languages, language]))
                write_release(replace(kept, editions=editions, languages=languages), file)
