"""One check's calls of student code: the check's end of the handles and the callbacks."""

import re
from collections.abc import Callable
from typing import Any

from grader.checks.arguments import CannotCross, reference_to
from grader.checks.handles import Handle, NoValue
from grader.records.calls import Call, Reply
from grader.records.plain import decode, encode
from grader.records.topic import Exercise
from grader.runner.exceptions import builtin_name

_SUFFIXES = {"item": "[...]", "list": "[...]"}


class Session:
    """Makes the calls of one run of a check, and records them with their replies.

    `number` tells this run's objects from those of any other.
    """

    def __init__(
        self, exercise: Exercise, answer: Callable[[Call], Reply], *, public: bool, number: int = 0
    ) -> None:
        self.calls: list[Call] = []
        self.replies: list[Reply] = []
        self.has_state = False
        self.student = self.function(exercise.name)
        self._exercise, self._answer, self._public = exercise, answer, public
        self._number = number
        self._handles: dict[int, Handle] = {}
        self._callbacks: list[Callable[..., Any]] = []
        self._subject = ""  # how feedback names an object that the running call returns
        self._ending: BaseException | None = None  # raised in a callback, and ends the check

    def function(self, name: str) -> Handle:
        """Any exercise of the same topic. It can be given the objects that the others return."""
        return Handle("function", None, name, self._perform)

    def resolve(self, type_name: str, kind: str, number: int) -> Any:
        """The handle, or the check's own function, that a reference stands for."""
        if kind == "callback":
            return self._callbacks[number]
        self.has_state = True
        if number not in self._handles:
            handle = Handle(str(type_name), int(number), self._subject, self._perform)
            self._handles[number] = handle
        return self._handles[number]

    def call_back(self, request: bytes) -> bytes:
        """Run a function that the check passed in. Student code gets its value or its exception."""
        number, args, kwargs = decode(request, self.resolve)
        try:
            return encode(["", self._callbacks[number](*args, **kwargs)], self._refer)
        except (AssertionError, CannotCross, NoValue) as error:
            self._ending = self._ending or error  # whether or not the student's code catches it
            return encode(["RuntimeError", "the check has ended"])
        except Exception as error:
            # The text could quote what a hidden check keeps to itself.
            name = "ValueError" if isinstance(error, UnicodeError) else builtin_name(error)
            text = str(error)[:500] if self._public else "in a function of the check"
            return encode([name, text])

    def _refer(self, value: Any) -> list[Any]:
        if not isinstance(value, Handle):
            return reference_to(value, self.add_callback)
        if value._number is None:  # an exercise itself
            return ["callback", self.add_callback(value)]
        if self._handles.get(value._number) is not value:
            raise CannotCross("the check passes an object that another check got.")
        return ["object", value._number]

    def add_callback(self, function: Callable[..., Any]) -> int:
        """Let the student's code call this function. Returns the number that it is known by."""
        self.has_state = True
        if all(function is not known for known in self._callbacks):
            self._callbacks.append(function)
        return next(n for n, known in enumerate(self._callbacks) if known is function)

    def _perform(
        self, target: Handle, operation: str, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        exercise = self._exercise
        call = Call(
            exercise.topic,
            re.split(r"[.(\[]", target._subject)[0],  # the exercise that the handle came from
            encode([args, kwargs], self._refer),
            exercise.restricted,
            operation,
            target._number,
            self._number,
            subject=target._subject,
            limits=exercise.limits,
            link=self,
        )
        suffix = f".{args[0]}" if operation == "get" else _SUFFIXES.get(operation, "(...)")
        self._subject = target._subject + suffix
        reply = self._answer(call)
        ending, self._ending = self._ending, None
        if isinstance(ending, NoValue):  # that call is the last on record, and says what happened
            raise ending
        value = reply.value
        if operation == "get" and not reply.fault:
            value = value[:1] if isinstance(value, tuple) else ()
            reply = Reply(value[0] if value else None)
        self.calls.append(call)
        self.replies.append(Reply() if ending else reply)
        if ending:
            raise ending
        if reply.fault:
            raise NoValue(reply.fault, self._forgive_fault)
        return value

    def _forgive_fault(self) -> None:
        self.replies[-1] = Reply("raised")
