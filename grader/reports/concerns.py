"""What the instructor has to settle, or should look at, after grading."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.copies.cases import SIMILAR
from grader.errors import first_few
from grader.gradebook.results import Results, StudentResult
from grader.records.results import Outcome
from grader.records.submission import Flag, accept_line


@dataclass(frozen=True)
class Concern:
    """Something that needs a person."""

    kind: str
    message: str
    students: Sequence[StudentResult] = ()
    urgent: bool = False  # a grade is missing until it is settled


def list_concerns(results: Results) -> list[Concern]:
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
        is_only_one = sum(other.accept == flag.accept for other in flagged) == 1
        yield _flag_concern(flag, students, has_own_name=is_only_one)
    reasons = {case.reason for case in results.unmatched}
    for fate in results.files:
        if fate.fate == "unmatched" and fate.note not in reasons:
            yield Concern("unmatched file", f"`{fate.path}`: {fate.note}.")


def _flag_concern(flag: Flag, students: Sequence[StudentResult], *, has_own_name: bool) -> Concern:
    """`has_own_name`: accepting the flag for everyone would settle no other concern."""
    kind = " ".join("ID" if word == "id" else word for word in flag.kind.split("_"))
    message = flag.message
    if flag.accept:
        names = [f"{flag.accept} {student.id}" for student in students]
        names = [flag.accept] if has_own_name and len(names) > 1 else names
        lines = " and ".join(f"the line `{accept_line(name)}`" for name in names)
        message += f" To let the marks stand, add {lines} to the adjustments."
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
        listed = [f"`{fate.path}`: {fate.note.rstrip('.')}" for fate in spare]
        yield Concern("unmatched file", f"{first_few(listed, 3, '; ')}.", [student])
