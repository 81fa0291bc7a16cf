"""Whose feedback goes into the zip for the LMS, and the steps by which it is sent back."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.errors import counted
from grader.gradebook.results import Results, StudentResult
from grader.i18n import _, speaking
from grader.reports.accounts import Account, Accounts

_WAITS = "Their grade waits, so their feedback does too."
_DIFFERS = "You set items differently for the members of their group. Send their pages yourself."
_STEPS = {
    "moodle": (
        "Import {upload}. Do this first: once the zip is in, Moodle skips rows of the worksheet.",
        "In the assignment's settings, turn on the feedback type `Feedback files`.",
        "Choose `Upload multiple feedback files in a zip`, and give it {zip}, for {students}.",
    ),
    "canvas": (
        "Import {upload} into the gradebook.",
        "On the assignment's page, choose `Re-Upload Submissions`, and give it {zip}, for "
        "{students}. Do this once, when the grades are final: each upload adds a comment.",
        "Post the grades. Comments stay hidden while they are.",
    ),
}


@dataclass(frozen=True)
class FeedbackFile:
    """One file of the zip."""

    path: str
    student: StudentResult  # whose result it shows
    who: str = ""  # what heads it, where that is not the student's name and ID


@dataclass(frozen=True)
class Sending:
    """What is sent back to the LMS, how, and whom it does not reach."""

    lms: str
    zip_name: str | None  # None if it would reach nobody
    files: dict[str, FeedbackFile]  # by the ID of the student whose result it shows
    steps: list[str]
    unreached: dict[str, list[StudentResult]]  # by the reason


def plan_sending(accounts: Accounts, results: Results) -> Sending:
    """Decide what each account gets."""
    students = {student.id: student for student in results.students}
    files, reasons, reached = {}, dict(accounts.lacking), 0
    for account in accounts.found.values():
        readers = [students[one] for one in account.students]
        if any(reader.status in ("held", "grader_error") for reader in readers):
            reasons |= dict.fromkeys(account.students, _WAITS)
        elif file := _feedback_file(account, readers):
            files[file.student.id] = file
            reached += len(readers)
        else:
            reasons |= dict.fromkeys(account.students, _DIFFERS)
    unreached = defaultdict(list)
    for student in results.students:
        if student.id in reasons:
            unreached[reasons[student.id]].append(student)
    grades, *feedback = _STEPS[accounts.lms]
    needed = ([grades] if results.upload else []) + (feedback if files else [])
    steps = [
        step.format(
            upload=results.upload, zip=accounts.zip_name, students=counted(reached, "student")
        )
        for step in needed
    ]
    return Sending(accounts.lms, accounts.zip_name if files else None, files, steps, unreached)


def _feedback_file(account: Account, readers: Sequence[StudentResult]) -> FeedbackFile | None:
    """The one file that all the readers get. What differs between them is left out."""

    def marks(student: StudentResult) -> object:
        return [(item.score, item.comment, bool(item.override)) for item in student.items]

    def total(student: StudentResult) -> object:
        return student.grade, student.penalty, bool(student.override), student.comment

    first = readers[0]
    if any(marks(reader) != marks(first) for reader in readers):
        plain = (one for one in readers if not any(item.override for item in one.items))
        if (found := next(plain, None)) is None:
            return None
        first = found
    if any(total(reader) != total(first) for reader in readers):
        first = replace(first, score=None, penalty=0, override=None, comment="")
    with speaking(first.language):
        who = account.group or ("" if account.is_certain else _("Your submission"))
    return FeedbackFile(account.path, first, who)
