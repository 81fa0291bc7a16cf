"""Turning Gradescope's submission and its metadata into a hand-in for the pipeline."""

import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from pydantic import AwareDatetime, BaseModel

from grader.gradebook.adjustments import Adjustments
from grader.gradescope.settings import Listed, Settings
from grader.grading.hand_in import HandIn
from grader.grading.lms_records import LmsRecord
from grader.grading.task import Task
from grader.problems.answer_file import read_answers
from grader.records.submission import canonical_id, waiting_flag
from grader.submissions.entries import folder_entries
from grader.submissions.work import read_work

NOT_LISTED = waiting_flag(
    "not_listed",
    "Their email address is not on the roster, so the ID in their work picked their numbers. Add "
    "them and export again, or accept the marks.",
)
_UNCONFIRMED = waiting_flag(
    "unconfirmed_id",
    "Gradescope does not give the ID in their work as theirs, so the answers may be a classmate's. "
    "Export again with --roster, or accept the marks.",
)


class Dates(BaseModel):
    """The part of the metadata's `assignment` that lateness needs."""

    due_date: AwareDatetime | None = None


class User(BaseModel):
    """One of those who submitted."""

    email: str | None = None
    name: str | None = None
    sid: str | int | None = None  # their student ID, where Gradescope's roster has it
    assignment: Dates | None = None  # their own dates, which an extension moves


class Metadata(BaseModel):
    """What is used of submission_metadata.json."""

    created_at: AwareDatetime
    assignment: Dates
    users: list[User] | None = None  # none in a staff test run, and several for a group


def with_deadline(task: Task, metadata: Metadata) -> Task:
    """The task with Gradescope's due date, which is the one that students see there."""
    due = metadata.assignment.due_date or task.policy.due
    return replace(task, policy=task.policy.model_copy(update={"due": due}))


def hand_in(
    task: Task, folder: Path, metadata: Metadata, settings: Settings, adjustments: Adjustments
) -> HandIn:
    """The submission in `folder`. A group's is graded once, and Gradescope gives it to each."""
    users = metadata.users or []
    emails = [canonical_id(user.email or "") for user in users]
    listed = [settings.roster[email] for email in emails if email in settings.roster]
    students = listed or [Listed(email, official=False) for email in emails if email]
    first = students[0] if students else Listed("test", official=False)
    # Paths start with the ID, as in a download, so that the adjustments can name one's files.
    entries = [replace(one, path=f"{first.id}/{one.path}") for one in folder_entries(folder)]
    ignored = [one.path for one in adjustments.ignore]
    members = [student.id for student in students if student.official]
    flags = []
    if users and not members:  # only their answers say whose numbers they solved
        ids = read_answers(read_work(entries, task.expected, ignored).answers).ids
        typed = re.findall(r"[^\s,;]+", " ".join(ids))
        members = typed if len(users) > 1 else []
        if typed and canonical_id(typed[0]) not in (canonical_id(str(one.sid)) for one in users):
            flags = [_UNCONFIRMED]
    own_dues = [user.assignment.due_date for user in users if user.assignment]
    extensions = filter(None, (adjustments.extension_of(student.id) for student in students))
    return HandIn(
        id=first.id,
        entries=entries,
        name=", ".join(user.name or "" for user in users),
        language=first.language,
        id_from="instructor" if members else "nobody",
        label=first.id,
        ignored=ignored,
        accepted=adjustments.accept,
        record=LmsRecord(
            _text(metadata.created_at), due=_text(max(filter(None, own_dues), default=None))
        ),
        extension=max(extensions, key=lambda one: one.due.timestamp(), default=None),
        overrides=next(filter(None, (adjustments.overrides_of(s.id) for s in students)), ()),
        flags=[NOT_LISTED] if settings.roster and users and not listed else flags,
        members=members if len(users) > 1 else (),
    )


def _text(time: datetime | None) -> str:
    return time.isoformat(timespec="seconds") if time else ""
