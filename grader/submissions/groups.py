"""Group submissions: one set of files that belongs to several students."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.submissions.columns import letters_and_digits
from grader.submissions.layouts.bundle import Bundle
from grader.submissions.roster import RosterStudent, index_by


@dataclass(frozen=True)
class Group:
    """Students who hand in one piece of work."""

    name: str
    members: Sequence[RosterStudent]  # once it has a submission, whoever made it comes first

    @property
    def is_default(self) -> bool:
        """Whether this is where Moodle puts the students who joined no group."""
        return letters_and_digits(self.name) in ("defaultgroup", "기본모둠")


class Groups:
    """The groups in a roster's `group` column."""

    def __init__(self, students: Sequence[RosterStudent]) -> None:
        members = index_by(students, lambda s: [s.cell("group").casefold()])
        groups = (Group(one[0].cell("group"), one) for one in members.values())
        self._by_letters = index_by(groups, lambda group: [letters_and_digits(group.name)])
        self.all = [group for alike in self._by_letters.values() for group in alike]

    def named(self, bundle: Bundle) -> list[Group]:
        """The groups that the bundle could be named after. An LMS drops signs from the name."""
        name = bundle.name or bundle.label
        found = self._by_letters.get(letters_and_digits(name), [])
        exact = [one for one in found if _spaced(one.name) == _spaced(name)]
        return exact or found


def _spaced(name: str) -> str:
    return name.casefold().replace("_", " ")
