"""Grading one submission inside Gradescope's container. `run_autograder` starts this.

An exception needs no handling: its traceback goes to staff, and the last results.json stands.
"""

import sys
from pathlib import Path

from grader.files import write_file
from grader.gradebook.adjustments import FILE, read_adjustments
from grader.gradescope import results
from grader.gradescope.hand_in import Metadata, hand_in, with_deadline
from grader.gradescope.preview import PublicCourse, preview
from grader.gradescope.settings import (
    Settings,
    autograder_task,
    has_own_memory_limit,
    read_settings,
)
from grader.grading.hand_in import Graded, HandIn
from grader.grading.pipeline import grade_all
from grader.grading.scoring import hold
from grader.grading.task import Task
from grader.i18n import _, speaking
from grader.records.submission import waiting_flag
from grader.runner.failure import SENTENCES
from grader.sandbox.choice import choose_backend

_SHORT_OF_MEMORY = waiting_flag(
    "memory",
    "A function ran out of memory, of which it has less here than at home. Set `memory_mb` under "
    "[limits] in course.toml and export again, or accept the marks.",
)


def run(root: Path) -> None:
    """Grade the submission in Gradescope's folder `root`, and write its results.json."""
    source, out = root / "source", root / "results" / "results.json"
    settings = read_settings(source)
    metadata = Metadata.model_validate_json((root / "submission_metadata.json").read_bytes())
    public = autograder_task(source / "course", settings, PublicCourse)
    handed = hand_in(
        public, root / "submission", metadata, settings, read_adjustments(source / FILE)
    )
    first = _grade(public, handed, settings, root)
    with speaking(first.result.language):
        shown = preview(public, first)
        write_file(out, results.unfinished(shown))

    task = with_deadline(autograder_task(source / "course", settings), metadata)
    result = _grade(task, handed, settings, root).result
    with speaking(result.language):
        ran_out = any(_(SENTENCES["memory"]) in item.message for item in result.items)
        is_accepted = _SHORT_OF_MEMORY.is_accepted(handed.accepted, handed.id)
        if ran_out and not (is_accepted or has_own_memory_limit(task.course)):
            result = hold(result, _SHORT_OF_MEMORY)
        write_file(out, results.finished(shown, result))


def _grade(task: Task, handed: HandIn, settings: Settings, root: Path) -> Graded:
    private = [path for path in root.iterdir() if path.name != "environment"]
    backend = choose_backend(task.course, private=private)
    class_ids = [student.id for student in settings.roster.values()]
    with grade_all(task, [handed], class_ids, backend, jobs=1) as graded:
        return next(graded)


if __name__ == "__main__":
    run(Path(sys.argv[1]))
