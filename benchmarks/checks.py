"""Right solutions pass and known mistakes fail in public, over many seeds; and what that costs.

python -m benchmarks.checks [--quick] [TOPIC...]
"""

import argparse
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from grader.authoring.verify.surprises import surprises_in

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")

from grader.authoring.verify.code import judge_source, judges, mistake_fault
from grader.course.course import Course
from grader.records.results import Outcome

ROOT = Path(__file__).parent.parent


def try_topic(name: str, seeds: int) -> tuple[int, int, float, list[str]]:
    topic = Course(ROOT).topic(name)
    reference = ROOT / "solutions" / name / "solution.py"
    files = [reference, *sorted((ROOT / "tests" / "right" / name).glob("*.py"))]
    right = wrong = 0
    seconds, faults = 0.0, [remark.cause for remark in surprises_in(topic).remarks]
    for judge in judges(seeds):
        for file in files:
            start = time.process_time()
            verdicts = judge_source(judge, topic, file.read_text(encoding="utf-8"))
            seconds += (time.process_time() - start) * (file == reference)
            right += len(verdicts)
            faults += [
                f"{name}/{file.name}, seed {judge.seed!r}: {' '.join(v.lines(reveal=True))}"
                for v in verdicts
                if v.outcome is not Outcome.PASSED
            ]
        for exercise in topic.exercises:
            wrong += len(exercise.mistakes)
            found = (mistake_fault(judge, exercise, mistake) for mistake in exercise.mistakes)
            faults += [fault.cause for fault in found if fault]
    return right, wrong, seconds / seeds, faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*")
    parser.add_argument("--quick", action="store_true", help="20 seeds rather than 200")
    arguments = parser.parse_args()
    names = arguments.topics or Course(ROOT).topic_names()
    seeds = 20 if arguments.quick else 200
    print(f"{seeds} seeds{'right runs':>22}{'mistake runs':>14}{'faults':>8}{'CPU ms':>8}")
    totals = [0, 0, 0, 0.0]
    with ProcessPoolExecutor() as pool:
        results = pool.map(partial(try_topic, seeds=seeds), names)
        for name, (right, wrong, seconds, faults) in zip(names, results, strict=True):
            row = [right, wrong, len(faults), 1000 * seconds]
            totals = [total + entry for total, entry in zip(totals, row, strict=True)]
            print("{:20}{:11}{:14}{:8}{:8.0f}".format(name, *row), *faults[:5], sep="\n  ")
    print("{:20}{:11}{:14}{:8}{:8.0f}".format("all", *totals))
    sys.exit(totals[2] > 0)


if __name__ == "__main__":
    main()
