"""Joins several lists of one class, such as Moodle's worksheet and its gradebook."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader.errors import InputError, first_few
from grader.records.submission import canonical_id
from grader.submissions.roster import (
    Roster,
    RosterStudent,
    has_column,
    index_by,
    read_roster,
    spellings,
)

# The list whose form comes first says who is in the class, and is the one that the upload fills.
_FORMS = ("moodle_worksheet", "canvas", "blackboard", "brightspace", "moodle_gradebook", "plain")
_Keys = Callable[[RosterStudent], Iterable[str]]


def read_rosters(paths: Sequence[Path], columns: Mapping[str, str] = {}) -> Roster:
    """Read one or more lists as one roster. Each of `columns` applies where its header is."""
    if len(paths) == 1:
        return read_roster(paths[0], columns)
    # A header that is in no list is asked of all, so that the first reports it.
    holders = {
        role: [path for path in paths if has_column(path, header)] or paths
        for role, header in columns.items()
    }
    lists = {
        path: read_roster(path, {role: columns[role] for role in columns if path in holders[role]})
        for path in paths
    }
    main, *others = sorted(
        lists, key=lambda p: (_FORMS.index(lists[p].form), -len(lists[p].header))
    )
    roster = lists[main]
    for path in others:
        roster = _join(roster, lists[path], main, path)
    return roster


def _join(roster: Roster, other: Roster, main: Path, path: Path) -> Roster:
    pairs = _pairs(roster, other)
    if not pairs:
        raise InputError(
            f"{main} and {path} have no student in common, by ID, email address or name.",
            "Give lists of the same class that share one of those, or just one list.",
        )
    for student, twin in pairs.items():
        if _ids_differ(student, twin):
            raise InputError(
                f"{student.name or student.email} has the ID {student.id} in {main}, "
                f"and {twin.id} in {path}.",
                "Correct one, or name the right column with --column id=HEADER.",
            )
    students = tuple(_merged(s, pairs[s]) if s in pairs else s for s in roster.students)
    if len({canonical_id(student.id) for student in students}) < len(students):
        raise InputError(
            f"With the IDs of {path}, two students of {main} would have the same ID.",
            "Make the two lists agree, or give just one.",
        )
    notices = list(roster.notices)
    for listed, paired, here, there, effect in (
        (roster, set(pairs), main, path, "so nothing was added for"),
        (other, set(pairs.values()), path, main, "so the class leaves out"),
    ):
        if alone := [s.name or s.id for s in listed.students if s not in paired]:
            notices.append(
                f"Not everyone in {here.name} could be found in {there.name}, "
                f"{effect}: {first_few(alone, separator='; ')}."
            )
    return replace(roster, students=students, notices=tuple(notices))


def _pairs(roster: Roster, other: Roster) -> dict[RosterStudent, RosterStudent]:
    """Pair students by the surest thing that one student of each list has, and nobody else."""
    same_lms = other.form in (roster.form, "plain")
    sure: list[_Keys] = [
        lambda s: [_student_id(s)],
        lambda s: [canonical_id(s.email)],
        lambda s: [s.lms_id] if same_lms else [],
        lambda s: [canonical_id(s.username)],
    ]
    pairs: dict[RosterStudent, RosterStudent] = {}
    taken = set()
    for keys in (*sure, lambda s: spellings(s.name)):
        ours = index_by((s for s in roster.students if s not in pairs), keys)
        theirs = index_by((s for s in other.students if s not in taken), keys)
        for key, (student, *namesakes) in ours.items():
            if namesakes or len(theirs.get(key, ())) != 1:
                continue
            (twin,) = theirs[key]
            # One name with two IDs is two people.
            two_people = keys not in sure and _ids_differ(student, twin)
            if student not in pairs and twin not in taken and not two_people:
                pairs[student] = twin
                taken.add(twin)
    return pairs


def _student_id(student: RosterStudent) -> str:
    """The ID from a column of IDs, without the leading zeros that a spreadsheet may drop."""
    return canonical_id(student.id).lstrip("0") if student.cell("id") else ""


def _ids_differ(one: RosterStudent, other: RosterStudent) -> bool:
    return len({_student_id(one), _student_id(other)} - {""}) > 1


def _merged(student: RosterStudent, twin: RosterStudent) -> RosterStudent:
    """The student, with whatever only the other list says about them."""
    if _student_id(twin) and not _student_id(student):
        student = replace(student, id=twin.id, official=True)
    return replace(
        student,
        name=student.name or twin.name,
        language=student.language or twin.language,
        username=student.username or twin.username,
        email=student.email or twin.email,
        cells={**twin.cells, **{role: cell for role, cell in student.cells.items() if cell}},
    )
