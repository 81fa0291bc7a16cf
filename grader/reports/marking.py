"""What markers work with: a page of answers for each written question, and rows to fill in."""

import itertools
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.errors import CourseError
from grader.files import write_file
from grader.gradebook.folder import NOT_OURS
from grader.gradebook.marks import COLUMNS, FILE, HandMark, read_marks
from grader.gradebook.results import ScoredItem, StudentResult, points
from grader.gradebook.spreadsheet import to_csv
from grader.grading.hand_in import Graded, HandIn
from grader.grading.task import Task
from grader.i18n import speaking
from grader.overwriting import require_overwritable
from grader.problems.written_file import ATTACHMENT
from grader.records.results import Outcome
from grader.render.question import STYLE, question_html
from grader.reports.rendering import page_template
from grader.submissions.written import Attachment

FOLDER = "marking"
_OURS = b'<meta name="generator" content="mldrills">'
_EXCERPT = 200  # characters of an answer, in marks.csv


@dataclass(frozen=True)
class Response:
    """One student's answer to one question, as a marker is shown it."""

    student: StudentResult
    item: ScoredItem  # its `detail` is the text
    work: str  # the answer's digest
    files: list[tuple[str, str]]  # each attachment's name, and its path from the page
    marks: list[HandMark]


class HandMarking:
    """Reads the markers' files before grading, and lays the answers out for them afterwards."""

    def __init__(
        self, task: Task, out: Path, students: Sequence[str], others: Iterable[HandMark] = ()
    ) -> None:
        self._task, self._out = task, out
        self._responses: dict[str, list[Response]] = {label: [] for label in task.expected.written}
        self._marks = defaultdict(list)
        worth = {s.name: most for s, most in task.scheme.worth.items() if s.kind == "written"}
        for mark in (*read_marks(out, students, worth), *others) if worth else ():
            self._marks[mark.student].append(mark)
        for label in task.expected.written:
            require_overwritable(self._page(label), lambda page: _OURS in page, NOT_OURS)

    def marks_of(self, hand_in: HandIn) -> list[HandMark]:
        """A student's marks. One that is given to a member of a group is the whole group's."""
        return [mark for one in hand_in.members or [hand_in.id] for mark in self._marks[one]]

    def collect(self, graded: Iterable[Graded]) -> Iterator[Graded]:
        """Pass the results on, saving each student's attachments so that none stays in memory."""
        for one in graded:
            members = one.hand_in.members  # a group's answer is listed once, under the first
            for item in one.result.items:
                if item.kind == "written" and (not members or members[0] == one.hand_in.id):
                    answer = one.work.written[item.name]
                    files = [(file.name, self._save(file)) for file in answer.attachments]
                    marks = [m for m in self.marks_of(one.hand_in) if m.item == item.name]
                    response = Response(one.result, item, answer.digest, files, marks)
                    self._responses[item.name].append(response)
            yield one

    def write(self) -> list[Path]:
        """Write the pages, and any rows that no marker's file has yet. Returns those paths."""
        for label, responses in self._responses.items():
            write_file(self._page(label), self._html(label, responses).encode(errors="replace"))
        written = [self._page(label) for label in self._responses][:1]
        every = itertools.chain.from_iterable(self._responses.values())
        if rows := [_row(response) for response in every if _needs_row(response)]:
            later = (f"marks-{number}.csv" for number in itertools.count(2))
            names = itertools.chain([FILE], later)
            path = next(self._out / n for n in names if not os.path.lexists(self._out / n))
            write_file(path, ("\ufeff" + to_csv([COLUMNS, *rows])).encode(errors="replace"))
            written.append(path)
        return written

    def _page(self, label: str) -> Path:
        return self._out / FOLDER / f"{label}.html"

    def _save(self, file: Attachment) -> str:
        """Store an attachment under its hash, with no suffix that would make a browser run it."""
        if not file.content:
            return ""
        suffix = ATTACHMENT.search(file.name)
        name = f"files/{file.digest}{suffix[0].lower() if suffix else '.txt'}"
        if not (self._out / FOLDER / name).exists():
            write_file(self._out / FOLDER / name, file.content)
        return name

    def _html(self, label: str, responses: Sequence[Response]) -> str:
        shown = [
            response for response in responses if response.item.outcome is not Outcome.UNATTEMPTED
        ]
        questions, fault = [], ""
        try:
            questions = self._questions(label, [one.student for one in shown or responses[:1]])
        except CourseError as error:  # the answers and the grades must still be written
            fault = str(error)
        return page_template("marking.html.j2").render(
            title=self._task.title(self._task.language),
            label=label,
            labels=list(self._responses),
            responses=shown,
            blank=[s.student for s in responses if s.item.outcome is Outcome.UNATTEMPTED],
            questions=questions,
            fault=fault,
            style=STYLE,
        )

    def _questions(self, label: str, students: Sequence[StudentResult]) -> list[str]:
        """Each student's own version of the question, with its solution."""
        problems, language = self._task.problems, self._task.language
        assert problems
        asked = (problems.question_with(label, one.variant_id, language) for one in students)
        with speaking(language):
            return question_html(asked, solved=True)


def _needs_row(response: Response) -> bool:
    is_listed = any(mark.work.casefold() == response.work for mark in response.marks)
    return response.item.score is None and not is_listed


def _row(response: Response) -> list[str]:
    student, item = response.student, response.item
    attached = " ".join(f"[{name}]" for name, _path in response.files)
    answer = " ".join(f"{attached} {item.detail}".split())[:_EXCERPT]
    name = student.group or student.name
    return [student.id, name, item.name, "", points(item.max_score), "", answer, response.work]
