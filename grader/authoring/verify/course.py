"""Verifying a course, with its topics spread over the processor's cores."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from grader.authoring.verify.code import code_faults
from grader.authoring.verify.handout import handout_faults, solved_handout
from grader.authoring.verify.libraries import package_faults
from grader.authoring.verify.problems import Survey, survey
from grader.authoring.verify.surprises import Surprises, surprises_in
from grader.authoring.verify.words import file_faults, translation_faults
from grader.course.course import Course
from grader.errors import CourseError, InputError
from grader.handout.pictures import live_picture, reference_values
from grader.machine import cores
from grader.problems.problem import load_problem, problem_names

if TYPE_CHECKING:
    from grader.authoring.verify.mutants import Tally

# Running every mistake through every check costs far more than drawing a variant.
SEEDS_PER_CODE_SEED = 50


@dataclass
class Findings:
    """What verifying one topic counted, and the faults that it found."""

    topic: str
    loaded: bool = False
    exercises: int = 0
    checks: int = 0
    mistakes: int = 0
    surveys: list[Survey] = field(default_factory=list)
    surprises: Surprises = field(default_factory=Surprises)
    mutants: "Tally | None" = None
    handout: dict[str, bytes] = field(default_factory=dict)  # its files, if its code is sound
    faults: list[InputError] = field(default_factory=list)


def verify(course: Course, names: Sequence[str], seeds: int, mutants: bool) -> Iterator[Findings]:
    """Verify the named topics in parallel, and yield each one's findings when they are ready."""
    with ProcessPoolExecutor(max(1, min(len(names), cores()))) as pool:
        # Later topics tend to be slower, and starting with them evens out the cores.
        jobs = [pool.submit(verify_topic, course.root, n, seeds, mutants) for n in reversed(names)]
        try:
            yield from (job.result() for job in as_completed(jobs))
        finally:
            pool.shutdown(cancel_futures=True)


def try_handouts(course: Course, found: Sequence[Findings]) -> None:
    """Run the topics' handouts, and add to their findings the faults that show only there."""
    by_topic = {findings.topic: findings for findings in found if findings.handout}
    for name, fault in handout_faults(course, {name: f.handout for name, f in by_topic.items()}):
        by_topic[name].faults.append(fault)


def verify_topic(root: Path, name: str, seeds: int, mutants: bool = False) -> Findings:
    """Verify one topic's files, translations, checks, picture and problems."""
    course = Course(root)
    findings = Findings(name)
    try:
        topic = course.topic(name)
        problems = problem_names(course, name)
        findings.loaded = True
        findings.exercises = len(topic.exercises)
        findings.checks = sum(len(exercise.checks) for exercise in topic.exercises)
        findings.mistakes = sum(len(exercise.mistakes) for exercise in topic.exercises)
        findings.faults += [*file_faults(course, topic), *translation_faults(course, topic)]
        findings.faults += package_faults(course, topic)
    except CourseError as error:
        findings.faults.append(error)
        return findings
    if topic.exercises:
        findings.faults += code_faults(course, topic, max(1, seeds // SEEDS_PER_CODE_SEED))
        findings.surprises = surprises_in(topic)
    try:
        if topic.exercises and not findings.faults:
            findings.handout = solved_handout(course, topic)
        reference_values(course, topic)  # draws the picture
        live_picture(course, topic)
    except CourseError as error:
        findings.faults.append(error)
    for problem in problems:
        try:
            findings.surveys.append(survey(load_problem(course, name, problem), seeds))
            findings.faults += findings.surveys[-1].faults
        except CourseError as error:
            findings.faults.append(error)
    if mutants and topic.exercises:
        from grader.authoring.verify.mutants import tally_mutants

        findings.mutants = tally_mutants(course, topic)
        findings.faults += findings.mutants.faults
    return findings
