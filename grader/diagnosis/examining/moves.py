"""Edits that move whole statements: into a loop, out of one, or past their neighbour."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from grader.diagnosis.examining.flow import LOOPS, Access, Flow

Block = list[ast.stmt]
_MOST_MOVED = 3  # statements at a time


class Move(NamedTuple):
    """Another arrangement of a function's statements."""

    slip: str  # that it undoes. See `sentences.REMARKS`.
    moved: Block
    blocks: list[tuple[Block, Block]]  # each block that changes, with what it then holds


def moves(body: Block, flow: Flow, earlier: tuple[ast.Assign, ...] = ()) -> Iterator[Move]:
    """The moves in a rewritten block that could change its result, and not just make it crash.

    `earlier` are the assignments that always run before the block.
    """
    for i, statement in enumerate(body):
        if isinstance(statement, LOOPS):
            yield from _repeated_in(statement, earlier, flow)
            yield from _started_before(body, i, flow)
        if isinstance(statement, (*LOOPS, ast.If)):
            yield from _indented(body, i, flow)
            yield from _unindented(body, i, flow)
            for inner in (statement.body, statement.orelse):
                yield from moves(inner, flow, earlier)
        if isinstance(statement, ast.If):
            yield from _chained(body, i, statement)
        if isinstance(statement, ast.Break | ast.Continue):
            other = ast.Continue() if isinstance(statement, ast.Break) else ast.Break()
            yield Move("", [statement], [(body, [*body[:i], ast.copy_location(other, statement)])])
        if isinstance(statement, ast.Assign):
            earlier += (statement,)
        yield from _exchanged(body, i, flow)


def _repeated_in(
    loop: ast.For | ast.While, earlier: tuple[ast.Assign, ...], flow: Flow
) -> Iterator[Move]:
    """An assignment from before the loop also starts each round."""
    in_loop = flow.inside(loop)
    counting, *rest = loop.body  # the rewriter's count of steps stays first
    for assignment in earlier:
        own = flow.inside(assignment)
        is_used = any(in_loop.readers(name) and in_loop.first_use(name) for name in own.changed)
        if is_used and (own.changed | own.read) & in_loop.changed:
            yield Move("only_once", [assignment], [(loop.body, [counting, assignment, *rest])])


def _started_before(body: Block, i: int, flow: Flow) -> Iterator[Move]:
    """An assignment that starts a variable in each round does so once, before the loop."""
    inner, in_loop = _last_block(body[i]), flow.inside(body[i])
    for one in (one for one in inner if isinstance(one, ast.Assign)):
        own, changed_later = flow.inside(one), in_loop.after(one).changed
        if own.changed & changed_later and not own.read & in_loop.changed:
            without = [other for other in inner if other is not one]
            outer = [*body[:i], one, *body[i:]]
            yield Move("every_round", [one], [(body, outer), (inner, without)])


def _indented(body: Block, i: int, flow: Flow) -> Iterator[Move]:
    """The statements after a loop or a branch go to its end."""
    inner, owner = _last_block(body[i]), flow.inside(body[i])
    for end in range(i + 2, min(i + 1 + _MOST_MOVED, len(body)) + 1):
        moved = body[i + 1 : end]
        if not _is_movable(moved[-1]) or not _interact(owner, flow.inside(moved[-1])):
            return
        outer = body[: i + 1] + body[end:]
        yield Move("indentation", moved, [(inner, inner + moved), (body, outer)])


def _unindented(body: Block, i: int, flow: Flow) -> Iterator[Move]:
    """The last statements of a loop or a branch go after it."""
    inner = _last_block(body[i])
    fewest_left = 1 + isinstance(body[i], LOOPS)
    for start in reversed(range(max(fewest_left, len(inner) - _MOST_MOVED), len(inner))):
        moved = inner[start:]
        if not _is_movable(moved[0]):
            return
        after = [*body[: i + 1], *moved, *body[i + 1 :]]
        yield Move("indentation", moved, [(inner, inner[:start]), (body, after)])


def _chained(body: Block, i: int, branch: ast.If) -> Iterator[Move]:
    """Each next `if` becomes an `elif`, one more at a time, or an `elif` becomes an `if`."""
    links: list[tuple[Block, Block]] = []
    for end, (one, following) in enumerate(pairwise(body[i:]), i + 2):
        if not (isinstance(one, ast.If) and isinstance(following, ast.If)) or one.orelse:
            break
        links.append((one.orelse, [following]))
        yield Move("", [body[i + 1]], [*links, (body, body[: i + 1] + body[end:])])
    otherwise = branch.orelse
    if len(otherwise) == 1 and isinstance(otherwise[0], ast.If):
        after = [*body[: i + 1], *otherwise, *body[i + 1 :]]
        yield Move("", otherwise[:], [(otherwise, []), (body, after)])


def _exchanged(body: Block, i: int, flow: Flow) -> Iterator[Move]:
    """A statement and the next one change places."""
    pair = body[i : i + 2]
    if len(pair) == 2 and all(map(_is_movable, pair)):
        first, second = map(flow.inside, pair)
        needed = {name for name in first.changed if second.first_use(name)}
        exists = {one.name for one in flow.before(pair[0]).mentions if one.access is Access.BIND}
        if _interact(first, second) and needed <= exists:
            yield Move("order", pair, [(body, [*body[:i], *pair[::-1], *body[i + 2 :]])])


def _last_block(statement: ast.stmt) -> Block:
    """The block that ends a loop, or a chain of branches."""
    assert isinstance(statement, (*LOOPS, ast.If))
    if not isinstance(statement, ast.If) or not statement.orelse:
        return statement.body
    is_elif = len(statement.orelse) == 1 and isinstance(statement.orelse[0], ast.If)
    return _last_block(statement.orelse[0]) if is_elif else statement.orelse


def _is_movable(statement: ast.stmt) -> bool:
    """Whether the student wrote it, and it does not leave its block. Only those have an end."""
    kinds = (ast.Assign, ast.Expr, ast.If, *LOOPS)
    return isinstance(statement, kinds) and statement.end_lineno is not None


def _interact(first: Flow, second: Flow) -> bool:
    """Whether one of the two changes what the other reads."""
    return bool(first.changed & second.read or second.changed & first.read)
