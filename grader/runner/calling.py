"""Answering one call with one function."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from grader.records.calls import Call, Reply
from grader.records.plain import decode, encode
from grader.runner.exceptions import failure_from_exception
from grader.runner.failure import Failure, to_fault
from grader.runner.restriction import watching


def call_function(function: Callable[..., Any], call: Call) -> Reply:
    """Answer a call with a function object, such as one in the notebook that is running."""
    try:
        result = evaluate(function, call)
        if isinstance(result, bytes):
            return Reply(decode(result))
    except BaseException as error:
        home = getattr(function, "__globals__", None)
        result = failure_from_exception(
            error, lambda f: "" if f.f_globals is home else None, call.function
        )
    return Reply(fault=to_fault(result, call, None))


def evaluate(function: Callable[..., Any], call: Call, *, retry: bool = True) -> bytes | Failure:
    """Return the function's encoded result, or a failure if it ran a restricted library.

    Any other exception from the function is left to the caller.
    """
    args, kwargs = decode(call.arguments)
    module_count = len(sys.modules)
    loaded = [library for library in call.restricted if library in sys.modules]
    used: list[str] = []
    try:
        with watching(loaded, used) if loaded else nullcontext():
            result = function(*args, **kwargs)
    except Exception:
        if not used or len(sys.modules) != module_count:
            raise
        return Failure("restricted", subject=used[0])
    if retry and len(sys.modules) != module_count:
        # Importing a library runs its code, and is allowed. Only a second call shows real use.
        unwatched = any(name in sys.modules and name not in loaded for name in call.restricted)
        if used or unwatched:
            return evaluate(function, call, retry=False)
    return Failure("restricted", subject=used[0]) if used else encode(result)
