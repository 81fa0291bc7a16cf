"""Slips in what a loop keeps from round to round.

They show in the text, so they are found beside other faults, and in code too slow to search.
"""

import ast
from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any

from grader.diagnosis.examining.flow import LOOPS, Access, Flow, names_in, variable_of
from grader.diagnosis.examining.report import Remark
from grader.diagnosis.examining.traced import Observation, Traced
from grader.records.calls import Place

_Found = tuple[str, int, str]  # the kind of slip, its line, and the variable
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_LARGE = 100  # a least value so far starts at least this high, which a tolerance does not


def loop_slips(traced: Traced, seen: Observation) -> list[Remark]:
    """The slips in the exercise's loops. The run shows what each variable starts as."""
    outline, found = traced.definitions[traced.name], []
    if not (outline.has_loop and traced.as_written):
        return []
    function, flow = traced.as_written
    assignments = (event for event in seen.first.values() if event.site.kind == "assign")
    starts = {event.site.name: event.result for event in reversed(list(assignments))}
    first_items = set(_set_to_a_first_item(function))
    for loop in (node for node in _statements(function.body) if isinstance(node, LOOPS)):
        found += [*_never_updated(loop, flow, starts, first_items), *_not_reset(loop, flow, starts)]
        if isinstance(loop, ast.For):
            found += _changed_while_read(loop, loop.body)
        if isinstance(loop, ast.For) and not _has_exit(loop):
            found += _last_round_only(loop, flow)
    # What is returned may be a state, which is meant to go on from round to round.
    found = [one for one in found if one[0] != "not_reset" or one[2] not in outline.returned]
    return [Remark(kind, Place(outline.place.source, line), name) for kind, line, name in found]


def _set_to_a_first_item(function: ast.FunctionDef) -> Iterator[str]:
    for node in function.body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Subscript(slice=ast.Constant(0))):
                yield name


def _never_updated(
    loop: ast.For | ast.While, flow: Flow, starts: Mapping[str, Any], first_items: set[str]
) -> Iterator[_Found]:
    """A search for the best, which keeps the winner and forgets its score."""
    in_loop = flow.inside(loop)
    for branch in (node for node in _statements(loop.body) if isinstance(node, ast.If)):
        kept = flow.inside(*branch.body).mentions
        winners = {one.name for one in kept if one.access is Access.BIND}
        only_keeps = all(isinstance(one, ast.Assign) and names_in(one.value) for one in branch.body)
        if not (winners and only_keeps) or winners & in_loop.read:
            continue
        for test in ast.walk(branch.test):
            if isinstance(test, ast.Compare) and isinstance(test.ops[0], _ORDERINGS):
                for name in (getattr(one, "id", "") for one in (test.left, *test.comparators)):
                    start = starts.get(name)
                    is_extreme = isinstance(start, Real) and not 0 < float(start) < _LARGE
                    is_extreme = is_extreme or name in first_items
                    is_set_once = len(flow.lines(name, Access.BIND, Access.UPDATE)) == 1
                    is_only_here = in_loop.lines(name, *Access) == {branch.lineno}
                    if is_extreme and is_set_once and is_only_here:
                        yield "never_updated", branch.body[0].lineno, name


def _not_reset(
    loop: ast.For | ast.While, flow: Flow, starts: Mapping[str, Any]
) -> Iterator[_Found]:
    """A total or flag that an inner loop sets and each outer round uses, but that starts once."""
    in_loop = flow.inside(loop)
    for inner in (node for node in loop.body if isinstance(node, LOOPS)):
        building = flow.inside(inner)
        for name in sorted(building.changed):
            # `total = total + x` reads it once. A state, which steers its own change, is read more.
            reads = [one for one in building.mentions if one[:2] == (name, Access.READ)]
            grows = len(set(reads)) == len(reads) and (reads or building.lines(name, Access.UPDATE))
            is_total = grows and building.first_use(name) and not building.readers(name)
            is_used = in_loop.after(inner).readers(name) and not flow.after(loop).first_use(name)
            elsewhere = in_loop.before(inner).changed | in_loop.after(inner).changed
            is_total = is_total and _is_blank(starts.get(name))
            # A flag that ends the outer loop is meant to stay set.
            is_flag = isinstance(starts.get(name), bool) and name not in building.read
            is_flag = is_flag and not _has_exit(loop, ignoring=inner)
            if (is_total or is_flag) and is_used and name not in elsewhere:
                lines = flow.before(loop).lines(name, Access.BIND)
                yield from (("not_reset", line, name) for line in sorted(lines)[-1:])


def _is_blank(value: Any) -> bool:
    """Whether a total could start with this value. A list may have been filled since."""
    return value == 0 if isinstance(value, Real) else hasattr(value, "__len__")


def _last_round_only(loop: ast.For, flow: Flow) -> Iterator[_Found]:
    """A value that belongs to one item of the loop, and is used once the loop is over."""
    in_loop, later, items = flow.inside(loop), flow.after(loop), names_in(loop.target)
    carried = in_loop.changed & _used_before_set(loop.body, flow, items.copy())
    for line, target, value in _certain_assignments([loop]):
        name, sources = variable_of(target), in_loop.sources(names_in(value))
        used_on = later.first_use(name)
        is_for_one_item = name in items or (sources & items and not sources & carried)
        if not (used_on and is_for_one_item):
            continue
        if isinstance(target, ast.Subscript):
            indices = in_loop.sources(names_in(target) - {name})
            if in_loop.lines(name, *Access) == {line} and not indices & (items | carried):
                yield "overwritten", line, name
        elif name in in_loop.read and name not in carried:
            yield "left_over", used_on, name
        elif name not in items | carried:
            yield "overwritten", line, name


def _used_before_set(block: list[ast.stmt], flow: Flow, bound: set[str]) -> set[str]:
    """The variables whose earlier values a block may use. It adds those that it sets to `bound`."""
    used = set()
    for node in block:
        for name, access, _line in (one for one in flow.mentions if one.line == node.lineno):
            if access is Access.BIND:
                bound.add(name)
            elif name not in bound:
                used.add(name)
        if isinstance(node, ast.If):
            then, otherwise = bound.copy(), bound.copy()
            used |= _used_before_set(node.body, flow, then)
            used |= _used_before_set(node.orelse, flow, otherwise)
            bound |= then & otherwise
        else:
            used |= _used_before_set(getattr(node, "body", []), flow, bound)
    return used


def _changed_while_read(loop: ast.For, block: list[ast.stmt]) -> Iterator[_Found]:
    """An item is taken out of the list that the loop is going through, and the loop goes on."""
    source = ast.unparse(loop.iter)
    last = block[-1] if block else None
    leaves = isinstance(last, ast.Return) or (isinstance(last, ast.Break) and _ends(loop, last))
    for node in () if leaves else block:
        match node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "remove" | "pop"))) | ast.Delete(
                [ast.Subscript(ast.Name(name))]
            ) if source in (name, f"enumerate({name})", f"range(len({name}))"):
                yield "changed_while_read", node.lineno, name
        for inner in (getattr(node, "body", []), getattr(node, "orelse", [])):
            yield from _changed_while_read(loop, inner)


def _ends(loop: ast.For, leaving: ast.Break) -> bool:
    """Whether a `break` belongs to this loop, and not to one inside it."""
    inner = (node for node in _statements(loop.body) if isinstance(node, LOOPS))
    return not any(leaving in _statements(node.body) for node in inner)


def _has_exit(loop: ast.For | ast.While, ignoring: ast.stmt | None = None) -> bool:
    block = [node for node in loop.body if node is not ignoring]
    return any(isinstance(node, ast.Break | ast.Return) for node in _statements(block))


def _certain_assignments(block: list[ast.stmt]) -> Iterator[tuple[int, ast.expr, ast.expr]]:
    """The line, target and value of each assignment to something that the block always assigns."""
    for node in block:
        if isinstance(node, ast.Assign):
            yield node.lineno, node.targets[0], node.value
        elif isinstance(node, ast.For):
            items = (one for one in ast.walk(node.target) if isinstance(one, ast.Name))
            yield from ((node.lineno, one, node.iter) for one in items)
            yield from _certain_assignments(node.body)
        elif isinstance(node, ast.If):
            otherwise = {ast.dump(one[1]) for one in _certain_assignments(node.orelse)}
            then = _certain_assignments(node.body)
            yield from (one for one in then if ast.dump(one[1]) in otherwise)


def _statements(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements of a block at any depth, without those of an inner function."""
    for node in block:
        yield node
        if not isinstance(node, ast.FunctionDef):
            yield from _statements(getattr(node, "body", []) + getattr(node, "orelse", []))
