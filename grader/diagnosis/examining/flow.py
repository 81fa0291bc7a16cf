"""Where a function reads and changes its variables, in the order of its text."""

import ast
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from grader.runner.needs import SCOPES

LOOPS = (ast.For, ast.While)


class Access(Enum):
    """What a statement does with a variable."""

    READ = auto()
    BIND = auto()  # x = ...
    STORE = auto()  # x[i] = ...
    UPDATE = auto()  # x += ..., or x.append(...)


class Mention(NamedTuple):
    """One use of a variable. `line` is where its statement starts."""

    name: str
    access: Access
    line: int


class Flow:
    """The mentions of a function's own variables, in the whole of it or in a part."""

    def __init__(self, mentions: Iterable[Mention]) -> None:
        self.mentions = list(mentions)
        self.changed = {one.name for one in self.mentions if one.access is not Access.READ}
        self.read = {one.name for one in self.mentions if one.access is Access.READ}

    @classmethod
    def of(cls, function: ast.FunctionDef) -> "Flow":
        """The flow of a function as it was written. Its first line binds its parameters."""
        found = list(_in_all([function.args, *function.body], function.lineno))
        own = {one.name for one in found if one.access is Access.BIND}
        return cls(one for one in found if one.name in own)

    def inside(self, *block: ast.stmt) -> "Flow":
        """The part that lies in these statements, which follow one another."""
        first, last = block[0].lineno, _last_line(block[-1])
        return Flow(one for one in self.mentions if first <= one.line <= last)

    def before(self, statement: ast.stmt) -> "Flow":
        """The part that is written above a statement."""
        return Flow(one for one in self.mentions if one.line < statement.lineno)

    def after(self, statement: ast.stmt) -> "Flow":
        """The part that is written below a statement."""
        return Flow(one for one in self.mentions if one.line > _last_line(statement))

    def lines(self, name: str, *accesses: Access) -> set[int]:
        """The lines that do one of these things with a variable."""
        return {one.line for one in self.mentions if one.name == name and one.access in accesses}

    def first_use(self, name: str) -> int | None:
        """The line that uses the value which a variable has when this part starts, if one does."""
        first = next((one for one in self.mentions if one.name == name), None)
        return first.line if first and first.access is not Access.BIND else None

    def readers(self, name: str) -> set[int]:
        """The lines that read a variable for another purpose than to change that variable."""
        return self.lines(name, Access.READ) - self.lines(name, Access.BIND, Access.STORE)

    def sources(self, names: Iterable[str]) -> set[str]:
        """These variables, and all that they are worked out from in this part."""
        found = list(names)
        for name in found:
            lines = self.lines(name, Access.BIND, Access.STORE, Access.UPDATE)
            reads = (one for one in self.mentions if one.access is Access.READ)
            found += {one.name for one in reads if one.line in lines}.difference(found)
        return set(found)


def names_in(node: ast.AST) -> set[str]:
    """The names in an expression."""
    return {one.id for one in ast.walk(node) if isinstance(one, ast.Name)}


def variable_of(target: ast.AST) -> str:
    """`out`, for `out`, `out[i]` and `out.size` alike."""
    inner = getattr(target, "value", None)
    return variable_of(inner) if isinstance(inner, ast.AST) else getattr(target, "id", "")


def _last_line(statement: ast.stmt) -> int:
    return statement.end_lineno or statement.lineno


def _in_all(nodes: Iterable[ast.AST], line: int) -> Iterator[Mention]:
    for node in nodes:
        yield from _mentions(node, node.lineno if isinstance(node, ast.stmt) else line)


def _mentions(node: ast.AST, line: int) -> Iterator[Mention]:
    match node:
        case ast.Name(name, ast.Load()):
            yield Mention(name, Access.READ, line)
        case ast.Name(name) | ast.arg(name):
            yield Mention(name, Access.BIND, line)
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            yield from _change(node, Access.STORE, line)
        case ast.Assign(targets, value):
            yield from _in_all([value, *targets], line)
        case ast.AugAssign(target, _, value):
            yield from _mentions(value, line)
            yield from _change(target, Access.UPDATE, line)
        case ast.For(target, source, body, otherwise):
            yield from _in_all([source, target, *body, *otherwise], line)
        case ast.Expr(ast.Call(ast.Name("print"))):
            return
        case ast.Expr(ast.Call(ast.Attribute(owner), args, keywords)):
            yield from _in_all([*args, *keywords], line)
            yield from _change(owner, Access.UPDATE, line)
        case _ if isinstance(node, SCOPES):
            inner = list(_in_all(ast.iter_child_nodes(node), line))
            private = {one.name for one in inner if one.access is Access.BIND}
            yield from (one for one in inner if one.name not in private)
        case _:
            yield from _in_all(ast.iter_child_nodes(node), line)


def _change(target: ast.expr, access: Access, line: int) -> Iterator[Mention]:
    """A change to a variable or to a part of it, after the reads that find that part."""
    name = variable_of(target)
    yield from (Mention(index, Access.READ, line) for index in sorted(names_in(target) - {name}))
    yield Mention(name, access, line)
