"""Whose score a regrade changed, and why."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.errors import first_few
from grader.gradebook.results import STATUSES, Results, StudentResult, points


@dataclass(frozen=True)
class Change:
    """One student's total before and after a regrade, with the reasons."""

    id: str
    name: str
    before: str
    after: str
    reasons: list[str]


def changes(earlier: Results, results: Results) -> list[Change]:
    """List the students whose scores differ between two runs, or who are in only one."""
    before = {student.id: student for student in earlier.students}
    redrawn = earlier.release != results.release
    new_secret = earlier.secret not in (None, results.secret)
    found = []
    for new in results.students:
        old = before.pop(new.id, None)
        if old is None:
            found.append(Change(new.id, new.name, "", _total(new), ["new in the class"]))
        elif _total(old) != _total(new) or _scores(old) != _scores(new):
            reasons = list(_reasons(old, new, redrawn, new_secret))
            found.append(Change(new.id, new.name, _total(old), _total(new), reasons))
    gone = ["no longer in the class"]
    return found + [Change(old.id, old.name, _total(old), "", gone) for old in before.values()]


def _total(student: StudentResult) -> str:
    if student.grade is None:
        return STATUSES[student.status]
    return f"{points(student.grade)} / {points(student.max_score)}"


def _scores(student: StudentResult) -> dict[str, float | None]:
    return {item.key: item.score for item in student.items if item.score != 0}


def _reasons(
    old: StudentResult, new: StudentResult, redrawn: bool, new_secret: bool
) -> Iterator[str]:
    if old.override != new.override or (new.override and old.score != new.score):
        yield f"total overridden: {new.override}" if new.override else "override removed"
    if old.lateness.percent != new.lateness.percent:
        is_extended = new.lateness.extended and old.lateness.due != new.lateness.due
        why = " (extension)" if is_extended else ""
        yield f"late penalty {old.lateness.percent:g}% to {new.lateness.percent:g}%{why}"
    items = {item.key: item for item in old.items}
    pairs = [(items[item.key], item) for item in new.items if item.key in items]
    if len(pairs) != len(old.items) or len(pairs) != len(new.items):
        yield "the assignment has other items"
    if any(a.max_score != b.max_score for a, b in pairs):
        yield "the points or weights changed"
    for a, b in pairs:
        if a.override != b.override or (b.override and a.score != b.score):
            yield f"{b.name} overridden: {b.override}" if b.override else f"{b.name}: no override"
    by_hand = [b.name for a, b in pairs if b.kind == "written" and a.score != b.score]
    if by_hand:
        yield f"the mark for {', '.join(by_hand)} changed"
    pairs = [(a, b) for a, b in pairs if b.kind != "written"]
    if remarked := [(a, b) for a, b in pairs if a.outcome != b.outcome and a.score != b.score]:
        other_inputs = new_secret and any(item.kind == "code" for item, _new in remarked)
        moves = [f"{b.name} {a.outcome.label} to {b.outcome.label}" for a, b in remarked]
        yield f"{_cause(old, new, redrawn, other_inputs)}: {first_few(moves, 4)}"
    elif old.status != new.status and not (new.override or by_hand):
        yield "other files were graded" if old.digest != new.digest else "its standing changed"


def _cause(old: StudentResult, new: StudentResult, redrawn: bool, other_inputs: bool) -> str:
    if old.digest != new.digest:
        return "other files were graded"
    if redrawn or old.variant_id != new.variant_id:
        return "marked against other numbers"
    return "same work, new secret" if other_inputs else "same work, changed key or check"
