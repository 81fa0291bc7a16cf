"""How far a student's code has got with each exercise, and whether two copies are the same."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import IntEnum

from grader.runner.needs import DEFINITIONS, Names, bound_names
from grader.runner.statements import Unparsable, top_level_statements

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Progress(IntEnum):
    """How much of an exercise is written."""

    STUB = 0
    BEGUN = 1  # it still raises NotImplementedError, after code that may have been handed out
    WORKED = 2


def defined(source: str, names: Collection[str], indent: str = "[ \t]*") -> set[str]:
    """Which of the names the source appears to define. It need not be valid Python."""
    if not (present := "|".join(name for name in names if name in source)):
        return set()
    pattern = rf"(?m)^{indent}(?:def|class)[ \t]+({present})\b|^({present}) *=(?!=)"
    return {"".join(groups) for groups in re.findall(pattern, source)}


def progress(cells: Iterable[str], names: Collection[str]) -> dict[str, Progress]:
    """The furthest that any cell gets with each exercise that is defined."""
    found: dict[str, Progress] = {}
    for cell in cells:
        if not (here := defined(cell, names)):
            continue
        statements, broken = _statements(cell)
        # A stub is valid Python, so a syntax error means that somebody has been at work.
        found |= dict.fromkeys(defined("\n".join(broken), here), Progress.WORKED)
        for node in statements:
            for name in here.intersection(bound_names(node)):
                found[name] = max(found.get(name, Progress.STUB), _progress(node, name))
    return found


def worked(cells: Iterable[str], names: Collection[str]) -> set[str]:
    """Those of the exercises that are written out."""
    return {name for name, state in progress(cells, names).items() if state is Progress.WORKED}


def fingerprint(cells: Sequence[str], names: Collection[str]) -> object:
    """A value that is equal where the exercises, and all that they use, are the same code."""
    binding: dict[str, list[ast.stmt]] = {}
    broken = []
    for cell in cells:
        statements, texts = _statements(cell)
        broken += [re.sub(r"\n\s*\n", "\n", text).strip() for text in texts if defined(text, names)]
        for node in statements:
            for name in bound_names(node):
                if isinstance(node, DEFINITIONS):
                    binding[name] = [node]
                elif name not in names or _progress(node, name):
                    binding.setdefault(name, []).append(node)
    begun = [name for name, how_far in progress(cells, names).items() if how_far]
    needed, code = begun, {}
    try:
        for name in needed:  # grows with the helpers and constants that are used
            nodes = binding.get(name, [])
            code[name] = list(dict.fromkeys(map(_spelling, nodes)))
            needed += {used for node in nodes for used in Names(node).reads} - {*needed}
    except RecursionError:
        return cells
    return broken, code


def _statements(source: str) -> tuple[list[ast.stmt], list[str]]:
    """The statements that Python can read, and the text of those that it cannot."""
    parts = list(top_level_statements(source))
    sound = _top_level(part for part in parts if isinstance(part, ast.stmt))
    return list(sound), [part.text for part in parts if isinstance(part, Unparsable)]


def _top_level(body: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements that run when the code is loaded, also inside an `if`, `try` or `with`."""
    for node in body:
        if isinstance(node, ast.If | ast.Try | ast.With):
            yield from _top_level([*node.body, *getattr(node, "orelse", ())])
        else:
            yield node


def _spelling(node: ast.stmt) -> str:
    """The statement without layout, comments, docstrings or type hints."""
    for part in ast.walk(node):
        if isinstance(part, DEFINITIONS):
            part.body = [line for line in part.body if not _is_filler(line)]
        if isinstance(part, _FUNCTIONS):
            part.returns = None
        elif isinstance(part, ast.arg):
            part.annotation = None
    return ast.dump(node)


def _is_filler(node: ast.stmt) -> bool:
    is_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_constant or isinstance(node, ast.Pass)


def _progress(node: ast.stmt, name: str) -> Progress:
    if isinstance(node, ast.ClassDef):
        methods = [_progress(one, name) for one in node.body if isinstance(one, _FUNCTIONS)]
        if not methods:
            return _body_progress(node.body)
        if not any(map(_is_placeholder, ast.walk(node))) or min(methods) is Progress.WORKED:
            return max(methods)
        return min(max(methods), Progress.BEGUN)
    if isinstance(node, _FUNCTIONS):
        return _body_progress(node.body)
    if not isinstance(node, ast.Assign):
        return Progress.STUB
    # `f = f(x)` and `f = margin.f` only use work that is elsewhere.
    used = (getattr(part, "id", getattr(part, "attr", "")) for part in ast.walk(node.value))
    return Progress.STUB if name in used else Progress.WORKED


def _body_progress(body: Sequence[ast.stmt]) -> Progress:
    lines = [line for line in body if not _is_filler(line)]
    if not lines or isinstance(lines[0], ast.Raise):
        return Progress.STUB
    for line in lines:
        if isinstance(line, ast.If) and not line.orelse:
            continue  # a guard, which starter code may have
        parts = list(ast.walk(line))
        if not isinstance(line, DEFINITIONS) and any(isinstance(p, ast.Return) for p in parts):
            break
        if not isinstance(line, ast.If) and any(map(_is_placeholder, parts)):
            return Progress.BEGUN
    return Progress.WORKED


def _is_placeholder(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == "NotImplementedError"
