"""A check's use of an object, recorded as one case: build it, call its methods, read from it."""

import copy
import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from grader.checks.handles import Handle
from grader.records.calls import Call, Reply
from grader.records.plain import decode, encode
from grader.runner.calling import OPERATIONS

_WAYS = ("call", "get", "set", "item", "length")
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
    owners = {_object_in(reply): i for i, reply in reversed(list(enumerate(replies)))}
    needs = [
        i if call.target is None else owners.get(call.target, 0) for i, call in enumerate(calls)
    ]
    starts = [i for i in range(len(pairs)) if min(needs[i:]) >= i]
    for start, end in pairwise([*starts, len(pairs)]):
        call, reply = pairs[start]
        if end - start > 1:
            yield from _script(pairs[start:end])
        elif (given := _arguments(call, reply)) and b'{"opaque":' not in encode(reply.value):
            yield call.operation, given[0], given[1], reply.value


def _script(pairs: Sequence[tuple[Call, Reply]]) -> Iterator[Recorded]:
    actions, values, results = list[Action](), [], []
    givers: dict[int | None, int] = {None: 0}
    for call, reply in pairs:
        given = _arguments(call, reply)
        if not given or call.target not in givers or call.operation not in _WAYS:
            break
        args, kwargs = given
        named = call.operation in ("get", "set")
        gives_data = reply.value is not None and b'{"opaque":' not in encode(reply.value)
        target, name, count = givers[call.target], list(args[:named]), len(args) - named
        actions.append(Action(call.operation, target, name, count, list(kwargs), gives_data))
        values += [*args[named:], *kwargs.values()]
        results += [reply.value] * gives_data
        givers[_object_in(reply)] = len(actions)
    if results:
        yield json.dumps(actions), tuple(values), {}, tuple(results)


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
    values, given, results = iter(args), [exercise], []
    for action in _actions(operation):
        positional = [next(values) for _ in range(action.positional)]
        named = {name: next(values) for name in action.keywords}
        do: Any = getattr if action.operation == "get" else OPERATIONS[action.operation]
        given.append(do(given[action.target], *action.attribute, *positional, **named))
        if action.gives_data:
            results.append(copy.deepcopy(given[-1]))
    return tuple(results)


def as_python(
    script: str, exercise: str, values: Sequence[Any], typed: Callable[[Any], str]
) -> str:
    """A script as one line of code, which ends in the tuple of its results."""
    texts, names, lines, results = map(typed, values), [exercise], [], []
    for number, action in enumerate(_actions(script), 1):
        arguments = [next(texts) for _ in range(action.positional)]
        listed = ", ".join([*arguments, *(f"{name}={next(texts)}" for name in action.keywords)])
        target, attribute = names[action.target], "".join(action.attribute)
        code = {
            "call": f"{target}({listed})",
            "get": f"{target}.{attribute}",
            "set": f"setattr({target}, {attribute!r}, {listed})",
            "item": f"{target}[{listed}]",
            "length": f"len({target})",
        }[action.operation]
        is_method = action.operation == "get" and not action.gives_data
        names.append(code if is_method else f"v{number}")
        lines += [] if is_method else [f"v{number} = {code}"]
        results += [names[-1]] * action.gives_data
    return "; ".join([*lines, f"({', '.join(results)}{',' * (len(results) == 1)})"])


@cache
def _actions(script: str) -> list[Action]:
    return [Action(*fields) for fields in json.loads(script)]
