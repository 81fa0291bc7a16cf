"""`mldrills quiz`"""

import io
import secrets
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import console, lang_option, progress
from grader.errors import InputError
from grader.i18n import speaking

if TYPE_CHECKING:
    from grader.course.course import Course
    from grader.problems.problem import Problem

PROBLEMS, VARIANTS = 5, 8


@click.command()
@click.argument("topics", nargs=-1, metavar="[TOPIC]...")
@click.option(
    "--count",
    type=click.IntRange(1, 100),
    metavar="N",
    help=f"Problems to ask. Default: {PROBLEMS}. With --html, variants of each: {VARIANTS}.",
)
@click.option(
    "--seed", metavar="TEXT", help="The same seed gives the same quiz. Default: a new one."
)
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write an offline practice page instead, for students with no Python.",
)
@lang_option
def command(
    topics: tuple[str, ...],
    count: int | None,
    seed: str | None,
    html: Path | None,
    lang: str | None,
) -> None:
    """Practise on problems with fresh numbers.

    Name topics or assignments, or none for the whole course. Nothing is recorded.

    \b
    Example:
      mldrills quiz margin hinge
      mldrills quiz svm --lang ko --html practice.html
    """
    from grader.course.course import Course
    from grader.quiz.choosing import chosen_problems

    course = Course.find()
    seed = secrets.token_hex(8) if seed is None else seed
    with speaking(course.language(lang)):
        problems = chosen_problems(course, topics)
        if html:
            _write_page(course, problems, count or VARIANTS, seed, html)
        else:
            _ask(problems, count or PROBLEMS, seed)


def _ask(problems: "Sequence[Problem]", count: int, seed: str) -> None:
    from grader.quiz.screen import Screen
    from grader.quiz.terminal import Quiz

    if isinstance(sys.stdin, io.TextIOWrapper):  # half a deleted Hangul letter is no crash
        sys.stdin.reconfigure(errors="replace")
    Quiz(Screen(console()), seed).run(problems, count)


def _write_page(
    course: "Course", problems: "Sequence[Problem]", count: int, seed: str, path: Path
) -> None:
    from grader.files import write_file
    from grader.quiz.choosing import page_variants, released_numbers
    from grader.quiz.page import Illustrated, page_problem, practice_page, require_replaceable

    require_replaceable(path)
    released = released_numbers(course)
    drawn: list[Illustrated] = []
    left_out = []
    for problem in progress(problems, "Drawing", len(problems)):
        if variants := page_variants(problem, count, seed, released.get(str(problem), ())):
            drawn.append(page_problem(problem, variants, len(drawn) + 1))
        else:
            left_out.append(str(problem))
    why = f"Left out, since their variants are for graded work: {', '.join(left_out)}."
    if not drawn:
        raise InputError(why, "Name other topics, or widen these problems' draws.")
    write_file(path, practice_page(course, drawn))
    lines = [
        f"Wrote {path}: {len(drawn)} problem{'s' * (len(drawn) > 1)}, "
        f"{sum(map(len, drawn))} variants, {path.stat().st_size / 1000:,.0f} kB."
    ]
    console().print("\n".join([*lines, why] if left_out else lines), soft_wrap=True)
