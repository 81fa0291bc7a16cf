"""The frozen form of an assignment."""

from dataclasses import dataclass, field
from functools import lru_cache

from grader.records.questions import Variant, part_labels
from grader.records.seeds import stable_hash
from grader.records.submission import canonical_id


@dataclass(frozen=True)
class FrozenProblem:
    """One problem of a release, with its pool of variants."""

    topic: str
    name: str
    number: int
    parts: dict[str, float]  # in order, with their points when drawn
    variants: tuple[Variant, ...]

    def __str__(self) -> str:
        return f"{self.topic}/{self.name}"

    @property
    def labels(self) -> dict[str, str]:
        """Each part's label, such as `1b`, by the part's name."""
        return part_labels(self.number, list(self.parts))


@dataclass(frozen=True)
class Edition:
    """What the stubs and problems said at one time when a release was handed out."""

    signatures: dict[str, str]  # by `topic.function`, without annotations
    restricted: dict[str, list[str]]  # by topic
    tolerances: dict[str, float]  # by a part's label
    # By topic, then language, then a text's name, such as `the prompt of 1b`: the text's digest.
    docstrings: dict[str, dict[str, dict[str, str]]]
    problems: dict[str, dict[str, dict[str, str]]]
    # By topic: a digest of the files that `problems` came from, by which it is reused.
    sources: dict[str, str] = field(compare=False)


@dataclass(frozen=True)
class Release:
    """An assignment's topics and pools, fixed so that every student's numbers stay the same."""

    assignment: str
    salt: str  # tells one draw from another; not a secret
    topics: tuple[str, ...]
    problems: tuple[FrozenProblem, ...]
    # Both are empty in a practice set, and in a release that was stored without them.
    editions: tuple[Edition, ...] = ()  # students may hold any of them
    languages: tuple[str, ...] = ()  # those that it was handed out in

    def pick(self, problem: FrozenProblem, student: str) -> int:
        """The index of a student's variant in this problem's pool."""
        return pick(self.salt, student, problem.number, len(problem.variants))


@lru_cache(2**15)
def pick(salt: str, student: str, number: int, pool_size: int) -> int:
    """Which variant of problem `number` a student gets, whoever else is in the class."""
    return stable_hash(salt, canonical_id(student), number) % pool_size
