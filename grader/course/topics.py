"""Reading `solutions/<topic>/` into a topic."""

import ast
import inspect
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TypeVar

from grader.course.decorators import CheckTag, Function, MistakeTag, error_at_function, tagged
from grader.course.given import require_givable
from grader.course.modules import Modules
from grader.course.preamble import preamble
from grader.course.settings import Settings
from grader.course.solution_file import MARKER, SolutionFile
from grader.course.topic_settings import DEFAULT_POINTS, read_settings
from grader.course.topic_words import TopicWords
from grader.errors import CourseError
from grader.records.topic import Check, Exercise, Mistake, Topic

Tag = TypeVar("Tag", CheckTag, MistakeTag)


def load_topic(modules: Modules, name: str, languages: tuple[str, ...], course: Settings) -> Topic:
    """Read and validate a topic's solution, checks, known mistakes and text."""
    folder = modules.root / "solutions" / name
    require_givable(modules, name, course.topics)
    file = _read_solution(modules, name)
    definitions, given = file.exercises, modules.given(name)
    imports = preamble(file, given.importable)

    settings = read_settings(folder / "topic.toml", definitions)
    restricted, words = settings.restricted_with(course.restricted), TopicWords(folder, languages)
    public = _tagged_functions(modules, folder / "public.py", CheckTag, definitions)
    hidden = _tagged_functions(modules, folder / "checks.py", CheckTag, definitions)
    mistakes = _tagged_functions(modules, folder / "mistakes.py", MistakeTag, definitions)
    _require_sound_checks(public, hidden)

    def exercise(function: str) -> Exercise:
        node, reference = definitions[function], getattr(modules.load(file.path), function)
        checks = tuple(
            Check(f.__name__, words.required("checks", f, f.__doc__), f in public, f, tag.points)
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
        pieces = file.pieces(node)
        methods = {
            f"{function}.{method.name}": docstring
            for method in reversed(node.body)  # a property's getter counts, and not its setter
            if isinstance(method, ast.FunctionDef) and (docstring := file.docstring(method))
        }
        shown = [text for kind, text, _ in pieces if kind == "docstring" and text in methods]
        return Exercise(
            topic=name,
            name=function,
            points=by_check or settings.points.get(function, DEFAULT_POINTS),
            signature=file.signature(node),
            doc=words.required("functions", reference, file.docstring(node)),
            hints=words.hints(function),
            checks=checks,
            mistakes=tuple(
                Mistake(f.__name__, words.required("mistakes", f, f.__doc__), f)
                for f, tag in mistakes.items()
                if tag.target == function
            ),
            reference=reference,
            restricted=restricted,
            messages={language: own.messages for language, own in words.files.items()},
            given=given,
            limits=settings.limits_over(course.limits),
            pieces=pieces,
            method_docs={key: words.text("functions", key, methods[key]) for key in shown},
        )

    title, explanation = words.introduction(file.docstring(file.tree) or name)
    return Topic(
        name=name,
        title=title,
        explanation=explanation,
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
