"""What reading an LMS's download and writing every output add to the time of grading itself.

Marking alone is given the submissions ready in memory. The whole job starts from the zip and
the roster on disk, and ends with the results, the upload, the report and every feedback page.
Both run in this process, so neither pays for starting Python; both load the course afresh.
"""

import argparse
import contextlib
import io
import random
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace

from benchmarks.common import Timing, distinct_code, print_table
from grader.cli.grade import command
from grader.course.course import Course
from grader.grading.marker import Marker
from grader.grading.pool import marking
from grader.machine import cores
from grader.records.calls import Code
from grader.records.submission import Submission
from grader.releases.problem_set import ProblemSet
from grader.sandbox.choice import choose_backend
from tests.grading.made_up import (
    LAYOUTS,
    Person,
    Teacher,
    download,
    released_course,
    typed_answers,
)

TOPICS = ("margin", "hinge", "rbf", "normal_equation", "vc_dimension")
TARGET = 0.25


def made_up_class(teacher: Teacher, size: int) -> list[Person]:
    people = []
    for number, code in enumerate(distinct_code(teacher.problems.course, TOPICS, size), 2026001):
        skill = random.Random(number).uniform(0.5, 1)
        answers = f"student = {number}\n" + typed_answers(teacher.problems, str(number), skill)
        files = {f"{topic}.py": text for topic, text in code.items()} | {"answers.txt": answers}
        people.append(Person(str(number), f"Student N{number}", files, late=number % 10 == 0))
    return people


def grading_alone(teacher: Teacher, people: list[Person]) -> Callable[[], object]:
    submissions = [
        Submission(
            person.id,
            "en",
            Code({topic: person.files[f"{topic}.py"] for topic in TOPICS}),
            person.files["answers.txt"],
        )
        for person in people
    ]
    release = teacher.problems.release
    jobs = [SimpleNamespace(submission=one, group="", known=None, size=0) for one in submissions]

    def mark() -> object:
        course = Course(teacher.root)
        marker = Marker(course, TOPICS, ProblemSet(course, release), choose_backend(course))
        with marking(marker, jobs, None) as marked:
            return list(marked)

    return mark


def whole_job(teacher: Teacher, people: list[Person], layout: str) -> Callable[[], object]:
    submissions, roster = download(teacher.folder / layout, layout, people)

    def grade() -> None:
        teacher.out = Path(tempfile.mkdtemp(dir=teacher.folder))
        arguments = [submissions, "--roster", roster, "--assignment", "core", "--out", teacher.out]
        with contextlib.chdir(teacher.root), contextlib.redirect_stdout(io.StringIO()):
            command.main(list(map(str, arguments)), standalone_mode=False)

    return grade


def measure(job: Callable[[], object]) -> Timing:
    """`cpu` is this process's alone, which does all the reading and writing."""
    wall, cpu = time.perf_counter(), time.process_time()
    job()
    return Timing(time.perf_counter() - wall, time.process_time() - cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="20 students, once, with no verdict")
    quick = parser.parse_args().quick
    size, rounds = (20, 1) if quick else (300, 3)
    with tempfile.TemporaryDirectory() as scratch:
        released_course(Path(scratch) / "course", TOPICS, variants=10 if quick else 100)
        teacher = Teacher(Path(scratch))
        teacher.set_policy('due = "2026-03-02T23:59+09:00"\nlate_percent_per_day = 10')
        people = made_up_class(teacher, size)
        jobs = {"grading alone": grading_alone(teacher, people)}
        jobs |= {layout: whole_job(teacher, people, layout) for layout in LAYOUTS}
        times = {name: [] for name in jobs}
        for _round in range(rounds):  # in turn, so that a busy spell slows every job alike
            for name, job in jobs.items():
                times[name].append(measure(job))
                if name in LAYOUTS:
                    assert [s["status"] for s in teacher.students().values()] == ["graded"] * size

    best = {name: min(taken, key=lambda one: one.wall) for name, taken in times.items()}
    added = {name: one.wall / best["grading alone"].wall - 1 for name, one in best.items()}
    print(f"{size} students, five topics and their problems, {cores()} cores, best of {rounds}")
    print_table(
        ("", "seconds", "added", "main process CPU"),
        [
            (name, f"{t.wall:.2f}", f"{added[name]:+.0%}", f"{t.cpu:.2f}")
            for name, t in best.items()
        ],
    )
    if not quick and max(added.values()) > TARGET:
        sys.exit(f"More than {TARGET:.0%} was added.")


if __name__ == "__main__":
    main()
