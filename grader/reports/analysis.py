"""What a class's results say about the teaching: hard items, shared mistakes, open questions."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from grader.copies.cases import SIMILAR
from grader.errors import counted
from grader.gradebook.results import Results, ScoredItem, StudentResult
from grader.grading.hand_marks import UNMARKED
from grader.records.results import Outcome
from grader.records.submission import Flag, accept_line

_STRUGGLING = 0.5  # of the points


@dataclass(frozen=True)
class ItemStatistics:
    """How the class did on one item."""

    item: ScoredItem  # any student's, for its names
    outcomes: Counter[Outcome]
    passed: float | None  # the share of students: an item's difficulty
    discrimination: float | None  # None where it is undefined


@dataclass(frozen=True)
class Group:
    """Students who went wrong in the same way on one item."""

    item: ScoredItem  # the first student's. Those who read English come first
    students: list[StudentResult]


@dataclass(frozen=True)
class Concern:
    """Something that needs a person."""

    kind: str
    message: str
    students: Sequence[StudentResult] = ()
    urgent: bool = False  # a grade is missing until it is settled


def marked(results: Results) -> list[StudentResult]:
    """The students whose work was marked.

    Those with nothing to mark would lower every pass rate and raise every discrimination.
    """
    return [
        student
        for student in results.students
        if (student.status in ("graded", "grader_error") or waits_only_for_marks(student))
        and any(fate.fate == "graded" for fate in student.files)
    ]


def waits_only_for_marks(student: StudentResult) -> bool:
    """Whether all that holds the student's grade is a written answer that has no mark yet."""
    return {flag.kind for flag in student.flags if flag.holds} == {UNMARKED}


def item_statistics(students: Sequence[StudentResult]) -> list[ItemStatistics]:
    """Return each item's pass rate and discrimination.

    Discrimination is the correlation of passing an item with the points earned on the rest.
    """

    def earned(item: ScoredItem) -> float:
        return item.max_score if item.outcome is Outcome.PASSED else 0.0

    totals = [sum(map(earned, student.items)) for student in students]
    found = []
    for column in zip(*(student.items for student in students), strict=True):
        judged = [
            (float(item.outcome is Outcome.PASSED), round(total - earned(item), 6))
            for item, total in zip(column, totals, strict=True)
            if item.outcome not in (Outcome.GRADER_ERROR, Outcome.UNMARKED)
        ]
        passes, rest = [one[0] for one in judged], [one[1] for one in judged]
        varies = len(set(passes)) > 1 and len(set(rest)) > 1
        found.append(
            ItemStatistics(
                item=column[0],
                outcomes=Counter(item.outcome for item in column),
                passed=statistics.fmean(passes) if passes else None,
                discrimination=statistics.correlation(passes, rest) if varies else None,
            )
        )
    return found


def named_mistakes(students: Sequence[StudentResult]) -> list[Group]:
    """Group the students by the known mistake that they made, largest group first."""
    return _groups(students, lambda item: item.mistake)


def clusters(students: Sequence[StudentResult]) -> list[Group]:
    """Group students who gave the same unrecognised wrong answer. It may be a new mistake."""
    groups = _groups(students, lambda item: None if item.mistake else item.signature)
    return [group for group in groups if len(group.students) > 1]


def _groups(
    students: Sequence[StudentResult], cause_of: Callable[[ScoredItem], str | None]
) -> list[Group]:
    groups: dict[tuple[str, str], Group] = {}
    for student in sorted(students, key=lambda student: student.language != "en"):
        for item in student.items:
            if item.outcome is not Outcome.PASSED and (cause := cause_of(item)):
                groups.setdefault((item.key, cause), Group(item, [])).students.append(student)
    return sorted(groups.values(), key=lambda group: -len(group.students))


def troubles(student: StudentResult) -> list[str]:
    """What explains a low score, other than wrong answers."""
    if student.status != "graded" or student.override:
        return []
    outcomes = Counter(item.outcome for item in student.items)
    if set(outcomes) == {Outcome.UNATTEMPTED}:
        return ["left blank"]
    broken = (Outcome.UNREADABLE, Outcome.CRASHED, Outcome.TIMED_OUT)
    total = sum(outcomes[outcome] for outcome in broken)
    return [f"{counted(total, 'item')} broken"] if total else []


def share(student: StudentResult) -> float | None:
    """The part of the points that are marked so far which the student has, if any are."""
    if student.grade is not None:
        return student.grade / (student.max_score or 1)
    scored = [item for item in student.items if item.score is not None]
    most = sum(item.max_score for item in scored)
    if most and student.has_marks and waits_only_for_marks(student):
        return sum(item.score or 0 for item in scored) / most
    return None


def by_need(students: Sequence[StudentResult]) -> list[StudentResult]:
    """Those who are struggling, then those with no score, then the rest. The lowest come first."""
    return sorted(
        students,
        key=lambda s: _STRUGGLING if (own := share(s)) is None else own + (own >= _STRUGGLING),
    )


def struggling(students: Sequence[StudentResult]) -> list[StudentResult]:
    """The students who have less than half of the points, the lowest first."""
    return [s for s in by_need(students) if (own := share(s)) is not None and own < _STRUGGLING]


def concerns(results: Results) -> list[Concern]:
    """List what the instructor should look at, with the urgent cases first."""
    return sorted(_concerns(results), key=lambda concern: not concern.urgent)


def _concerns(results: Results) -> Iterator[Concern]:
    errors = defaultdict(list)
    for student in results.students:
        for item in student.items:
            if item.outcome is Outcome.GRADER_ERROR:
                errors[item.key].append((student, item))
    for key, cases in errors.items():
        first = cases[0][1]
        lines = (first.detail or first.message).strip().split("\n")
        why = lines[-1 if first.kind == "code" else 0]  # for code, the check's error comes last
        unsettled = any(student.grade is None for student, _item in cases)
        yield Concern("grader error", f"{key}: {why}", [s for s, _item in cases], unsettled)
    for case in results.unmatched:
        message = f"`{case.submission}` was not graded: {case.reason}."
        yield Concern("unmatched submission", message, urgent=True)
    flagged: dict[Flag, list[StudentResult]] = defaultdict(list)
    for student in results.students:
        if not student.override:  # a person has looked already
            for flag in student.flags:
                if flag.kind != SIMILAR:  # likely copies are listed by themselves
                    flagged[flag].append(student)
            yield from _student_concerns(student)
    for flag, students in flagged.items():
        yield _flag_concern(flag, students)
    reasons = {case.reason for case in results.unmatched}
    for fate in results.files:
        if fate.fate == "unmatched" and fate.note not in reasons:
            yield Concern("unmatched file", f"`{fate.path}`: {fate.note}.")


def _flag_concern(flag: Flag, students: Sequence[StudentResult]) -> Concern:
    kind = " ".join("ID" if word == "id" else word for word in flag.kind.split("_"))
    message = flag.message
    if flag.accept:
        name = flag.accept if len(students) > 1 else f"{flag.accept} {students[0].id}"
        message += (
            f" To let the marks stand, add the line `{accept_line(name)}` to the adjustments."
        )
    return Concern(kind, message, students, flag.holds)


def _student_concerns(student: StudentResult) -> Iterator[Concern]:
    if student.status == "unreadable":
        notes = (fate.note.rstrip(".") for fate in student.files if fate.fate == "unmatched")
        causes = "; ".join(list(dict.fromkeys(notes))[:3]) or "it holds none of the work"
        remedy = "Ask for the work again, or mark it by hand in an [[override]]."
        yield Concern("could not be read", f"{causes}. {remedy}", [student], urgent=True)
        return
    # A spare file matters only where it may be the work that seems to be missing.
    lacking = any(i.outcome in (Outcome.UNATTEMPTED, Outcome.UNREADABLE) for i in student.items)
    spare = [fate for fate in student.files if fate.fate == "unmatched"]
    if lacking and spare and student.status != "held":
        shown = "; ".join(f"`{fate.path}`: {fate.note.rstrip('.')}" for fate in spare[:3])
        more = f"; and {len(spare) - 3} more" if len(spare) > 3 else ""
        yield Concern("unmatched file", f"{shown}{more}.", [student])
