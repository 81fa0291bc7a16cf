"""Verifying a course, with its topics spread over the processor's cores."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from grader.authoring.verify.code import code_faults
from grader.authoring.verify.handout import handout_faults
from grader.authoring.verify.libraries import package_faults, restriction_faults
from grader.authoring.verify.problems import Survey, survey
from grader.authoring.verify.surprises import Surprises, surprises_in
from grader.authoring.verify.words import file_faults, name_clashes, translation_faults
from grader.course.course import Course
from grader.errors import CourseError, InputError
from grader.handout.kit import Entries, topic_entries
from grader.handout.pictures import live_picture, reference_values
from grader.problems.problem import load_problem, problem_names
from grader.processes import in_parallel

if TYPE_CHECKING:
    from grader.authoring.verify.mutants import Tally

# Running every mistake through every check costs far more than drawing a variant.
SEEDS_PER_CODE_SEED = 50


@dataclass
class Findings:
    """What verifying one topic counted, and the faults that it found."""

    topic: str
    loaded: bool = False
    surveys: list[Survey] = field(default_factory=list)
    surprises: Surprises = field(default_factory=Surprises)
    mutants: "Tally | None" = None
    kit_entries: Entries = field(default_factory=dict)  # if its code is sound
    faults: list[InputError] = field(default_factory=list)

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        """End the block at an error in the course, and add that to the faults."""
        try:
            yield
        except CourseError as error:
            self.faults.append(error)


def verify(course: Course, names: Sequence[str], seeds: int, mutants: bool) -> Iterator[Findings]:
    """Verify the named topics in parallel, and yield their findings in reverse order."""
    # Later topics tend to be slower, and starting with them evens out the cores.
    return in_parallel([partial(verify_topic, course, n, seeds, mutants) for n in reversed(names)])


def shared_faults(course: Course, found: Sequence[Findings]) -> Iterator[CourseError]:
    """Yield the faults that show only when the topics are put together."""
    topics = [course.topic(findings.topic) for findings in found if findings.loaded]
    yield from name_clashes(course, topics)
    yield from restriction_faults(course, topics)
    yield from handout_faults(course, {f.topic: f.kit_entries for f in found if f.kit_entries})


def unlisted_topics(course: Course) -> Iterator[CourseError]:
    """Yield a remark on each solution that is ignored, because course.toml does not list it."""
    for path in sorted(course.root.glob("solutions/*/solution.py")):
        if (name := path.parent.name) not in course.settings.topics:
            fix = f'To use it, add `{name} = ["week1"]` under [topics], or name another assignment.'
            yield CourseError.at(path, None, "course.toml does not list this topic.", fix)


def verify_topic(course: Course, name: str, seeds: int, mutants: bool = False) -> Findings:
    """Verify one topic's files, translations, checks, picture and problems."""
    findings = Findings(name)
    with findings.noting_errors():
        topic, problems = course.topic(name), problem_names(course, name)
        findings.faults += [*file_faults(course, topic), *translation_faults(course, topic)]
        findings.faults += package_faults(course, topic)
        findings.loaded = True
    if not findings.loaded:
        return findings
    if topic.exercises:
        findings.faults += code_faults(course, topic, max(1, seeds // SEEDS_PER_CODE_SEED))
        findings.surprises = surprises_in(topic)
    with findings.noting_errors():
        if topic.exercises and not findings.faults:
            findings.kit_entries = topic_entries(course, topic)
        reference_values(course, topic)  # draws the picture
        live_picture(course, topic)
    for problem in problems:
        with findings.noting_errors():
            findings.surveys.append(survey(load_problem(course, name, problem), seeds))
            findings.faults += findings.surveys[-1].faults
    if mutants and topic.exercises:
        from grader.authoring.verify.mutants import tally_mutants

        findings.mutants = tally_mutants(course, topic)
        findings.faults += findings.mutants.faults
    return findings
