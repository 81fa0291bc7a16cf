"""Which release handed-in work was done on: by its stamp, or else by its answers."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from grader.errors import InputError
from grader.problems.answer_file import AnswerFile, read_answers
from grader.problems.closeness import agree
from grader.problems.part_marks import read_part
from grader.problems.typed import Unreadable
from grader.releases.problem_set import ProblemSet
from grader.releases.stamp import Stamp, stamps_in
from grader.releases.store import kept_draws, read_release

_BY_CHANCE = 1  # right numbers that answers to one draw may well have on another


class Provenance:
    def __init__(self, problems: ProblemSet) -> None:
        self._problems, self._course, self._release = problems, problems.course, problems.release

    def other_release(self, student: str, answers: str, cells: Iterable[str]) -> Stamp | None:
        """The release that the work is for, where marking it by this one would be unfair."""
        stamps = stamps_in((answers, *cells))
        if not stamps:
            return self._better_fit(student, answers)
        if any(stamp.salt == self._release.salt for stamp in stamps):
            return None
        typed = read_answers(answers)
        # A redraw changes the problems, and leaves the code as it was.
        code_alone = stamps[0].assignment == self._release.assignment and not (
            typed.answers or typed.repeated
        )
        return None if code_alone else stamps[0]

    def _better_fit(self, student: str, answers: str) -> Stamp | None:
        """Answers copied from a printed sheet have no stamp."""
        if not answers or not self._other_draws:
            return None
        file = read_answers(answers)
        fits = {draw: _right_numbers(draw, student, file) for draw in self._other_draws}
        best = max(fits, key=fits.__getitem__)
        if fits[best] <= 2 * _right_numbers(self._problems, student, file) + _BY_CHANCE:
            return None
        return Stamp(best.release.assignment, best.release.salt)

    @cached_property
    def _other_draws(self) -> list[ProblemSet]:
        draws = []
        for path in kept_draws(self._course, self._release.assignment):
            with suppress(InputError):  # a damaged draw that is not in use stops no grading
                draws.append(read_release(path))
        return [ProblemSet(self._course, one) for one in draws if one.salt != self._release.salt]


def _right_numbers(problems: ProblemSet, student: str, file: AnswerFile) -> int:
    """Options are left out, since a letter is too often right by chance."""
    right = 0
    for frozen in problems.release.problems:
        index = problems.release.pick(frozen, student)
        with suppress(InputError):  # its template may have changed or gone since
            for part in problems.question(frozen, index, problems.course.languages[0]).parts:
                if not part.options and (texts := file.typed(part.label)):
                    with suppress(Unreadable):
                        right += agree(read_part(part, texts[0]), part.answer, part.tolerance)
    return right
