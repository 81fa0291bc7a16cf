"""The verdict on one readable answer, and what to tell the student about it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from grader.i18n import _
from grader.problems.closeness import agree, coarsely_rounded, entries, relation_to_key
from grader.problems.following import Earlier, follow_through
from grader.problems.slips import slips
from grader.problems.typed import EQUALS, Unreadable, read_answer, show_reading, wording_of
from grader.problems.typed_latex import without_latex
from grader.problems.typed_text import tidy
from grader.records.questions import Answer, Kind, Part, Question, WrongAnswer

# An answer within this many tolerances of the key is a near miss. No known mistake is so close.
NEAR_MISS = 3
_read_answer = lru_cache(4096)(read_answer)  # one text may be tried on many variants


@dataclass(frozen=True)
class Mark:
    """Whether one answer earned its points, and the feedback on it."""

    earned: bool
    unrounded: Answer  # the value that the answer was matched with, or else the answer itself
    explanation: str = ""  # never holds the key
    mistake: str | None = None
    signature: str | None = None  # of an unknown mistake, by which the class report groups it


def answer_shape(part: Part) -> tuple[str, Kind, int, list[str]]:
    """What a student may know of a part's answer: its label, kind, size and wording."""
    # How many options are true is part of the key, so only a vector's answer is measured.
    return part.label, part.kind, len(part.options or entries(part.answer)), wording_of(part)


def read_part(part: Part, text: str, below: Sequence[str] = ()) -> Answer:
    """Parse the text that was typed for a part.

    `3/√2 ≈ 2.1` counts as `3/√2`: a right answer loses nothing by a rough value after it.
    """
    _label, kind, size, wording = answer_shape(part)
    given = _read_answer(text, kind, size, tuple(wording), tuple(below))
    if agree(given, part.answer, part.tolerance):
        return given
    if coarsely_rounded(given, part.answer, part.tolerance) and (
        working := re.split(EQUALS, without_latex(tidy(text)))[:-1]
    ):
        with suppress(Unreadable):
            exact = read_answer(working[-1], kind, size)
            if agree(exact, part.answer, part.tolerance):
                return exact
    return given


def feedback(part: Part, given: Answer, mark: Mark, plain: Callable[[str], str]) -> str:
    """Say how an answer was read, and explain its mark.

    A wrong choice is quoted with its options' texts, which `plain` frees of Markdown.
    """
    chosen = [] if mark.earned else [o for o in part.options if o.letter in _letters(given)]
    texts = [f"{option.letter} (“{' '.join(plain(option.text).split())}”)" for option in chosen]
    reading = _("Read as {answer}.", answer=", ".join(texts) or show_reading(given))
    return f"{reading} {mark.explanation}" if mark.explanation else reading


def mark_part(
    question: Question, part: Part, given: Answer, earlier: Mapping[str, Earlier]
) -> Mark:
    """Mark one answer, with follow-through credit where it is due.

    `earlier` holds the student's own answers that this one may follow from, by part name.
    """
    if agree(given, part.answer, part.tolerance):
        return Mark(True, part.answer)
    labels = ", ".join(
        own.part.label
        for name, own in earlier.items()
        if name in part.uses and own.typed != own.part.answer
    )
    followed = list(follow_through(part, earlier))
    matching = [own for own in followed if agree(given, own.answer, part.tolerance)]
    for own in matching:
        if not own.trivial:
            note = _("It follows rightly from your answer to {labels}.", labels=labels)
            return Mark(True, own.answer, note)
    if matching:
        note = _(
            "It agrees with your answer to {labels}, but from that value it can be reached "
            "without the method, so it earns no follow-through credit.",
            labels=labels,
        )
        return Mark(False, given, note)
    if known := _recognised(part, given, part.mistakes):
        return Mark(False, known.value, known.explanation, known.name)
    for own in followed:
        if known := _recognised(part, given, own.mistakes):
            note = _("Carrying on from your answer to {labels}:", labels=labels)
            return Mark(False, known.value, f"{note} {known.explanation}", known.name)
    if part.options:
        return _wrong_options(question, part, given)
    return _wrong_number(question, part, given, [own.answer for own in followed if not own.trivial])


def _recognised(part: Part, given: Answer, mistakes: Iterable[WrongAnswer]) -> WrongAnswer | None:
    return next((known for known in mistakes if agree(given, known.value, part.tolerance)), None)


def _wrong_number(question: Question, part: Part, given: Answer, followed: list[Answer]) -> Mark:
    for target in (part.answer, *followed):
        if coarsely_rounded(given, target, part.tolerance):
            note = _("It is rounded too coarsely.")
            return Mark(False, target, f"{note} {part.instruction}", "coarse_rounding")
    # A whole number that is off by one is not a matter of rounding.
    if part.places and agree(given, part.answer, NEAR_MISS * part.tolerance):
        note = _("It is close. Keep more digits as you work, and round only at the end.")
        return Mark(False, given, note, "early_rounding")
    possible = (
        each for target in (part.answer, *followed) for each in slips(question, part, target)
    )
    note = next((each.explanation for each in possible if each.fits(given)), "")
    return Mark(False, given, note, signature=relation_to_key(given, part.answer, part.tolerance))


def _wrong_options(question: Question, part: Part, given: Answer) -> Mark:
    """Explain a wrong choice of options.

    Several options earn all or nothing, so ticking every one never pays.
    """
    picked, true = _letters(given), _letters(part.answer)
    shown = list(zip(part.options, question.variant.options[part.name], strict=True))
    false = [(option, name) for option, name in shown if option.letter in picked - true]
    if part.kind == "choices":
        for option, name in false:
            if option.explanation:
                note = _("Option {letter} does not apply.", letter=option.letter)
                return Mark(False, given, f"{note} {option.explanation}", str(name))
    if false:
        names = ", ".join(sorted(str(name) for _option, name in false))
        return Mark(False, given, signature=f"chose {names}")
    missed = ", ".join(sorted(name for option, name in shown if option.letter in true - picked))
    note = _("What you chose applies, but so does more.")
    return Mark(False, given, note, signature=f"left out {missed}")


def _letters(answer: Answer) -> set[str]:
    return set(map(str, answer if isinstance(answer, tuple) else (answer,)))
