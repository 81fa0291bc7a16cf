"""Grading a class: from the download's bundles to one result for each student."""

import re
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import cast

from grader.errors import InputError
from grader.gradebook.adjustments import read_adjustments, require_students
from grader.gradebook.lateness import lateness
from grader.gradebook.results import Results, StudentResult, Unclaimed
from grader.gradebook.scoring import conclude, hold_shared_ids, notices
from grader.gradebook.task import Task
from grader.grading.pool import grade_class
from grader.i18n import _, speaking
from grader.problems.answer_file import read_answers
from grader.records.submission import Flag, Marks, Submission, canonical_id
from grader.releases.problem_set import ProblemSet
from grader.releases.provenance import Provenance
from grader.releases.stamp import Stamp
from grader.releases.store import find_release
from grader.submissions.candidates import ANSWERS
from grader.submissions.download import Download, open_download
from grader.submissions.layouts import Bundle
from grader.submissions.matching import Handed, identities, match
from grader.submissions.roster import Roster
from grader.submissions.work import Work, account, read_work


@contextmanager
def open_classroom(
    task: Task, submissions: Path, roster: Roster | None, adjustments: Path
) -> Iterator["Classroom"]:
    wanted = {*task.expected.targets, ANSWERS, (task.assignment or ANSWERS).lower()}
    known, others = identities(roster), set(task.course.assignments) - {task.assignment}
    with open_download(submissions, known, wanted, task.assignment, others) as download:
        yield Classroom(task, download, roster, adjustments)


class Classroom:
    """All that can be refused without reading the work is refused here, before any grading."""

    def __init__(
        self, task: Task, download: Download, roster: Roster | None, adjustments_path: Path
    ) -> None:
        self.task, self.download, self.roster = task, download, roster
        self.adjustments = adjustments = read_adjustments(adjustments_path)
        self._ignored = [one.path for one in adjustments.ignore]
        self._told = {canonical_id(one.submission): one.student for one in adjustments.match}
        self._provenance = task.release and Provenance(ProblemSet(task.course, task.release))
        self._other_release = cache(self._locate)  # a whole class may share one stamp
        self._stamps: set[Stamp | None] = set()  # None for work that belongs to this release
        self._require_named_files(adjustments_path)
        if roster:
            require_students(adjustments_path, self._told.values(), [s.id for s in roster.students])
        self.handed, self.unmatched = match(download, roster, self._told, self._claimed_id)
        if not any(one.bundles or one.doubts for one in self.handed):
            first = self.unmatched[0]
            raise InputError(
                f"No submission belongs to a student on the roster. For {first.bundle.label}, "
                f"{first.reason}.",
                "Use the roster of this class (from Moodle, this assignment's grading worksheet), "
                "or name its column of IDs with --column id=HEADER.",
            )
        named = [one.student for one in adjustments.extension]
        named += [one.student for one in adjustments.override]
        require_students(adjustments_path, named, [one.student.id for one in self.handed])
        task.scheme.check(adjustments_path, adjustments.override)
        if not task.policy.zone and any(not e.due.tzinfo for e in adjustments.extension):
            raise InputError(
                f"{adjustments_path}: an extension has no time zone, nor has the assignment.",
                'Add one to the time, as in "2026-03-04T23:59+09:00".',
            )
        for language in {one.student.language for one in self.handed} - {None}:
            task.course.language(language)

    @contextmanager
    def grading(self, *, jobs: int | None, confined: bool) -> Iterator[Iterator[StudentResult]]:
        """In the roster's order. Only the submissions being graded are held in memory."""
        waiting: deque[StudentResult] = deque()  # as yet without their items

        def submissions() -> Iterator[Submission]:
            for handed in self.handed:
                submission, known = self._prepare(handed)
                waiting.append(known)
                yield submission

        task = self.task
        marked = grade_class(
            task.course, task.topics, task.release, submissions(), jobs=jobs, confined=confined
        )
        with closing(cast(Generator[Marks, None, None], marked)):
            yield (self._conclude(waiting.popleft(), marks) for marks in marked)

    def results(self, graded: Iterable[StudentResult]) -> Results:
        students = hold_shared_ids(list(graded))
        if len(self._stamps) == 1 and (stamp := next(iter(self._stamps))):
            cause, fix = self._other_release(stamp)
            raise InputError(f"Every submission is for {cause}.", f"{fix}.")
        files = list(self.download.strays)
        unclaimed = []
        for case in self.unmatched:
            kept = [entry for entry in case.bundle.entries if not self._is_ignored(entry.path)]
            files += account(kept, case.reason)
            aside = [entry for entry in case.bundle.entries if self._is_ignored(entry.path)]
            files += account(aside, "set aside in the adjustments file", "ignored")
            if any(entry.kind != "folder" for entry in kept):
                ids = tuple(student.id for student in case.candidates)
                unclaimed.append(Unclaimed(case.bundle.label, case.reason, ids))
        release = self.task.release
        return Results(
            assignment=self.task.assignment,
            topics=self.task.topics,
            layout=self.download.layout,
            release=release.salt if release else None,
            notices=notices(self.task.policy, students),
            unmatched=unclaimed,
            files=[replace(f, fate="ignored") if self._is_ignored(f.path) else f for f in files],
            students=students,
        )

    def _prepare(self, handed: Handed) -> tuple[Submission, StudentResult]:
        student = handed.student
        language = student.language or self.task.language
        entries = [entry for bundle in handed.bundles for entry in bundle.entries]
        with speaking(language):
            work = read_work(entries, self.task.expected, self._ignored)
            variant_id, flags = self._variant_id(handed, work)
        flags += _open_questions(handed, work)
        if self._provenance and work.graded:
            stamp = self._provenance.other_release(variant_id, work.answers, work.code.cells)
            self._stamps.add(stamp)
            if stamp:
                cause, fix = self._other_release(stamp)
                message = (
                    f"The work is for {cause}. {fix} and another --out, "
                    "then give its total in an [[override]]."
                )
                flags.append(Flag("other_release", message))

        counted = work.graded or [entry for entry in entries if not entry.skip]
        recorded = self.roster.cell(student, "submitted") if self.roster else ""
        # The latest counts, so a stamp of the student's own making cannot beat the roster's time.
        times = {recorded, *(entry.time for entry in counted)} - {"", "-"}
        late, unread = lateness(
            self.task.policy,
            sorted(times) if work.handed_in else [],
            any(entry.late for entry in counted),
            self.roster.cell(student, "status") if self.roster and work.handed_in else "",
            self.adjustments.extension_of(student.id),
        )
        result = StudentResult(
            id=student.id,
            name=student.name,
            language=language,
            status="graded" if work.graded else "unreadable" if work.handed_in else "missing",
            score=None,
            max_score=0,
            lateness=late,
            variant_id=variant_id,
            flags=(*flags, *unread),
            digest=work.digest,
            files=tuple(work.fates),
        )
        submission = Submission(variant_id, language, work.code, work.answers, work.unreadable)
        return submission, result

    def _locate(self, stamp: Stamp) -> tuple[str, str]:
        """What the work is for, and how to grade it."""
        course, name = self.task.course, stamp.assignment
        kept = find_release(course, *stamp)
        ours = self.task.assignment
        cause = f"another draw of `{name}`" if name == ours else f"`{name}`, not `{ours}`"
        if kept:
            return cause, f"Grade it with --release {kept.relative_to(course.root)}"
        return cause, f"Find the release whose salt is {stamp.salt}, and name it with --release"

    def _variant_id(self, handed: Handed, work: Work) -> tuple[str, list[Flag]]:
        """The ID that picks a student's numbers. An LMS's own ID is not the one that they typed."""
        student = handed.student
        told = any(canonical_id(bundle.label) in self._told for bundle in handed.bundles)
        if (student.official and self.roster) or told or not work.answers:
            return student.id, []
        typed = read_answers(work.answers)
        claims = set(map(canonical_id, typed.ids))
        # With no roster, a folder such as `2026001_Kim` says more than the ID.
        words = set(re.findall(r"[a-z0-9]+", canonical_id(student.id)))
        if len(claims) == 1 and (not student.official or claims <= words):
            return typed.ids[0], []
        if student.official or not (typed.answers or typed.repeated):
            return student.id, []
        work.answers = ""
        work.unreadable[ANSWERS] = _(
            "The answers do not give one student ID, so it is not known which numbers were yours."
        )
        message = (
            "Neither the download nor the answers give their student ID, so the answers were not "
            "marked. Use a roster that has it, or give it in a [[match]] for "
            f"`{handed.bundles[0].label}`."
        )
        return student.id, [Flag("no_id", message)]

    def _conclude(self, known: StudentResult, marks: Marks) -> StudentResult:
        overrides = self.adjustments.overrides_of(known.id)
        flags = (*known.flags, *marks.flags)
        result = replace(known, flags=flags, output=marks.output)
        items = [self.task.scheme.score(item, overrides) for item in marks.items]
        return conclude(result, items, next((one for one in overrides if not one.item), None))

    def _claimed_id(self, bundle: Bundle) -> str | None:
        # The ID is wanted even where the answers are not being graded.
        expected = replace(self.task.expected, answers=True)
        return read_answers(read_work(bundle.entries, expected, self._ignored).answers).student

    def _is_ignored(self, path: str) -> bool:
        return any(f"{path}/".startswith(aside.rstrip("/") + "/") for aside in self._ignored)

    def _require_named_files(self, path: Path) -> None:
        labels = {canonical_id(bundle.label) for bundle in self.download.bundles}
        unknown = [m.submission for m in self.adjustments.match]
        unknown = [label for label in unknown if canonical_id(label) not in labels]
        paths = [entry.path for bundle in self.download.bundles for entry in bundle.entries]
        paths += [fate.path for fate in self.download.strays]
        for aside in (one.rstrip("/") + "/" for one in self._ignored):
            # It may be a folder around a file, or a file inside a zip.
            inside = (p for p in paths if p.lower().endswith(".zip") and aside.startswith(p + "/"))
            if not any(inside) and not any(f"{p}/".startswith(aside) for p in paths):
                unknown.append(aside.rstrip("/"))
        if unknown:
            raise InputError(
                f"{path}: there is no `{unknown[0]}` among the submissions.",
                "Copy the name from report.html, or remove that block.",
            )


def _open_questions(handed: Handed, work: Work) -> Iterator[Flag]:
    for label in handed.doubts:
        yield Flag("whose", f"`{label}` may be theirs. Say whose it is in a [[match]].")
    for target, paths in work.undecided.items():
        files = ", ".join(f"`{path}`" for path in paths)
        message = f"Different files could be {target}: {files}. Set the others aside in [[ignore]]."
        yield Flag("which_file", message)
    if handed.matched_by_claim:
        label = handed.bundles[0].label
        yield Flag("matched_by_id", f"`{label}` was taken as theirs by the ID written in it.")
