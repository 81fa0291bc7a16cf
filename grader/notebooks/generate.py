"""What our configuration adds to `nbgrader generate_assignment` and `generate_solution`."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from nbgrader import converters
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.preprocessors import ClearHiddenTests, NbGraderPreprocessor, SaveCells
from nbgrader.utils import compute_checksum

from grader.notebooks.triggers import add_triggers
from grader.notebooks.unconfigured import GUARD, PYTHON, has_kit
from grader.student.workspace.startup import KIT
from grader.submissions.carried_kit import with_kit


class _ForStudents(NbGraderPreprocessor):  # type: ignore[misc]
    """Gives students the usual kernel and stores ours in the gradebook, whatever the source has."""

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        if notebook.metadata.get("kernelspec", {}).get("name") == GUARD["name"]:
            notebook.metadata.kernelspec = PYTHON
        if saved := SaveCells(parent=self).enabled:
            add_triggers(resources["nbgrader"]["db_url"])  # any notebook may have ceased to be ours
        folder = Path(resources["metadata"]["path"])
        if not has_kit(folder):
            return notebook, resources
        _carry_kit(notebook, (folder / KIT).read_bytes())
        if saved:
            _guard_gradebook(resources["nbgrader"])
        ClearHiddenTests(parent=self).preprocess(notebook, resources)  # a solution still has them
        return notebook, resources


def _carry_kit(notebook: Any, kit: bytes) -> None:
    """Put the kit into the set-up cell. The gradebook has stored that cell already, without it."""
    for cell in notebook.cells:
        if (source := with_kit(cell.source, kit)) != cell.source:
            cell.source = source
            if "checksum" in cell.metadata.get("nbgrader", {}):  # or Validate would call it edited
                cell.metadata.nbgrader.checksum = compute_checksum(cell)


def _guard_gradebook(names: dict[str, str]) -> None:
    with Gradebook(names["db_url"]) as gradebook, suppress(MissingEntry):
        stored = gradebook.find_notebook(names["notebook"], names["assignment"])
        stored.kernelspec = json.dumps(GUARD)
        gradebook.db.commit()


class _LastStep:
    """A step that no list of preprocessors in the instructor's settings can replace."""

    def convert_notebooks(self: Any) -> None:
        self.exporter.register_preprocessor(_ForStudents)
        super().convert_notebooks()  # type: ignore[misc]


class Assignment(_LastStep, converters.GenerateAssignment):  # type: ignore[misc]
    """nbgrader's `generate_assignment` converter, with our last step added."""


class Solution(_LastStep, converters.GenerateSolution):  # type: ignore[misc]
    """nbgrader's `generate_solution` converter, with our last step added."""
