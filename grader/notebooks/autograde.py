"""Grading one of our assignments for `nbgrader autograde`, by the steps of `mldrills grade`."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.preprocessors import AssignLatePenalties, ClearHiddenTests
from nbgrader.utils import parse_utc, rmtree

from grader.course.course import Course
from grader.course.locks import locked
from grader.errors import InputError, first_few
from grader.files import to_text, write_file
from grader.gradebook.adjustments import Extension
from grader.gradebook.results import StudentResult
from grader.gradebook.secret import require_secret
from grader.grading.hand_in import Graded, HandIn
from grader.grading.hand_marks import UNMARKED
from grader.grading.lms_records import LmsRecord
from grader.grading.pipeline import grade_all
from grader.grading.task import Task, release_task
from grader.i18n import speaking
from grader.notebooks.cell_reports import reports_for
from grader.notebooks.doubts import advice, unsettled
from grader.notebooks.graded import graded_notebook
from grader.notebooks.recording import Recorder, TrustedCell
from grader.notebooks.registry import FILE, Registration, read_registry, write_registry
from grader.notebooks.source import cell_points
from grader.notebooks.unconfigured import has_kit
from grader.releases.release import Release
from grader.releases.store import read_release, readable_releases, release_files, release_path
from grader.sandbox.choice import choose_backend
from grader.student.workspace.startup import KIT
from grader.submissions import entries as files
from grader.submissions.layouts.folders import TIMESTAMP

_MAX_COPY_BYTES = 10 * 2**20


def autograde(
    converter: Any, assignment: str, entry: Registration, students: Sequence[str]
) -> list[str]:
    """Grade the students and store their scores. Return those who were not graded in full."""
    root = Path(converter.folder) / entry.course
    if not (root / "course.toml").is_file():
        fix = f"Put the course back, or correct its place in {Path(converter.folder) / FILE}."
        raise InputError(f"There is no course in {root}.", fix)
    course, layout = Course(root), converter.coursedir
    task = release_task(course, _release(course, assignment, entry.release), entry.language)
    _require_same_secret(converter, course, assignment)
    with Gradebook(layout.db_url, layout.course_id) as gradebook, speaking(entry.language):
        run = _Run(converter, task, assignment, Recorder(gradebook, assignment))
        points = cell_points(task.scheme)
        run.warn_of_other_points(points)
        run.warn_of_added_tests(points)
        steps = (layout.submitted_directory, layout.autograded_directory, layout.feedback_directory)
        private = filter(Path.exists, (Path(layout.root, step) for step in (".", *steps)))
        backend = choose_backend(course, unconfined=converter.unconfined, private=private)
        submitters = (one.name for one in Path(layout.root, layout.submitted_directory).glob("*"))
        class_ids = {*students, *run.recorder.students(), *submitters}
        task.build_questions(filter(run.is_new, students))
        jobs = converter.jobs or None
        with grade_all(
            task, run.hand_ins(students), class_ids, backend, jobs, files_of=run.files_of
        ) as results:
            for graded in results:
                run.record(graded)
    return run.incomplete


def _require_same_secret(converter: Any, course: Course, assignment: str) -> None:
    """Stop if the assignment was graded with another secret, and record this one."""
    folder = Path(converter.folder)
    with locked(folder, "nbgrader"):
        registry = read_registry(folder)
        entry = registry[assignment]
        if entry.secret:
            how = "add {!r} to the list c.Mldrills.accept".format
            require_secret(course, entry.secret, converter.accept, how)
        if entry.secret != course.secret_digest:
            registry[assignment] = replace(entry, secret=course.secret_digest)
            write_registry(folder, registry)


def _release(course: Course, assignment: str, salt: str) -> Release:
    """Find the release that the notebook shows, even if the assignment was redrawn since."""
    for _file, release in readable_releases(course, assignment):
        if release.salt == salt:
            return release
    for file in release_files(course, assignment):
        read_release(file)  # if one is damaged, that is the better message
    path = release_path(course, assignment)
    cause = f"The release that the `{assignment}` notebook shows is not in {path.parent}."
    raise InputError(
        cause, "Restore it from a backup: the students' numbers are stored only there."
    )


def _timestamp(entries: Sequence[files.Entry]) -> datetime | None:
    """When nbgrader collected the work, in UTC."""
    stamps = [to_text(entry.read(1024)) or "" for entry in entries if entry.name == TIMESTAMP]
    timestamp: datetime | None = parse_utc("".join(stamps).strip() or None)
    return timestamp


class _Run:
    """One assignment's autograding: it reads nbgrader's folders and stores each result."""

    def __init__(self, converter: Any, task: Task, assignment: str, recorder: Recorder) -> None:
        self.converter, self.log, self.recorder = converter, converter.log, recorder
        self.task, self.assignment = task, assignment
        self.cells = {name: self._as_released(cell) for name, cell in recorder.cells.items()}
        self.incomplete: list[str] = []

    def warn_of_other_points(self, points: Mapping[str, float]) -> None:
        """Warn if the gradebook's points differ from the course's.

        The gradebook's are used, since an instructor may have set them in the notebook.
        """
        stored = {name: cell.points for name, cell in self.cells.items()}
        if differing := [name for name, worth in points.items() if stored.get(name) != worth]:
            self.log.warning(
                "The notebook's points are used, and differ from the course's in %s. To use the "
                "course's, run `mldrills nbgrader %s` again, then generate_assignment and "
                "autograde with --force.",
                first_few(differing, 3),
                self.assignment,
            )

    def warn_of_added_tests(self, known: Collection[str]) -> None:
        """Warn of test cells that the instructor added, which we do not run."""
        tests = (c.name for c in self.cells.values() if c.points and not (c.solution or c.task))
        if added := [name for name in tests if name not in known]:
            self.log.warning(
                "These test cells are not the course's, so they are not run. Score them in "
                "formgrader, or move them to an assignment of their own: %s",
                ", ".join(added),
            )

    def hand_ins(self, students: Sequence[str]) -> Iterator[HandIn]:
        """Yield a hand-in for each student whose work needs grading and can be read."""
        for student in students:
            if not (self.converter.create_student or self.recorder.has_student(student)):
                self._fail(student, "is not in the gradebook")
                continue
            folder = Path(self.converter._format_source(self.assignment, student))
            self.converter.notebooks = [str(folder / f"{self.assignment}.ipynb")]
            try:
                if not self._needs_grading(student):
                    continue
                self.converter.run_pre_convert_hook()
                entries = self.files_of(student)
                submitted = _timestamp(entries)
            # nbgrader raises AttributeError for a time that it cannot read.
            except (AttributeError, files.Unopenable, OverflowError, ValueError):
                self._fail(student, f"has a {TIMESTAMP} that cannot be read")
                continue
            yield HandIn(
                student,
                entries,
                ignored=[TIMESTAMP],
                accepted=self.converter.accept,
                record=LmsRecord(submitted.replace(tzinfo=UTC).isoformat() if submitted else ""),
                extension=self._extension(student),
            )

    def files_of(self, student: str) -> list[files.Entry]:
        """What a student submitted, without our kit. A link is not followed."""
        folder = Path(self.converter._format_source(self.assignment, student))
        if folder.is_symlink() or not folder.is_dir():
            return []
        return [entry for entry in files.folder_entries(folder) if entry.name.lower() != KIT]

    def record(self, graded: Graded) -> None:
        """Store one student's scores, and write their autograded notebook."""
        student, work = graded.hand_in.id, graded.work
        reports = reports_for(self.task, graded, self.cells)
        for cause in unsettled(self.task, graded):
            self._fail(student, cause)
        notebook, scores = graded_notebook(work.ipynb, self.cells, reports)

        submitted = graded.hand_in.record.submitted
        timestamp = datetime.fromisoformat(submitted).replace(tzinfo=None) if submitted else None
        doubts = [flag for flag in graded.result.flags if flag.kind != UNMARKED]
        row = self.recorder.record(
            student, timestamp, scores, flagged=bool(work.unreadable or doubts)
        )
        total = self.recorder.total(row)
        self.recorder.finish(row, self._penalty(graded.result, timestamp, total))
        self._write(student, notebook, graded.hand_in.entries)
        self.log.info("Graded %s: %g", student, total)
        for flag in graded.result.flags:
            if not flag.holds:
                self.log.warning("%s: %s", student, advice(flag, student))
        if work.unreadable:
            self.log.warning("%s: unreadable: %s", student, ", ".join(work.unreadable))
        self.converter.run_post_convert_hook()

    def is_new(self, student: str) -> bool:
        """Whether the student is sure to be graded in this run."""
        return self.converter.force or not self._destination(student).exists()

    def _destination(self, student: str) -> Path:
        return Path(self.converter._format_dest(self.assignment, student))

    def _needs_grading(self, student: str) -> bool:
        """Ask nbgrader whether to grade, but always redo a run made without our configuration."""
        converter, forced = self.converter, self.converter.force
        converter.force = forced or has_kit(self._destination(student))
        try:
            return bool(converter.init_destination(self.assignment, student))
        finally:
            converter.force = forced

    def _write(self, student: str, notebook: bytes, entries: Sequence[files.Entry]) -> None:
        """Write the autograded folder. Store the scores first: nbgrader takes it to mean "done"."""
        folder = self._destination(student)
        write_file(folder / f"{self.assignment}.ipynb", notebook)
        for entry in entries:
            if not (entry.name.lower().endswith(".ipynb") or files.junk_root(entry.name)):
                with suppress(files.Unopenable):
                    write_file(folder / entry.name, entry.read(_MAX_COPY_BYTES))
        self.converter.set_permissions(self.assignment, student)
        layout = self.converter.coursedir
        feedback = Path(layout.format_path(layout.feedback_directory, student, self.assignment))
        if has_kit(feedback):  # from a run without our configuration, and nbgrader would keep it
            rmtree(feedback)

    def _extension(self, student: str) -> Extension | None:
        """nbgrader's extension for this student, added to the due date in course.toml."""
        due = self.task.policy.due
        extra = self.recorder.extension(student) if due else None
        return Extension(student=student, due=due + extra) if due and extra else None

    def _penalty(
        self, result: StudentResult, timestamp: datetime | None, total: float
    ) -> float | None:
        """The late penalty, from course.toml if it sets a due date, or else from nbgrader."""
        if self.task.policy.due:
            return result.lateness.penalty(total) or None
        if timestamp is None or not self.recorder.due:
            return None
        due = self.recorder.due + self.recorder.extension(result.id)
        seconds = (timestamp - due).total_seconds()
        if seconds <= 0:
            return None
        rules = AssignLatePenalties(parent=self.converter)
        rules.init_plugin()
        penalty = rules.plugin_inst.late_submission_penalty(result.id, total, seconds)
        return None if penalty is None else min(max(float(penalty), 0), total)

    def _as_released(self, cell: TrustedCell) -> TrustedCell:
        """The cell without its hidden tests."""
        marks = ClearHiddenTests(parent=self.converter)
        begin, end = map(re.escape, (marks.begin_test_delimeter, marks.end_test_delimeter))
        hidden = rf"(?ms)^[^\n]*{begin}.*?{end}[^\n]*\n?"
        return replace(cell, source=re.sub(hidden, "", cell.source))

    def _fail(self, student: str, cause: str) -> None:
        self.log.error("%s %s", student, cause)
        if student not in self.incomplete:
            self.incomplete.append(student)
