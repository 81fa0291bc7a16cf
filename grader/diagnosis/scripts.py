"""A check's use of an object, recorded as one case: build it, call its methods, read from it."""

import copy
import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from grader.checks.handles import Handle
from grader.records.calls import Call, Reply
from grader.records.plain import decode, encode
from grader.runner.calling import OPERATIONS

_WAYS = ("call", "get", "set", "item", "length")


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


def record(calls: Sequence[Call], replies: Sequence[Reply]) -> tuple[str, list[Any], list[Any]]:
    """The script, its arguments and its results, as far as the calls can be made again."""
    actions, values, results = list[Action](), [], []
    givers: dict[int | None, int] = {None: 0}
    for call, reply in zip(calls, replies, strict=True):
        is_plain = b'{"reference":' not in call.arguments and encode(reply.value) != b'"raised"'
        if not is_plain or reply.fault or call.target not in givers or call.operation not in _WAYS:
            break
        args, kwargs = decode(call.arguments, text_arrays=True)
        named = call.operation in ("get", "set")
        gives_data = reply.value is not None and b'{"opaque":' not in encode(reply.value)
        target, name, count = givers[call.target], list(args[:named]), len(args) - named
        actions.append(Action(call.operation, target, name, count, list(kwargs), gives_data))
        values += [*args[named:], *kwargs.values()]
        results += [reply.value] * gives_data
        if isinstance(reply.value, Handle):
            givers[reply.value._number] = len(actions)
    return json.dumps(actions), values, results


def perform(operation: str, exercise: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Carry out a case's operation. A script gives a tuple of all the data that it got."""
    if not is_script(operation):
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
