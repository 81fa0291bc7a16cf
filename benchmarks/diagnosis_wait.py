"""The CPU time that a diagnosis adds to the real pytest, for every exercise of the course.

Each solution's result is spoilt in a way that no small edit repairs, so every search runs to its
end. Each topic gets a pytest of its own, which pays for the imports. This file is also the plugin
that takes the times, so it imports the engine only where it is not that.
"""

import ast
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

TIMES = "times.jsonl"
# `eval` keeps this out of the search's reach.
SPOILER = """
import numpy as np
def _spoil(value):
    if isinstance(value, tuple):
        return tuple(map(_spoil, value))
    if callable(value):
        return lambda *given: _spoil(value(*given))
    is_object = hasattr(value, "fit")
    return value if is_object else not value if isinstance(value, bool) else np.sinh(value) + 0.2
"""


def pytest_collection_finish() -> None:
    checker: Any = sys.modules["grader.student.checking.checker"]
    explanation = checker.explanation

    def timed(verdict: Any, *arguments: Any) -> Any:
        start = time.process_time()
        found = explanation(verdict, *arguments)
        with Path(TIMES).open("a", encoding="utf-8") as file:
            print(json.dumps([time.process_time() - start, verdict.exercise.name]), file=file)
        return found

    checker.explanation = timed


def spoilt(solution: str) -> str:
    """The solution, with the last result of each exercise spoilt."""
    module = ast.parse(solution)
    for function in ast.walk(module):
        if isinstance(function, ast.FunctionDef) and function.name[0] != "_":
            for last in [node for node in ast.walk(function) if isinstance(node, ast.Return)]:
                value = ast.unparse(last.value or ast.Constant(None))
                last.value = (
                    ast.parse(f"eval('_spoil(v)', globals(), dict(v={value}))").body[0].value
                )  # type: ignore[attr-defined]
    return SPOILER + ast.unparse(module)


def waits(folder: Path, solutions: dict[str, str]) -> list[tuple[float, str]]:
    """The seconds of each diagnosis with its exercise, the longest first."""
    shutil.copy(__file__, folder / "timing.py")
    for topic, solution in solutions.items():
        file = folder / "exercises" / f"{topic}.py"
        file.write_text(spoilt(solution), encoding="utf-8")
        command = [sys.executable, "-m", "pytest", "-p", "timing", file]
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
        subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
    lines = (folder / TIMES).read_text("utf-8").splitlines()
    return sorted((tuple(json.loads(line)) for line in lines), reverse=True)


def main() -> None:
    from benchmarks.common import ROOT, print_table, timed
    from grader.course.course import Course
    from tests.support import solution

    solutions = {
        topic.name: solution(topic.name) for topic in Course(ROOT).topics() if topic.exercises
    }
    with tempfile.TemporaryDirectory() as temporary:
        course = Path(temporary) / "course"
        timed("mldrills", "init", course, cwd=ROOT)
        settings = (course / "course.toml").read_text("utf-8") + "\n[assignments.every]\n"
        for topic in solutions:
            settings = settings.replace(f"\n{topic} = [", f'\n{topic} = ["every", ')
        (course / "course.toml").write_text(settings + "problems = []\n", encoding="utf-8")
        timed("mldrills", "release", "every", "--out", "out/handout", cwd=course)
        shutil.unpack_archive(course / "out" / "handout.zip", temporary)
        rows = []
        for name, folder in (("A course folder", course), ("A handout", Path(temporary) / "every")):
            found = waits(folder, solutions)
            slowest = ", ".join(f"{exercise} {seconds:.2f}" for seconds, exercise in found[:3])
            rows.append([name, len(found), f"{found[len(found) // 2][0]:.2f}", slowest])
    print_table(["CPU seconds", "Exercises", "Median", "Slowest"], rows)


if __name__ == "__main__":
    main()
