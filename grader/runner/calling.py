"""Answering one call with one function."""

import sys
from collections.abc import Callable
from typing import Any

from grader.records.calls import Call, Reply
from grader.records.plain import decode, encode
from grader.runner.exceptions import diagnose
from grader.runner.failure import Failure, word
from grader.runner.restriction import watching


class Restricted(Exception):
    """The call ran the library that is this error's argument."""


def call_function(function: Callable[..., Any], call: Call) -> Reply:
    """Answer with a live function, such as one in the notebook that is running."""
    try:
        return Reply(decode(evaluate(function, call)))
    except Restricted as error:
        failure = Failure("restricted", subject=error.args[0])
    except BaseException as error:
        home = getattr(function, "__globals__", None)
        failure = diagnose(error, lambda f: "" if f.f_globals is home else None, call.function)
    return Reply(fault=word(failure, call, None))


def evaluate(function: Callable[..., Any], call: Call, *, again: bool = True) -> bytes:
    """The encoded result. Raises whatever the function does, or `Restricted`."""
    args, kwargs = decode(call.arguments)
    modules = len(sys.modules)
    loaded = [library for library in call.restricted if library in sys.modules]
    used: list[str] = []
    if not loaded:
        result = function(*args, **kwargs)
    else:
        try:
            with watching(loaded, used):
                result = function(*args, **kwargs)
        except Exception:
            if not used or len(sys.modules) != modules:
                raise
            raise Restricted(used[0]) from None
    if again and len(sys.modules) != modules:
        # Importing a library runs its code, and is allowed. Only a second call shows real use.
        unseen = any(name in sys.modules and name not in loaded for name in call.restricted)
        if used or unseen:
            return evaluate(function, call, again=False)
    if used:
        raise Restricted(used[0])
    return encode(result)
