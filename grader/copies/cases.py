"""Gathers the evidence of copying into cases, and flags the students in them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from grader.copies.answers import answer_likenesses
from grader.copies.code import CodeIndex
from grader.copies.course_text import CourseText
from grader.copies.evidence import Likeness
from grader.course.course import Course
from grader.gradebook.results import Results, StudentResult, count
from grader.records.submission import Flag
from grader.releases.problem_set import ProblemSet
from grader.submissions.listing import Listing

SIMILAR = "similar"
_SENTENCES = {
    "code": "{student} and {other} share unusual code.",
    "comments": "{student} and {other} share unusual comments.",
    "choices": "{student} and {other} wrote every function alike, apart from names and comments.",
    "reference": "{student} has the reference solution, name for name.",
    "numbers": "Wrong answers of {student} are right for the numbers of {other}.",
}
_WIDESPREAD = 0.1  # of the class. A solution that so many have was published, or is obvious


@dataclass(frozen=True)
class Case:
    """Students whose work is alike, directly or through one another."""

    students: list[StudentResult]  # with every member of their groups
    likenesses: list[Likeness]


def describe(likeness: Likeness) -> str:
    """What was found, as a sentence for the instructor."""
    return _SENTENCES[likeness.kind].format(student=likeness.student, other=likeness.other)


class CopyFinder:
    """Takes in a class's code one student at a time, and then finds the likely copies."""

    def __init__(self, course: Course, topics: Sequence[str]) -> None:
        self.course_text = CourseText(course, topics)
        exercises = (e.name for topic in topics for e in course.topic(topic).exercises)
        self._index = CodeIndex(self.course_text, exercises)
        # A group's work is entered once, under its first member, so its members are no pair.
        self._first_of_group: dict[str, str] = {}

    def add(self, student: StudentResult, listing: Listing) -> None:
        """Enter one student's code."""
        if student.group:
            self._first_of_group.setdefault(student.group, student.id)
        if self._speaker(student) == student.id:
            self._index.add(student.id, listing)

    def find(
        self, results: Results, problems: ProblemSet | None, language: str
    ) -> tuple[Results, list[Case]]:
        """The results with their `similar` flags, and the cases behind those."""
        authors = [s for s in results.students if s.has_marks and self._speaker(s) == s.id]
        found = list(self._index.likenesses())
        if problems:
            found += answer_likenesses(problems, authors, language)
        verbatim, widespread = defaultdict(list), []
        for solution, holders in sorted(self._index.reference_copies().items()):
            if len(holders) > max(self._index.few, _WIDESPREAD * len(authors)):
                name = self.course_text.reference.spans[solution].name
                widespread.append(f"`{name}` ({count(len(holders), 'student')})")
                continue
            for student, index in holders.items():
                verbatim[student].append((index, solution))
        found += [Likeness("reference", s, "", tuple(places)) for s, places in verbatim.items()]
        found.sort(key=lambda one: (one.student, one.other, one.kind))

        flags = defaultdict(list)
        for likeness in found:
            for student in filter(None, (likeness.student, likeness.other)):
                flags[student].append(Flag(SIMILAR, describe(likeness)))
        students = [
            replace(one, flags=(*one.flags, *flags.get(self._speaker(one), ())))
            for one in results.students
        ]
        notices = list(results.notices)
        if widespread:
            notices.append(
                f"Many have the reference solution, name for name, of {', '.join(widespread)}. "
                "It may be in circulation. Nobody is flagged for it."
            )
        members = defaultdict(list)
        for one in students:
            members[self._speaker(one)].append(one)
        cases = []
        for linked in _connected(found):
            ids = dict.fromkeys(s for one in linked for s in (one.student, one.other) if s)
            cases.append(Case([member for s in ids for member in members[s]], linked))
        return replace(results, students=students, notices=notices), cases

    def _speaker(self, student: StudentResult) -> str:
        return self._first_of_group.get(student.group, student.id)


def _connected(likenesses: Iterable[Likeness]) -> list[list[Likeness]]:
    """The likenesses in groups that have no student in common, the largest first."""
    of_student = defaultdict(list)
    for likeness in likenesses:
        for student in filter(None, (likeness.student, likeness.other)):
            of_student[student].append(likeness)
    groups = []
    while of_student:
        group = of_student.pop(next(iter(of_student)))
        for likeness in group:
            group += of_student.pop(likeness.student, []) + of_student.pop(likeness.other, [])
        groups.append(list(dict.fromkeys(group)))
    return sorted(groups, key=lambda group: -sum(len(one.places) for one in group))
