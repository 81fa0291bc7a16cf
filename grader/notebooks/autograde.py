"""Grading one of our assignments for `nbgrader autograde`, by the steps of `mldrills grade`."""

import glob
import re
from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nbgrader.api import Gradebook
from nbgrader.preprocessors import AssignLatePenalties, ClearHiddenTests
from nbgrader.utils import parse_utc, rmtree

from grader.course.course import Course
from grader.errors import InputError
from grader.files import to_text, write_file
from grader.gradebook.lateness import lateness
from grader.gradebook.scheme import Scheme
from grader.grading.pool import grade_class
from grader.i18n import speaking
from grader.notebooks.graded import OwnCell, Report, graded_notebook, own_cells
from grader.notebooks.recording import Recorder, TrustedCell
from grader.notebooks.registry import FILE, Entry, cell_id
from grader.notebooks.reports import cell_reports
from grader.notebooks.source import cell_points
from grader.notebooks.unconfigured import has_kit
from grader.records.results import Outcome
from grader.records.submission import Marks, Submission
from grader.releases.problem_set import ProblemSet
from grader.releases.provenance import Provenance
from grader.releases.release import Release
from grader.releases.stamp import Stamp
from grader.releases.store import kept_draws, read_release, readable_draws, release_path
from grader.student.setup import KIT
from grader.submissions import entries as files
from grader.submissions.candidates import ANSWERS, MAX_NOTEBOOK, Expected
from grader.submissions.work import read_work

_TIMESTAMP = "timestamp.txt"
_LARGEST_COPY = 10 * 2**20


def find_submissions(layout: Any, ours: Collection[str]) -> dict[str, list[str]]:
    """The students who handed in each of our assignments that the command names."""
    found = {}
    for assignment in (name for name in ours if fnmatchcase(name, layout.assignment_id)):
        folders = glob.glob(  # noqa: PTH207
            layout.format_path(layout.submitted_directory, layout.student_id, assignment)
        )
        pattern = layout.format_path(layout.submitted_directory, "(.*)", assignment, escape=True)
        if students := sorted(m[1] for folder in folders if (m := re.fullmatch(pattern, folder))):
            found[assignment] = students
    return found


def autograde(converter: Any, assignment: str, entry: Entry, students: Sequence[str]) -> list[str]:
    """Returns the students whose score is not whole."""
    root = Path(converter.folder) / entry.course
    if not (root / "course.toml").is_file():
        fix = f"Put the course back, or correct its place in {Path(converter.folder) / FILE}."
        raise InputError(f"There is no course in {root}.", fix)
    course, layout = Course(root), converter.coursedir
    release = _release(course, assignment, entry.release)
    with Gradebook(layout.db_url, layout.course_id) as gradebook, speaking(entry.language):
        run = _Run(converter, course, release, entry.language, Recorder(gradebook, assignment))
        points = cell_points(run.scheme)
        run.warn_of_other_points(points)
        run.warn_of_added_tests(points)
        marked = grade_class(
            *(course, release.topics, release, run.read(students)),
            jobs=converter.jobs or None,
            confined=not converter.unconfined,
        )
        with closing(marked):  # type: ignore[type-var]
            for marks in marked:
                run.record(marks)
    return run.faults


def _release(course: Course, assignment: str, salt: str) -> Release:
    """The draw that the notebook shows, even if the assignment has been drawn anew since."""
    for _file, release in readable_draws(course, assignment):
        if release.salt == salt:
            return release
    for file in kept_draws(course, assignment):
        read_release(file)  # if one is damaged, that is the better message
    path = release_path(course, assignment)
    cause = f"The release that the `{assignment}` notebook shows is not in {path.parent}."
    raise InputError(
        cause, "Restore it from a backup: the students' numbers are stored only there."
    )


def _other_release(stamp: Stamp, redrawn: bool) -> str:
    if not redrawn:
        return f"handed in the work for `{stamp.assignment}`. Replace it, or score it by hand."
    return (
        "answered the problems of another draw, so the answers have no score. "
        f'To mark them by that draw, set "release" to "{stamp.salt}" in {FILE}.'
    )


@dataclass(frozen=True)
class _Waiting:
    entries: list[files.Entry]
    notebook: files.Entry | None
    unreadable: Collection[str]
    undecided: Collection[str]
    stamp: Stamp | None  # of another release


class _Run:
    def __init__(
        self, converter: Any, course: Course, release: Release, language: str, recorder: Recorder
    ) -> None:
        self.converter, self.log, self.recorder = converter, converter.log, recorder
        self.release, self.assignment, self.language = release, release.assignment, language
        self.policy = course.assignment(release.assignment)
        self.scheme = Scheme(course, release.topics, release, self.policy.weights)
        self.problems = ProblemSet(course, release)
        self.provenance = Provenance(self.problems)
        topics = course.topics(release.topics)
        functions = {topic.name: tuple(e.name for e in topic.exercises) for topic in topics}
        self.expected = Expected(release.assignment, functions, bool(release.problems))
        self.cells = {name: self._as_released(cell) for name, cell in recorder.cells.items()}
        self.waiting: deque[_Waiting] = deque()
        self.faults: list[str] = []

    def warn_of_other_points(self, points: Mapping[str, float]) -> None:
        """The gradebook's points count, since an instructor may have set them in the notebook."""
        stored = {name: cell.points for name, cell in self.cells.items()}
        if differing := [name for name, worth in points.items() if stored.get(name) != worth]:
            self.log.warning(
                "The notebook's points are used, and differ from the course's in %s. To use the "
                "course's, run `mldrills nbgrader %s` again, then generate_assignment and "
                "autograde with --force.",
                *(", ".join(differing[:3]) + ", ..." * (len(differing) > 3), self.assignment),
            )

    def warn_of_added_tests(self, known: Collection[str]) -> None:
        tests = (c.name for c in self.cells.values() if c.points and not (c.solution or c.task))
        if added := [name for name in tests if name not in known]:
            self.log.warning(
                "These test cells are not the course's, so they are not run. Score them in "
                "formgrader, or move them to an assignment of their own: %s",
                ", ".join(added),
            )

    def read(self, students: Sequence[str]) -> Iterator[Submission]:
        for student in students:
            folder = Path(self.converter._format_source(self.assignment, student))
            if not (self.converter.create_student or self.recorder.has_student(student)):
                self._fail(student, "is not in the gradebook")
                continue
            self.converter.notebooks = [str(folder / f"{self.assignment}.ipynb")]
            try:
                if not self._is_due(student):
                    continue
            except AttributeError:  # how nbgrader fails on a time that it cannot read
                self._fail(student, f"has a {_TIMESTAMP} that cannot be read")
                continue
            self.converter.run_pre_convert_hook()
            linked = folder.is_symlink() or not folder.is_dir()
            found = () if linked else files.folder_entries(folder)
            entries = [entry for entry in found if entry.name.lower() != KIT]
            work = read_work([e for e in entries if e.name != _TIMESTAMP], self.expected)
            notebooks = [e for e in work.graded if ".ipynb" in e.base.lower()]
            notebook = notebooks[0] if notebooks else None
            stamp = self.provenance.other_release(student, work.answers, work.code.cells)
            self.waiting.append(_Waiting(entries, notebook, work.unreadable, work.undecided, stamp))
            yield Submission(student, self.language, work.code, work.answers, work.unreadable)

    def record(self, marks: Marks) -> None:
        student, waiting = marks.id, self.waiting.popleft()
        try:
            timestamp = self._timestamp(waiting.entries)
        except (files.Unopenable, OverflowError, ValueError):
            self._fail(student, f"has a {_TIMESTAMP} that cannot be read")
            return
        items = [self.scheme.score(item, ()) for item in marks.items]
        answers_broke = any(i.kind == "answer" and i.score is None for i in items)
        questions = [] if answers_broke else self.problems.questions(student, self.language)
        review = dict.fromkeys(waiting.unreadable, True) | ({ANSWERS: True} if marks.flags else {})
        reports = cell_reports(items, questions, review)
        if waiting.undecided:  # a person has to choose, so this is no zero yet
            reports = {
                name: replace(report, share=None) if report.review and not report.share else report
                for name, report in reports.items()
            }
        if stamp := waiting.stamp:
            redrawn = stamp.assignment == self.assignment
            unfair = {cell_id(topic) for topic in self.release.topics} if redrawn else set(reports)
            reports |= {name: Report(None, "", review=True) for name in unfair & set(reports)}
            self._fail(student, _other_release(stamp, redrawn))
        own: list[OwnCell] = []
        if waiting.notebook:
            own = own_cells(waiting.notebook.read(MAX_NOTEBOOK))
        notebook, scores = graded_notebook(own, self.cells, reports)

        row = self.recorder.record(student, timestamp, scores, flagged=bool(review or stamp))
        total = self.recorder.total(row)
        self.recorder.finish(row, self._penalty(student, timestamp, total))
        self._write(student, notebook, waiting.entries)
        self.log.info("Graded %s: %g", student, total)
        for flag in marks.flags:
            self.log.warning("%s: %s", student, flag.message)
        if waiting.unreadable:
            self.log.warning("%s: unreadable: %s", student, ", ".join(waiting.unreadable))
        for item in (item for item in items if item.outcome is Outcome.GRADER_ERROR):
            self._fail(student, f"met a grader error in {item.name}: {item.detail}")
        self.converter.run_post_convert_hook()

    def _is_due(self, student: str) -> bool:
        """By nbgrader's rules, except that a run without our configuration counts for nothing."""
        converter, forced = self.converter, self.converter.force
        converter.force = forced or has_kit(Path(converter._format_dest(self.assignment, student)))
        try:
            return bool(converter.init_destination(self.assignment, student))
        finally:
            converter.force = forced

    def _write(self, student: str, notebook: bytes, entries: Sequence[files.Entry]) -> None:
        """After the scores are stored, since nbgrader takes this folder to mean "done"."""
        folder = Path(self.converter._format_dest(self.assignment, student))
        write_file(folder / f"{self.assignment}.ipynb", notebook)
        for entry in entries:
            if not (entry.name.lower().endswith(".ipynb") or files.junk_root(entry.name)):
                with suppress(files.Unopenable):
                    write_file(folder / entry.name, entry.read(_LARGEST_COPY))
        self.converter.set_permissions(self.assignment, student)
        layout = self.converter.coursedir
        feedback = Path(layout.format_path(layout.feedback_directory, student, self.assignment))
        if has_kit(feedback):  # from a run without our configuration, and nbgrader would keep it
            rmtree(feedback)

    def _timestamp(self, entries: Sequence[files.Entry]) -> datetime | None:
        stamps = [to_text(entry.read(1024)) or "" for entry in entries if entry.name == _TIMESTAMP]
        timestamp: datetime | None = parse_utc("".join(stamps).strip() or None)
        return timestamp

    def _penalty(self, student: str, timestamp: datetime | None, total: float) -> float | None:
        """By course.toml where it sets a due date, and otherwise by nbgrader's own settings."""
        if timestamp is None or not (self.policy.due or self.recorder.due):
            return None
        extension = self.recorder.extension(student)
        if self.policy.due:
            policy = self.policy.model_copy(update={"due": self.policy.due + extension})
            late, _flags = lateness(
                policy, [timestamp.replace(tzinfo=UTC).isoformat()], False, "", None
            )
            return round(total * late.percent / 100, 6) or None
        assert self.recorder.due
        seconds = (timestamp - self.recorder.due - extension).total_seconds()
        if seconds <= 0:
            return None
        rules = AssignLatePenalties(parent=self.converter)
        rules.init_plugin()
        penalty = rules.plugin_inst.late_submission_penalty(student, total, seconds)
        return None if penalty is None else min(max(float(penalty), 0), total)

    def _as_released(self, cell: TrustedCell) -> TrustedCell:
        marks = ClearHiddenTests(parent=self.converter)
        begin, end = map(re.escape, (marks.begin_test_delimeter, marks.end_test_delimeter))
        hidden = rf"(?ms)^[^\n]*{begin}.*?{end}[^\n]*\n?"
        return replace(cell, source=re.sub(hidden, "", cell.source))

    def _fail(self, student: str, cause: str) -> None:
        self.log.error("%s %s", student, cause)
        if student not in self.faults:
            self.faults.append(student)
