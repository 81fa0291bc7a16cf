"""Reading `solutions/<topic>/` into a topic."""

import ast
import inspect
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated

from pydantic import Field

from grader.course.decorators import CheckTag, Function, MistakeTag, error_at_function, tagged
from grader.course.modules import Modules
from grader.course.tomlfile import Table, read_toml
from grader.errors import CourseError
from grader.records.topic import Check, Exercise, Mistake, Topic, Words

DEFAULT_POINTS = 2.0


class TopicSettings(Table):
    """`topic.toml`, which a topic may leave out."""

    allow: tuple[str, ...] = ()
    restricted: tuple[str, ...] = ()
    points: dict[str, Annotated[float, Field(gt=0)]] = Field(default_factory=dict)
    problems: tuple[str, ...] = ()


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


def load_topic(
    modules: Modules, name: str, languages: tuple[str, ...], restricted: tuple[str, ...]
) -> Topic:
    """Read and validate a topic's solution, checks, known mistakes and text."""
    folder = modules.root / "solutions" / name
    path = folder / "solution.py"
    if not path.is_file():
        raise CourseError(
            f"course.toml lists the topic `{name}`, but {path} does not exist.",
            "Restore the file, or take the topic out of course.toml.",
        )
    solution = modules.load(path)
    source = inspect.getsource(solution)
    tree = ast.parse(source)
    definitions = {
        node.name: node
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    }
    _require_stubbable(path, tree, definitions)
    if not definitions:
        raise CourseError.at(path, None, "there is no exercise.", "Define a function.")

    settings = _read_settings(folder / "topic.toml", definitions)
    restricted = tuple(r for r in (*restricted, *settings.restricted) if r not in settings.allow)
    wording = {language: read_wording(folder, language) for language in languages}
    public = _tagged_functions(modules, folder / "public.py", CheckTag, definitions)
    hidden = _tagged_functions(modules, folder / "checks.py", CheckTag, definitions)
    mistakes = _tagged_functions(modules, folder / "mistakes.py", MistakeTag, definitions)
    public_names = {function.__name__ for function in public}
    for function in hidden:
        if function.__name__ in public_names:
            raise error_at_function(
                function, "has the name of a public check.", "Rename one of them."
            )
    for function in (*public, *hidden):
        known = {"student", "rng"} if function in public else {"student", "reference", "rng"}
        taken = set(inspect.signature(function).parameters)
        if "student" not in taken or taken - known:
            fix = f"It takes `student`, and may take {' and '.join(sorted(known - {'student'}))}."
            raise error_at_function(function, "has the wrong parameters for a check.", fix)

    def words(table: str, function: Function) -> Words:
        found = {k: getattr(w, table).get(function.__name__, "") for k, w in wording.items()}
        found[languages[0]] = found[languages[0]] or function.__doc__ or ""
        if not found[languages[0]]:
            raise error_at_function(
                function, "has no docstring.", "Write what the student should read."
            )
        tidy = inspect.cleandoc if table == "functions" else one_line
        return {language: tidy(text) for language, text in found.items() if text}

    def exercise(function: str) -> Exercise:
        reference = getattr(solution, function)
        checks = tuple(
            Check(f.__name__, words("checks", f), f in public, f)
            for f, target in (public | hidden).items()
            if target == function
        )
        if not checks:
            fix = f'Add a @check("{function}") to public.py, or name a helper `_{function}`.'
            raise error_at_function(reference, "has no check.", fix)
        hints = {k: w.hints[function] for k, w in wording.items() if function in w.hints}
        return Exercise(
            topic=name,
            name=function,
            points=settings.points.get(function, DEFAULT_POINTS),
            signature=_signature(source, definitions[function]),
            doc=words("functions", reference),
            hints=hints or {languages[0]: ()},
            checks=checks,
            mistakes=tuple(
                Mistake(f.__name__, words("mistakes", f), f)
                for f, target in mistakes.items()
                if target == function
            ),
            reference=reference,
            restricted=restricted,
            messages={language: w.messages for language, w in wording.items()},
        )

    texts = {language: w.topic for language, w in wording.items()}
    texts[languages[0]] = texts[languages[0]] or solution.__doc__ or name
    # A topic's first line is its title, and the rest is its explanation.
    split = {k: inspect.cleandoc(text).partition("\n") for k, text in texts.items() if text}
    return Topic(
        name=name,
        title={language: text[0].rstrip(".") for language, text in split.items()},
        explanation={language: text[2].strip() for language, text in split.items()},
        imports=_imports(tree, definitions.values()),
        exercises=tuple(map(exercise, definitions)),
        restricted=restricted,
        problem_order=settings.problems,
    )


def one_line(text: str) -> str:
    """`text` with each run of white space replaced by one space."""
    return " ".join(text.split())


def public_check_fault(exercise: Exercise) -> CourseError | None:
    """The error to report if an exercise has no public check, or else None."""
    if not exercise.reference or any(check.public for check in exercise.checks):
        return None
    fix = f'Add a @check("{exercise.name}") to public.py.'
    return error_at_function(
        exercise.reference, "has no public check, so a student could not try it.", fix
    )


def _require_stubbable(
    path: Path, tree: ast.Module, exercises: Mapping[str, ast.FunctionDef]
) -> None:
    """Refuse an exercise that cannot be made into a stub, which keeps only its `def` lines."""
    helper = "start its name with `_` if it is a helper"
    assigned = {
        name.id: name.lineno
        for node in tree.body
        if isinstance(node, ast.Assign | ast.AnnAssign)
        for name in ast.walk(node)
        if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)
    }
    own = {*assigned, *(getattr(node, "name", "") for node in tree.body)}
    for node in tree.body:
        if isinstance(node, ast.ClassDef | ast.AsyncFunctionDef) and node.name[0] != "_":
            cause = f"`{node.name}` cannot be an exercise."
            raise CourseError.at(path, node.lineno, cause, f"Write a plain `def`, or {helper}.")
    for name, node in exercises.items():
        line = node.lineno
        if name in assigned:
            line, cause, fix = assigned[name], "is also a variable.", "Rename one of them."
        elif node.decorator_list:
            cause = "has a decorator, which its stub would lack."
            fix = "Put the decorator on a helper whose name starts with `_`, and call that."
        elif node.body[0].lineno == line:
            cause, fix = "is all on one line.", "Start its body on the next line."
        elif private := sorted(_names_in_signatures([node]) & own):
            cause = f"has `{private[0]}` in its signature, and students do not get that."
            fix = "A signature may use only what the file imports, and literal defaults."
        else:
            continue
        raise CourseError.at(path, line, f"`{name}` {cause}", fix)


def _read_settings(path: Path, exercises: Mapping[str, object]) -> TopicSettings:
    settings = read_toml(path, TopicSettings) if path.is_file() else TopicSettings()
    for name in settings.points.keys() - exercises.keys():
        fix = f"Use one of: {', '.join(exercises)}."
        raise CourseError.at(path, None, f"`points.{name}` names no exercise.", fix)
    return settings


def _tagged_functions(
    modules: Modules,
    path: Path,
    tag: type[CheckTag | MistakeTag],
    exercises: Mapping[str, object],
) -> dict[Function, str]:
    if not path.is_file():
        return {}
    found = {function: mark.target for function, mark in tagged(modules.load(path), tag)}
    for function, target in found.items():
        if target not in exercises:
            cause = f"is for `{target}`, which solution.py does not define."
            raise error_at_function(function, cause, f"Use one of: {', '.join(exercises)}.")
    return found


def _signature(source: str, node: ast.FunctionDef) -> str:
    lines = source.splitlines()[node.lineno - 1 : node.body[0].lineno - 1]
    return "\n".join(line for line in lines if line.strip() and line.strip()[0] != "#")


def _names_in_signatures(functions: Iterable[ast.FunctionDef]) -> set[str]:
    return {
        node.id
        for function in functions
        for part in filter(None, (function.args, function.returns))
        for node in ast.walk(part)
        if isinstance(node, ast.Name)
    }


def _imports(tree: ast.Module, functions: Iterable[ast.FunctionDef]) -> str:
    """The imports that the signatures need. The others would give the solution's method away."""
    used = _names_in_signatures(functions)
    lines, last = [], 0
    for node in tree.body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [a for a in node.names if (a.asname or a.name.split(".")[0]) in used]
            if node.names:
                if node.lineno > last + 1:  # keep the blank line between groups of imports
                    lines.append("")
                lines.append(ast.unparse(node))
            last = node.end_lineno or node.lineno
    return "\n".join(lines).strip()
