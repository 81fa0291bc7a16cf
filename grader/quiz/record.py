"""The file in which the terminal's quiz keeps a learner's schedule."""

import json
from pathlib import Path

from grader.errors import InputError
from grader.files import write_file
from grader.i18n import _
from grader.quiz.schedule import DAMAGED, Schedule

RECORD = Path(".mldrills", "quiz.json")  # in the course's folder


def read_record(path: Path) -> Schedule:
    """The schedule in this file, or a beginner's if there is no file."""
    if not path.is_file():
        return Schedule()
    try:
        return Schedule(json.loads(path.read_bytes()))
    except (InputError, ValueError):
        raise InputError(_(DAMAGED), _("To start again, delete {file}", file=path)) from None


def write_record(path: Path, schedule: Schedule) -> None:
    """Save the schedule."""
    write_file(path, json.dumps(schedule.to_stored(), indent=1) + "\n")
