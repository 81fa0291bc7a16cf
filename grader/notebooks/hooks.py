"""What `nbgrader_config.py` calls to put our grader behind the stock commands.

nbgrader's own hooks come too late: before any of them, it has given up on a renamed or truncated
notebook and has copied a submission's links. So the converter itself is replaced by a subclass.
"""

from pathlib import Path

from nbgrader.apps import ExportApp, api, autogradeapp, generateassignmentapp, generatesolutionapp
from nbgrader.converters import Autograde, NbGraderException
from traitlets import Bool, Int, List, Unicode
from traitlets.config import Config

from grader.errors import InputError
from grader.notebooks import export, generate
from grader.notebooks.folders import find_submissions, with_kits
from grader.notebooks.registry import FILE, read_registry


def install(config: Config, config_file: str) -> None:
    """Replace nbgrader's converters and its export set-up with ours."""
    config.Mldrills.folder = str(Path(config_file).absolute().parent)
    autogradeapp.Autograde = api.Autograde = Mldrills
    generateassignmentapp.GenerateAssignment = api.GenerateAssignment = generate.Assignment
    generatesolutionapp.GenerateSolution = generate.Solution
    ExportApp.init_plugin = export.init_plugin


class Mldrills(Autograde):  # type: ignore[misc]
    """nbgrader's autograder, with our assignments handed to our grader."""

    folder = Unicode(help="Where mldrills.json is.").tag(config=True)
    unconfined = Bool(False, help="Run student code without confinement.").tag(config=True)
    accept = List(Unicode(), help="Names of doubts that hold no score back.").tag(config=True)
    jobs = Int(0, help="How many submissions to grade at once; 0 is one a core.").tag(config=True)

    def start(self) -> None:
        """Read the registry and run, reporting an `InputError` as nbgrader's own error."""
        try:
            self.ours = read_registry(Path(self.folder)) if self.folder else {}
            super().start()
        except InputError as error:
            self.log.error("%s", error)
            raise NbGraderException(str(error)) from None

    def init_notebooks(self) -> None:
        """Take our assignments' submissions from nbgrader, even any with no top-level notebook."""
        names = sorted({*self.ours, *with_kits(self.coursedir)})
        self.submitted = find_submissions(self.coursedir, names)
        if self.coursedir.assignment_id in self.submitted:
            self.assignments: dict[str, list[str]] = {}
            return
        super().init_notebooks()
        for assignment, students in self.submitted.items():
            for student in students:
                self.assignments.pop(self._format_source(assignment, student), None)

    def convert_notebooks(self) -> None:
        """Grade our assignments, then let nbgrader grade the others."""
        faults = []
        for assignment, students in self.submitted.items():
            from grader.notebooks.autograde import autograde

            if assignment in self.ours:
                faults += autograde(self, assignment, self.ours[assignment], students)
        super().convert_notebooks()
        if unlisted := [name for name in self.submitted if name not in self.ours]:
            raise InputError(
                f"mldrills wrote {', '.join(unlisted)}, which {Path(self.folder) / FILE} lacks.",
                "Restore that file, or move the source notebook away and run `mldrills nbgrader`.",
            )
        if faults:
            cause = f"These students could not be graded in full: {', '.join(faults)}."
            raise InputError(cause, "Mend what is reported above, then run this with --force.")
