"""Which release handed-in work was done on: by its stamp, unless its answers say otherwise."""

from collections.abc import Iterable
from functools import cache, cached_property, partial

from grader.problems.answer_file import AnswerFile, read_answers
from grader.records.submission import Flag, waiting_flag
from grader.releases.fit import fit
from grader.releases.problem_set import ProblemSet
from grader.releases.stamp import Stamp, stamp_of, stamps_in
from grader.releases.store import find_release, readable_releases

_UNKNOWN = waiting_flag(
    "unknown_release",
    "The code was written for a release that is not in releases/, so its stubs may have asked for "
    "something else. Restore that release, or accept the marks.",
)


class Provenance:
    """Detects work that was done on another release than the one being graded."""

    def __init__(self, problems: ProblemSet) -> None:
        self._problems = problems
        self._course = problems.course
        self._release = problems.release
        self._find = cache(partial(find_release, self._course))  # a class may share one stamp

    def check(
        self, student: str, answers: str, cells: Iterable[str]
    ) -> tuple[Stamp | None, list[Flag]]:
        """The other release that the work is for, if any, and the flags that make it wait."""
        ours, stamps = stamp_of(self._release), stamps_in((answers, *cells))
        foreign = stamps and all(stamp.salt != ours.salt for stamp in stamps)
        claimed = stamps[0] if foreign else ours
        if claimed.assignment == ours.assignment and (foreign or len(self._draws) > 1):
            file = read_answers(answers)
            if claimed not in self._draws:
                if not file.labels:
                    return None, [_UNKNOWN]
            elif file.labels:
                claimed = self._best_fit(claimed, student, file)
            elif not self._has_other_stubs(claimed):  # code alone needs only the same stubs
                claimed = ours
        if claimed == ours:
            return None, []
        cause, fix = self.describe(claimed)
        message = (
            f"The work is for {cause}. {fix} and another --out, "
            "then give its total in an [[override]]."
        )
        return claimed, [Flag("other_release", message, holds=True)]

    def describe(self, stamp: Stamp) -> tuple[str, str]:
        """For the instructor: what work with this stamp is for, and how to grade it."""
        name, ours = stamp.assignment, self._release.assignment
        cause = f"another draw of `{name}`" if name == ours else f"`{name}`, not `{ours}`"
        if kept := self._find(*stamp):
            return cause, f"Grade it with --release {kept.relative_to(self._course.root)}"
        return cause, f"Find the release whose salt is {stamp.salt}, and name it with --release"

    def _has_other_stubs(self, stamp: Stamp) -> bool:
        theirs = self._draws[stamp].release.editions
        ours = [(edition.signatures, edition.docstrings) for edition in self._release.editions]
        return bool(ours) and any((e.signatures, e.docstrings) not in ours for e in theirs)

    def _best_fit(self, claimed: Stamp, student: str, file: AnswerFile) -> Stamp:
        """The release that the answers fit far better than the claimed one, or else the claimed.

        The stamp alone is not enough: a printed sheet has none, and a reused form has an old one.
        """
        files, sheets = {student: file}, {student: student}
        fits = {stamp: fit(draw, files, sheets) for stamp, draw in self._draws.items()}
        best = max(fits, key=lambda stamp: fits[stamp].total)
        return best if fits[best].far_exceeds(fits[claimed]) else claimed

    @cached_property
    def _draws(self) -> dict[Stamp, ProblemSet]:
        draws = {stamp_of(self._release): self._problems}
        for _file, release in readable_releases(self._course, self._release.assignment):
            draws.setdefault(stamp_of(release), ProblemSet(self._course, release))
        return draws
