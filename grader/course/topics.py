"""Reading `solutions/<topic>/` into a topic."""

import ast
import inspect
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import Field

from grader.course.decorators import CheckTag, Function, MistakeTag, error_at_function, tagged
from grader.course.given import require_givable
from grader.course.modules import Modules
from grader.course.preamble import preamble
from grader.course.settings import Limits, Settings
from grader.course.solution_file import MARKER, SolutionFile
from grader.course.tomlfile import Table, read_toml
from grader.errors import CourseError
from grader.records.calls import TopicLimits
from grader.records.topic import Check, Exercise, Mistake, Topic, Words

Tag = TypeVar("Tag", CheckTag, MistakeTag)

DEFAULT_POINTS = 2.0
# How authors usually abbreviate libraries.
_ALIASES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot"}


class TopicSettings(Table):
    """`topic.toml`, which a topic may leave out."""

    allow: tuple[str, ...] = ()
    restricted: tuple[str, ...] = ()
    points: dict[str, Annotated[float, Field(gt=0)]] = Field(default_factory=dict)
    problems: tuple[str, ...] = ()
    limits: Limits = Limits()


class TopicWording(Table):
    """`<language>.toml`. In the first language, docstrings supply any text but the hints."""

    topic: str = ""
    functions: dict[str, str] = Field(default_factory=dict)
    hints: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    checks: dict[str, str] = Field(default_factory=dict)
    mistakes: dict[str, str] = Field(default_factory=dict)
    messages: dict[str, str] = Field(default_factory=dict)


def read_wording(folder: Path, language: str) -> TopicWording:
    """Read a topic's text in one language. It is empty if the file does not exist."""
    path = folder / f"{language}.toml"
    return read_toml(path, TopicWording) if path.is_file() else TopicWording()


def load_topic(modules: Modules, name: str, languages: tuple[str, ...], course: Settings) -> Topic:
    """Read and validate a topic's solution, checks, known mistakes and text."""
    folder = modules.root / "solutions" / name
    require_givable(modules, name, course.topics)
    file = _read_solution(modules, name)
    definitions, given = file.exercises, modules.given(name)
    imports = preamble(file, given.importable)

    settings = _read_settings(folder / "topic.toml", definitions)
    limits = _limits(folder / "topic.toml", settings.limits, course.limits)
    named = map(_full_name, (*course.restricted, *settings.restricted))
    restricted = tuple(r for r in dict.fromkeys(named) if r not in map(_full_name, settings.allow))
    wording = {language: read_wording(folder, language) for language in languages}
    public = _tagged_functions(modules, folder / "public.py", CheckTag, definitions)
    hidden = _tagged_functions(modules, folder / "checks.py", CheckTag, definitions)
    mistakes = _tagged_functions(modules, folder / "mistakes.py", MistakeTag, definitions)
    _require_sound_checks(public, hidden)

    def words(table: str, key: str, docstring: str | None) -> Words:
        found = {k: getattr(w, table).get(key, "") for k, w in wording.items()}
        found[languages[0]] = found[languages[0]] or docstring or ""
        tidy = inspect.cleandoc if table == "functions" else one_line
        return {language: tidy(text) for language, text in found.items() if text}

    def required_words(table: str, function: Function, docstring: str | None) -> Words:
        found = words(table, function.__name__, docstring)
        if languages[0] not in found:
            fix = "Write what the student should read."
            raise error_at_function(function, "has no docstring.", fix)
        return found

    def exercise(function: str) -> Exercise:
        node, reference = definitions[function], getattr(modules.load(file.path), function)
        checks = tuple(
            Check(f.__name__, required_words("checks", f, f.__doc__), f in public, f, tag.points)
            for f, tag in (public | hidden).items()
            if tag.target == function
        )
        if not checks:
            fix = f'Add a @check("{function}") to public.py, or name a helper `_{function}`.'
            raise error_at_function(reference, "has no check.", fix)
        by_check = round(sum(check.points for check in checks), 6)
        if by_check and function in settings.points:
            cause = f"`points.{function}` is set, but its checks carry points, and it is their sum."
            raise CourseError.at(folder / "topic.toml", None, cause, "Remove one or the other.")
        hints = {k: w.hints[function] for k, w in wording.items() if function in w.hints}
        pieces = file.pieces(node)
        methods = {
            f"{function}.{method.name}": docstring
            for method in reversed(node.body)
            if isinstance(method, ast.FunctionDef) and (docstring := file.docstring(method))
        }
        shown = [text for kind, text, _ in pieces if kind == "docstring" and text in methods]
        return Exercise(
            topic=name,
            name=function,
            points=by_check or settings.points.get(function, DEFAULT_POINTS),
            signature=file.signature(node),
            doc=required_words("functions", reference, file.docstring(node)),
            hints=hints or {languages[0]: ()},
            checks=checks,
            mistakes=tuple(
                Mistake(f.__name__, required_words("mistakes", f, f.__doc__), f)
                for f, tag in mistakes.items()
                if tag.target == function
            ),
            reference=reference,
            restricted=restricted,
            messages={language: w.messages for language, w in wording.items()},
            given=given,
            limits=limits,
            pieces=pieces,
            method_docs={key: words("functions", key, methods[key]) for key in shown},
        )

    texts = {language: w.topic for language, w in wording.items()}
    texts[languages[0]] = texts[languages[0]] or file.docstring(file.tree) or name
    # A topic's first line is its title, and the rest is its explanation.
    split = {k: inspect.cleandoc(text).partition("\n") for k, text in texts.items() if text}
    return Topic(
        name=name,
        title={language: text[0].rstrip(".") for language, text in split.items()},
        explanation={language: text[2].strip() for language, text in split.items()},
        imports=imports,
        exercises=tuple(map(exercise, definitions)),
        restricted=restricted,
        problem_order=settings.problems,
        given=given,
    )


def solution_text(root: Path, topic: str) -> str:
    """A topic's solution.py as a student may read it, without the solution markers."""
    lines = (root / "solutions" / topic / "solution.py").read_text("utf-8-sig").split("\n")
    return "\n".join(line for line in lines if not MARKER.match(line.strip()))


def has_code(root: Path, topic: str) -> bool:
    """Whether a topic has exercises, and not only problems. This imports nothing, so is quick."""
    path = root / "solutions" / topic / "solution.py"
    if not _has_problems(root, topic):
        return True  # or else loading it says what is wrong
    if not path.is_file():
        return any(path.with_name(name).exists() for name in ("public.py", "checks.py"))
    return bool(re.search(rb"(?m)^(\xef\xbb\xbf)?(def|class) +(?!_)\S+ *[(:]", path.read_bytes()))


def one_line(text: str) -> str:
    """`text` with each run of white space replaced by one space."""
    return " ".join(text.split())


def public_check_fault(exercise: Exercise) -> CourseError | None:
    """The error to report if an exercise has no public check, or else None."""
    if exercise.public_checks:
        return None
    fix = f'Add a @check("{exercise.name}") to public.py.'
    return error_at_function(
        exercise.reference, "has no public check, so a student could not try it.", fix
    )


def _require_sound_checks(public: Collection[Function], hidden: Collection[Function]) -> None:
    for check in (*public, *hidden):
        if check in hidden and any(check.__name__ == other.__name__ for other in public):
            raise error_at_function(check, "has the name of a public check.", "Rename one of them.")
        optional = ["rng"] if check in public else ["reference", "rng"]
        if set(inspect.signature(check).parameters).difference(optional) != {"student"}:
            fix = f"It takes `student`, and may take {' and '.join(optional)}."
            raise error_at_function(check, "has the wrong parameters for a check.", fix)


def _read_solution(modules: Modules, topic: str) -> SolutionFile:
    """Import and parse solution.py. A topic with problems and no checks may do without one."""
    path = modules.root / "solutions" / topic / "solution.py"
    if path.is_file():
        modules.load(path)
        file = SolutionFile(path, path.read_text("utf-8-sig"))
        if not file.exercises and not _has_problems(modules.root, topic):
            raise CourseError.at(path, None, "there is no exercise.", "Define a function or class.")
        return file
    if has_code(modules.root, topic):
        raise CourseError(
            f"course.toml lists the topic `{topic}`, but {path} does not exist.",
            "Restore the file, or take the topic out of course.toml.",
        )
    return SolutionFile(path, "")


def _has_problems(root: Path, topic: str) -> bool:
    return any(root.glob(f"templates/{topic}/[!_]*.py"))


def _full_name(name: str) -> str:
    """The name of a restricted module or function: `np.sort()` gives `numpy.sort`."""
    first, dot, rest = name.strip().removesuffix("()").partition(".")
    return _ALIASES.get(first, first) + dot + rest


def _limits(path: Path, own: Limits, course: Limits) -> TopicLimits | None:
    """The course's limits with a topic's laid over them, or None if it sets none."""
    changes = own.model_dump(exclude_unset=True)
    for key in changes.keys() - TopicLimits._fields:
        cause = f"`limits.{key}` holds for a whole course."
        raise CourseError.at(path, None, cause, "Move it to course.toml.")
    if not changes:
        return None
    if "cpu_seconds" in changes:
        changes.setdefault("wall_seconds", max(course.wall_seconds, 3 * own.cpu_seconds))
    return TopicLimits(**course.model_dump(include=set(TopicLimits._fields)) | changes)


def _read_settings(path: Path, exercises: Mapping[str, object]) -> TopicSettings:
    settings = read_toml(path, TopicSettings) if path.is_file() else TopicSettings()
    for name in settings.points.keys() - exercises.keys():
        fix = f"Use one of: {', '.join(exercises)}."
        raise CourseError.at(path, None, f"`points.{name}` names no exercise.", fix)
    return settings


def _tagged_functions(
    modules: Modules, path: Path, kind: type[Tag], exercises: Mapping[str, object]
) -> dict[Function, Tag]:
    if not path.is_file():
        return {}
    found = dict(tagged(modules.load(path), kind))
    for function, tag in found.items():
        if tag.target not in exercises:
            cause = f"is for `{tag.target}`, which solution.py does not define."
            raise error_at_function(function, cause, f"Use one of: {', '.join(exercises)}.")
    return found
