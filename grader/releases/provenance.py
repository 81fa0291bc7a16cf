"""Which release handed-in work was done on: by its stamp, unless its answers say otherwise."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from grader.errors import InputError
from grader.problems.answer_file import AnswerFile, read_answers
from grader.problems.closeness import agree
from grader.problems.part_marks import read_part
from grader.problems.typed import Unreadable
from grader.releases.problem_set import ProblemSet
from grader.releases.stamp import Stamp, stamp_of, stamps_in
from grader.releases.store import find_release, readable_releases

_BY_CHANCE = 1  # how many answers to one release may be right on another by chance


class Provenance:
    """Detects work that was done on another release than the one being graded."""

    def __init__(self, problems: ProblemSet) -> None:
        self._problems = problems
        self._course = problems.course
        self._release = problems.release
        self._found: dict[Stamp, Path | None] = {}

    def other_release(self, student: str, answers: str, cells: Iterable[str]) -> Stamp | None:
        """The release that the work is for, where marking it by this one would be unfair."""
        ours, stamps = stamp_of(self._release), stamps_in((answers, *cells))
        foreign = stamps and all(stamp.salt != ours.salt for stamp in stamps)
        claimed = stamps[0] if foreign else ours
        if claimed.assignment != ours.assignment:
            return claimed
        if not foreign and len(self._draws) == 1:
            return None
        file = read_answers(answers)
        if not (file.answers or file.repeated):  # code alone needs only the same stubs
            return claimed if self._has_other_stubs(claimed) else None
        found = self._best_fit(claimed, student, file)
        return None if found == ours else found

    def describe(self, stamp: Stamp) -> tuple[str, str]:
        """For the instructor: what work with this stamp is for, and how to grade it."""
        if stamp not in self._found:  # a whole class may share one stamp
            self._found[stamp] = find_release(self._course, *stamp)
        name, ours = stamp.assignment, self._release.assignment
        cause = f"another draw of `{name}`" if name == ours else f"`{name}`, not `{ours}`"
        if kept := self._found[stamp]:
            return cause, f"Grade it with --release {kept.relative_to(self._course.root)}"
        return cause, f"Find the release whose salt is {stamp.salt}, and name it with --release"

    def _has_other_stubs(self, stamp: Stamp) -> bool:
        theirs = self._draws[stamp].release.editions if stamp in self._draws else ()
        ours = [(edition.signatures, edition.docstrings) for edition in self._release.editions]
        return bool(ours) and any((e.signatures, e.docstrings) not in ours for e in theirs)

    def _best_fit(self, claimed: Stamp, student: str, file: AnswerFile) -> Stamp:
        """The release that the answers fit far better than the claimed one, or else the claimed.

        The stamp alone is not enough: a printed sheet has none, and a reused form has an old one.
        """
        if claimed not in self._draws:
            return claimed
        fits = {stamp: _right_numbers(draw, student, file) for stamp, draw in self._draws.items()}
        best = max(fits, key=fits.__getitem__)
        return best if fits[best] > 2 * fits[claimed] + _BY_CHANCE else claimed

    @cached_property
    def _draws(self) -> dict[Stamp, ProblemSet]:
        draws = {stamp_of(self._release): self._problems}
        for _file, release in readable_releases(self._course, self._release.assignment):
            draws.setdefault(stamp_of(release), ProblemSet(self._course, release))
        return draws


def _right_numbers(problems: ProblemSet, student: str, file: AnswerFile) -> int:
    """Count the right numeric answers. An option's letter is too often right by chance."""
    right = 0
    for frozen in problems.release.problems:
        index = problems.release.pick(frozen, student)
        with suppress(InputError):  # its template may have changed or gone since
            for part in problems.question(frozen, index, problems.course.languages[0]).parts:
                if not part.options and (texts := file.typed(part.label)):
                    with suppress(Unreadable):
                        right += agree(read_part(part, texts[0]), part.answer, part.tolerance)
    return right
