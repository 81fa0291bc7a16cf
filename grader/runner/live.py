"""A student whose code is already running, as in their own notebook."""

from types import FrameType, FunctionType
from typing import Any

from grader.records.calls import Call, Reply
from grader.runner.calling import Callee
from grader.runner.exceptions import failure_from_exception
from grader.runner.failure import Failure, to_fault


class LiveStudent:
    """Answers calls with whatever these global names hold at the time."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._callee = Callee(self)

    def answer(self, call: Call) -> Reply:
        """The value of a call, or its fault in words."""
        try:
            result = self._callee.evaluate(self._names[call.function], call, call.call_back)
        except BaseException as error:
            result = failure_from_exception(error, self._owner, call.function)
        if isinstance(result, Failure):
            return Reply(fault=to_fault(result, call, None))
        return call.reply(result)

    def files(self) -> set[str]:
        """The file names of the cells that define a function or a method."""
        values = list(self._names.values())
        values += [one for kind in values if isinstance(kind, type) for one in vars(kind).values()]
        functions = (value for value in values if isinstance(value, FunctionType))
        return {one.__code__.co_filename for one in functions if one.__globals__ is self._names}

    def namespaces(self) -> list[dict[str, Any]]:
        """The one set of global names."""
        return [self._names]

    def _owner(self, frame: FrameType) -> str | None:
        return "" if frame.f_globals is self._names else None
