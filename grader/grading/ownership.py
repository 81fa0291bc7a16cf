"""Flags for doubts about whose work a submission is, and about work that seems to be absent."""

from collections.abc import Iterator

from grader.records.submission import Flag, waiting_flag
from grader.submissions.matching import MatchedStudent
from grader.submissions.status import read_status

_WAITING = {
    "default_group": "They are in no group, so Moodle gave them one submission with all such "
    "students. Accept its marks for them all, or give each an [[override]].",
    "group_work": "They handed in nothing, and it is not clear which work in their group, if any, "
    "is theirs too. Leave the group one with [[ignore]], or accept that nothing was handed in.",
    "unlisted_group": "The files are named for groups, and no roster says which group they are in. "
    "Add a list with a `group` column as another --roster, or accept that nothing was handed in.",
    "not_in_download": "The worksheet says that they submitted, but the download has nothing of "
    "theirs. Download all submissions again, or accept that nothing was handed in.",
}


def ownership_flags(handed: MatchedStudent, *, unlisted_groups: bool) -> Iterator[Flag]:
    """The flags for one student. `unlisted_groups`: the work is by groups of unknown members."""
    for label in handed.doubts:
        yield Flag("whose", f"`{label}` may be theirs. Say whose it is in a [[match]].", holds=True)
    if handed.matched_by_claim:
        label = handed.bundles[0].label
        yield Flag("matched_by_id", f"`{label}` was taken as theirs by the ID written in it.")
    absent = not (handed.bundles or handed.doubts)
    applies = {
        "default_group": handed.group and handed.group.is_default,
        "group_work": handed.group_in_doubt,
        "unlisted_group": absent and unlisted_groups,
        "not_in_download": absent and read_status(handed.student.cell("status")).submitted,
    }
    if kind := next((kind for kind in applies if applies[kind]), None):
        yield waiting_flag(kind, _WAITING[kind])
