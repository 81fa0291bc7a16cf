"""Recording a check's calls, so that they can be made again.

All that a check does with one object makes one script: build it, call its methods, read from it.
"""

import copy
import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

from grader.checks.describe import as_code
from grader.checks.handles import Handle
from grader.records.calls import Call, Reply
from grader.records.plain import decode, encode
from grader.runner.calling import OPERATIONS

_SCRIPTED = ("call", "get", "set", "item", "length")
# An operation or a script, its positional and keyword arguments, and its result.
Recorded = tuple[str, tuple[Any, ...], dict[str, Any], Any]


class Action(NamedTuple):
    """One operation of a script. Its arguments are the next ones in the case's own."""

    operation: str
    target: int  # the earlier action that gave the object, counted from 1; 0 for the exercise
    attribute: list[str]  # its name, for "get" and "set"
    positional: int  # how many such arguments it takes
    keywords: list[str]
    gives_data: bool


def is_script(operation: str) -> bool:
    """Whether a case's `operation` is a script, and not the name of a single operation."""
    return operation not in OPERATIONS


def record(calls: Sequence[Call], replies: Sequence[Reply]) -> Iterator[Recorded]:
    """A check's calls, as far as they can be made again. Those of one object make a script."""
    pairs = list(zip(calls, replies, strict=True))
    creators = {_object_in(reply): i for i, reply in reversed(list(enumerate(replies)))}
    # For each call, the index of the call that made its target. A script may start only where no
    # later call needs an earlier one.
    needs = [i if c.target is None else creators.get(c.target, 0) for i, c in enumerate(calls)]
    starts = [i for i in range(len(pairs)) if min(needs[i:]) >= i]
    for start, end in pairwise([*starts, len(pairs)]):
        call, reply = pairs[start]
        if end - start > 1:
            yield from _script(pairs[start:end])
        elif (given := _arguments(call, reply)) and _is_plain(reply.value):
            yield call.operation, given[0], given[1], reply.value


def _script(pairs: Sequence[tuple[Call, Reply]]) -> Iterator[Recorded]:
    actions, values, results = list[Action](), [], []
    creators: dict[int | None, int] = {None: 0}
    for call, reply in pairs:
        given = _arguments(call, reply)
        if not given or call.target not in creators or call.operation not in _SCRIPTED:
            break
        args, kwargs = given
        attribute = list(args[:1]) if call.operation in ("get", "set") else []
        args = args[len(attribute) :]
        gives_data = reply.value is not None and _is_plain(reply.value)
        target = creators[call.target]
        actions.append(Action(call.operation, target, attribute, len(args), [*kwargs], gives_data))
        values += [*args, *kwargs.values()]
        if gives_data:
            results.append(reply.value)
        creators[_object_in(reply)] = len(actions)
    if results:
        yield json.dumps(actions), tuple(values), {}, tuple(results)


def _is_plain(value: Any) -> bool:
    return b'{"opaque":' not in encode(value)


def _object_in(reply: Reply) -> int | None:
    """The number of the object that a call gave, or -1."""
    return reply.value._number if isinstance(reply.value, Handle) else -1


def _arguments(call: Call, reply: Reply) -> Any:
    """The arguments of a call that gave a value, or None unless they are data and callbacks."""
    kinds = set(re.findall(rb'{"reference":\["[^"]*","(\w+)"', call.arguments))
    if kinds - {b"callback"} or reply.fault or encode(reply.value) == b'"raised"' or not call.link:
        return None
    return decode(call.arguments, call.link.resolve, text_arrays=True)


def perform(operation: str, exercise: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Carry out a case's operation. A script gives a tuple of all the data that it got."""
    if operation in OPERATIONS:
        return OPERATIONS[operation](exercise, *args, **kwargs)
    objects, results = [exercise], []
    for action, positional, named in _with_arguments(operation, args):
        do: Any = getattr if action.operation == "get" else OPERATIONS[action.operation]
        objects.append(do(objects[action.target], *positional, **named))
        if action.gives_data:
            results.append(copy.deepcopy(objects[-1]))
    return tuple(results)


def as_python(
    script: str, exercise: str, values: Sequence[Any], typed: Callable[[Any], str]
) -> str:
    """A script as one line of code, which ends in the tuple of its results."""
    names, lines, results = [exercise], [], []
    for number, (action, positional, named) in enumerate(_with_arguments(script, values), 1):
        code = as_code(action.operation, names[action.target], positional, named, typed)
        is_method = action.operation == "get" and not action.gives_data
        names.append(code if is_method else f"v{number}")
        if not is_method:
            lines.append(f"v{number} = {code}")
        if action.gives_data:
            results.append(names[-1])
    comma = "," if len(results) == 1 else ""
    return "; ".join([*lines, f"({', '.join(results)}{comma})"])


def _with_arguments(script: str, values: Sequence[Any]) -> Iterator[tuple[Action, Any, Any]]:
    """Each action of a script, with its positional and keyword arguments."""
    remaining = iter(values)
    for action in map(Action._make, json.loads(script)):
        positional = [*action.attribute, *islice(remaining, action.positional)]
        yield action, positional, {name: next(remaining) for name in action.keywords}
