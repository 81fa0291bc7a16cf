"""`mldrills quiz`"""

import io
import secrets
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import concepts_option, console, lang_option, progress
from grader.errors import InputError, counted
from grader.i18n import current_language, speaking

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
    "--seed", metavar="TEXT", help="The same seed gives the same quiz, which is not recorded."
)
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write an offline practice page instead, for students with no Python.",
)
@concepts_option
@lang_option
def command(
    topics: tuple[str, ...],
    count: int | None,
    seed: str | None,
    html: Path | None,
    concepts: bool,
    lang: str | None,
) -> None:
    """Practise on problems with fresh numbers.

    Name topics or assignments, or none for the whole course. It starts at the beginning,
    remembers what you missed, and brings that back.

    \b
    Example:
      mldrills quiz margin hinge
      mldrills quiz svm --lang ko --html practice.html
    """
    from grader.course.course import Course
    from grader.quiz.choosing import chosen_problems
    from grader.quiz.record import RECORD

    course = Course.find()
    record = course.root / RECORD if seed is None else None
    seed = secrets.token_hex(8) if seed is None else seed
    with speaking(course.language(lang)):
        problems = chosen_problems(course, topics)
        if html:
            _write_page(course, problems, count or VARIANTS, seed, html, concepts)
        else:
            _ask(problems, count or PROBLEMS, seed, record)


def _ask(problems: "Sequence[Problem]", count: int, seed: str, record: Path | None) -> None:
    from grader.quiz.screen import QuizScreen
    from grader.quiz.terminal import Quiz

    if isinstance(sys.stdin, io.TextIOWrapper):
        # Deleting a Hangul letter can leave half of its bytes, which must not end the quiz.
        sys.stdin.reconfigure(errors="replace")
    Quiz(QuizScreen(console()), seed, record).run(problems, count)


def _write_page(
    course: "Course",
    problems: "Sequence[Problem]",
    count: int,
    seed: str,
    path: Path,
    concepts: bool,
) -> None:
    from grader.files import write_file
    from grader.quiz.page import page_records, practice_page, require_replaceable
    from grader.quiz.publishing import publish

    require_replaceable(path)
    import_module("pypandoc")  # without it, stop before the drawing
    typeset = partial(page_records, current_language())
    records, why = publish(
        course, problems, typeset, count=count, seed=seed, concepts=concepts, track=progress
    )
    if not records:
        raise InputError(why, "Name other topics, or widen these problems' draws.")
    write_file(path, practice_page(course, records))
    summary = (
        f"Wrote {path}: {counted(len(records), 'problem')}, "
        f"{sum(map(len, records.values()))} variants, {path.stat().st_size / 1000:,.0f} kB."
    )
    console().print(f"{summary}\n{why}" if why else summary, soft_wrap=True)
