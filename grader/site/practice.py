"""The practice site's problems: their variants, typeset, with what the browser marks them by."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from json import dumps
from typing import Any

from grader.course.course import Course
from grader.i18n import current_language, say
from grader.problems.asking import ask
from grader.problems.formulas import parameters
from grader.problems.keys import Follower
from grader.problems.problem import Problem
from grader.quiz.choosing import released_numbers
from grader.quiz.publishing import practice_workers, publishable
from grader.records.plain import encode
from grader.records.questions import Question, Variant
from grader.records.seeds import short_hash
from grader.releases.problem_set import ProblemSet
from grader.render.batches import Track
from grader.render.cache import cached, cached_figure
from grader.render.html import to_html
from grader.render.question import fragment, markdown_of
from grader.site.browser.practice import FORMULAS
from grader.site.excerpts import excerpt, following_parts, may_be_excerpted, wanted_by

VARIANTS = 8
_SEED = "site"  # a rebuilt site keeps its numbers, so a learner's open problem is still there


@dataclass
class Practice:
    """The variants of each problem that a site publishes. A homework site has none."""

    variants: Mapping[Problem, list[Variant]] = field(default_factory=dict)
    note: str = ""  # tells the instructor what was left out
    whole: ProblemSet | None = None  # whose cache is used

    @classmethod
    def draw(
        cls, course: Course, problems: Sequence[Problem], *, concepts: bool, track: Track
    ) -> "Practice":
        """Draw the variants, under the practice page's rules about graded work."""
        with practice_workers(course, problems) as workers:

            def by_name() -> tuple[dict[str, list[Variant]], str]:
                chosen, note = publishable(
                    workers, problems, VARIANTS, _SEED, concepts=concepts, track=track
                )
                return {str(problem): pool for problem, pool in chosen.items()}, note

            released = {name: sorted(taken) for name, taken in released_numbers(course).items()}
            key = "practice variants", list(map(str, problems)), concepts, released
            pools, note = cached(workers.problems, key, by_name)
        variants = {problem: pools[str(problem)] for problem in problems if str(problem) in pools}
        for problem in [problem for problem in variants if not may_be_excerpted(problem)]:
            del variants[problem]
            note += f"\nLeft out, since a later part uses code from outside templates/: {problem}."
        return cls(variants, note.strip(), workers.problems)

    def formula_files(self, course: Course) -> dict[str, bytes]:
        """The code for follow-through, by its path beside the handout in the browser."""
        return {
            f"{FORMULAS}/{path.relative_to(course.root).as_posix()}": excerpt(path, names)
            for path, names in wanted_by(self.variants).items()
        }

    def menu(self) -> dict[str, list[tuple[str, str]]]:
        """By each topic's title, the names and titles of its problems, in the current language."""
        menu: dict[str, list[tuple[str, str]]] = {}
        for problem, variants in self.variants.items():
            title = ask(problem, variants[0], current_language()).title
            topic = say(problem.course.topic(problem.topic).title)
            menu.setdefault(topic, []).append((str(problem), title))
        return menu

    def problem_files(self) -> dict[str, bytes]:
        """A file for each problem in the current language, which the page fetches when needed."""
        if not (whole := self.whole):
            return {}
        pools = {str(problem): pool for problem, pool in self.variants.items()}
        key = "practice files", current_language(), pools
        return cached(whole, key, lambda: dict(self._typeset(whole, current_language())))

    def _typeset(self, whole: ProblemSet, language: str) -> Iterator[tuple[str, bytes]]:
        asked = {
            problem: [replace(ask(problem, one, language), written=()) for one in variants]
            for problem, variants in self.variants.items()
        }
        texts = [t for pool in asked.values() for q in pool for t in markdown_of(q, solved=True)]
        html = to_html(texts) if texts else {}
        for problem, pool in asked.items():
            records = [
                {
                    "id": short_hash([question.variant.params, question.variant.options]),
                    "html": _fragment(whole, question, html, solved=False),
                    "solved": _fragment(whole, question, html, solved=True),
                    "marking": marking_record(problem, question),
                }
                for question in pool
            ]
            yield f"practice/{language}/{problem}.json", dumps(records, ensure_ascii=False).encode()


def _fragment(whole: ProblemSet, question: Question, html: Mapping[str, str], solved: bool) -> str:
    figure = cached_figure(whole, question, solved=solved) if question.figure else None
    return fragment(question, html, figure, solved=solved)


def marking_record(problem: Problem, question: Question) -> str:
    """A question as plain data, from which `browser/practice.py` builds it again."""
    following = following_parts(problem)
    taken = {
        n for part in following for f in (part.function, *part.mistakes) for n in parameters(f)
    }
    taken -= {part.name for part in following}
    values = problem.work(question.variant.params)
    bare = replace(
        question, figure=None, parts=tuple(replace(part, follow=None) for part in question.parts)
    )
    record: dict[str, Any] = {
        "question": asdict(bare),
        "values": {name: values[name] for name in sorted(taken)},
        "explanations": {
            part.name: part.follow.explanations
            for part in question.parts
            if isinstance(part.follow, Follower)
        },
    }
    return encode(record).decode()
