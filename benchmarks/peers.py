"""Other ways to grade the same code on the same calls: stock nbgrader, pytest, and a bare fork.

python -m benchmarks.peers pytest|fork CLASS TESTS prints how many functions passed.
"""

import os
import re
import subprocess
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HEADER = "import numpy as np\nfrom numpy import array, inf, nan\n"


def stock_cells(
    files: Mapping[str, str], tests: Mapping[str, Mapping[str, str]]
) -> list[tuple[str, dict[str, object]]]:
    """An answer cell for each topic, and a test cell of one point for each function."""

    def role(name: str, **roles: object) -> dict[str, object]:
        plain = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
        return {"nbgrader": plain | {"grade_id": name} | roles}

    cells = [(HEADER, role("header", locked=True))]
    for topic, text in files.items():
        cells.append((text, role(topic, solution=True)))
        for name, test in tests[topic].items():
            cells.append((test, role(f"test-{name}", grade=True, locked=True, points=1)))
    return cells


def test_module(tests: Mapping[str, Mapping[str, str]]) -> str:
    return HEADER + "".join(
        f"def test_{name}():\n    from {topic} import {name}\n    "
        + "; ".join(test.splitlines())
        + "\n"
        for topic, functions in tests.items()
        for name, test in functions.items()
    )


def with_pytest(students: list[Path], tests: Path, cores: int) -> int:
    def run(student: Path) -> int:
        command = [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "--tb=line",
            "-p",
            "no:cacheprovider",
            tests,
        ]
        alone = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        said = subprocess.run(command, cwd=student, env=alone, capture_output=True).stdout
        return sum(map(int, re.findall(rb"(\d+) passed", said)))

    with ThreadPoolExecutor(cores) as pool:
        return sum(pool.map(run, students))


def with_forks(students: list[Path], tests: Path, cores: int) -> int:
    """The floor: no confinement, no limits, no diagnosis and no feedback."""
    names: dict[str, object] = {}
    exec(tests.read_text(encoding="utf-8") + "np.testing.assert_allclose(1, 1)", names)
    sys.dont_write_bytecode = True
    passed = 0
    for number, student in enumerate(students):
        if number >= cores:
            passed += os.waitstatus_to_exitcode(os.wait()[1])
        if not os.fork():
            sys.path.insert(0, str(student))
            os._exit(sum(_passes(test) for name, test in names.items() if name[:5] == "test_"))
    return passed + sum(os.waitstatus_to_exitcode(os.wait()[1]) for _last in students[:cores])


def _passes(test) -> bool:
    try:
        test()
    except Exception:
        return False
    return True


if __name__ == "__main__":
    way, folder, module = sys.argv[1:]
    peer = with_pytest if way == "pytest" else with_forks
    print(peer(sorted(Path(folder).iterdir()), Path(module), len(os.sched_getaffinity(0))))
