"""What a class's results say about the teaching: hard items, shared mistakes, low scores."""

import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader.errors import counted
from grader.gradebook.results import STATUSES, Results, ScoredItem, Status, StudentResult
from grader.grading.hand_marks import UNMARKED
from grader.records.results import Outcome

_STRUGGLING = 0.5  # of the points


@dataclass(frozen=True)
class ItemStatistics:
    """How the class did on one item."""

    item: ScoredItem  # any student's, for its names
    outcomes: Counter[Outcome]
    passed: float | None  # the share of students: an item's difficulty
    discrimination: float | None  # None where it is undefined


@dataclass(frozen=True)
class SharedFault:
    """Students who went wrong in the same way on one item."""

    item: ScoredItem  # the first student's. Those who read English come first
    students: list[StudentResult]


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
        outcomes = Counter(item.outcome for item in column)
        # Blank answers are scored first, so a half-marked item would look harder than it is.
        judged = [
            (float(item.outcome is Outcome.PASSED), round(total - earned(item), 6))
            for item, total in zip(column, totals, strict=True)
            if item.outcome is not Outcome.GRADER_ERROR and not outcomes[Outcome.UNMARKED]
        ]
        passes, rest = [one[0] for one in judged], [one[1] for one in judged]
        varies = len(set(passes)) > 1 and len(set(rest)) > 1
        found.append(
            ItemStatistics(
                item=column[0],
                outcomes=outcomes,
                passed=statistics.fmean(passes) if passes else None,
                discrimination=statistics.correlation(passes, rest) if varies else None,
            )
        )
    return found


def named_mistakes(students: Sequence[StudentResult]) -> list[SharedFault]:
    """Group the students by the known mistake that they made, largest group first."""
    return _groups(students, lambda item: item.mistake)


def clusters(students: Sequence[StudentResult]) -> list[SharedFault]:
    """Group students who gave the same unrecognised wrong answer. It may be a new mistake."""
    groups = _groups(students, lambda item: None if item.mistake else item.signature)
    return [group for group in groups if len(group.students) > 1]


def _groups(
    students: Sequence[StudentResult], cause_of: Callable[[ScoredItem], str | None]
) -> list[SharedFault]:
    groups: dict[tuple[str, str], SharedFault] = {}
    for student in sorted(students, key=lambda student: student.language != "en"):
        for item in student.items:
            if item.outcome is not Outcome.PASSED and (cause := cause_of(item)):
                groups.setdefault((item.key, cause), SharedFault(item, [])).students.append(student)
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
    """The student's fraction of the points that are marked so far, or None if none are."""
    if student.grade is not None:
        return student.grade / (student.max_score or 1)
    scored = [item for item in student.items if item.score is not None]
    most = sum(item.max_score for item in scored)
    if most and student.has_marks and waits_only_for_marks(student):
        return sum(item.score or 0 for item in scored) / most
    return None


def by_need(students: Sequence[StudentResult]) -> list[StudentResult]:
    """Those who are struggling, then those with no score, then the rest. The lowest come first."""

    def rank(student: StudentResult) -> tuple[float, bool]:
        own = share(student)
        return (_STRUGGLING, False) if own is None else (own, True)

    return sorted(students, key=rank)


def struggling(students: Sequence[StudentResult]) -> list[StudentResult]:
    """The students who have less than half of the points, the lowest first."""
    return [s for s in by_need(students) if (own := share(s)) is not None and own < _STRUGGLING]


def standings(students: Sequence[StudentResult]) -> dict[Status, tuple[int, str]]:
    """For each status that occurs: how many have it, and the words to put after that number."""
    counts = Counter(student.status for student in students)
    found = {status: (counts[status], said) for status, said in STATUSES.items() if counts[status]}
    if counts["held"] > 1:
        found["held"] = (counts["held"], "wait for the instructor")
    return found
