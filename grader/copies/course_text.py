"""The code and words that come from the course, which two students may share innocently."""

from collections.abc import Sequence
from functools import cache

from grader.copies.fingerprints import Fingerprint, fingerprint, words
from grader.course.course import Course
from grader.course.stubs import stub_file
from grader.i18n import speaking
from grader.records.calls import Code
from grader.submissions.listing import Listing

# Below either of these, anyone might write the reference solution letter for letter.
_LONG_SOLUTION_NGRAMS = 40
_LONG_SOLUTION_VARIABLES = 2


class CourseText:
    """The stubs, hints, given files, public checks, solutions and known mistakes of some topics."""

    def __init__(self, course: Course, topics: Sequence[str]) -> None:
        solutions, code, prose = {}, [], []
        handed_out: list[str] = []
        for topic in map(course.topic, topics):
            folder = course.root / "solutions" / topic.name
            files = {path.stem: path.read_text("utf-8-sig") for path in folder.glob("*.py")}
            solutions[topic.name] = files.get("solution", "")
            code += [files.get(name, "") for name in ("solution", "mistakes", "public")]
            handed_out += topic.given.modules.values()
            prose += [hint for e in topic.exercises for each in e.hints.values() for hint in each]
            for language in course.languages:
                with speaking(language):
                    handed_out.append(stub_file(topic))
        self.exercises = [e.name for topic in topics for e in course.topic(topic).exercises]
        self.reference = Listing.of(Code(solutions))
        given = _fingerprints(handed_out)
        known = [*given, *_fingerprints(code)]
        self.ngrams = frozenset().union(*(one.ngrams for one in known))
        self.shapes = {one.shape for one in known}
        self.has_comment = cache(words("\n".join([*handed_out, *code, *prose])).__contains__)

        given_ngrams = frozenset().union(*(one.ngrams for one in given))
        # By spelling: the index among the reference's spans of each solution that is not short.
        self.long_solutions: dict[int, int] = {}
        for index, span in enumerate(self.reference.spans):
            solution = fingerprint(self.reference.text(span))
            is_long = len(solution.ngrams - given_ngrams) >= _LONG_SOLUTION_NGRAMS
            if is_long and len(solution.variables) >= _LONG_SOLUTION_VARIABLES:
                self.long_solutions[solution.spelling] = index


def _fingerprints(texts: Sequence[str]) -> list[Fingerprint]:
    listing = Listing.of(Code(cells=tuple(texts)))
    return [fingerprint(listing.text(span)) for span in listing.spans]
