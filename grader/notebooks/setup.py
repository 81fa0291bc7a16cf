"""Putting an assignment into an nbgrader course, new or existing."""

import json
import zipfile
from contextlib import chdir, suppress
from dataclasses import replace
from pathlib import Path

from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import ClearHiddenTests, ClearSolutions
from traitlets.config.loader import Config, PyFileConfigLoader

from grader.course.course import Course
from grader.course.given import given_files
from grader.errors import InputError
from grader.files import write_file
from grader.grading.task import release_task
from grader.handout.kit import kit_zip
from grader.i18n import speaking
from grader.notebooks.registry import Registration, read_registry, write_registry
from grader.notebooks.source import Markers, cell_points, source_notebook
from grader.notebooks.triggers import add_triggers
from grader.overwriting import may_overwrite, require_overwritable, text_digest
from grader.releases.freezing import releasing
from grader.releases.points import code_topics
from grader.render.workers import Track
from grader.student.workspace.startup import KIT
from grader.student.workspace.unpacking import given_name

CONFIG = "nbgrader_config.py"
_HOOK = b"""
# mldrills grades the assignments that mldrills.json lists. The others are graded as before.
try:
    from grader.notebooks.hooks import install
except ImportError:
    import json
    import pathlib

    def _refuse_ours(notebook, resources, folder=pathlib.Path(__file__).absolute().parent):
        for path in folder.glob("mldrills.json"):
            if resources["nbgrader"]["assignment"] in json.loads(path.read_bytes())["assignments"]:
                raise RuntimeError("mldrills grades this assignment. Install it beside nbgrader.")
        return notebook, resources

    get_config().Autograde.autograde_preprocessors.insert(0, _refuse_ours)  # noqa: F821
else:
    install(get_config(), __file__)  # noqa: F821
"""
_NEW_CONFIG = b'c = get_config()  # noqa: F821\n\nc.CourseDirectory.course_id = "mldrills"\n'


def add_assignment(
    course: Course, assignment: str, folder: Path, language: str, redraw: bool, track: Track
) -> Path:
    """Write the source notebook, kit and configuration, and return the notebook's path."""
    folder = folder.resolve()
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file.", "Name an nbgrader course folder, or a new one.")
    (config, layout), registry = read_layout(folder), read_registry(folder)
    source = Path(layout.format_path(layout.source_directory, ".", assignment))
    notebook = source / f"{assignment}.ipynb"
    if registry:  # restore a deleted hook even if an edited notebook stops the rest
        _configure(folder)
    _require_free(source, notebook, registry.get(assignment))

    earlier = _given_by(source / KIT)

    with releasing(course, assignment, redraw=redraw, language=language) as release:
        points = cell_points(release_task(course, release, language).scheme)
        with speaking(language):
            cells = source_notebook(course, release, points, _markers(config))
        text = (json.dumps(cells, indent=1, ensure_ascii=False) + "\n").encode()
        kit = kit_zip(course, release, language, track, pictures=True)
        given = given_files(code_topics(course, release))
        for name, data in given.items():
            ours = {data, earlier.get(name)}
            fix = "Change the topic's own copy in given/, and move this one away."
            require_overwritable(source / name, ours.__contains__, "has been edited", fix)

    # Inside the course, the two folders move together.
    inside = folder.is_relative_to(course.root)
    relative_root = "/".join([".."] * (len(folder.parts) - len(course.root.parts))) or "."
    entry = Registration(
        relative_root if inside else str(course.root), language, release.salt, text_digest(text)
    )
    if assignment in registry:
        entry = replace(entry, secret=registry[assignment].secret)
    write_file(notebook, text)
    for name in earlier.keys() - given.keys():  # it may be a hidden check's data now
        if may_overwrite(source / name, earlier[name].__eq__):
            (source / name).unlink(missing_ok=True)
    for name, data in (given | {KIT: kit}).items():
        write_file(source / name, data)
    write_registry(folder, registry | {assignment: entry})
    _configure(folder)
    with chdir(folder):  # where nbgrader runs, and so what a relative `db_url` starts from
        add_triggers(layout.db_url)
    return notebook


def _given_by(kit: Path) -> dict[str, bytes]:
    """The given files that were written along with this kit, if it is there."""
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(kit) as archive:
        return {given_name(n): archive.read(n) for n in archive.namelist() if given_name(n)}
    return {}


def read_layout(folder: Path) -> tuple[Config, CourseDirectory]:
    """An nbgrader course's configuration, and where that puts its folders and its gradebook."""
    try:
        exists = (folder / CONFIG).exists()
        config = PyFileConfigLoader(CONFIG, str(folder)).load_config() if exists else Config()
    except Exception as error:
        cause = f"{folder / CONFIG} does not load: {type(error).__name__}: {error}"
        raise InputError(cause, "Mend it, and run this again.") from None
    root = str(folder / config.CourseDirectory.pop("root", "."))
    return config, CourseDirectory(config=config, root=root)


def _configure(folder: Path) -> None:
    """Add our hook to nbgrader_config.py unless it is there already."""
    path = folder / CONFIG
    settings = path.read_bytes() if path.exists() else _NEW_CONFIG
    if b"grader.notebooks.hooks" not in settings:
        with path.open("ab") as file:  # appending keeps its permissions, and any link to it
            if not file.tell():
                file.write(settings)
            if not settings.endswith(b"\n"):
                file.write(b"\n")
            file.write(_HOOK)


def _markers(config: Config) -> Markers:
    solutions, tests = ClearSolutions(config=config), ClearHiddenTests(config=config)
    return Markers(
        (f"### {solutions.begin_solution_delimeter}", f"### {solutions.end_solution_delimeter}"),
        (f"### {tests.begin_test_delimeter}", f"### {tests.end_test_delimeter}"),
    )


def _require_free(source: Path, notebook: Path, entry: Registration | None) -> None:
    if entry is None and any(source.glob("*.ipynb")):
        raise InputError(
            f"{source} already holds an assignment that mldrills did not write.",
            "Move it away, or give the assignment another name in course.toml.",
        )
    require_overwritable(
        notebook,
        lambda content: entry is not None and text_digest(content) == entry.digest,
        "has been edited",
        f"{CONFIG} is in order. For a new notebook, move that one away and run this again.",
    )
