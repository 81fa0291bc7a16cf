"""The little of a problem's Python that the site needs in order to mark follow-through.

That is the formulas of the parts that are worked from earlier ones, and their known mistakes.
The draw, the other parts and the figure stay with the instructor.
"""

import ast
from collections.abc import Iterable
from pathlib import Path

from grader.handout.public_files import relative_imports
from grader.problems.formulas import Formula
from grader.problems.problem import Problem
from grader.runner.needs import Needs

# For each file, the names that are needed from it.
Wanted = dict[Path, set[str]]


def following_parts(problem: Problem) -> list[Formula]:
    """The parts that are worked from earlier ones."""
    return [part for part in problem.typed if problem.uses(part)]


def wanted_by(problems: Iterable[Problem]) -> Wanted:
    """What these problems' follow-through needs, in their own files and in those they import."""
    waiting = [
        (problem.path, {function.__name__ for function in (part.function, *part.mistakes)})
        for problem in problems
        for part in following_parts(problem)
    ]
    wanted: Wanted = {}
    for path, names in waiting:
        if path not in wanted or not names <= wanted[path]:
            wanted[path] = wanted.get(path, set()) | names
            tree = _needed(path, wanted[path])
            # Another file's names appear as `from file import name`, or as `file.name`.
            nodes = list(ast.walk(tree))
            used = {node.name for node in nodes if isinstance(node, ast.alias)}
            used |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
            waiting += [(imported, used) for _line, imported in relative_imports(path, tree)]
    return wanted


def may_be_excerpted(problem: Problem) -> bool:
    """Whether follow-through needs nothing but templates, and so no exercise's solution."""
    return all(p.is_relative_to(problem.course.root / "templates") for p in wanted_by([problem]))


def excerpt(path: Path, names: set[str]) -> bytes:
    """A Python file that holds only what these names need."""
    return f"from __future__ import annotations\n{ast.unparse(_needed(path, names))}\n".encode()


def _needed(path: Path, names: set[str]) -> ast.Module:
    body = ast.parse(path.read_bytes()).body
    needed = Needs(body).statements_for(names)
    return ast.Module([statement for statement in body if statement in needed], [])
