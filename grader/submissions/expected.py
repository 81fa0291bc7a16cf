"""What an assignment asks students to hand in."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

ANSWERS = "answers"  # the name of the typed answers, used wherever a topic's name can be


@dataclass(frozen=True)
class ExpectedWork:
    """The code, typed answers and written answers of one assignment."""

    assignment: str | None
    functions: Mapping[str, tuple[str, ...]]  # by topic
    answers: bool
    other_topics: Collection[str] = ()
    given: Mapping[str, int] = field(default_factory=dict)  # each given file's size, by digest
    # For the label of each written answer, its prompt in written.txt in every language.
    written: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def targets(self) -> list[str]:
        """The things to hand in: each topic, and the typed answers if there are any."""
        return [*self.functions, ANSWERS] if self.answers else list(self.functions)

    @cached_property
    def exercises(self) -> tuple[str, ...]:
        """The exercises of all the topics."""
        return tuple(name for names in self.functions.values() for name in names)
