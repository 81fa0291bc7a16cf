"""Gathers the evidence of copying into cases, and flags the students in them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.copies.answers import answer_likenesses
from grader.copies.code import CodeIndex
from grader.copies.course_text import CourseText
from grader.copies.likeness import Likeness
from grader.errors import counted
from grader.gradebook.results import Results, StudentResult
from grader.records.submission import Flag
from grader.releases.problem_set import ProblemSet
from grader.submissions.listing import Listing

SIMILAR = "similar"
_WIDESPREAD = 0.1  # of the class. A solution that so many have was published, or is obvious


@dataclass(frozen=True)
class Case:
    """Students whose work is alike, directly or through one another."""

    students: list[StudentResult]  # with every member of their groups
    likenesses: list[Likeness]


class Evidence(NamedTuple):
    """What the search for copies found."""

    likenesses: list[Likeness]
    notices: list[str]  # on the class as a whole


def find_evidence(
    course_text: CourseText,
    students: Sequence[StudentResult],
    listing_of: Callable[[str], Listing],
    problems: ProblemSet | None,
    language: str,
) -> Evidence:
    """Compare the work of the whole class. `listing_of` gives a student's code by their ID."""
    first_member = _first_members(students)
    authors = [s for s in students if s.has_marks and first_member[s.id] == s.id]
    index = CodeIndex(course_text)
    for author in authors:
        index.add(author.id, listing_of(author.id))
    found = list(index.likenesses())
    if problems:
        found += answer_likenesses(problems, authors, language)
    verbatim, widespread = defaultdict(list), []
    for solution, holders in sorted(index.reference_copies().items()):
        if len(holders) > max(index.most_sharers, _WIDESPREAD * len(authors)):
            name = course_text.reference.spans[solution].name
            widespread.append(f"`{name}` ({counted(len(holders), 'student')})")
            continue
        for student, position in holders.items():
            verbatim[student].append((position, solution))
    found += [Likeness("reference", s, "", tuple(places)) for s, places in verbatim.items()]
    found.sort(key=lambda one: (one.student, one.other, one.kind))
    notice = (
        f"Many have the reference solution, name for name, of {', '.join(widespread)}. "
        "It may be in circulation. Nobody is flagged for it."
    )
    return Evidence(found, [notice] if widespread else [])


def flag_copies(results: Results, evidence: Evidence) -> tuple[Results, list[Case]]:
    """The results with their `similar` flags, and the cases behind those."""
    flags = defaultdict(list)
    for likeness in evidence.likenesses:
        for student in likeness.students:
            flags[student].append(Flag(SIMILAR, likeness.sentence))
    first_member = _first_members(results.students)
    students = [
        replace(one, flags=(*one.flags, *flags[first_member[one.id]])) for one in results.students
    ]
    members = defaultdict(list)
    for one in students:
        members[first_member[one.id]].append(one)
    cases = []
    for linked in _connected(evidence.likenesses):
        ids = dict.fromkeys(s for one in linked for s in one.students)
        cases.append(Case([member for s in ids for member in members[s]], linked))
    return replace(results, students=students, notices=[*results.notices, *evidence.notices]), cases


def _first_members(students: Sequence[StudentResult]) -> dict[str, str]:
    """The ID under which each student's work is compared: a group's is its first member's."""
    first = {one.group: one.id for one in reversed(students) if one.group}
    return {one.id: first.get(one.group, one.id) for one in students}


def _connected(likenesses: Iterable[Likeness]) -> list[list[Likeness]]:
    """The likenesses in groups that have no student in common, the largest first."""
    of_student = defaultdict(list)
    for likeness in likenesses:
        for student in likeness.students:
            of_student[student].append(likeness)
    groups = []
    while of_student:
        group = of_student.pop(next(iter(of_student)))
        for likeness in group:
            group += of_student.pop(likeness.student, []) + of_student.pop(likeness.other, [])
        groups.append(list(dict.fromkeys(group)))
    return sorted(groups, key=lambda group: -sum(len(one.places) for one in group))
