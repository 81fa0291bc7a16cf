"""What the text of a definition says, without running it."""

import ast
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from grader.diagnosis.examining.flow import names_in, variable_of
from grader.records.calls import Place


class Statement(NamedTuple):
    """A simple statement, or the head of a loop or a branch, which decides all that is inside."""

    line: int
    writes: set[str]  # a `return` writes its function's name
    reads: set[str]


class Outline:
    """The facts about one top-level function or class, from before it was rewritten."""

    def __init__(self, definition: ast.stmt, source: str) -> None:
        self.place = Place(source, definition.lineno)
        arguments = definition.args.args if isinstance(definition, ast.FunctionDef) else []
        self.parameters = [argument.arg for argument in arguments]
        self.read: set[str] = set()
        self.bound: set[str] = set()
        self.assigned: list[tuple[str, Place]] = []  # plain variables
        # Each `return` and `break` that ends a loop in its first round.
        self.early_exits: set[Place] = set()
        self.returned: set[str] = set()  # the names in its `return` statements
        self.always_true: set[Place] = set()  # as in `x == 1 or 2`
        self.with_else: set[Place] = set()  # each condition that has a plain `else`
        self.has_loop = False
        for node in ast.walk(definition):
            self._note(node)

    def _note(self, node: ast.AST) -> None:
        if isinstance(node, ast.Name):
            (self.read if isinstance(node.ctx, ast.Load) else self.bound).add(node.id)
        elif isinstance(node, ast.arg):
            self.bound.add(node.arg)
        elif isinstance(node, ast.Assign):
            is_listed = isinstance(node.value, ast.Tuple)
            targets = getattr(node.targets[0], "elts", node.targets) if is_listed else node.targets
            place = Place(self.place.source, node.lineno)
            self.assigned += [(one.id, place) for one in targets if isinstance(one, ast.Name)]
        elif isinstance(node, ast.For | ast.While):
            self.has_loop = True
            if not any(isinstance(inner, ast.Continue) for inner in ast.walk(node)):
                lines = _certain_exits(node.body)
                self.early_exits.update(Place(self.place.source, line) for line in lines)
        elif isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or):
            first, *rest = node.values
            has_constant = any(isinstance(one, ast.Constant) and one.value for one in rest)
            if isinstance(first, ast.Compare) and has_constant:
                self.always_true.add(Place(self.place.source, node.lineno))
        elif isinstance(node, ast.If | ast.IfExp):
            other = node.orelse if isinstance(node, ast.If) else [node.orelse]
            if other and not isinstance(other[0], ast.If):
                self.with_else.add(Place(self.place.source, node.test.lineno))
        elif isinstance(node, ast.Return):
            self.returned |= names_in(node)
        elif isinstance(node, ast.alias):
            self.bound.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler | ast.MatchAs):
            self.bound.add(node.name or "")


def _certain_exits(body: list[ast.stmt]) -> Iterator[int]:
    """The lines of the returns and breaks that end this block, if it cannot end otherwise."""
    last = body[-1]
    if isinstance(last, ast.Return | ast.Break):
        yield last.lineno
    elif isinstance(last, ast.If) and last.orelse:
        branches = [list(_certain_exits(branch)) for branch in (last.body, last.orelse)]
        yield from branches[1] if all(branches) else ()


def statements(body: Iterable[ast.stmt], function: str = "") -> Iterator[Statement]:
    """Every statement in a block, at any depth."""
    for node in body:
        if isinstance(node, ast.FunctionDef):
            yield from statements(node.body, node.name)
            continue
        children = list(ast.iter_child_nodes(node))
        inner = list(statements((c for c in children if isinstance(c, ast.stmt)), function))
        own = [one for c in children if not isinstance(c, ast.stmt) for one in ast.walk(c)]
        reads = {one.id for one in own if isinstance(one, ast.Name)}
        stored = (one for one in own if isinstance(getattr(one, "ctx", None), ast.Store))
        writes = {variable_of(one) for one in stored}.union(*(one.writes for one in inner))
        if isinstance(node, ast.Return | ast.Break | ast.Continue):
            writes.add(function)
        elif isinstance(node, ast.Expr):  # a call may change whatever it is given
            writes |= reads
        yield Statement(node.lineno, writes, reads)
        yield from inner


def lines_behind(found: list[Statement], names: Iterable[str], right: Collection[int]) -> list[int]:
    """The lines that these names depend on, short of those that are known to be right."""
    wanted, lines = list(names), set()
    for name in wanted:
        for statement in found:
            if name in statement.writes and statement.line not in right:
                lines.add(statement.line)
                wanted += statement.reads.difference(wanted)
    return sorted(lines)
