"""What a student sees at once: no more than their handout tells them at home.

It comes from a run of its own, in which the code meets no hidden check, and typed answers are read
without their keys. So nothing here can depend on either, whatever the code does.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.course.course import Course
from grader.gradescope.hand_in import NOT_LISTED
from grader.gradescope.results import Test, visible
from grader.grading.hand_in import Graded
from grader.grading.task import Task
from grader.i18n import _
from grader.problems.answer_file import read_answers
from grader.problems.part_marks import answer_shape
from grader.records.results import Outcome
from grader.records.topic import Topic
from grader.releases.problem_set import ProblemSet
from grader.student.workspace.answers import answers_count, read_typed
from grader.student.workspace.kit import Blank
from grader.submissions.expected import ANSWERS


class PublicCourse(Course):
    """A course whose exercises are as in a handout: with their public checks alone."""

    def topic(self, name: str) -> Topic:
        """The topic without its hidden checks, and without solutions to follow through with."""
        topic = super().topic(name)
        if any(one.reference for one in topic.exercises):
            exercises = tuple(
                replace(one, reference=None, checks=tuple(c for c in one.checks if c.public))
                for one in topic.exercises
            )
            topic = self._topics[name] = replace(topic, exercises=exercises)
        return topic


@dataclass(frozen=True)
class _Sheet:
    """The blanks on one student's sheet, whichever ID their answers give."""

    problems: ProblemSet
    student: str
    language: str

    @property
    def labels(self) -> list[str]:
        return self.problems.labels("answer")

    def blanks(self, student: str) -> list[Blank]:
        questions = self.problems.questions(self.student, self.language)
        return [Blank(*answer_shape(part)) for question in questions for part in question.parts]


def preview(task: Task, graded: Graded) -> list[Test]:
    """The visible tests, from a hand-in that was graded with a `PublicCourse`."""
    tests = [_files(graded)]
    if task.problems and task.expected.answers:
        tests.append(_answers(task.problems, graded))
    return [*tests, *_public_checks(task, graded)]


def _files(graded: Graded) -> Test:
    work = graded.work
    read = [fate.path.partition("/")[2] for fate in work.fates if fate.fate == "graded"]
    faults = list(dict.fromkeys(work.unreadable.values()))
    if not (read or faults):
        faults.append(_("None of the files handed in is one that the assignment asks for."))
    if NOT_LISTED in graded.result.flags:
        faults.append(_("Your email address is not on the class list. Tell your instructor."))
    lines = [_("Files that were graded: {files}", files=", ".join(read))] if read else []
    if unused := [f.path.partition("/")[2] for f in work.fates if f.fate == "unmatched"]:
        lines.append(_("Files that were not used: {files}", files=", ".join(unused)))
    return visible(_("Your files"), [*faults, *lines, *graded.result.notes], passed=not faults)


def _answers(problems: ProblemSet, graded: Graded) -> Test:
    # `submission` is from before the marking, which may move to another sheet by its keys.
    work = graded.submission
    if why := work.unreadable.get(ANSWERS):
        return visible(_("Your answers"), [why], passed=False)
    sheet, text = _Sheet(problems, work.id, work.language), work.answers
    if read_answers(text).student is None:  # the roster has given it
        text += f"\nid = {work.id}"
    reading = read_typed(sheet, text)
    lines = [answers_count(sheet, reading), *reading.faults]
    if reading.understood:
        lines.append(_("Your questions are those of the ID {id}.", id=work.id))
    lines += [f"{label} = {answer}" for label, answer in reading.understood.items()]
    return visible(_("Your answers"), lines, passed=not (reading.faults or reading.blank))


def _public_checks(task: Task, graded: Graded) -> Iterator[Test]:
    items = {(item.topic, item.name): item for item in graded.result.items if item.kind == "code"}
    for topic in task.expected.functions:
        for exercise in task.course.topic(topic).exercises:
            if exercise.checks:
                item = items[topic, exercise.name]
                name = _("Public checks: {name}", name=item.key)
                lines = [item.outcome.label, item.message]
                yield visible(name, lines, passed=item.outcome is Outcome.PASSED)
