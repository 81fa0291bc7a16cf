"""Writing the autograder's zip: the scripts, the engine, the course and what to install."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from grader.banks.checksum import BLANK_CHECKSUM, with_checksum
from grader.course.packages import course_packages
from grader.gradebook import adjustments
from grader.gradescope.results import not_graded
from grader.gradescope.settings import FILE, FORMAT, Settings, container_for
from grader.grading.task import Task
from grader.i18n import speaking
from grader.packages import is_installed, third_party
from grader.releases.store import release_files
from grader.runner.imports import imported_names
from grader.sandbox.interpreter import PACKAGE
from grader.submissions.entries import junk_root
from grader.zipping import zipped

# The engine's dependencies that grading one submission uses.
_ENGINE_NEEDS = """
    charset-normalizer click filelock jinja2 lark markdown-it-py psutil py-landlock pydantic
    pylatexenc pyseccomp python-dateutil rich tzdata
"""
_SPARE_SECONDS = 30  # between our time limit and Gradescope's, which would discard the results


def autograder_zip(task: Task, settings: Settings, adjustments_file: Path | None) -> bytes:
    """The zip to upload. It holds the solutions, the hidden checks and the secret."""
    course, here = task.course, Path(__file__).parent
    assert course.secret  # it is made on first use
    paths = [course.root / "course.toml", course.secret_path]
    paths += release_files(course, settings.assignment)
    paths += [path for name in ("solutions", "templates") for path in _files(course.root / name)]
    engine = [path for path in _files(PACKAGE) if not path.is_relative_to(PACKAGE / "builtin")]
    scripts = {name: (here / name).read_text("utf-8") for name in ("setup.sh", "run_autograder")}
    with speaking(task.language):
        files: dict[str, str | bytes] = {
            **scripts,  # read as text, so that a checkout on Windows gives them LF too
            FILE: json.dumps({"format": FORMAT} | asdict(settings), indent=1),
            "not-graded.json": not_graded(),
            "python-version": f"{sys.version_info.major}.{sys.version_info.minor}\n",
            "requirements.txt": "".join(f"{_pinned(name)}\n" for name in _packages(task)),
            "seconds": f"{container_for(task)[1] * 60 - _SPARE_SECONDS}\n",
        }
    if adjustments_file:
        files[adjustments.FILE] = adjustments_file.read_bytes()
    for top, root, listed in (("course", course.root, paths), ("engine/grader", PACKAGE, engine)):
        files |= {
            f"{top}/{path.relative_to(root).as_posix()}": path.read_bytes() for path in listed
        }
    return with_checksum(zipped(files, comment=BLANK_CHECKSUM, executable=scripts))


def _files(folder: Path) -> Iterator[Path]:
    """The files under a folder, through links, without what Python or an editor left there."""
    for path in folder.iterdir() if folder.is_dir() else ():
        if not junk_root(path.name + "/" * path.is_dir()):
            yield from [path] if path.is_file() else _files(path)


def _packages(task: Task) -> list[str]:
    """What the engine needs, what students may use, and what the assignment's own files import."""
    root = task.course.root
    others = set(task.course.topic_names()) - set(task.topics)
    sources = (
        path.read_text("utf-8-sig", errors="replace")
        for name in ("solutions", "templates")
        for path in _files(root / name)
        if path.suffix == ".py" and path.relative_to(root / name).parts[0] not in others
    )
    used = third_party(name for source in sources for name in imported_names(source))
    installed = (name for name in used if name != "grader" and is_installed(name))
    return sorted({*_ENGINE_NEEDS.split(), *course_packages(task.course), *installed})


def _pinned(package: str) -> str:
    """The package at the version that is installed here, so that both give the same marks."""
    try:
        return f"{package}=={version(package).partition('+')[0]}"
    except PackageNotFoundError:  # such as one that only Linux has
        return package
