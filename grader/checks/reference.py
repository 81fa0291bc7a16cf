"""The reference solution as a hidden check calls it."""

import copy
import warnings
from typing import Any

from grader.checks.arguments import is_copied
from grader.records.plain import decode, encode

# Every student gets the same inputs, so the reference answers each of them once.
_MOST_REMEMBERED = 4096
_remembered: dict[tuple[Any, bytes], bytes] = {}


class Reference:
    """Calls a function on copies of its arguments. Objects come out as they are."""

    def __init__(self, function: Any, *, remember: bool = True) -> None:
        self.__wrapped__ = function
        self._remember = remember

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        objects: list[Any] = []

        def keep(value: Any) -> list[int]:
            objects.append(value)
            return [len(objects) - 1]

        def find(_type_name: str, number: int) -> Any:
            return objects[number]

        arguments = encode([args, kwargs], keep)
        key = (self.__wrapped__, arguments)
        if not objects and key in _remembered:
            return decode(_remembered[key])
        # A student gets a copy of a library's object, so the check's own must not change here.
        objects[:] = [copy.deepcopy(one) if is_copied(one) else one for one in objects]
        args, kwargs = decode(arguments, find, text_arrays=True)
        try:
            with warnings.catch_warnings(action="ignore"):
                result = encode(self.__wrapped__(*args, **kwargs), keep)
        except AssertionError as error:
            raise RuntimeError("the reference solution failed an assertion") from error
        if self._remember and not objects:
            _remembered[key] = result
            if len(_remembered) > _MOST_REMEMBERED:
                del _remembered[next(iter(_remembered))]
        return decode(result, find)
