"""Checking that a topic is fully translated, and has no unused or clashing names."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from grader.course.course import Course
from grader.course.solution_file import Definition
from grader.course.topic_words import TopicWords
from grader.errors import CourseError
from grader.records.topic import Topic
from grader.runner.needs import bound_names

# For each function that takes a message for the student, which argument that is.
_MESSAGE_POSITIONS = {"AssertionError": 0, "assert_close": 2, "score_by_tiers": 2}


def translation_faults(course: Course, topic: Topic) -> Iterator[CourseError]:
    """Yield a fault for each missing or unused entry in a topic's language files."""
    folder = course.folder(topic.name)
    exercises = topic.exercises
    first = course.languages[0]
    wanted = {
        "functions": {name for exercise in exercises for name in exercise.docs},
        "hints": {exercise.name for exercise in exercises if any(exercise.hints.values())},
        "checks": {check.name for exercise in exercises for check in exercise.checks},
        "mistakes": {mistake.name for exercise in exercises for mistake in exercise.mistakes},
        "messages": {text for path in folder.glob("*.py") for text in _messages(path)},
    }
    for language, wording in TopicWords(folder, course.languages).files.items():
        path = folder / f"{language}.toml"
        if language != first and not wording.topic and topic.title[first] != topic.name:
            yield CourseError.at(path, None, "`topic` is missing.", "Translate the docstring.")
        for table, names in wanted.items():
            given = {name for name, text in getattr(wording, table).items() if text}
            allowed = {exercise.name for exercise in exercises} if table == "hints" else names
            needed = names if language != first or table == "hints" else set()
            yield from entry_faults(path, f"[{table}]", given, needed, allowed)
    for exercise in exercises:
        if len({len(hints) for hints in exercise.hints.values()}) > 1:
            cause = f"`{exercise.name}` has more hints in one language than in another."
            yield CourseError.at(folder, None, cause, "Translate each hint.")


def entry_faults(
    path: Path, table: str, given: set[str], needed: set[str], allowed: set[str]
) -> Iterator[CourseError]:
    """Yield the faults of a table of texts by name: entries that are unused, or missing."""
    if stray := sorted(given - allowed):
        cause = f"{table} has {stray}, which nothing uses."
        yield CourseError.at(path, None, cause, "Mend the spelling, or remove it.")
    if missing := sorted(needed - given):
        yield CourseError.at(path, None, f"{table} lacks {missing}.", "Add each one.")


def file_faults(course: Course, topic: Topic) -> Iterator[CourseError]:
    """Yield faults for functions that are repeated or have no effect, and for forbidden imports."""
    folders = [course.root / kind / topic.name for kind in ("solutions", "templates")]
    for path in sorted(path for folder in folders for path in folder.glob("*.py")):
        course.modules.load(path)
        tree = ast.parse(path.read_bytes())
        functions = [node for node in tree.body if isinstance(node, Definition)]
        counts = Counter(node.name for node in functions)
        repeated = {node.name: node for node in functions if counts[node.name] > 1}
        for node in repeated.values():
            cause = f"`{node.name}` is defined twice, so the first is lost."
            yield CourseError.at(path, node.lineno, cause, "Rename one of them.")
        if path.parent != folders[0]:  # the remaining rules are for solutions/ only
            continue
        if path.name in ("public.py", "checks.py", "mistakes.py"):
            yield from _no_effect_faults(path, tree, functions)
        if path.name == "solution.py":
            for child in ast.walk(tree):
                if isinstance(child, ast.ImportFrom) and child.level:
                    cause = "this file is used on its own, so it cannot import the course's others."
                    fix = "Write out what it needs, or import a module of given/ by its plain name."
                    yield CourseError.at(path, child.lineno, cause, fix)


def _no_effect_faults(
    path: Path, tree: ast.Module, functions: list[Definition]
) -> Iterator[CourseError]:
    """Yield a fault for each function that looks like a check or a mistake but does nothing."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in functions:
        arguments = node.args.args if isinstance(node, ast.FunctionDef) else []
        is_check = any(argument.arg == "student" for argument in arguments)
        is_mistake = path.name == "mistakes.py" and ast.get_docstring(node)
        last = node.body[-1]
        if node.name in used:
            continue
        if not node.decorator_list and (is_check or is_mistake):
            fix = f'Put @{"check" if is_check else "mistake"}("...") above it, or remove it.'
            yield CourseError.at(path, node.lineno, f"`{node.name}` is never used.", fix)
        elif is_check and isinstance(last, ast.Return) and last.value:
            cause = f"what `{node.name}` returns is ignored."
            yield CourseError.at(path, last.lineno, cause, "A check fails by `assert`.")


def name_clashes(course: Course, topics: list[Topic]) -> Iterator[CourseError]:
    """Yield a fault for each top-level name that clashes between two topics of an assignment.

    An assignment's topics share one notebook, where a later name would hide an earlier one.
    """
    owners: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for topic in (topic for topic in topics if topic.exercises):
        exercises = {exercise.name for exercise in topic.exercises}
        assignments = map(course.topic_names, course.assignments)
        beside = {name for names in assignments if topic.name in names for name in names}
        path = course.folder(topic.name) / "solution.py"
        for node in ast.parse(path.read_bytes()).body:
            for name in bound_names(node) if isinstance(node, Definition | ast.Assign) else ():
                is_constant = not name[0].islower() and name not in exercises
                for owner, code in owners[name]:
                    is_same_constant = is_constant and code == ast.dump(node)
                    if owner in beside - {topic.name} and not is_same_constant:
                        cause = f"`{name}` is also a name in the topic `{owner}`."
                        yield CourseError.at(path, node.lineno, cause, "Rename one of them.")
                owners[name].append((topic.name, ast.dump(node)))


def _messages(path: Path) -> Iterator[str]:
    """Yield the literal messages of a file's assertions, and the names of its measured figures."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        found = [node.msg] if isinstance(node, ast.Assert) else []
        if isinstance(node, ast.Call):
            position = _MESSAGE_POSITIONS.get(ast.unparse(node.func).rpartition(".")[2])
            if position is not None:
                named = (k.value for k in node.keywords if k.arg in ("message", "name"))
                found = [*node.args[position:], *named]
        for message in found:
            if isinstance(message, ast.Constant) and isinstance(message.value, str):
                yield message.value
