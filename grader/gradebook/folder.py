"""The output folder: earlier results are kept, and an instructor's own files are left alone."""

import itertools
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from grader.course.course import Course
from grader.course.locks import locked
from grader.errors import InputError
from grader.files import file_stem, write_file
from grader.gradebook.adjustments import FILE, TEMPLATE, read_adjustments
from grader.gradebook.results import Results, read_results
from grader.gradebook.secret import require_secret, secret_of
from grader.overwriting import require_overwritable
from grader.records.submission import accept_line

RESULTS, GRADES, REPORT = "results.json", "grades.csv", "report.html"
PAGES = "report"  # the folder of the pages that the report links to
NOT_OURS = "exists, and `mldrills grade` did not write it"
_FOLDERS = ("feedback", PAGES)
_DRAFT = ".mldrills-draft-"


def feedback_name(student: str) -> str:
    """The path of a student's feedback page within the output folder."""
    return f"feedback/{file_stem(student)}.html"


@contextmanager
def open_output(
    path: Path, submissions: Path, assignment: str | None, adjustments: Path | None
) -> Iterator["OutputFolder"]:
    """The output folder. Another run into it waits until the block ends, and then regrades."""
    if path.resolve().is_relative_to(submissions.resolve()):
        raise InputError(
            f"{path} is among the submissions, which are never changed.",
            "Name a folder outside them with --out.",
        )
    _require_free(folder for folder in (*path.parents, path) if not folder.is_dir())
    nearest = next(folder for folder in (path, *path.parents) if folder.exists())
    if not os.access(nearest, os.W_OK):
        raise InputError(f"{nearest} cannot be written to.", "Name another folder with --out.")
    with locked(path, "grade"):
        yield OutputFolder(path, assignment, adjustments)


class OutputFolder:
    """The output folder of `mldrills grade`, with any earlier results that it holds."""

    def __init__(self, path: Path, assignment: str | None, adjustments: Path | None) -> None:
        self.path = path
        self.earlier = read_results(path / RESULTS) if (path / RESULTS).exists() else None
        if self.earlier and self.earlier.assignment != assignment:
            what = self.earlier.assignment or "--topics " + ",".join(self.earlier.topics)
            raise InputError(
                f"{path} holds the results and adjustments of `{what}`.",
                "Give each assignment its own --out folder.",
            )
        self._own_files = _written(self.earlier) if self.earlier else []
        # A file named once goes on applying, so that a regrade cannot lose an override.
        self.adjustments = adjustments or self._remembered_adjustments() or path / FILE
        self._beside = self.adjustments.resolve() == (path / FILE).resolve()
        if not self._beside and not self.adjustments.is_file():
            raise InputError(
                f"The adjustments file {self.adjustments} does not exist.",
                "Restore it, or name the right one with --adjustments FILE.",
            )

    def require_same_secret(self, course: Course) -> None:
        """Raise if the earlier results rest on a secret that is gone, unless that is accepted."""
        if self.earlier:
            digest = secret_of(course, self.earlier, self.path / RESULTS)
            require_secret(
                course,
                digest,
                read_adjustments(self.adjustments).accept,
                lambda name: f"add the line {accept_line(name)} to {self.adjustments}",
            )
            self.earlier = replace(self.earlier, secret=digest)

    def with_sources(self, results: Results, course: Course) -> Results:
        """The results, with what a regrade must find again: the secret and the adjustments."""
        results = replace(results, secret=course.secret_digest)
        if not self._beside:
            file = self.adjustments.resolve()
            results = replace(results, adjustments=str(file))
            with suppress(ValueError):  # on Windows, no path leads to another drive
                relative = Path(os.path.relpath(file, self.path.resolve())).as_posix()
                results = replace(results, adjustments_relative=relative)
        return results

    def require_writable(self, students: Iterable[str], uploads: Iterable[str]) -> None:
        """Raise unless the outputs can be written without replacing a file that is not ours."""
        names = {GRADES, REPORT, *map(feedback_name, students), *uploads}
        _require_free(self.path / name for name in sorted(names - set(self._own_files)))
        folders = (self.path / name for name in (*_FOLDERS, "earlier"))
        _require_free(folder for folder in folders if not folder.is_dir())

    def publish(self, files: Iterable[tuple[str, str | bytes]]) -> Path | None:
        """Write the (name, content) pairs, and return where the earlier results were saved.

        The earlier results are copied in full before any file is replaced.
        """
        draft = Path(tempfile.mkdtemp(prefix=_DRAFT, dir=self.path))
        try:
            _make_folders(draft / "new")
            names = []
            for name, content in files:
                data = content.encode(errors="replace") if isinstance(content, str) else content
                (draft / "new" / name).write_bytes(data)
                names.append(name)
            _require_free(self.path / name for name in sorted({*names} - {*self._own_files}))
            kept = self._keep_earlier(draft / "earlier")
            # Delete the old files first and move results.json in first, so that two runs never
            # mix and results.json always lists the files that we wrote.
            for name in set(self._own_files) - {RESULTS}:
                (self.path / name).unlink(missing_ok=True)
            _make_folders(self.path)
            for name in sorted(names, key=lambda name: name != RESULTS):
                (draft / "new" / name).replace(self.path / name)
        finally:
            for leftover in self.path.glob(f"{_DRAFT}*"):  # a killed run's too
                shutil.rmtree(leftover, ignore_errors=True)
        if not os.path.lexists(self.adjustments):
            write_file(self.adjustments, TEMPLATE)
        return kept

    def _remembered_adjustments(self) -> Path | None:
        """The file that was named last time, or its copy if it was moved along with the results."""
        if not (self.earlier and self.earlier.adjustments):
            return None
        moved = self.path / (self.earlier.adjustments_relative or self.earlier.adjustments)
        return moved.resolve() if moved.is_file() else Path(self.earlier.adjustments)

    def _keep_earlier(self, draft: Path) -> Path | None:
        if not self.earlier:
            return None
        _make_folders(draft)
        for name in self._own_files:
            if (self.path / name).is_file():
                shutil.copy2(self.path / name, draft / name)
        places = (self.path / "earlier" / str(number) for number in itertools.count(1))
        place = next(path for path in places if not os.path.lexists(path))
        place.parent.mkdir(exist_ok=True)
        return draft.rename(place)


def _make_folders(root: Path) -> None:
    for name in _FOLDERS:
        (root / name).mkdir(parents=True, exist_ok=True)


def _require_free(paths: Iterable[Path]) -> None:
    for path in paths:
        require_overwritable(path, None, NOT_OURS)


def _written(results: Results) -> list[str]:
    """The names of the files that were written for these results."""
    uploads = [Path(name).name for name in (results.upload, results.feedback_zip) if name]
    feedback = [feedback_name(student.id) for student in results.students]
    pages = [f"{PAGES}/{Path(name).name}" for name in results.pages]
    return [RESULTS, GRADES, REPORT, *uploads, *feedback, *pages]
