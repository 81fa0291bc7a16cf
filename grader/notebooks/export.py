"""Stops `nbgrader export` at a missing or invalid score, which it would export like any other."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.apps import ExportApp

from grader.errors import InputError
from grader.notebooks.folders import with_kits
from grader.notebooks.recording import unscored
from grader.notebooks.registry import read_registry
from grader.notebooks.unconfigured import has_kit

_init_plugin = ExportApp.init_plugin


def init_plugin(app: Any) -> None:
    """Set up the exporter as nbgrader does, then exit if any score is missing or invalid.

    This replaces the app's own method, so it applies whichever exporter is named, and wherever.
    """
    _init_plugin(app)
    try:
        faults = list(_faults(app))
    except InputError as error:
        faults = [str(error)]
    for fault in faults:
        app.log.error("%s", fault)
    if faults:
        sys.exit(1)


def _faults(app: Any) -> Iterator[str]:
    layout, exporter = app.coursedir, app.plugin_inst
    ours = {*read_registry(Path(app.config.Mldrills.folder)), *with_kits(layout)}
    with Gradebook(layout.db_url, layout.course_id) as gradebook:
        students = _selected(sorted(one.id for one in gradebook.students), exporter.student)
        assignments = [one.name for one in gradebook.assignments if one.name in ours]
        for assignment in _selected(assignments, exporter.assignment):
            if ungraded := [one for one in students if _lacks_valid_run(layout, one, assignment)]:
                yield (
                    f"In {assignment}, the work of {', '.join(ungraded)} was autograded without "
                    "mldrills' configuration, or not at all. Autograde it, or export the other "
                    "assignments with --assignment."
                )
            elif missing := _selected(unscored(gradebook, assignment), exporter.student):
                yield (
                    f"In {assignment}, part of the work of {', '.join(missing)} has no score, "
                    "and would be exported as 0. "
                    "Autograde again with --force, or score it in formgrader."
                )


def _lacks_valid_run(layout: Any, student: str, assignment: str) -> bool:
    """Whether the work was autograded without our configuration, or not at all.

    Work with no autograded folder would be exported as 0, or with an earlier run's score.
    """
    submitted, graded = (
        Path(layout.format_path(step, student, assignment))
        for step in (layout.submitted_directory, layout.autograded_directory)
    )
    due = submitted.exists() and student not in layout.student_id_exclude.split(",")
    return has_kit(graded) or (due and not graded.exists())


def _selected(names: Sequence[str], wanted: Sequence[object]) -> list[str]:
    return [name for name in names if not wanted or name in map(str, wanted)]
