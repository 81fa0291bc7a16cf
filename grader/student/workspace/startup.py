"""Preparing a student's Python process, before numpy or any other library is imported."""

import os
import sys
from pathlib import Path

from grader.errors import InputError
from grader.i18n import _
from grader.packages import pip_name

KIT = "drills.kit"
CONFTEST = f'''"""Makes `pytest exercises/` check your work. You need not read or change it."""

import sys
from pathlib import Path

import pytest


def pytest_configure(config: pytest.Config) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        raise pytest.UsageError("The exercises need Python 3.11 or newer.")
    folder = Path(__file__).parent
    # A file of yours in this folder, such as grader.py, must not stand in for the real one.
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != folder.resolve()]
    kit = folder.parent / "{KIT}"
    if kit.is_file():
        sys.path.insert(0, str(kit))
    try:
        from grader.student.setup import activate
    except ImportError:
        raise pytest.UsageError(
            f"{{kit}} is missing or damaged, and mldrills is not installed.\\n"
            "In a handout, copy that file from the zip again. In a course, install mldrills."
        ) from None
    activate(config, folder)
'''


def set_libraries_up() -> None:
    """Configure libraries as in grading: one thread, no worker processes and no plot windows."""
    os.environ.update({f"{name}_NUM_THREADS": "1" for name in ("MKL", "OMP", "OPENBLAS")})
    os.environ.update(JOBLIB_MULTIPROCESSING="0", MPLBACKEND="agg")


def remove_from_sys_path(folder: Path) -> None:
    """Keep the files in this folder from being imported in place of real modules."""
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != folder.resolve()]


def not_installed(error: ModuleNotFoundError) -> InputError:
    """Return the error that tells a student which package to install."""
    package = pip_name(error.name or "")
    return InputError(
        _("This needs {package}, which is not installed.", package=package),
        f"python -m pip install {package}",
    )
