"""Checking the libraries that a course names: those that it needs, and those that it forbids."""

import ast
import builtins
import pkgutil
from collections.abc import Iterator
from importlib.util import find_spec

from grader.course.course import Course
from grader.course.packages import course_packages
from grader.errors import CourseError
from grader.handout.public_files import public_files
from grader.packages import third_party
from grader.records.topic import Topic


def package_faults(course: Course, topic: Topic) -> Iterator[CourseError]:
    """Yield a fault for each package that a student would need and is not told to install."""
    modules = (f"given/{name}" for name in topic.given.paths if name.endswith(".py"))
    files = public_files(course.root, topic.name, ["public.py", *modules])
    if topic.exercises:
        solution = course.folder(topic.name) / "solution.py"
        files[solution] = ast.parse(solution.read_bytes())
    known = {*course_packages(course), *third_party(["grader", "pytest", *topic.given.importable])}
    for path, tree in files.items():
        for line, module in _needed_modules(tree):
            for package in set(third_party([module])) - known:
                known.add(package)
                cause = f"this needs {package}, which `packages` in course.toml does not list."
                yield CourseError.at(path, line, cause, f'Add "{package}" to that list.')


def _needed_modules(node: ast.AST) -> Iterator[tuple[int, str]]:
    """The modules that some code imports outside any `try`, with their lines."""
    if isinstance(node, ast.Import):
        yield from ((node.lineno, alias.name) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        yield node.lineno, node.module
    elif not (isinstance(node, ast.Try) and node.handlers):
        for child in ast.iter_child_nodes(node):
            yield from _needed_modules(child)


def restriction_faults(course: Course, topics: list[Topic]) -> Iterator[CourseError]:
    """Yield a fault for each restricted name that is no module or function, and so forbids none."""
    for name, topic in {name: t for t in reversed(topics) for name in t.restricted}.items():
        with topic.given.in_reach():
            if _exists(name):
                continue
        own = course.folder(topic.name) / "topic.toml"
        is_own = own.is_file() and name not in course.settings.restricted
        yield CourseError.at(
            own if is_own else course.root / "course.toml",
            None,
            f"`restricted` names `{name}`, and there is no such module or function here.",
            "Name it in full, as in `sklearn`, `numpy.linalg.inv`, `sorted` or `list.sort`.",
        )


def _exists(name: str) -> bool:
    try:
        if hasattr(builtins, name.partition(".")[0]):
            return callable(pkgutil.resolve_name(f"builtins:{name}"))
        if name.isidentifier():  # importing a whole library would be slow
            return find_spec(name) is not None
        pkgutil.resolve_name(name)
    except (AttributeError, ImportError, ValueError):
        return False
    return True
