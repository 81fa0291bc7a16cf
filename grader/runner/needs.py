"""Which top-level statements a function needs, worked out from the names that they use."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property

from grader.runner.statements import parsable_statements

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
ANY_NAME = "*"  # what `from x import *` and `exec` bind
SCOPES = (*DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_ONLY_SHOW = ("print", "display")


class Names:
    """The global names that one top-level statement uses, and how."""

    def __init__(self, statement: ast.stmt) -> None:
        self.reads: set[str] = set()
        self.calls: set[str] = set()  # as in `name(...)`
        self.dotted: set[str] = set()  # as in `name.attribute`
        self.changes: set[str] = set()  # by `global`, or as in `name[0] = 1`
        self.may_change: set[str] = set()  # by a call whose result is unused: `name.append(1)`
        waiting: list[tuple[ast.AST, frozenset[str]]] = [(statement, frozenset())]
        for node, local in waiting:
            if isinstance(node, SCOPES) and not isinstance(node, ast.ClassDef):
                local |= _local_names(node)
            self._note(node, local)
            # Annotations are never evaluated, so nothing needs the names in them.
            hints = (getattr(node, "annotation", None), getattr(node, "returns", None))
            waiting += [(one, local) for one in ast.iter_child_nodes(node) if one not in hints]

    def _note(self, node: ast.AST, local: frozenset[str]) -> None:
        match node:
            case ast.Name(name, ast.Load()) | ast.AugAssign(target=ast.Name(name)):
                self.reads |= {name} - local
            case ast.Global(names):
                self.changes |= set(names)
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                self.changes |= _roots([node]) - local
            case ast.Attribute(ast.Name(name)):
                self.dotted |= {name} - local
            case ast.Call(ast.Name(name)):
                self.calls |= {name} - local
            case ast.Expr(ast.Call(ast.Name(name), arguments)):
                if name not in _ONLY_SHOW:
                    self.may_change |= _roots(arguments) - local
            case ast.Expr(ast.Call(method, arguments)):
                self.may_change |= _roots([method, *arguments]) - local


class Needs:
    """The dependencies among the statements of one file or notebook."""

    def __init__(self, statements: Sequence[ast.stmt]) -> None:
        self._statements = statements
        # Reading a function's names is slow, and most functions of a notebook are never asked for.
        self.names = cache(Names)

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Needs":
        """The dependencies in these texts, taken as one program."""
        return cls([one for text in texts for one in parsable_statements(text)])

    def statements_for(self, wanted: Iterable[str]) -> set[ast.stmt]:
        """The statements that may bear on the values of these names."""
        needed: set[ast.stmt] = set()
        waiting = list({*wanted, ANY_NAME})
        seen = set(waiting)
        for name in waiting:
            for statement in self._writers.get(name, ()):
                needed.add(statement)
                waiting += self.names(statement).reads - seen
                seen |= self.names(statement).reads
        return needed

    def definitions_behind(self, names: Iterable[str]) -> list[Names]:
        """The names in each function or class that may run when one of these is called."""
        waiting = list(names)
        found: list[Names] = []
        for name in waiting:
            for definition in map(self.names, self._definitions.get(name, ())):
                if definition not in found:
                    found.append(definition)
                    waiting += definition.reads
        return found

    @cached_property
    def _definitions(self) -> dict[str, list[ast.stmt]]:
        found: dict[str, list[ast.stmt]] = {}
        for statement in self._statements:
            if any(isinstance(node, (*DEFINITIONS, ast.Lambda)) for node in ast.walk(statement)):
                for name in set(bound_names(statement)):
                    found.setdefault(name, []).append(statement)
        return found

    @cached_property
    def _writers(self) -> dict[str, list[ast.stmt]]:
        # `time.sleep(9)` has the form of `table.update(...)`, but changes nothing in `time`.
        imports = (one for one in self._statements if isinstance(one, IMPORTS))
        modules = {name for one in imports for name in bound_names(one)}
        writers: dict[str, list[ast.stmt]] = {}
        for statement in self._statements:
            written = set(bound_names(statement))
            if not isinstance(statement, DEFINITIONS):
                names = self.names(statement)
                for run in (names, *self.definitions_behind(names.reads)):
                    written |= run.changes | (run.may_change - modules)
            for name in written:
                writers.setdefault(name, []).append(statement)
        return writers


def bound_names(node: ast.AST) -> Iterator[str]:
    """The names that a statement assigns, defines, imports or deletes in its own scope."""
    waiting = [node]
    for one in waiting:
        if isinstance(one, DEFINITIONS):
            yield one.name
        elif isinstance(one, ast.alias):
            yield one.asname or one.name.partition(".")[0]
        elif isinstance(one, ast.Name) and not isinstance(one.ctx, ast.Load):
            yield one.id
        elif isinstance(one, ast.Name) and one.id == "exec":
            yield ANY_NAME
        elif not isinstance(one, SCOPES):
            waiting += ast.iter_child_nodes(one)


def _local_names(scope: ast.AST) -> frozenset[str]:
    names = {name for child in ast.iter_child_nodes(scope) for name in bound_names(child)}
    for node in ast.walk(getattr(scope, "args", ast.Pass())):
        if isinstance(node, ast.arg):
            names.add(node.arg)
    declared = (node.names for node in without_expressions([scope]) if isinstance(node, ast.Global))
    return frozenset(names.difference(*declared))


def without_expressions(roots: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Like `ast.walk`, but much quicker where only statements are sought."""
    waiting = list(roots)
    for node in waiting:
        yield node
        waiting += (one for one in ast.iter_child_nodes(node) if not isinstance(one, ast.expr))


def _roots(expressions: Iterable[ast.AST]) -> set[str]:
    """The name that each expression starts from, as `a` in `a.b[0]`."""
    roots = set()
    for node in expressions:
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
        if isinstance(node, ast.Name):
            roots.add(node.id)
    return roots
