"""Making mutants: copies of a reference solution that each have one small fault."""

import difflib
from collections.abc import Iterator
from dataclasses import dataclass

import libcst as cst
import libcst.matchers as m
from mutmut.mutation.mutators import mutation_operators

# mutmut has no mutations for array code, so these swaps and `_numeric_mutations` add some.
_SWAPS = {"sum": "mean", "min": "max", "minimum": "maximum", "argmin": "argmax", "any": "all"}
_SWAPS |= {"zeros": "ones", "log": "log2"} | {second: first for first, second in _SWAPS.items()}


@dataclass(frozen=True)
class Mutant:
    """The source of a solution with one small change in the named function or class."""

    function: str
    name: str  # has no line number, so an entry in equivalent.toml survives edits elsewhere
    source: str


def mutants_of(source: str) -> list[Mutant]:
    """Return every distinct mutant of the top-level functions and the methods in `source`."""
    module = cst.parse_module(source)
    found = {}
    for top in module.body:
        for label, function in _functions(top):
            for node in m.findall(function.body, m.MatchIfTrue(lambda _node: True)):
                for replacement in _replacements(node):
                    mutated = top.deep_replace(node, replacement)
                    body = [mutated if part is top else part for part in module.body]
                    code = module.with_changes(body=body).code
                    name = f"{label}: {_describe_change(source, code)}"
                    found[code] = Mutant(label.partition(".")[0], name, code)
    found.pop(source, None)
    return list(found.values())


def _functions(node: cst.CSTNode) -> Iterator[tuple[str, cst.FunctionDef]]:
    """A function, or each method of a class, with its name."""
    if isinstance(node, cst.FunctionDef):
        yield node.name.value, node
    elif isinstance(node, cst.ClassDef):
        for member in node.body.body:
            yield from ((f"{node.name.value}.{name}", f) for name, f in _functions(member))


def _replacements(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    for kind, name, operator in mutation_operators:
        # Changing the case of a string only ever crashes or does nothing.
        if isinstance(node, kind) and name not in ("string.lower", "string.upper"):
            yield from operator(node)
    yield from _numeric_mutations(node)


def _numeric_mutations(node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    if isinstance(node, cst.BinaryOperation):  # a term or a factor left out
        for side in (node.left, node.right):
            yield _in_place_of(node, side)
    if isinstance(node, cst.Attribute):
        if node.attr.value == "T":
            yield _in_place_of(node, node.value)
        if node.attr.value in _SWAPS:
            yield node.with_changes(attr=cst.Name(_SWAPS[node.attr.value]))
    if isinstance(node, cst.Call) and isinstance(node.func, cst.Name) and node.func.value in _SWAPS:
        yield node.with_changes(func=cst.Name(_SWAPS[node.func.value]))
    if isinstance(node, cst.Call) and len(node.args) == 1 and not node.args[0].star:
        name = getattr(getattr(node.func, "attr", node.func), "value", "")
        if name in ("abs", "sqrt", "exp", "log", "log1p", "sign", "inv", "sort"):
            yield _in_place_of(node, node.args[0].value)


def _in_place_of(old: cst.BaseExpression, new: cst.BaseExpression) -> cst.BaseExpression:
    needs_brackets = isinstance(new, cst.BinaryOperation) and isinstance(old, cst.Call)
    if new.lpar or not (old.lpar or needs_brackets):
        return new
    return new.with_changes(lpar=[cst.LeftParen()], rpar=[cst.RightParen()])


def _describe_change(before: str, after: str) -> str:
    diff = list(difflib.unified_diff(before.splitlines(), after.splitlines(), n=0))[2:]
    old, new = (" ".join(line[1:].strip() for line in diff if line[0] == sign) for sign in "-+")
    return f"{old}  ->  {new}"
