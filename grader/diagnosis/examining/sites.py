"""Rewriting code so that each of its operations goes through a table of functions.

`a + b` becomes `__hooks__[7](a, b)`, and entry 7 starts as addition. The code is compiled once.
After that, watching an operation or editing it only takes another function in the table.
"""

import ast
import builtins
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from grader.records.calls import Place

Hook = Callable[..., Any]
ARITHMETIC = (operator.add, operator.sub, operator.mul, operator.truediv)
HOOKS, TAKE_STEPS = "__hooks__", "__take_steps__"
OPERATORS: dict[type, Hook] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.MatMult: operator.matmul,
    ast.BitXor: operator.xor,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
}
COMPARISONS: dict[type, Hook] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_UNARY: dict[type, Hook] = {
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Invert: operator.invert,
}


def unchanged(value: Any = None) -> Any:
    """The hook of a site that only passes a value on."""
    return value


@dataclass(eq=False)
class Site:
    """One operation in the code."""

    index: int
    kind: str  # see the calls of `Rewriter._hook`
    place: Place
    original: Hook  # what the code as it is written does here
    name: str = ""  # of the variable, the attribute or the function
    columns: tuple[int, int] = (0, 0)  # where it is written, if that is on one line
    operands: list["Site | None"] = field(default_factory=list)
    operator: "Site | None" = None  # the one on the same line of which this is an operand


class Rewriter(ast.NodeTransformer):
    """Rewrites definitions in place, and lists their sites. `names` are the code's globals."""

    def __init__(self, names: Mapping[str, Any]) -> None:
        self.sites: list[Site] = []
        self._names = names
        self._made: dict[ast.AST, Site] = {}
        self._source = ""
        self._bound: set[str] = set()

    def rewrite(self, definition: ast.stmt, source: str, bound: set[str]) -> ast.stmt:
        """Rewrite one top-level definition. `bound` are the names that it assigns anywhere."""
        self._source, self._bound = source, bound
        rewritten: ast.stmt = self.visit(definition)
        return rewritten

    def _hook(
        self, kind: str, node: Any, original: Hook, *operands: ast.expr, name: str = ""
    ) -> ast.Call:
        site = Site(len(self.sites), kind, Place(self._source, node.lineno), original, name)
        site.operands = [self._made.get(operand) for operand in operands]
        for operand in site.operands if kind == "operator" else ():
            if operand and operand.place == site.place:
                operand.operator = site
        if node.lineno == node.end_lineno:
            site.columns = (node.col_offset, node.end_col_offset)
        self.sites.append(site)
        at = _position(node)
        table = ast.Name(HOOKS, ast.Load(), **at)
        entry = ast.Subscript(table, ast.Constant(site.index, **at), ast.Load(), **at)
        call = ast.Call(entry, list(operands), [], **at)
        self._made[call] = site
        return call

    def _steps(self, node: Any, since: int) -> ast.Call:
        """A call that counts one step for each site from the index `since` on."""
        at = _position(node)
        count = ast.Constant(len(self.sites) - since + 1, **at)
        return ast.Call(ast.Name(TAKE_STEPS, ast.Load(), **at), [count], [], **at)

    def _leave(self, node: ast.AST) -> ast.AST:
        return node

    visit_JoinedStr = visit_Raise = visit_Assert = visit_arguments = _leave
    visit_MatchValue = visit_MatchMapping = visit_MatchClass = _leave

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        node.body = [self.visit(s) if isinstance(s, ast.FunctionDef) else s for s in node.body]
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        since, last = len(self.sites), node.body[-1]
        body = [self.visit(statement) for statement in node.body]
        end = ast.Return(self._hook("end", last, unchanged, name=node.name), **_position(last))
        node.body = [ast.Expr(self._steps(node, since), **_position(node)), *body, end]
        return node

    def _loop(self, node: ast.For | ast.While) -> ast.AST:
        since = len(self.sites)
        self.generic_visit(node)
        if isinstance(node, ast.While):
            node.test = self._hook("while", node, unchanged, node.test)
        node.body.insert(0, ast.Expr(self._steps(node, since), **_position(node)))
        return node

    visit_For = visit_While = _loop

    def _comprehension(self, node: Any) -> ast.AST:
        since = len(self.sites)
        self.generic_visit(node)
        node.generators[-1].ifs.insert(0, self._steps(node, since))
        return self._hook("value", node, unchanged, node)

    visit_ListComp = visit_GeneratorExp = visit_SetComp = visit_DictComp = _comprehension

    def _branch(self, node: ast.If | ast.IfExp) -> ast.AST:
        self.generic_visit(node)
        node.test = self._hook("if", node.test, bool, node.test)
        return node

    visit_If = visit_IfExp = _branch

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if node.value:
            node.value = self._hook("return", node, unchanged, self.visit(node.value))
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        self.generic_visit(node)
        if node.value in self._made:
            node.value = self._hook("statement", node, unchanged, node.value)
        return node

    def visit_Break(self, node: ast.Break) -> list[ast.stmt]:
        return [ast.Expr(self._hook("break", node, unchanged), **_position(node)), node]

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        target, value = node.targets[0], node.value
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for i, (one, part) in enumerate(zip(target.elts, value.elts, strict=False)):
                if isinstance(one, ast.Name) and not isinstance(part, ast.Starred):
                    value.elts[i] = self._hook("assign", node, unchanged, part, name=one.id)
        name = getattr(target, "id", "")
        node.value = self._hook("assign", node, unchanged, node.value, name=name)
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        if node.value is None:
            return node
        return self.visit_Assign(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if any(isinstance(part, ast.Call) for part in ast.walk(node.target)):
            return self.generic_visit(node)  # the target must not be worked out twice
        target: Any = self.generic_visit(node.target)
        read = type(target)(**vars(target) | {"ctx": ast.Load()})
        in_place = getattr(operator, f"i{OPERATORS[type(node.op)].__name__.rstrip('_')}")
        name = getattr(target, "id", "")
        value = self._hook("update", node, in_place, read, self.visit(node.value), name=name)
        return ast.copy_location(ast.Assign([target], value), node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        return self._hook("operator", node, OPERATORS[type(node.op)], node.left, node.right)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        return self._hook("unary", node, _UNARY[type(node.op)], self.visit(node.operand))

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        """`a and b` becomes `(a or b) if hook() else (a and b)`, so an edit can swap the two."""
        self.generic_visit(node)
        other = ast.Or() if isinstance(node.op, ast.And) else ast.And()
        swapped, at = ast.BoolOp(other, node.values, **_position(node)), _position(node)
        return ast.IfExp(self._hook("and or", node, unchanged), swapped, node, **at)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        tests = [COMPARISONS[type(op)] for op in node.ops if type(op) in COMPARISONS]
        if len(tests) != len(node.ops) or len(tests) > 2:
            return node
        if len(tests) == 1:
            return self._hook("comparison", node, tests[0], node.left, *node.comparators)

        def chained(a: Any, b: Any, c: Any, tests: list[Hook] = tests) -> Any:
            return tests[0](a, b) and tests[1](b, c)

        return self._hook("chain", node, chained, node.left, *node.comparators)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        function = node.func
        name = getattr(function, "attr", getattr(function, "id", ""))
        if name == "print":
            return ast.Constant(None, **_position(node))
        if isinstance(function, ast.Attribute):
            function.value = self.visit(function.value)
        elif not isinstance(function, ast.Name):
            function = self.visit(function)
        args = map(self.visit, node.args)
        call = self._hook("call", node, operator.call, function, *args, name=name)
        call.keywords = [self.visit(keyword) for keyword in node.keywords]
        return call

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if not isinstance(node.ctx, ast.Load):
            return node
        if node.id not in self._bound:
            if node.id not in self._names and not hasattr(builtins, node.id):
                return self._hook("undefined", node, _undefined, name=node.id)
            value = self._names.get(node.id, print)
            if callable(value) or isinstance(value, ModuleType):
                return node
        return self._hook("name", node, unchanged, node, name=node.id)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        is_number = isinstance(node.value, int | float)
        return self._hook("constant", node, unchanged, node) if is_number else node

    def _value(self, node: ast.Attribute | ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        is_module = isinstance(self._names.get(getattr(node.value, "id", "")), ModuleType)
        if not isinstance(node.ctx, ast.Load) or is_module:
            return node
        return self._hook("value", node, unchanged, node, name=getattr(node, "attr", ""))

    visit_Attribute = visit_Subscript = _value


def _undefined() -> None:
    raise NameError


def _position(node: Any) -> dict[str, Any]:
    return {"lineno": node.lineno, "col_offset": 0}
