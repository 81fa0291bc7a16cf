"""What is being graded: which topics, against which release, under which policy."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from grader.course.course import Course
from grader.course.given import given_files
from grader.course.policy import Policy
from grader.errors import CourseError, InputError
from grader.gradebook.column import GradeColumn
from grader.grading.scheme import Scheme
from grader.i18n import speaking
from grader.overwriting import text_digest
from grader.records.submission import Flag
from grader.releases.drift import require_templates, unseen_changes
from grader.releases.language import FeedbackLanguage, feedback_language
from grader.releases.points import code_slots, settings_of, weigh
from grader.releases.problem_set import ProblemSet
from grader.releases.provenance import Provenance
from grader.releases.release import Release
from grader.releases.store import read_release, release_path
from grader.submissions.expected import ExpectedWork


@dataclass(frozen=True)
class Task:
    """Everything about one grading run that is the same for all students."""

    course: Course
    assignment: str | None
    topics: tuple[str, ...]
    problems: ProblemSet | None  # None when code is graded alone, with no release
    feedback: FeedbackLanguage
    policy: Policy
    scheme: Scheme
    expected: ExpectedWork
    code: bool | None  # whether the functions count; None where course.toml does not say

    @property
    def release(self) -> Release | None:
        """The release that is graded against."""
        return self.problems.release if self.problems else None

    @property
    def language(self) -> str:
        """The language for a student whose roster row and work name none."""
        return self.feedback.default

    @cached_property
    def flags(self) -> list[Flag]:
        """What holds everyone's grade: a change to the course that students did not see."""
        return unseen_changes(self.course, self.release) if self.release else []

    @cached_property
    def provenance(self) -> Provenance | None:
        """Tells work that was done on this release from work that was done on another."""
        return Provenance(self.problems) if self.problems else None

    @cached_property
    def digest(self) -> str:
        """A hash that differs between any two tasks of one course, for use in a cache's keys."""
        asked = (self.release, self.topics, self.language, self.course.settings)
        return hashlib.sha256(ascii(asked).encode()).hexdigest()

    @property
    def column(self) -> GradeColumn:
        """The column that the upload is to fill."""
        names = [self.assignment or " ".join(self.topics)]
        if self.assignment:
            names += map(self.title, self.course.languages)
        return GradeColumn(self.title(self.language), names, self.policy.out_of)

    def build_questions(self, students: Iterable[str]) -> None:
        """Build these students' questions now, so that forked processes need not each do so."""
        for student in students:
            with suppress(CourseError):  # marking reports it
                if self.problems:
                    self.problems.questions(student, self.language)

    def title(self, language: str) -> str:
        """The title of the assignment, or of the course if there is no assignment."""
        with speaking(language):
            if self.assignment in self.course.assignments:
                return self.course.title(self.assignment)
            return self.assignment or self.course.title()


def assignment_task(course: Course, assignment: str, language: str | None) -> Task:
    """The task of grading an assignment against its current release."""
    path = release_path(course, assignment)
    if not path.exists():
        raise InputError(
            f"`{assignment}` has not been released: there is no {path}.",
            "Grading never draws numbers. Restore that file, name it with --release FILE, "
            f"or grade the code alone with --topics {','.join(course.topic_names(assignment))}.",
        )
    return release_task(course, read_release(path), language)


def release_task(course: Course, release: Release, language: str | None) -> Task:
    """The task of grading against the given release."""
    require_templates(course, release)
    return _task(course, release.topics, release, language)


def topics_task(course: Course, names: Sequence[str], language: str | None) -> Task:
    """The task of grading only the code of the named topics."""
    if not any(topic.exercises for topic in course.topics(names)):
        raise InputError(
            f"There is no code to grade in {', '.join(names) or 'this course'}.",
            "To grade problems, name their assignment with --assignment.",
        )
    return _task(course, names, None, language)


def _task(
    course: Course, names: Sequence[str], release: Release | None, language: str | None
) -> Task:
    topics = course.topics(names)
    ordered = tuple(topic.name for topic in topics)
    assignment = release.assignment if release else None
    policy = settings_of(course, release)
    code = policy.code if release else True
    with_code = [] if code is False else [topic for topic in topics if topic.exercises]
    problems = ProblemSet(course, release) if release else None
    slots = code_slots(with_code) + (problems.slots if problems else [])
    prompts = defaultdict(list)
    for each in course.languages:
        with speaking(each):
            for label, prompt in problems.written_prompts().items() if problems else ():
                prompts[label].append(prompt)
    expected = ExpectedWork(
        assignment,
        functions={topic.name: tuple(e.name for e in topic.exercises) for topic in with_code},
        answers=any(slot.kind == "answer" for slot in slots),
        other_topics=set(course.topic_names()) - {topic.name for topic in with_code},
        given={text_digest(data): len(data) for data in given_files(with_code).values() if data},
        written=dict(prompts),
    )
    scheme = Scheme(weigh(course, slots, policy.weights))
    feedback = feedback_language(course, release, language)
    return Task(course, assignment, ordered, problems, feedback, policy, scheme, expected, code)
