"""Scoring written answers by the marks that people gave, and holding a grade until they have."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.gradebook.adjustments import Override
from grader.gradebook.marks import HandMark
from grader.gradebook.results import ROUNDING, ScoredItem, StudentResult
from grader.grading.scheme import Scheme
from grader.records.results import Item, Outcome
from grader.records.submission import Flag
from grader.runner.failure import printable
from grader.submissions.written import WrittenAnswer

UNMARKED = "unmarked"  # the kind of every flag that is raised here
_WAITS = Flag(
    UNMARKED,
    "Written answers wait for their marks. Read them in marking/, fill in `score` in each "
    "marks*.csv, and grade again.",
    holds=True,
)
_CHANGED = Flag(
    UNMARKED,
    "A written answer has changed since it was marked. Mark it again in its new row, which is in "
    "the latest marks*.csv.",
    holds=True,
)


def score_written(
    scheme: Scheme,
    result: StudentResult,
    answers: Mapping[str, WrittenAnswer],
    marks: Sequence[HandMark],
    overrides: Sequence[Override],
    earlier: StudentResult | None,
) -> StudentResult:
    """Add each written item, scored by its override, or else by the marks if they agree."""
    items, flags = list(result.items), list(result.flags)
    marked_work: dict[str, str] = {}
    for slot in (slot for slot in scheme.worth if slot.kind == "written"):
        answer = answers[slot.name]
        given = [_with_work(m, answer, earlier, marked_work) for m in marks if m.item == slot.name]
        marked_work[slot.name] = answer.digest
        detail = printable(answer.text)
        unmarked = Item(slot.topic, slot.name, "written", Outcome.UNMARKED, 0, 0, detail=detail)
        item, flag = scheme.score(unmarked, overrides), None
        if not item.override:
            item, flag = _marked(item, answer, given, missing=result.status == "missing")
        if item.outcome is Outcome.UNMARKED and item.score is not None:
            item = replace(item, outcome=_outcome(item.score, item.max_score))
        items.append(item)
        # Work that cannot be read is already reported to the instructor.
        if flag and flag not in flags and result.status != "unreadable":
            flags.append(flag)
    return replace(result, items=tuple(items), flags=tuple(flags), marked_work=marked_work)


def _with_work(
    mark: HandMark, answer: WrittenAnswer, earlier: StudentResult | None, record: dict[str, str]
) -> HandMark:
    """The mark, with the digest of the answer that it was given for.

    A row with no digest is for the answer that the marker saw: the one of the run before the row
    first appeared. That is kept in `record`, for later runs.
    """
    if mark.work:
        return mark
    name, before = f"{mark.item} {mark.score}", earlier.marked_work if earlier else {}
    record[name] = before.get(name) or before.get(mark.item) or answer.digest
    return replace(mark, work=record[name])


def _marked(
    item: ScoredItem, answer: WrittenAnswer, marks: Sequence[HandMark], *, missing: bool
) -> tuple[ScoredItem, Flag | None]:
    current = [mark for mark in marks if mark.work.casefold() == answer.digest]
    scored = [mark for mark in current if mark.score is not None]
    if len({mark.score for mark in scored}) > 1:
        files = " and ".join(sorted({mark.source for mark in scored}))
        message = (
            f"The marks for `{item.name}` disagree in {files}. Make them agree, or settle it in "
            f"an [[override]]. marking/{item.name}.html shows them."
        )
        return item, Flag(UNMARKED, message, holds=True)
    if scored:
        comment = "\n".join(dict.fromkeys(mark.comment for mark in current if mark.comment))
        # A mark shows that there was work on paper, though no file came.
        reason = "marked on paper" if missing else None
        return replace(item, score=scored[0].score, comment=comment, override=reason), None
    if any(mark.score is not None for mark in marks):
        return item, _CHANGED
    if missing or answer.is_blank or not item.max_score:
        return replace(item, outcome=Outcome.UNATTEMPTED, score=0.0), None
    return item, _WAITS


def _outcome(score: float, most: float) -> Outcome:
    if score >= most - ROUNDING:
        return Outcome.PASSED
    return Outcome.PARTLY if score else Outcome.WRONG
