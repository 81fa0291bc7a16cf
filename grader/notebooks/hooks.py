"""What `nbgrader_config.py` calls to put our grader behind the stock commands.

nbgrader's own hooks come too late: before any of them, it has given up on a renamed or truncated
notebook and has copied a submission's links. So the converter itself is replaced by a subclass.
"""

import json
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.apps import api, autogradeapp
from nbgrader.converters import Autograde, NbGraderException
from nbgrader.plugins import CsvExportPlugin
from nbgrader.preprocessors import NbGraderPreprocessor, SaveCells
from traitlets import Bool, Int, Unicode
from traitlets.config import Config
from traitlets.utils.importstring import import_item

from grader.errors import InputError
from grader.notebooks.recording import unscored
from grader.notebooks.registry import read_registry
from grader.notebooks.unconfigured import GUARD, PYTHON, has_kit

_UNSCORED = (
    "In %s, part of the work of %s has no score, and would be exported as 0. "
    "Autograde again with --force, or score it in formgrader."
)
_BY_STOCK = (
    "In %s, the work of %s was autograded without mldrills' configuration, so its score is void. "
    "Autograde again."
)


def install(config: Config, config_file: str) -> None:
    folder = Path(config_file).absolute().parent
    config.Mldrills.folder = str(folder)
    autogradeapp.Autograde = api.Autograde = Mldrills
    for converter in (config.GenerateAssignment, config.GenerateSolution):
        if isinstance(converter.preprocessors, tuple):
            converter.preprocessors = list(converter.preprocessors)
        converter.preprocessors.append(ChooseKernels)
    exporter = config.ExportApp.get("plugin_class", CsvExportPlugin)
    config.ExportApp.plugin_class = _guarded(exporter, folder)


class ChooseKernels(NbGraderPreprocessor):  # type: ignore[misc]
    """Students get the usual kernel, and the gradebook ours, whichever the source names."""

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        names = resources["nbgrader"]
        if has_kit(Path(resources["metadata"]["path"])) and SaveCells(parent=self).enabled:
            with Gradebook(names["db_url"]) as gradebook, suppress(MissingEntry):
                stored = gradebook.find_notebook(names["notebook"], names["assignment"])
                stored.kernelspec = json.dumps(GUARD)
                gradebook.db.commit()
        if notebook.metadata.get("kernelspec", {}).get("name") == GUARD["name"]:
            notebook.metadata.kernelspec = PYTHON
        return notebook, resources


class Mldrills(Autograde):  # type: ignore[misc]
    folder = Unicode(help="Where mldrills.json is.").tag(config=True)
    unconfined = Bool(False, help="Run student code without confinement.").tag(config=True)
    jobs = Int(0, help="How many submissions to grade at once; 0 is one a core.").tag(config=True)

    def start(self) -> None:
        try:
            self.ours = read_registry(Path(self.folder)) if self.folder else {}
            super().start()
        except InputError as error:
            self.log.error("%s", error)
            raise NbGraderException(str(error)) from None

    def init_notebooks(self) -> None:
        """Take our assignments' submissions from nbgrader, those with no notebook on top too."""
        self.submitted: dict[str, list[str]] = {}
        if self.ours:
            from grader.notebooks.autograde import find_submissions

            self.submitted = find_submissions(self.coursedir, self.ours)
        if self.coursedir.assignment_id in self.submitted:
            self.assignments: dict[str, list[str]] = {}
            return
        super().init_notebooks()
        for assignment, students in self.submitted.items():
            for student in students:
                self.assignments.pop(self._format_source(assignment, student), None)

    def convert_notebooks(self) -> None:
        faults = []
        for assignment, students in self.submitted.items():
            from grader.notebooks.autograde import autograde

            faults += autograde(self, assignment, self.ours[assignment], students)
        super().convert_notebooks()
        if faults:
            cause = f"These students could not be graded in full: {', '.join(faults)}."
            raise InputError(cause, "Mend what is reported above, then run this with --force.")


def _guarded(exporter: Any, folder: Path) -> type:
    """nbgrader exports a missing score as 0, and a fault of the grader must not become one."""
    if isinstance(exporter, str):
        exporter = import_item(exporter)

    def export(self: Any, gradebook: Gradebook) -> None:
        layout = self.parent.coursedir
        for assignment in filter(_among(self.assignment), read_registry(folder)):
            by_stock = [
                student.id
                for student in gradebook.students
                if has_kit(
                    Path(layout.format_path(layout.autograded_directory, student.id, assignment))
                )
            ]
            for found, fault in (
                (by_stock, _BY_STOCK),
                (unscored(gradebook, assignment), _UNSCORED),
            ):
                if students := list(filter(_among(self.student), found)):
                    self.log.error(fault, assignment, ", ".join(students))
                    sys.exit(1)
        exporter.export(self, gradebook)

    return type(exporter.__name__, (exporter,), {"export": export})


def _among(wanted: Sequence[object]) -> Callable[[str], bool]:
    return lambda name: not wanted or name in map(str, wanted)
