"""How long a student waits: pytest in a handout, and `watch` after a save, against bare pytest.

python -m benchmarks.student [--quick]

Everything runs where only numpy, scikit-learn and pytest are installed. The runs take turns, so
that a busy machine slows each alike.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.common import print_table, timed
from tests.student.desk import bare_python, with_width, write
from tests.support import copy_course

TOPICS = ("margin", "hinge", "rbf", "normal_equation", "vc_dimension")
MOST_RATIO = 1.5
THINKING = 1.5  # seconds between saves


def one_test(folder: Path, source: str) -> Path:
    folder.mkdir()
    (folder / "pytest.ini").write_text("[pytest]\n", encoding="ascii")
    (folder / "test_one.py").write_text(f"{source}\ndef test_one(): pass\n", encoding="ascii")
    return folder


@contextmanager
def watching(python: Path, handout: Path) -> Iterator[Callable[[], float]]:
    """Gives a function that saves a file, and says how long its new screen took to come."""
    with subprocess.Popen(
        [python, "drills.py", "watch"],
        cwd=handout,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8", "MLDRILLS_LANG": "en"},
    ) as watch:

        def wait_for(text: str) -> None:
            if not any(text in line for line in watch.stdout):
                sys.exit("watch ended")

        def save() -> float:
            time.sleep(THINKING)
            value = time.time_ns()
            start = time.perf_counter()
            write(handout, "margin", with_width(f"return {value}"))
            wait_for(f"returned {value}")
            seconds = time.perf_counter() - start
            time.sleep(THINKING)  # it gets ready for the next save, and would slow other runs
            return seconds

        wait_for("q: quit")
        yield save
        watch.communicate("q")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="3 rounds rather than 15")
    quick = parser.parse_args().quick
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        python = bare_python(root / "bare")
        course = copy_course(root / "course", TOPICS, variants=4 if quick else 100)
        checked, watched = root / "checked", root / "watched"
        for handout in (checked, watched):
            timed("mldrills", "release", "core", "--out", handout, cwd=course)
        write(checked, "margin", with_width("return 2 / np.linalg.norm(w)"))
        runs = {
            "pytest, one empty test": (one_test(root / "empty", ""),),
            "pytest, one test that imports numpy": (one_test(root / "numpy", "import numpy"),),
            "pytest exercises/margin.py, in the handout": (checked, "exercises/margin.py"),
        }

        def run_each() -> list:
            return [timed(str(python), "-m", "pytest", *a, cwd=cwd) for cwd, *a in runs.values()]

        first = run_each()[2]
        with watching(python, watched) as save:
            rounds = [(run_each(), save()) for _round in range(3 if quick else 15)]

    wall = [statistics.median(timings[n].wall for timings, _save in rounds) for n in range(3)]
    cpu = [statistics.median(timings[n].cpu for timings, _save in rounds) for n in range(3)]
    recheck = statistics.median(seconds for _timings, seconds in rounds)
    print_table(
        (f"Median of {len(rounds)}", "wall ms", "CPU ms"),
        [
            *(
                (name, f"{1e3 * w:.0f}", f"{1e3 * c:.0f}")
                for name, w, c in zip(runs, wall, cpu, strict=True)
            ),
            ("  its very first run (once)", f"{1e3 * first.wall:.0f}", f"{1e3 * first.cpu:.0f}"),
            ("watch, from a save to the new screen", f"{1e3 * recheck:.0f}", ""),
        ],
    )
    ratio = wall[2] / wall[1]
    print(f"\nOne topic / the numpy test: {ratio:.2f}; at most {MOST_RATIO}")
    print(f"  in CPU time: {cpu[2] / cpu[1]:.2f}")
    print(f"Recheck / the empty test: {recheck / wall[0]:.2f}; below 1")
    # Three rounds on a shared machine are too few to fail on.
    sys.exit(not quick and (ratio > MOST_RATIO or recheck >= wall[0]))


if __name__ == "__main__":
    main()
