"""Writing a new course folder, or a new topic in one."""

import json
import shutil
from pathlib import Path

import tomlkit
from jinja2 import Environment, PackageLoader, StrictUndefined

from grader.authoring.exercises import update_exercises
from grader.course.course import Course, builtin_root
from grader.course.settings import assignment_name, topic_name
from grader.errors import InputError
from grader.files import new_folder, to_text, write_file
from grader.i18n import _, speaking

_SKELETON = Environment(
    loader=PackageLoader("grader.authoring", "skeleton"),
    undefined=StrictUndefined,
    keep_trailing_newline=True,
    trim_blocks=True,
)
_SKELETON.filters["quoted"] = lambda text: json.dumps(text, ensure_ascii=False)


def init_course(folder: Path, language: str, *, empty: bool) -> None:
    """Create a course in `folder`, with a copy of the built-in topics unless `empty` is set."""
    with new_folder(folder) as draft:
        if empty:
            settings = _render("course.toml", language, title=folder.resolve().name)
        else:
            source = builtin_root()
            for part in ("solutions", "templates"):
                junk = shutil.ignore_patterns("__pycache__", ".*")
                shutil.copytree(
                    source / part, draft / part, ignore=junk, copy_function=shutil.copyfile
                )
            document = tomlkit.parse((source / "course.toml").read_bytes())
            document["language"] = language
            settings = tomlkit.dumps(document)
        write_file(draft / "course.toml", settings)
        write_file(draft / "pytest.ini", "[pytest]\ntestpaths = exercises\n")
        write_file(draft / ".gitignore", "__pycache__/\n.pytest_cache/\n.mldrills/\npictures/\n")
        update_exercises(Course(draft), language)


def new_topic(course: Course, name: str, assignments: tuple[str, ...]) -> list[Path]:
    """Add a topic with an example exercise and problem, and return the files written."""
    try:
        topic_name(name)
        names = [assignment_name(assignment) for assignment in assignments or (name,)]
    except ValueError as error:
        cause, _colon, fix = str(error).partition(": ")
        raise InputError(f"That name will not do: {cause}.", f"{fix.capitalize()}.") from None
    solutions, templates = (course.root / kind / name for kind in ("solutions", "templates"))
    if name in course.settings.topics or solutions.exists() or templates.exists():
        raise InputError(f"The topic `{name}` already exists.", "Pick another name.")

    first = course.languages[0]
    files = {
        solutions / file: _render(file, first, topic=name)
        for file in ("solution.py", "public.py", "checks.py", "mistakes.py")
    }
    files[templates / "average.py"] = _render("problem.py", first)
    for language in course.languages:
        fields = {"topic": name, "translation": language != first}
        files[solutions / f"{language}.toml"] = _render("words.toml", language, **fields)
        files[templates / f"average.{language}.md.j2"] = _render("problem.md", language, **fields)
    settings = course.root / "course.toml"
    document = tomlkit.parse(to_text(settings.read_bytes()) or "")
    document.setdefault("topics", tomlkit.table())[name] = names

    for path, text in files.items():
        write_file(path, text)
    write_file(settings, tomlkit.dumps(document))
    update_exercises(Course(course.root), course.settings.language, [name])
    return [*files, course.root / "exercises" / f"{name}.py"]


def _render(file: str, language: str, **fields: object) -> str:
    with speaking(language):
        return _SKELETON.get_template(f"{file}.j2").render(_=_, language=language, **fields)
