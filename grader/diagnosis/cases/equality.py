"""Recognising a check that accepts one result only, though it does not use `assert_close`."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from functools import cache


@cache
def asks_for_equality(check: Callable[..., None]) -> bool:
    """Whether every result of `student` is only compared whole, as in `assert student(x) == 3`."""
    try:
        nodes = list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(check)))))
    except (OSError, SyntaxError):
        return False
    compared = [side for node in nodes for side in _compared_whole(node)]
    compared_names = {side.id for side in compared if isinstance(side, ast.Name)}
    for node in nodes:
        match node:  # as in `got = student(x)`
            case ast.Assign([ast.Name(name)], value) if name in compared_names:
                compared.append(value)
    called = {side.func for side in compared if isinstance(side, ast.Call)}
    uses = (node for node in nodes if isinstance(node, ast.Name) and node.id == "student")
    return called.issuperset(uses)


def _compared_whole(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Assert(ast.Compare(left, [ast.Eq() | ast.Is()], [right])):
            return [left, right]
        case ast.Call(ast.Name("assert_close"), [actual, *_rest]):
            return [actual]
    return []
