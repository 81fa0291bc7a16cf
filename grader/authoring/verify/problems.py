"""Drawing a problem many times, to see that it varies, reads well and cannot be guessed."""

import itertools
import json
import math
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from statistics import mean

from grader.authoring.verify.words import entry_faults
from grader.course.decorators import error_at_function
from grader.course.maths import MATHS, formulas
from grader.errors import CourseError
from grader.problems.asking import ask
from grader.problems.closeness import agree
from grader.problems.drawing import draw_variant
from grader.problems.numbers import show_answer
from grader.problems.problem import Problem
from grader.problems.wording import render, template_path
from grader.records.questions import Question
from grader.render.figures import draw_figure
from grader.render.html import to_html

WANTED_VARIANTS = 100
_TYPESET_SAMPLE = 12
_GUESSES_TRIED = 30
# Patterns of badly printed numbers, such as `+ -3` or `1x`, each with its remedy.
_MISPRINTS = {
    r"[+-] *[+-] *\d": "Use the `signed`, `paren` or `total` filter.",
    r"\\(?:cdot|times) *-\d": "Use the `paren` filter.",
    r"(?<![\d.^_{])1[xz](?![a-z])": "Use `linear(...)`.",
    r"(?<![\d.])-0(?:\.0+)?(?![\d.])": "Work the number out in Python, and print it whole.",
    r"np\.\w+\(|array\(|\bnan\b": "Print numbers with << >>, not through str().",
}


@dataclass(frozen=True)
class Survey:
    """The statistics and faults from drawing one problem many times."""

    problem: str
    numeric: bool
    distinct: int
    rejection_rate: float
    best_guess: float  # the share of variants that the best fixed answer to any one part passes
    faults: tuple[CourseError, ...]


def survey(problem: Problem, seeds: int) -> Survey:
    """Draw a problem once for each seed, and check its variety, texts, mistakes and figure."""
    rejected: Counter[str] = Counter()
    variants = [draw_variant(problem, "verify", seed, rejected=rejected) for seed in range(seeds)]
    languages = problem.course.languages
    asked = {language: [ask(problem, v, language) for v in variants] for language in languages}
    questions = asked[languages[0]]
    # Shuffled options alone do not make a numeric problem a different one.
    distinct = len({json.dumps([v.params, problem.is_numeric or v.options]) for v in variants})
    guesses = list(_guesses(problem, questions))
    faults = [
        CourseError.at(
            problem.path, None, f"{pattern} in {share:.0%} of variants.", "Vary the draw."
        )
        for pattern, share, chance in guesses
        if _beats_chance(share, chance, seeds)
    ]
    wanted = min(WANTED_VARIANTS, problem.course.settings.variants, seeds // 4)
    if distinct < (wanted if problem.is_numeric else min(wanted, 2)):
        cause = f"only {distinct} distinct variants came from {seeds} seeds."
        faults.append(CourseError.at(problem.path, None, cause, "Draw from a wider range."))
    for language in languages:
        faults += itertools.islice(_text_faults(problem, asked[language], language), 1)
    faults += _mistake_faults(problem, questions)
    faults += _figure_faults(questions[0])
    rate = rejected.total() / (rejected.total() + seeds)
    best = max((share for _pattern, share, _chance in guesses), default=0)
    return Survey(str(problem), problem.is_numeric, distinct, rate, best, tuple(faults))


def _guesses(problem: Problem, questions: Sequence[Question]) -> Iterator[tuple[str, float, float]]:
    """Yield each way to guess an answer: its description, its success rate and that of chance."""
    chances = {}
    for index, formula in enumerate(problem.typed):
        parts = [question.parts[index] for question in questions]
        chance = sum(1 / len(p.options) for p in parts if p.kind == "choice") / len(parts)
        answer, share = _commonest([show_answer(part) for part in parts])
        if formula.tag.within is not None:  # different keys may be within each other's tolerance
            share, answer = max(
                (mean(agree(p.answer, q.answer, q.tolerance) for q in parts), show_answer(p))
                for p in parts[:_GUESSES_TRIED]
            )
        yield f"the key of `{formula.name}` is {answer}", share, chance
        if formula.tag.kind != "choice":
            continue
        chances[index] = chance
        if not formula.tag.options:
            shown = [question.variant.options[formula.name] for question in questions]
            keys = [s[ord(str(p.answer)) - ord("a")] for s, p in zip(shown, parts, strict=True)]
            rank, share = _commonest([sorted(s).index(k) for s, k in zip(shown, keys, strict=True)])
            yield f"the key of `{formula.name}` has {rank} smaller options", share, chance
    for first, second in itertools.combinations(chances, 2):
        same = [q.parts[first].answer == q.parts[second].answer for q in questions]
        names = f"`{problem.typed[first].name}` and `{problem.typed[second].name}`"
        chance = max(chances[first], chances[second])
        yield f"{names} have the same letter", sum(same) / len(same), chance


def _commonest(values: Sequence[Hashable]) -> tuple[Hashable, float]:
    value, count = Counter(values).most_common(1)[0]
    return value, count / len(values)


def _beats_chance(share: float, chance: float, seeds: int) -> bool:
    """Whether `share` is over half way from `chance` to 1, by more than sampling error."""
    limit = (1 + chance) / 2
    return share > limit + 2 * math.sqrt(limit * (1 - limit) / seeds)


def _pieces(question: Question) -> list[str]:
    """The texts that a template wrote for a question."""
    options = [option.text for part in question.parts for option in part.options]
    return [question.statement, *(p.prompt for p in question.asked), *options, question.solution]


def _text_faults(
    problem: Problem, questions: Sequence[Question], language: str
) -> Iterator[CourseError]:
    path = template_path(problem, language)
    for piece in dict.fromkeys(piece for question in questions for piece in _pieces(question)):
        maths = " ".join(formulas(piece))
        for pattern, fix in _MISPRINTS.items():
            text = piece if pattern.startswith("np") else maths
            if misprint := re.search(pattern, text):
                near = text[max(0, misprint.start() - 20) : misprint.end() + 10]
                yield CourseError.at(path, None, f"a variant reads `{near}`.", fix)
        if "$" in MATHS.sub("", piece):
            fix = "Close it, with no space just inside $...$. Write a price as \\$5."
            yield CourseError.at(path, None, f"a `$` is left open in `{piece:.60}`.", fix)
    values = problem.work(questions[0].variant.params)
    labels = {"label": {part.name: part.label for part in questions[0].asked}}
    given = render(problem, values | labels, language).mistakes
    names = {function.__name__ for part in problem.parts for function in part.mistakes}
    needed = set() if language == problem.course.languages[0] else names
    yield from entry_faults(path, "`## mistakes`", set(given), needed, names)
    if find_spec("pypandoc"):
        try:
            html = to_html(p for question in questions[:_TYPESET_SAMPLE] for p in _pieces(question))
        except CourseError as error:
            yield CourseError.at(path, None, error.cause, "Mend the formula.")
            return
        for piece, typeset in html.items():
            if "**" in typeset and "`" not in piece:
                cause = f"markup shows in `{piece:.80}`."
                yield CourseError.at(path, None, cause, "Put a space after a closing **.")


def _figure_faults(question: Question) -> Iterator[CourseError]:
    try:
        if question.figure:
            draw_figure(question, solved=False)
            draw_figure(question, solved=True)
    except CourseError as error:
        yield error


def _mistake_faults(problem: Problem, questions: Sequence[Question]) -> Iterator[CourseError]:
    for index, formula in enumerate(problem.typed):
        seen = {m.name: m.explanation for q in questions for m in q.parts[index].mistakes}
        for function in formula.mistakes:
            if seen.get(function.__name__) == "":
                yield error_at_function(
                    function, "has no docstring.", "Write what the student should read."
                )
            if function.__name__ not in seen and len(questions) >= WANTED_VARIANTS:
                yield error_at_function(
                    function, "never gives an answer.", "Mend it, or remove it."
                )
