"""Carrying out a call with student code, and keeping the objects that cannot leave its process."""

import builtins
import copy
import operator
import pickle
import sys
from base64 import b64decode
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from io import BytesIO
from typing import Any

from grader.records.calls import Call
from grader.records.plain import decode, encode
from grader.runner.failure import Failure
from grader.runner.restriction import StudentCode, loaded, watching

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
    """A class's full name, which is the same in every process."""
    return f"{kind.__module__}.{kind.__qualname__}"


# What a check can do with an object. There is no comparison, since an object could fake its result.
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
        self._numbers: dict[int, int] = {}  # each object's number, by its `id`

    def evaluate(self, exercise: Any, call: Call, call_back: CallBack | None) -> bytes | Failure:
        """The encoded result, or a failure if the call used what is restricted.

        Any exception from the student's code is left to the caller.
        """
        if call.trial != self._trial:
            self._trial, self._objects, self._numbers = call.trial, {}, {}
        target = exercise if call.target is None else self._objects[call.target]
        result, used, is_in_doubt = self._run(target, call, call_back)
        # Importing a library runs its code, and is allowed. Only a second call shows real use.
        if is_in_doubt and call.target is None:
            result, used, _still_in_doubt = self._run(target, call, call_back)
        elif is_in_doubt:  # a method may have changed its object, so it is judged on its next call
            used = []
        return Failure("restricted", subject=used[0]) if used else encode(result, self._refer)

    def _run(
        self, target: Any, call: Call, call_back: CallBack | None
    ) -> tuple[Any, list[str], bool]:
        """The result, the restricted names that it used, and whether an import confuses that."""
        args, kwargs = self._decode(call.arguments, call_back)
        restricted = call.restricted if self._code else ()
        watched, used, module_count = loaded(restricted), list[str](), len(sys.modules)
        try:
            with watching(watched, self._code, used) if watched and self._code else nullcontext():
                result = OPERATIONS[call.operation](target, *args, **kwargs)
        except Exception:
            if not used or len(sys.modules) != module_count:
                raise
            result = None
        has_imported = len(sys.modules) != module_count
        return result, used, has_imported and (bool(used) or loaded(restricted) != watched)

    def callback(self, number: int, call_back: CallBack | None) -> Callable[..., Any]:
        """The check's function of this number, for student code to call."""
        return _Callback(number, partial(self._ask, call_back))

    def _refer(self, value: Any) -> list[Any]:
        if isinstance(value, _Callback):
            return ["callback", value.number]
        number = self._numbers.setdefault(id(value), len(self._objects))
        self._objects[number] = value
        return ["object", number]

    def _decode(self, data: bytes, call_back: CallBack | None) -> Any:
        return decode(data, partial(self._resolve, call_back), text_arrays=True)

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
        exception, value = self._decode(reply, call_back)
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
