"""How many wrong functions get an explanation, how many are misplaced, and what that costs.

Use `--show` to read the feedback on wrong_functions.toml. Never tune the methods on the functions
in wrong_functions_held_out.toml.
"""

import argparse
import random
import re
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import ROOT, print_table, timed, write_class
from grader.checks.judge import Judge
from grader.course.course import Course
from grader.grading.code import mark_code
from grader.grading.explaining import Explainer
from grader.records.calls import Code
from grader.records.results import Item, Outcome
from grader.sandbox.choice import choose_backend
from tests.support import copy_course

BUILDING, HELD_OUT = "wrong_functions.toml", "wrong_functions_held_out.toml"
CLASS_TOPICS = ("margin", "hinge", "rbf", "polynomial_kernel")
# A call to try, or a value that is right, does not say what is wrong.
_NO_EXPLANATION = ("example", "raises", "right_so_far")


class Sample(NamedTuple):
    topic: str
    text: str

    @property
    def name(self) -> str:
        return re.findall(r"def (\w+)", self.text)[0]

    @property
    def source(self) -> str:
        return f"import numpy as np\n{self.text}\n"

    @property
    def faulty_lines(self) -> set[int]:
        return {n for n, line in enumerate(self.source.split("\n"), 1) if line.endswith("# fault")}


def samples(file: str) -> list[Sample]:
    table = tomllib.loads(Path(__file__).with_name(file).read_text("utf-8"))
    return [Sample(topic, one.strip()) for topic, all in table.items() for one in all.split("\n\n")]


def feedback(
    course: Course, chosen: Sequence[Sample], *, twice: bool = False
) -> list[tuple[Sample, Item]]:
    """Grade each function by itself, confined. Graded twice, it is one of several wrong ones."""
    judge, limits, found = Judge("benchmark"), course.settings.limits, []
    limits = limits.model_copy(update={"cpu_seconds": 1})
    with closing(choose_backend(course)) as backend:
        explainers = {}
        for sample in chosen:
            exercises = course.topic(sample.topic).exercises
            explainer = explainers.setdefault(sample.topic, Explainer(exercises, backend, limits))
            one = [exercise for exercise in exercises if exercise.name == sample.name]
            one += [replace(one[0], points=0)] if twice else []
            code = Code({sample.topic: sample.source})
            found.append((sample, mark_code(code, one, judge, backend, limits, explainer).items[0]))
    return found


def row(name: str, graded: Sequence[tuple[Sample, Item]]) -> list[object]:
    failed = [(sample, item) for sample, item in graded if item.outcome is not Outcome.PASSED]
    known = sum(bool(item.mistake) for _sample, item in failed)
    diagnosed = [
        (sample, item.diagnosis.line)
        for sample, item in failed
        if item.diagnosis and not item.mistake and item.diagnosis.kind not in _NO_EXPLANATION
    ]
    placed = [line in sample.faulty_lines for sample, line in diagnosed if line]
    share = (known + len(diagnosed) - placed.count(False)) / len(failed)
    return [
        name,
        len(failed),
        known,
        len(diagnosed),
        len(placed),
        placed.count(False),
        f"{share:.0%}",
    ]


def wrong_class(
    course: Course, wrong: Sequence[Sample], count: int, *, alike: bool
) -> Iterator[dict[str, str]]:
    """Students' files, with a quarter of the functions wrong. Unless `alike`, no two are equal."""
    rng = random.Random(0)
    for number in range(count):
        files = {}
        for topic in course.topics(CLASS_TOPICS):
            text = (ROOT / "solutions" / topic.name / "solution.py").read_text("utf-8")
            names = sorted({one.name for one in wrong if one.topic == topic.name})
            for name in names:
                if rng.random() < len(topic.exercises) / len(names) / 4:
                    chosen = rng.choice([one.text for one in wrong if one.name == name])
                    extra = "" if alike else f"    _ = {number}\n"
                    text += "\n" + chosen.replace("):\n", f"):\n{extra}", 1)
            files[topic.name] = text
        yield files


def class_rows(course: Course, count: int) -> Iterator[list[str]]:
    """The time of `mldrills grade`, without a diagnosis and with one: the median of five."""
    pool = [one for one in samples(BUILDING) + samples(HELD_OUT) if one.topic in CLASS_TOPICS]
    wrong = [sample for sample, item in feedback(course, pool) if not item.mistake]
    for name, alike in (("Wrong functions recur", True), ("No two are alike", False)):
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            root = copy_course(folder / "course", CLASS_TOPICS)
            work = write_class(folder / "class", wrong_class(course, wrong, count, alike=alike))
            command = ("mldrills", "grade", work, "--topics", ",".join(CLASS_TOPICS), "--out")
            runs = [
                (
                    timed(*command, folder / f"off{n}", "--no-diagnosis", cwd=root),
                    timed(*command, folder / f"on{n}", cwd=root),
                )
                for n in range(5)
            ]
        off, on = sorted(runs, key=lambda pair: pair[1].wall / pair[0].wall)[2]
        yield [
            name,
            f"{off.wall:.1f}",
            f"{on.wall:.1f}",
            f"{on.wall / off.wall:.2f}",
            f"{on.cpu / off.cpu:.2f}",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="only print the feedback")
    parser.add_argument("--quick", action="store_true", help="time a smaller class")
    options, course = parser.parse_args(), Course(ROOT)
    if options.show:
        for sample, item in feedback(course, samples(BUILDING)):
            print(sample.source, item.mistake or item.diagnosis, item.message, "", sep="\n")
        return
    parts = {
        "Used while building": feedback(course, samples(BUILDING)),
        "Held out": feedback(course, samples(HELD_OUT)),
        "Held out, with the shortest search": feedback(course, samples(HELD_OUT), twice=True),
    }
    header = ["", "Wrong", "Known mistake", "Diagnosed", "With a line", "Misplaced", "Explained"]
    print_table(header, [row(*part) for part in parts.items()])
    count = 30 if options.quick else 100
    print()
    print_table(
        [f"{count} students", "Off, s", "On, s", "Ratio", "By CPU"], [*class_rows(course, count)]
    )


if __name__ == "__main__":
    main()
