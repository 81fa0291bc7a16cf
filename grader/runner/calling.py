"""Carrying out a call with student code, and keeping the objects that cannot leave its process."""

import builtins
import copy
import operator
import pickle
import sys
from base64 import b64decode
from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import Any

from grader.records.calls import Call
from grader.records.plain import decode, encode
from grader.runner.failure import Failure
from grader.runner.restriction import StudentCode, watching

CallBack = Callable[[bytes], bytes]


def _arguments_after(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    function(*args, **kwargs)
    return args


def _attribute(target: Any, name: str) -> tuple[Any, ...]:
    try:
        return (getattr(target, name),)
    except AttributeError:
        return ()


def class_name(kind: type) -> str:
    """What tells a class from others, in whichever process."""
    return f"{kind.__module__}.{kind.__qualname__}"


# What a check can do with an object. Nothing here compares, so no object has a say in that.
OPERATIONS: dict[str, Callable[..., Any]] = {
    "call": operator.call,
    "arguments_after": _arguments_after,
    "get": _attribute,
    "set": setattr,
    "item": operator.getitem,
    "length": len,
    "list": list,
    "copy": copy.deepcopy,
    "classes": lambda target: list(map(class_name, type(target).__mro__)),
}


class Callee:
    """The student's side of a series of calls."""

    def __init__(self, code: StudentCode | None = None) -> None:
        self._code = code  # None for the course's own functions, which nothing restricts
        self._trial = 0
        self._objects: dict[int, Any] = {}  # by the number that the check knows
        self._numbers: dict[int, int] = {}  # by `id`

    def evaluate(self, exercise: Any, call: Call, call_back: CallBack | None) -> bytes | Failure:
        """The encoded result, or a failure if the call used what is restricted.

        Any exception from the student's code is left to the caller.
        """
        if call.trial != self._trial:
            self._trial, self._objects, self._numbers = call.trial, {}, {}
        target = exercise if call.target is None else self._objects[call.target]
        for is_repeat in (False, True):
            args, kwargs = decode(
                call.arguments, partial(self._resolve, call_back), text_arrays=True
            )
            module_count = len(sys.modules)
            used: list[str] = []
            try:
                with watching(call.restricted, self._code, used) as unwatched:
                    result = OPERATIONS[call.operation](target, *args, **kwargs)
            except Exception:
                if not used or len(sys.modules) != module_count:
                    raise
                break
            if is_repeat or len(sys.modules) == module_count or not (used or unwatched()):
                break
            # Importing a library runs its code, and is allowed. Only a second call shows real use,
            # but a method may have changed its object, and so is judged on its next call.
            if call.target is not None:
                return encode(result, self._refer)
        return Failure("restricted", subject=used[0]) if used else encode(result, self._refer)

    def callback(self, number: int, call_back: CallBack | None) -> Callable[..., Any]:
        """The check's function of this number, for student code to call."""
        return _Callback(number, partial(self._ask, call_back))

    def _refer(self, value: Any) -> list[Any]:
        if isinstance(value, _Callback):
            return ["callback", value.number]
        number = self._numbers.setdefault(id(value), len(self._objects))
        self._objects[number] = value
        return ["object", number]

    def _resolve(self, call_back: CallBack | None, type_name: str, kind: str, content: Any) -> Any:
        """Build an argument that is not plain data. `checks.arguments` lists the kinds."""
        if kind == "object":
            return self._objects[content]
        if kind == "callback":
            return self.callback(content, call_back)
        if kind == "copy":  # only a check's arguments and callbacks are read here
            unpickler = _Unpickler(BytesIO(b64decode(content[0])))
            unpickler.parts = content[1]
            return unpickler.load()
        members = {name: staticmethod(value) for name, value in content.items() if name[0] == "_"}
        stand_in = type(type_name, (), members)()
        vars(stand_in).update(content)
        return stand_in

    def _ask(self, call_back: CallBack | None, number: int, args: Any, kwargs: Any) -> Any:
        assert call_back
        reply = call_back(encode([number, args, kwargs], self._refer))
        exception, value = decode(reply, partial(self._resolve, call_back), text_arrays=True)
        if exception:
            raise getattr(builtins, exception)(value)
        return value


class _Unpickler(pickle.Unpickler):
    """Rebuilds a library's object, with the check's functions and the student's objects in it."""

    parts: list[Any]

    def persistent_load(self, index: int) -> Any:
        return self.parts[index]


class _Callback:
    """A function of the check's. It runs in the check's process, and can only be called."""

    def __init__(self, number: int, ask: Callable[[int, Any, Any], Any]) -> None:
        self.number, self._ask = number, ask
        self.__name__ = "function"

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._ask(self.number, args, kwargs)

    def __deepcopy__(self, memo: object) -> "_Callback":
        return self  # as with any function
