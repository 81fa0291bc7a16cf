"""Every page of a graded class, rendered on all cores, or taken from the run before."""

import hashlib
import json
from collections.abc import Callable, Generator, Sequence
from functools import partial
from operator import attrgetter
from types import SimpleNamespace

from jinja2 import MemcachedBytecodeCache

from grader.copies.cases import Case, Evidence, find_evidence
from grader.course.cache import Cache
from grader.gradebook.changes import Change
from grader.gradebook.folder import REPORT, feedback_name
from grader.gradebook.results import Results, StudentResult
from grader.grading.task import Task
from grader.processes import in_parallel
from grader.render.pages import page_environment
from grader.reports.class_work import ClassWork
from grader.reports.feedback import Feedback
from grader.reports.feedback_zip import file_content
from grader.reports.item_texts import ItemTexts
from grader.reports.report import report_page
from grader.reports.returning import FeedbackFile, Sending
from grader.reports.sections import sections_of
from grader.reports.work_pages import case_page, item_page, student_page

File = tuple[str, str | bytes]  # a path in the output folder or in the zip, and the content
_BATCH = 10  # pages that a core takes at a time
_ABOUT_A_STUDENT = ("id", "name", "language", "variant_id", "group", "has_marks", "digest")
_NO_SCORE = dict.fromkeys(("score", "override", "comment"))


class ClassPages:
    """Renders the pages. A page's cache key is all that it shows, so a regrade renders few."""

    def __init__(self, task: Task, results: Results, work: ClassWork, *, solutions: bool) -> None:
        self._task, self._work, self._texts = task, work, ItemTexts(task)
        self._solutions = solutions
        self._feedback = Feedback(self._texts, results.students, solutions=solutions)
        self._cache = Cache(task.course, "pages")
        # Jinja keeps its compiled templates in the same cache.
        compiled = SimpleNamespace(get=self._cache.get, set=self._cache.put)
        page_environment("grader.reports").bytecode_cache = MemcachedBytecodeCache(compiled)
        # Cache keys for the items' pages and the search for copies, neither of which uses scores.
        self._results, students = results, results.students
        self._people = _digest(list(map(attrgetter(*_ABOUT_A_STUDENT), students)))
        self._answers = [
            _digest([vars(item) | _NO_SCORE for item in column])
            for column in zip(*(student.items for student in students), strict=True)
        ]

    def evidence_of_copies(self) -> Evidence:
        """Search the class for likely copies."""
        task, work, students = self._task, self._work, self._results.students
        kinds = (item.kind for item in self._results.items)
        typed = [one for one, kind in zip(self._answers, kinds, strict=True) if kind == "answer"]
        return self._cache.remember(
            (task.digest, self._people, typed),
            lambda: find_evidence(
                work.course_text, students, work.listing, task.problems, task.language
            ),
        )

    def files(
        self,
        results: Results,
        changes: Sequence[Change] | None,
        cases: Sequence[Case],
        sending: Sending | None,
    ) -> Generator[File, None, None]:
        """The report, each student's pages and file for the zip, and those of items and cases."""
        texts, work, zipped = self._texts, self._work, sending.files if sending else {}
        case_of = {one.id: number for number, case in enumerate(cases, 1) for one in case.students}
        tasks: list[Callable[[], list[File]]] = [
            lambda: [(REPORT, report_page(texts, results, changes, cases, sending))],
            lambda: [case_page(texts, case, work, n) for n, case in enumerate(cases, 1)],
        ]
        for index, answers in enumerate(self._answers):
            render = partial(self._item_files, index)
            tasks.append(self._cached((self._people, answers), render))
        for student in results.students:
            shown = (student, case_of.get(student.id), zipped.get(student.id))
            tasks.append(self._cached(shown, partial(self._student_files, *shown)))
        for files in in_parallel(tasks, _BATCH):
            yield from files

    def _cached(self, shown: object, render: Callable[[], list[File]]) -> Callable[[], list[File]]:
        run = self._task.digest, self._solutions
        return lambda: self._cache.remember((run, _digest(shown)), render)

    def _item_files(self, index: int) -> list[File]:
        return [item_page(self._texts, self._results, self._work, index)]

    def _student_files(
        self, student: StudentResult, case: int | None, for_zip: FeedbackFile | None
    ) -> list[File]:
        listing = self._work.listing(student.id)
        sections = sections_of(self._texts, student, listing)
        page = self._feedback.page(student, sections)
        files: list[File] = [
            (feedback_name(student.id), page),
            student_page(self._texts, student, sections, listing, case),
        ]
        if for_zip:
            files.append((for_zip.path, file_content(for_zip, self._feedback, sections, page)))
        return files


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=vars).encode()).hexdigest()
