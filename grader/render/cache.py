"""What has been rendered of a release, kept for the next command."""

import os
import shutil
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from grader.course.cache import Cache
from grader.files import file_stem
from grader.records.questions import Question
from grader.releases.problem_set import ProblemSet
from grader.render.figures import Kind, draw_figure

T = TypeVar("T")


class _NoCache(Cache):
    def get(self, key: object) -> None:
        return None

    def put(self, key: object, value: object) -> None:
        pass


@lru_cache(1)
def render_cache(problems: ProblemSet) -> Cache:
    """The cache of this release. An assignment has one, which a new draw empties."""
    release = problems.release
    drawn = release.salt, release.topics, release.problems
    # A cache would make the secret, and a course that is used only for practice has none.
    kind = Cache if problems.course.secret_path.exists() else _NoCache
    return kind(problems.course, f"render-{file_stem(release.assignment)}", (drawn, _tools()))


def cached(problems: ProblemSet, key: object, render: Callable[[], T]) -> T:
    """What `render` returns. `key` holds all that it depends on besides the course and release."""
    return render_cache(problems).remember(key, render)


def cached_figure(
    problems: ProblemSet, question: Question, *, solved: bool, kind: Kind = "svg"
) -> bytes:
    """A question's figure, drawn once for all languages and commands."""
    key = "figure", question.topic, question.name, question.variant.params, solved, kind
    return cached(problems, key, lambda: draw_figure(question, solved=solved, kind=kind))


def _tools() -> list[tuple[str, int]]:
    """What changes the result and is no package: matplotlib's settings, and another pandoc."""
    from matplotlib import matplotlib_fname

    pandoc = shutil.which(os.environ.get("PYPANDOC_PANDOC", "pandoc"))
    return [(file, Path(file).stat().st_mtime_ns) for file in (matplotlib_fname(), pandoc) if file]
