"""Running the solutions in a real handout, where only what students are given is in reach."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from grader.course.course import Course
from grader.course.given import given_files
from grader.errors import CourseError
from grader.files import write_file
from grader.handout.kit import Entries, code_kit
from grader.student.workspace.startup import CONFTEST, KIT

_FIX = (
    "Students get only public.py, what it imports, and given/. "
    "Put a file that they need in given/, and open it by its plain name."
)


def handout_faults(course: Course, entries: dict[str, Entries]) -> Iterator[CourseError]:
    """Yield a fault unless pytest passes the solutions. `entries` is a kit's, by topic."""
    if not entries:
        return
    topics = course.topics(entries)
    files = given_files(topics) | {"conftest.py": CONFTEST.encode()}
    files |= {f"{name}.py": (course.folder(name) / "solution.py").read_bytes() for name in entries}
    env = {k: v for k, v in os.environ.items() if not k.startswith(("MLDRILLS_", "PYTEST_"))}
    with tempfile.TemporaryDirectory() as scratch:
        write_file(Path(scratch, KIT), code_kit(course, topics, entries.values()))
        for name, data in files.items():
            write_file(Path(scratch, "exercises", name), data)
        done = subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "-c", os.devnull, "--rootdir=.", "exercises"],
            cwd=scratch,
            env=env | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONUTF8": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    if done.returncode:
        cause = "A solution passes here, but would fail in a handout."
        said = (done.stdout + done.stderr).strip()
        yield CourseError(cause, f"{said}\n{_FIX}")
