"""Which account in Moodle or Canvas each student's feedback can be sent to.

An LMS finds the account by numbers in a file's name. Those of a download belong to whoever uploaded
the work, who is not always the student that it was matched to.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from grader.submissions.download import Download
from grader.submissions.groups import Groups
from grader.submissions.layouts.bundle import Bundle
from grader.submissions.matching import OWN_ROSTER, MatchedStudent, has_unlisted_groups
from grader.submissions.roster import Roster, spellings

# Canvas shows feedback under the name of one of the student's own files, so it has to be of that
# file's type. These are the types that can be written, the easiest to read first.
CANVAS_FORMS = (".html", ".htm", ".txt", ".zip", ".md", ".ipynb", ".py")
_NO_FILE = "Canvas attaches feedback only to a file that the student handed in."
_NO_FORM = (
    "Canvas would give the feedback the name of their own file, such as a PDF, and it would not "
    "open. Attach their page from feedback/ in SpeedGrader."
)
_NO_NUMBER = (
    "Moodle's number for them, or for their group, is in neither the download nor a worksheet."
)
_OTHER_ACCOUNT = "Their work came from an account that is not theirs. Send their page yourself."
_UNLISTED = "The work is a group's, and no roster lists its members."


@dataclass(frozen=True)
class Account:
    """Where in the LMS a file goes, and who can then read it."""

    path: str  # within the zip
    students: Sequence[str]
    group: str = ""
    is_certain: bool = True  # False where only a typed ID or a [[match]] says whose it is


@dataclass
class Accounts:
    """The accounts of a class, and by ID the reason why any other student has none."""

    lms: str
    found: dict[str, Account] = field(default_factory=dict)  # by path
    lacking: dict[str, str] = field(default_factory=dict)

    @property
    def zip_name(self) -> str:
        """The name of the file for the bulk upload."""
        return f"feedback-{self.lms}.zip"


class _Unreachable(Exception):
    """A student has no account that is safe to send to. The message says why."""


def find_accounts(
    download: Download, roster: Roster | None, handed: Sequence[MatchedStudent]
) -> Accounts | None:
    """Find each student's account. None if the download is not Moodle's or Canvas's."""
    if download.layout not in OWN_ROSTER:
        return None
    finder, accounts = _Finder(download, roster, handed), Accounts(download.layout)
    for one in handed:
        try:
            account = finder.account(one)
            accounts.found[account.path] = account
        except _Unreachable as error:
            accounts.lacking[one.student.id] = str(error)
    return accounts


class _Finder:
    """Holds what is true of the whole download, and finds one student's account from it."""

    def __init__(
        self, download: Download, roster: Roster | None, handed: Sequence[MatchedStudent]
    ) -> None:
        self._is_moodle = download.layout == "moodle"
        self._has_roster = roster is not None
        self._has_numbers = bool(roster and roster.form == OWN_ROSTER[download.layout])
        groups = Groups(roster.students if roster else ())
        self._of_groups = {bundle for bundle in download.bundles if groups.named(bundle)}
        self._unlisted = has_unlisted_groups(download, handed)
        # Moodle reads a number as a group's in a group assignment, and the two series overlap.
        self._by_participant = (
            self._is_moodle
            and self._has_numbers
            and not self._of_groups
            and any(bundle.key == one.student.lms_id for one in handed for bundle in one.bundles)
        )

    def account(self, handed: MatchedStudent) -> Account:
        """The student's account, or their group's. Raises `_Unreachable` if none is safe."""
        student, group = handed.student, handed.group
        if self._unlisted:
            raise _Unreachable(_UNLISTED)
        if shared := [bundle for bundle in handed.bundles if bundle in self._of_groups]:
            if not group:
                raise _Unreachable(_UNLISTED)
            return Account(self._path(shared[0]), [s.id for s in group.members], group.name)
        sent = handed.bundles if not group or group.members[0] is student else []
        if not sent:
            if self._by_participant and student.lms_id:
                return Account(_moodle_path(student.name, student.lms_id), [student.id])
            raise _Unreachable(_NO_NUMBER if self._is_moodle else _NO_FILE)
        own = [b for b in sent if self._has_numbers and b.key == student.lms_id]
        names = set(spellings(student.name)) - {""}
        named = [bundle for bundle in sent if names.intersection(spellings(bundle.name))]
        numbered = self._has_numbers and not sent[0].key.startswith("anon_")
        if not own and (numbered or (len(sent) > 1 and not named)):
            raise _Unreachable(_OTHER_ACCOUNT)
        is_certain = bool(own or named) or not self._has_roster
        return Account(self._path((own or named or sent)[0]), [student.id], is_certain=is_certain)

    def _path(self, bundle: Bundle) -> str:
        return _moodle_path(bundle.name, bundle.key) if self._is_moodle else _canvas_path(bundle)


def _moodle_path(name: str, number: str) -> str:
    if not number.isdigit():
        raise _Unreachable(_NO_NUMBER)
    # Moodle ignores the label, but drops the file if the label has an underscore or starts oddly.
    label = " ".join(re.findall(r"[^\W_]+", name))[:60] or "Participant"
    return f"{label}_{number}_assignsubmission_file/feedback.html"


def _canvas_path(bundle: Bundle) -> str:
    # A text entry, a link and a quiz's upload have no file number in this place.
    files = [e for e in bundle.entries if f"{bundle.key}_{e.order}_" in e.path]
    by_form = {PurePosixPath(entry.name).suffix.lower(): entry for entry in files}
    form = next((form for form in CANVAS_FORMS if form in by_form), None)
    if form is None:
        raise _Unreachable(_NO_FORM if files else _NO_FILE)
    # The name is left out: Canvas would take any digits in it for the user's number.
    owner = bundle.key if bundle.key.startswith("anon_") else f"student_{bundle.key}"
    return f"{owner}_{by_form[form].order}_feedback{form}"
