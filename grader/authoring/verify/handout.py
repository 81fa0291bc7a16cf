"""Running each solution in a real handout, where only what students are given is in reach."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.course.course import Course
from grader.errors import CourseError
from grader.files import write_file
from grader.handout.kit import Entries, code_entries, engine_files
from grader.records.topic import Topic
from grader.student.commands.packing import zipped
from grader.student.workspace.startup import KIT

_FIX = (
    "Students get only public.py, what it imports, and given/. "
    "Put a file that they need in given/, and open it by its plain name."
)


def solved_handout(course: Course, topic: Topic) -> Entries:
    """The files of a handout for one topic's code, with the solution as the student's work."""
    solution = course.root / "solutions" / topic.name / "solution.py"
    exercises = topic.given.files | {f"{topic.name}.py": solution.read_bytes()}
    files = {f"exercises/{name}": data for name, data in exercises.items()}
    return files | {KIT: zipped(code_entries(course, topic))}


def handout_faults(
    course: Course, handouts: Mapping[str, Entries]
) -> Iterator[tuple[str, CourseError]]:
    """Yield each topic whose solution does not pass in its handout, with the fault.

    The handouts share one process and one copy of the engine, because starting those is slow.
    """
    if not handouts:
        return
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        write_file(scratch / "engine.zip", zipped(dict(engine_files())))
        for topic, files in handouts.items():
            for path, data in files.items():
                write_file(scratch / topic / path, data)
        waiting = list(handouts)
        while waiting:
            for failure in _failures(scratch, waiting):
                topic = waiting.pop(0)
                if failure:
                    cause = "the solution passes here, but would fail in a handout."
                    detail = failure.replace(f"{scratch / topic}{os.sep}", "")
                    folder = course.root / "solutions" / topic
                    yield topic, CourseError.at(folder, None, cause, f"{detail}\n{_FIX}")


def _failures(scratch: Path, topics: list[str]) -> list[str]:
    """What went wrong in each topic, or "", up to the one that ended the process."""
    report = scratch / "report.jsonl"
    report.write_bytes(b"")
    script = Path(__file__).with_name("handout_process.py")
    done = subprocess.run(
        [sys.executable, "-P", script, scratch / "engine.zip", report, *topics],
        cwd=scratch,
        env={name: value for name, value in os.environ.items() if name != "MLDRILLS_LANG"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
        check=False,
    )
    failures = [json.loads(line) for line in report.read_bytes().splitlines()]
    if len(failures) < len(topics):
        failures.append(f"Python stopped. {done.stderr[-500:]}".strip())
    return failures
