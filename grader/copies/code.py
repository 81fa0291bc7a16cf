"""Finds students who share unusual code or comments.

Only what very few students wrote is evidence. An index gives those few for each piece, so the cost
grows with the size of the class and not with the number of its pairs.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, Literal, NamedTuple

import numpy as np
from rich.cells import cell_len

from grader.copies.course_text import CourseText
from grader.copies.fingerprints import fingerprint
from grader.copies.likeness import Likeness
from grader.submissions.listing import Listing

# A pair must share this fraction of the unusual pieces of whichever has fewer. Otherwise small
# coincidences between two long submissions would add up.
_LEAST_SHARED = 0.5
_RARE = 0.04  # a piece that at most this fraction of the class has is surely unusual
_LONG_NGRAMS = 40  # a line of code has about 12
_FAR_LONGER = 2  # times the length of anyone else's version
# For a pair who wrote every exercise alike:
_SPARE_BITS = 7  # how much less likely that must be than once among all the pairs of the class
_FEWEST_DIFFERENCES = 3  # in how many exercises nearly everyone else must differ from them


class _Definition(NamedTuple):
    """What is kept of one student's definition. Pieces that the course has are left out."""

    position: int  # among their listing's spans
    name: str
    shape: int
    spelling: int
    size: int  # in ngrams, with those that the course has
    ngrams: tuple[int, ...]
    comments: tuple[str, ...]


class _Measure(NamedTuple):
    """One kind of piece that two students may share, and how much of it is evidence."""

    kind: Literal["code", "comments"]
    pieces: Callable[[_Definition], Iterable[Hashable]]
    weight: Callable[[Any], int]
    in_one: int  # the weight that is evidence within one definition
    in_all: int  # the same, over all of a student's definitions


_MEASURES = (
    _Measure("code", lambda one: one.ngrams, lambda _ngram: 1, _LONG_NGRAMS, 60),
    _Measure("comments", lambda one: one.comments, cell_len, 45, 45),  # weighed by width
)


class CodeIndex:
    """The fingerprints of a class's code. It keeps none of the code itself."""

    def __init__(self, course: CourseText) -> None:
        self._course = course
        self._exercises = sorted(set(course.exercises))
        self._students: dict[str, list[_Definition]] = {}
        self._ngrams_of_shape: dict[int, tuple[int, ...]] = {}
        self._writers: Counter[int] = Counter()  # how many students have each shape

    def add(self, student: str, listing: Listing) -> None:
        """Enter one student's work. Enter a group's once."""
        definitions = []
        for index, span in enumerate(listing.spans):
            found = fingerprint(listing.text(span))
            if found.shape not in self._ngrams_of_shape:
                self._ngrams_of_shape[found.shape] = tuple(found.ngrams - self._course.ngrams)
            ngrams = self._ngrams_of_shape[found.shape]
            comments = tuple(one for one in found.comments if not self._course.has_comment(one))
            size = len(found.ngrams)
            definitions.append(
                _Definition(index, span.name, found.shape, found.spelling, size, ngrams, comments)
            )
        self._writers.update({one.shape for one in definitions})
        if definitions:
            self._students[student] = definitions

    @property
    def most_sharers(self) -> int:
        """The most students who can share a thing that is still unusual."""
        size = len(self._students)
        return max(2, min(3 + size // 150, size // 3, 10))

    def likenesses(self) -> Iterator[Likeness]:
        """Every pair of students with enough in common."""
        for measure in _MEASURES:
            yield from self._sharing(measure)
        yield from self._same_choices()

    def reference_copies(self) -> dict[int, dict[str, int]]:
        """By each long solution's position: who has it verbatim, and where in their code."""
        found: dict[int, dict[str, int]] = defaultdict(dict)
        for student, definitions in self._students.items():
            for one in definitions:
                if one.spelling in self._course.long_solutions:
                    found[self._course.long_solutions[one.spelling]][student] = one.position
        return found

    def _sharing(self, measure: _Measure) -> Iterator[Likeness]:
        """The pairs whose unusual pieces weigh enough, in one definition or in all."""
        most = self.most_sharers
        holders: dict[Hashable, dict[str, _Definition]] = defaultdict(dict)
        for student, definitions in self._students.items():
            for one in definitions:
                for piece in measure.pieces(one):
                    if len(known := holders[piece]) <= most:
                        known[student] = one
        unusual: dict[str, Counter[int]] = defaultdict(Counter)
        shared: dict[tuple[str, str], Counter[tuple[int, int]]] = defaultdict(Counter)
        for piece, known in holders.items():
            places = list(known.items()) if len(known) <= most else []
            for number, (student, one) in enumerate(places):
                unusual[student][one.position] += measure.weight(piece)
                for other, twin in places[number + 1 :]:
                    # The same thing in two different exercises is a stock phrase, not a copy.
                    if one.name == twin.name or not {one.name, twin.name} <= {*self._exercises}:
                        shared[student, other][one.position, twin.position] += measure.weight(piece)
        for (student, other), amounts in shared.items():
            ours, theirs = unusual[student], unusual[other]
            alike = {
                (index, other_index): amount
                for (index, other_index), amount in amounts.most_common()
                if amount >= _LEAST_SHARED * min(ours[index], theirs[other_index])
                and not (measure.kind == "code" and self._may_coincide(student, other, index))
            }
            overall = max(measure.in_all, _LEAST_SHARED * min(ours.total(), theirs.total()))
            if max(alike.values(), default=0) >= measure.in_one or sum(alike.values()) >= overall:
                yield Likeness(measure.kind, student, other, tuple(sorted(alike)))

    def _may_coincide(self, student: str, other: str, index: int) -> bool:
        """Whether the class is too small to show that this shared definition is unusual.

        In a small class, even a common way to write a function may be used by only two or three.
        That is assumed if most other students also share a long function with a classmate, and
        this one is not far longer than their versions of it.
        """
        if self.most_sharers <= _RARE * len(self._students):
            return False
        shared = self._students[student][index]
        rest = [
            own
            for name, own in self._students.items()
            if name != other and all(one.shape != shared.shape for one in own)
        ]
        with_twin = sum(
            any(len(one.ngrams) >= _LONG_NGRAMS and self._writers[one.shape] > 1 for one in own)
            for own in rest
        )
        sizes = [one.size for own in rest for one in own if one.name == shared.name]
        return 2 * with_twin > len(rest) and shared.size <= _FAR_LONGER * max(sizes, default=0)

    def _same_choices(self) -> Iterator[Likeness]:
        """Students who wrote every exercise alike, in a mix of ways that no others come near."""
        students = list(self._students)
        written = [{one.name: one for one in self._students[student]} for student in students]
        rows = [
            tuple(own[name].shape if name in own else 0 for name in self._exercises)
            for own in written
        ]
        twins = defaultdict(list)
        for number, row in enumerate(rows):
            twins[row].append(number)
        popularity = Counter(choice for row in rows for choice in enumerate(row))
        table = np.array(rows, dtype=np.int64)
        for row, (first, *others) in twins.items():
            if not 0 < len(others) < self.most_sharers:
                continue
            own = [
                (n, shape)
                for n, shape in enumerate(row)
                if shape and shape not in self._course.shapes
            ]
            bits = sum(math.log2(len(rows) / popularity[choice]) for choice in own)
            if bits < 2 * math.log2(len(rows)) + _SPARE_BITS:
                continue
            # One habit, such as writing loops, settles many choices. Then others come close too.
            columns = [column for column, _shape in own]
            differences = (table[:, columns] != table[first, columns]).sum(axis=1)
            if (differences < _FEWEST_DIFFERENCES).sum() > self.most_sharers:
                continue
            names = [self._exercises[column] for column in columns]
            for other in others:
                places = tuple(
                    (written[first][n].position, written[other][n].position) for n in names
                )
                yield Likeness("choices", students[first], students[other], places)
