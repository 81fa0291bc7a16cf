"""Makes `pytest exercises/` check your work. You need not read or change it."""

import sys
from pathlib import Path

import pytest


def pytest_configure(config: pytest.Config) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        raise pytest.UsageError("The exercises need Python 3.11 or newer.")
    folder = Path(__file__).parent
    # A file of yours in this folder, such as grader.py, must not stand in for the real one.
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != folder.resolve()]
    kit = folder.parent / "drills.kit"
    if kit.is_file():
        sys.path.insert(0, str(kit))
    try:
        from grader.student.setup import activate
    except ImportError:
        raise pytest.UsageError(
            f"{kit} is missing or damaged, and mldrills is not installed.\n"
            "In a handout, copy that file from the zip again. In a course, install mldrills."
        ) from None
    activate(config, folder)
