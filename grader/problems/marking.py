"""Marking a student's answers.txt against their own questions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from grader.errors import first_few
from grader.i18n import _
from grader.problems.answer_file import AnswerFile, read_answers
from grader.problems.closeness import agree
from grader.problems.following import Earlier
from grader.problems.other_numbers import Marked, Pool, fits_other_variants, follows_other_numbers
from grader.problems.part_marks import feedback, mark_part, read_part
from grader.problems.typed import Unreadable
from grader.problems.typed_text import excerpt
from grader.records.questions import Answer, Part, Question
from grader.records.results import Item, Outcome
from grader.records.submission import Flag, canonical_id, sheet_line, waiting_flag

_MOST_QUOTED = 3
_OTHER_NUMBERS = waiting_flag(
    "other_numbers",
    "The wrong numbers seem to be those of another sheet, and may have earned follow-through "
    f"credit. Ask which sheet was solved. `{sheet_line('<ID>', '<student>')}` marks the answers on "
    "that ID's sheet, and an [[override]] takes credit away.",
)


class _AnsweredTwice(Unreadable):
    """A part was given two different answers."""


def mark_answers(
    questions: Sequence[Question],
    text: str,
    student: str,
    plain: Callable[[str], str] = str,
    translations: Callable[[Question], Iterable[Question]] = lambda _question: (),
    members: Sequence[str] = (),
    pool: Pool = lambda _question: (),
) -> tuple[list[Item], list[Flag]]:
    """Mark the text of an answers.txt, and return an item for each part and any flags.

    The numbers are always those of `student`, whatever ID the file gives. `plain` turns an option's
    Markdown into the text that feedback shows. `translations` gives a question in the course's
    other languages, since a student may quote a sheet that is not in the language of feedback.
    `members` are the IDs of their group, which the file may give too. `pool` gives a question on
    the numbers that others may have.

    Under another ID, right answers still count, so a typo costs none of them. Wrong ones earn no
    follow-through, which a classmate's file would otherwise collect on every later part.
    """
    file = read_answers(text)
    ours = set(map(canonical_id, (student, *members)))
    others = [name for name in file.ids if canonical_id(name) not in ours]
    flags = []
    if others:
        message = (
            f"The answers give the ID {_quoted(others)}, but were handed in by {student}. "
            f"They were marked against the numbers of {student}, with no follow-through credit."
        )
        flags.append(Flag("id_mismatch", message))
    flags += _stray_flags(file, questions)
    items = []
    marked: list[Marked] = []
    tell_of_id = bool(others)  # once, under the first answer that it may have cost
    for question in questions:
        earlier: dict[str, Earlier] = {}
        for index, part in enumerate(question.parts):
            texts = file.typed(part.label)
            item = _unmarked(question, part, texts)
            if not texts:
                items.append(_blank(item, file))
                continue
            try:
                given = _in_any_language(question, index, file, translations)
            except Unreadable as error:
                items.append(replace(item, outcome=Outcome.UNREADABLE, message=error.cause))
                if isinstance(error, _AnsweredTwice):
                    message = f"{part.label} has different answers, {_quoted(texts)}, so earns 0."
                    flags.append(Flag("answered_twice", message))
                continue
            mark = mark_part(question, part, given, earlier)
            own = Earlier(part, given, mark.unrounded)
            marked.append(Marked(question, own, mark))
            if own.is_right or not others:
                earlier[part.name] = own
            message = feedback(part, given, mark, plain)
            if tell_of_id and not mark.earned:
                tell_of_id = False
                message += " " + _("Your answers give another ID, which has other numbers.")
            items.append(
                replace(
                    item,
                    outcome=Outcome.PASSED if mark.earned else Outcome.WRONG,
                    score=part.points if mark.earned else 0.0,
                    mistake=mark.mistake,
                    message=message,
                    signature=mark.signature,
                )
            )
    if follows_other_numbers(marked, pool) or (not others and fits_other_variants(marked, pool)):
        flags.append(_OTHER_NUMBERS)
    return items, flags


def _unmarked(question: Question, part: Part, texts: Sequence[str]) -> Item:
    """A part's item, with what was typed for it and no points yet."""
    return Item(
        topic=question.topic,
        name=part.label,
        kind="answer",
        outcome=Outcome.WRONG,
        score=0.0,
        max_score=part.points,
        detail=" | ".join(excerpt(typed, 100) for typed in texts[:_MOST_QUOTED]),
        part=f"{question.name}.{part.name}",
    )


def _in_any_language(
    question: Question,
    index: int,
    file: AnswerFile,
    translations: Callable[[Question], Iterable[Question]],
) -> Answer:
    """The answer to the part at `index`, read against the first wording that makes sense of it."""
    try:
        return _only_answer(question.parts[index], file)
    except Unreadable:
        for other in translations(question):
            with suppress(Unreadable):
                return _only_answer(other.parts[index], file)
        raise


def _only_answer(part: Part, file: AnswerFile) -> Answer:
    """The one answer that a part's texts give, as `0.5` and `1/2` do. Raises if they differ."""
    texts, below = file.typed(part.label), file.lines_below(part.label)
    try:
        first = read_part(part, texts[0], below)
        if all(agree(read_part(part, text, below), first, 0) for text in texts[1:]):
            return first
    except Unreadable:
        if len(texts) == 1:
            raise
    raise _AnsweredTwice(_("It is answered more than once, differently. Keep one answer."))


def _blank(item: Item, file: AnswerFile) -> Item:
    if not file.unread:
        return replace(item, outcome=Outcome.UNATTEMPTED)
    message = _(
        "No answer was found. Line {number} was not understood: write `{label} = ...`.",
        number=min(file.unread),
        label=item.name,
    )
    outcome = Outcome.UNATTEMPTED if file.labels else Outcome.UNREADABLE
    return replace(item, outcome=outcome, message=message)


def _stray_flags(file: AnswerFile, questions: Sequence[Question]) -> Iterator[Flag]:
    """Flag text that belongs to no part, but only if it may be the answer to a blank one."""
    labels = {part.label for question in questions for part in question.parts}
    if all(map(file.typed, labels)):
        return
    known = labels | {f"{label}a" for label in labels}
    if unknown := [label for label in file.labels if label not in known]:
        yield Flag("unknown_label", f"No part has the label {_quoted(unknown)}.")
    if file.unread:
        lines = [f"{number}: {line}" for number, line in file.unread.items()]
        yield Flag("unread_lines", f"Lines of the answers were not understood: {_quoted(lines)}.")


def _quoted(texts: Sequence[str]) -> str:
    return first_few([f"`{excerpt(text)}`" for text in texts], _MOST_QUOTED)
