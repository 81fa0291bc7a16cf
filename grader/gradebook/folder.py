"""The output folder: earlier results are kept, and an instructor's own files are left alone."""

import itertools
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from grader.errors import InputError
from grader.files import file_stem, write_file
from grader.gradebook.adjustments import FILE, TEMPLATE
from grader.gradebook.results import Results, read_results
from grader.overwriting import require_overwritable

RESULTS, GRADES, REPORT = "results.json", "grades.csv", "report.html"
_DRAFT = ".mldrills-draft-"


def feedback_name(student: str) -> str:
    """The path of a student's feedback page within the output folder."""
    return f"feedback/{file_stem(student)}.html"


class OutputFolder:
    """The output folder of `mldrills grade`, with any earlier results that it holds."""

    def __init__(
        self, path: Path, submissions: Path, assignment: str | None, adjustments: Path | None
    ) -> None:
        self.path = path
        if path.resolve().is_relative_to(submissions.resolve()):
            raise InputError(
                f"{path} is among the submissions, which are never changed.",
                "Name a folder outside them with --out.",
            )
        self.earlier = read_results(path / RESULTS) if (path / RESULTS).exists() else None
        if self.earlier and self.earlier.assignment != assignment:
            what = self.earlier.assignment or "--topics " + ",".join(self.earlier.topics)
            raise InputError(
                f"{path} holds the results and adjustments of `{what}`.",
                "Give each assignment its own --out folder.",
            )
        self._own_files = _written(self.earlier) if self.earlier else []
        # A file named once goes on applying, so that a regrade cannot lose an override.
        remembered = self.earlier.adjustments if self.earlier else None
        self.adjustments = adjustments or (Path(remembered) if remembered else path / FILE)
        beside = self.adjustments.resolve() == (path / FILE).resolve()
        self.adjustments_elsewhere = None if beside else str(self.adjustments.resolve())
        if not beside and not self.adjustments.is_file():
            raise InputError(
                f"The adjustments file {self.adjustments} does not exist.",
                "Restore it, or name the right one with --adjustments FILE.",
            )

    def require_writable(self, students: Iterable[str], upload: str | None) -> None:
        """Raise unless the outputs can be written without replacing a file that is not ours."""
        names = {GRADES, REPORT, *map(feedback_name, students), *filter(None, [upload])}
        folders = (*self.path.parents, self.path, self.path / "feedback", self.path / "earlier")
        needed = [self.path / name for name in sorted(names - set(self._own_files))]
        for path in (*needed, *(folder for folder in folders if not folder.is_dir())):
            require_overwritable(path, None, "exists, and `mldrills grade` did not write it")
        nearest = next(path for path in (self.path, *self.path.parents) if path.exists())
        if not os.access(nearest, os.W_OK):
            raise InputError(f"{nearest} cannot be written to.", "Name another folder with --out.")

    def publish(self, files: Iterable[tuple[str, str]]) -> Path | None:
        """Write the (name, text) pairs, and return where the earlier results were saved.

        The earlier results are copied in full before any file is replaced.
        """
        draft = self.path / f"{_DRAFT}{os.getpid()}"
        try:
            (draft / "new" / "feedback").mkdir(parents=True, exist_ok=True)
            names = []
            for name, text in files:
                (draft / "new" / name).write_bytes(text.encode(errors="replace"))
                names.append(name)
            kept = self._keep_earlier(draft / "earlier")
            # Delete the old files first and move results.json in first, so that two runs never
            # mix and results.json always lists the files that we wrote.
            for name in set(self._own_files) - {RESULTS}:
                (self.path / name).unlink(missing_ok=True)
            (self.path / "feedback").mkdir(exist_ok=True)
            for name in sorted(names, key=lambda name: name != RESULTS):
                (draft / "new" / name).replace(self.path / name)
        finally:
            for leftover in self.path.glob(
                f"{_DRAFT}*"
            ):  # including those of a run that was killed
                shutil.rmtree(leftover, ignore_errors=True)
        if not os.path.lexists(self.adjustments):
            write_file(self.adjustments, TEMPLATE)
        return kept

    def _keep_earlier(self, draft: Path) -> Path | None:
        if not self.earlier:
            return None
        (draft / "feedback").mkdir(parents=True, exist_ok=True)
        for name in self._own_files:
            if (self.path / name).is_file():
                shutil.copy2(self.path / name, draft / name)
        places = (self.path / "earlier" / str(number) for number in itertools.count(1))
        place = next(path for path in places if not os.path.lexists(path))
        place.parent.mkdir(exist_ok=True)
        return draft.rename(place)


def _written(results: Results) -> list[str]:
    """The names of the files that were written for these results."""
    upload = [Path(results.upload).name] if results.upload else []
    return [RESULTS, GRADES, REPORT, *upload, *(feedback_name(s.id) for s in results.students)]
