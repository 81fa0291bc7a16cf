"""Turns a download, a roster and the adjustments into hand-ins, and collects their results."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from grader.errors import InputError, counted
from grader.gradebook.adjustments import read_adjustments, require_students
from grader.gradebook.results import Results, Unclaimed
from grader.gradebook.upload import NoUpload, Upload, plan_upload
from grader.grading.hand_in import Graded, HandIn
from grader.grading.lms_records import LmsRecord, roster_records
from grader.grading.notices import notices, roster_notices
from grader.grading.ownership import ownership_flags
from grader.grading.scoring import hold_shared_ids
from grader.grading.task import Task
from grader.problems.answer_file import read_answers
from grader.records.submission import canonical_id
from grader.releases.drift import not_taken_in
from grader.releases.fit import respelled_ids
from grader.submissions.download import Download, open_download
from grader.submissions.entries import SET_ASIDE, Entry, Fate, is_within
from grader.submissions.expected import ANSWERS
from grader.submissions.layouts.bundle import Bundle
from grader.submissions.matching import MatchedStudent, has_unlisted_groups, identities, match
from grader.submissions.roster import Roster
from grader.submissions.tables import SUFFIXES
from grader.submissions.transcript import read_transcript
from grader.submissions.work import read_work, unopened_fates


@contextmanager
def open_classroom(
    task: Task, submissions: Path, roster: Roster | None, adjustments: Path
) -> Iterator["Classroom"]:
    """Open the submissions and match them to students. Files can be read within the block."""
    if task.problems and submissions.is_file() and submissions.suffix.lower() in SUFFIXES:
        listed = [student.id for student in roster.students] if roster else []
        labels, respell = task.problems.labels("answer"), partial(respelled_ids, task.problems)
        table = read_transcript(submissions, labels, task.expected.written, listed, respell)
        yield Classroom(task, table, roster, adjustments)
        return
    wanted = {*task.expected.targets, ANSWERS, (task.assignment or ANSWERS).lower()}
    known, others = identities(roster), set(task.course.assignments) - {task.assignment}
    with open_download(submissions, known, wanted, task.assignment, others) as download:
        yield Classroom(task, download, roster, adjustments)


class Classroom:
    """A class's submissions, matched to its students.

    Creating one raises for every input error that can be found before grading starts.
    """

    def __init__(
        self, task: Task, download: Download, roster: Roster | None, adjustments_path: Path
    ) -> None:
        self.task, self.download, self.roster = task, download, roster
        self.adjustments = adjustments = read_adjustments(adjustments_path)
        self._ignored = [one.path for one in adjustments.ignore]
        self._records = roster_records(roster, task.policy) if roster else {}
        self._notices = roster_notices(roster, self._records) if roster else []
        self._manual_matches = {
            canonical_id(one.submission): one.student for one in adjustments.match
        }
        self._require_named_files(adjustments_path)
        if roster:
            require_students(
                adjustments_path, self._manual_matches.values(), [s.id for s in roster.students]
            )
        self.handed, self.unmatched = match(
            download, roster, self._manual_matches, self._claimed_id, self._ignored
        )
        self._unlisted_groups = has_unlisted_groups(download, self.handed)
        if groups := {one.group.name for one in self.handed if one.group}:
            self._notices.append(
                f"The work of {counted(len(groups), 'group')} counts for each of their members."
            )
        if not any(one.bundles or one.doubts for one in self.handed):
            first = self.unmatched[0]
            raise InputError(
                f"No submission belongs to a student on the roster. For {first.bundle.label}, "
                f"{first.reason}.",
                "Use the roster of this class (from Moodle, this assignment's grading worksheet), "
                "or name its column of IDs with --column id=HEADER.",
            )
        ids = [one.student.id for one in self.handed]
        require_students(adjustments_path, adjustments.students, ids)
        task.scheme.check(adjustments_path, adjustments.override)
        if not task.policy.zone and any(not e.due.tzinfo for e in adjustments.extension):
            raise InputError(
                f"{adjustments_path}: an extension has no time zone, nor has the assignment.",
                'Add one to the time, as in "2026-03-04T23:59+09:00".',
            )
        for language in {one.student.language for one in self.handed} - {None}:
            task.course.language(language)

    def hand_ins(self) -> Iterator[HandIn]:
        """Every student's files and details, in the roster's order."""
        return map(self._hand_in, self.handed)

    @cached_property
    def by_id(self) -> dict[str, MatchedStudent]:
        """The students by their IDs.

        Where a [[match]] gives one student an ID, the others' own claims tell whose ID is whose.
        """
        unlisted = (one for one in self.handed if one.bundles and not one.student.official)
        claims = ((self._claimed_id(one.bundles[0]), one) for one in unlisted)
        claimed = {claim: one for claim, one in claims if claim} if self._manual_matches else {}
        return claimed | {one.student.id: one for one in self.handed}

    def files_of(self, student: str) -> Sequence[Entry]:
        """The files of the student with this ID."""
        return self._hand_in(self.by_id[student]).entries

    def upload(self, earlier: Results | None) -> Upload | None:
        """The layout of the file for the LMS, if there is an LMS and a right one can be made."""
        try:
            return plan_upload(self.task.column, self.download, self.roster, self.handed, earlier)
        except NoUpload as why:
            self._notices.append(f"No upload was written. {why}")
            return None

    def results(self, graded: Iterable[Graded]) -> Results:
        """The class's results, from the pipeline's result for each student."""
        students, stamps, settled = [], set(), set()
        for one in graded:
            students.append(one.result)
            if one.hand_in.sheet:
                settled.add(one.result.id)
            if one.work.graded:
                stamps.add(one.other_release)
        if self.task.provenance and len(stamps) == 1 and (stamp := stamps.pop()):
            cause, fix = self.task.provenance.describe(stamp)
            raise InputError(f"Every submission is for {cause}.", f"{fix}.")
        students = hold_shared_ids(students, settled)
        files = list(self.download.strays)
        unclaimed = []
        for case in self.unmatched:
            files += unopened_fates(case.bundle.entries, case.reason)
            paths = (entry.path for entry in case.bundle.entries if entry.kind != "folder")
            if not all(is_within(path, self._ignored) for path in paths):
                ids = tuple(student.id for student in case.candidates)
                unclaimed.append(Unclaimed(case.bundle.label, case.reason, ids))
        release = self.task.release
        unlisted = {h.student.id for h in self.handed if not (self.roster and h.student.official)}
        drift = not_taken_in(self.task.course, release) if release else []
        return Results(
            assignment=self.task.assignment,
            topics=self.task.topics,
            layout=self.download.layout,
            release=release.salt if release else None,
            notices=[*drift, *notices(self.task.policy, students, unlisted), *self._notices],
            unmatched=unclaimed,
            files=[
                Fate(one.path, "ignored", SET_ASIDE) if is_within(one.path, self._ignored) else one
                for one in files
            ],
            students=students,
        )

    def _hand_in(self, handed: MatchedStudent) -> HandIn:
        student, roster = handed.student, self.roster
        matched_manually = any(
            canonical_id(bundle.label) in self._manual_matches for bundle in handed.bundles
        )
        confirmed = matched_manually or (student.official and roster)
        return HandIn(
            id=student.id,
            entries=[entry for bundle in handed.bundles for entry in bundle.entries],
            name=student.name,
            language=student.language,
            id_from="instructor" if confirmed else "folder" if student.official else "nobody",
            label=handed.bundles[0].label if handed.bundles else "",
            ignored=self._ignored,
            accepted=self.adjustments.accept,
            record=self._record(handed),
            extension=self.adjustments.extension_of(student.id),
            overrides=self.adjustments.overrides_of(student.id),
            flags=list(ownership_flags(handed, unlisted_groups=self._unlisted_groups)),
            is_transcribed=self.download.is_transcript,
            group=handed.group.name if handed.group else "",
            members=[member.id for member in handed.group.members] if handed.group else (),
        )

    def _record(self, handed: MatchedStudent) -> LmsRecord:
        """The student's record. A group's time may be in the row of one member only."""
        own = self._records.get(handed.student.id, LmsRecord())
        if handed.group and own.submitted in ("", "-"):
            return self._records[handed.group.members[0].id]._replace(due=own.due)
        return own

    def _claimed_id(self, bundle: Bundle) -> str | None:
        # The ID is wanted even where the answers are not being graded.
        expected = replace(self.task.expected, answers=True)
        return read_answers(read_work(bundle.entries, expected, self._ignored).answers).student

    def _require_named_files(self, path: Path) -> None:
        """Refuse adjustments that name a submission or a path that is not in the download."""
        labels = {canonical_id(bundle.label) for bundle in self.download.bundles}
        unknown = [m.submission for m in self.adjustments.match]
        unknown = [label for label in unknown if canonical_id(label) not in labels]
        paths = [entry.path for bundle in self.download.bundles for entry in bundle.entries]
        paths += [fate.path for fate in self.download.strays]
        files = [name for name in paths if not name.endswith("/")]
        for ignored in self._ignored:
            # An ignored path may be a folder around a file, or a file inside an archive.
            if not is_within(ignored, files) and not any(
                is_within(name, [ignored]) for name in paths
            ):
                unknown.append(ignored.rstrip("/"))
        if unknown:
            raise InputError(
                f"{path}: there is no `{unknown[0]}` among the submissions.",
                "Copy the name from report.html, or remove that block.",
            )
