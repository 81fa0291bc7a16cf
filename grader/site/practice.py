"""The practice site's problems: their variants, typeset, with what the browser marks them by."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from json import dumps
from typing import Any

from grader.course.course import Course
from grader.i18n import say, speaking
from grader.problems.asking import ask, without_functions
from grader.problems.formulas import parameters
from grader.problems.keys import Follower
from grader.problems.problem import Problem, problems_of
from grader.quiz.choosing import released_numbers
from grader.quiz.publishing import Pool, publish, whole_course
from grader.records.plain import encode
from grader.records.questions import Question, Variant
from grader.records.seeds import short_hash
from grader.releases.problem_set import ProblemSet
from grader.render.cache import cached
from grader.render.figures import draw_figure
from grader.render.html import to_html
from grader.render.question import fragment, markdown_of
from grader.render.workers import Track
from grader.site.browser.practice import FORMULAS
from grader.site.excerpts import excerpt, following_parts, may_be_excerpted, wanted_by

VARIANTS = 8
_SEED = "site"  # a rebuilt site keeps its numbers, so a learner's open problem is still there


@dataclass(frozen=True)
class Practice:
    """What a site publishes for practice. A homework site has none of it."""

    files: dict[str, bytes] = field(default_factory=dict)  # for each problem and language
    formulas: dict[str, bytes] = field(default_factory=dict)  # see `formula_files`
    # By language and then by topic title, the name and title of each problem.
    menus: dict[str, dict[str, list[tuple[str, str]]]] = field(default_factory=dict)
    note: str = ""  # tells the instructor what was left out


def course_practice(course: Course, *, concepts: bool, track: Track) -> Practice:
    """The whole course's problems, under the practice page's rules about graded work."""
    released = {name: sorted(taken) for name, taken in released_numbers(course).items()}
    whole = ProblemSet(course, whole_course(course))
    return cached(whole, ("practice", concepts, released), lambda: _build(course, concepts, track))


def _build(course: Course, concepts: bool, track: Track) -> Practice:
    problems = [p for name in course.topic_names() for p in problems_of(course, name) if p.typed]
    safe = list(filter(may_be_excerpted, problems))
    typeset, note = publish(
        course, safe, _typeset, count=VARIANTS, seed=_SEED, concepts=concepts, track=track
    )
    for problem in (problem for problem in problems if problem not in safe):
        note += f"\nLeft out, since a later part uses code from outside templates/: {problem}."
    practice = Practice(formulas=formula_files(course, typeset), note=note.strip())
    for problem, by_language in typeset.items():
        for language, (title, file) in by_language.items():
            practice.files[f"practice/{language}/{problem}.json"] = file
            with speaking(language):
                topic = say(course.topic(problem.topic).title)
            menu = practice.menus.setdefault(language, {})
            menu.setdefault(topic, []).append((str(problem), title))
    return practice


def formula_files(course: Course, problems: Iterable[Problem]) -> dict[str, bytes]:
    """The code for follow-through, by its path beside the handout in the browser."""
    return {
        f"{FORMULAS}/{path.relative_to(course.root).as_posix()}": excerpt(path, names)
        for path, names in wanted_by(problems).items()
    }


def _typeset(pools: list[Pool]) -> list[dict[str, tuple[str, bytes]]]:
    return [_problem_files(problem, variants) for problem, variants, _number in pools]


def _problem_files(problem: Problem, variants: list[Variant]) -> dict[str, tuple[str, bytes]]:
    """By language, a problem's title and the file that the page fetches when it is opened."""
    pools = {
        language: [replace(ask(problem, variant, language), written=()) for variant in variants]
        for language in problem.course.languages
    }
    texts = (t for pool in pools.values() for q in pool for t in markdown_of(q, solved=True))
    html, typeset = to_html(texts), {}
    figures = [
        [draw_figure(q, solved=solved) if q.figure else None for solved in (False, True)]
        for q in pools[problem.course.languages[0]]
    ]
    for language, pool in pools.items():
        with speaking(language):
            records = [
                {
                    "id": short_hash([question.variant.params, question.variant.options]),
                    "html": fragment(question, html, figure, solved=False),
                    "solved": fragment(question, html, solved_figure, solved=True),
                    "marking": marking_record(problem, question),
                }
                for question, (figure, solved_figure) in zip(pool, figures, strict=True)
            ]
        typeset[language] = pool[0].title, dumps(records, ensure_ascii=False).encode()
    return typeset


def marking_record(problem: Problem, question: Question) -> str:
    """A question as plain data, from which `browser/practice.py` builds it again."""
    following = following_parts(problem)
    functions = (function for part in following for function in (part.function, *part.mistakes))
    taken = {name for function in functions for name in parameters(function)}
    taken -= {part.name for part in following}  # the browser works those out itself
    values = problem.work(question.variant.params)
    record: dict[str, Any] = {
        "question": asdict(without_functions(question)),
        "values": {name: values[name] for name in sorted(taken)},
        "explanations": {
            part.name: part.follow.explanations
            for part in question.parts
            if isinstance(part.follow, Follower)
        },
    }
    return encode(record).decode()
