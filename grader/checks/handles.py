"""What a check holds in place of a student's object, which stays in the student's process."""

import builtins
import copy
import re
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

from grader.checks.compare import Mismatch, as_array, as_tuple, not_plain, wrong_kind
from grader.i18n import _
from grader.records.calls import Fault
from grader.records.plain import Opaque
from grader.runner.calling import class_name

# Carries out an operation on a handle's object: see `runner.calling.OPERATIONS`.
Perform = Callable[["Handle", str, tuple[Any, ...], dict[str, Any]], Any]


class NoValue(BaseException):
    """Ends a check at a call that gave no value. A check's `except Exception` cannot hide it."""

    def __init__(self, fault: Fault, forgive: Callable[[], None]) -> None:
        self.fault = fault
        self.forgive = forgive  # call it if the fault is what the check wanted


class MissingAttribute(Mismatch, AttributeError):
    """Fails the check, unless `hasattr` was asking."""

    def __init__(self, value: Any, name: str) -> None:
        super().__init__(value, _("It has no attribute `{name}`.", name=name))


class Handle(Opaque):
    """A student's function, class or object. Calls, attributes and indexing go to the real one.

    Equality, truth and conversion to an array never do, so the object cannot fake them.
    """

    def __init__(self, type_name: str, number: int | None, subject: str, perform: Perform) -> None:
        super().__init__(type_name)
        self._number, self._subject, self._perform = number, subject, perform

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._perform(self, "call", args, kwargs)

    def __getattr__(self, name: str) -> Any:
        found = () if _is_protocol_name(name) else self._perform(self, "get", (name,), {})
        if not found:
            raise MissingAttribute(self, name)
        return found[0]

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_"):  # a library's own note on the object, which stays with the library
            object.__setattr__(self, name, value)
        else:
            self._perform(self, "set", (name, value), {})

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        found = self._perform(self, "get", ("__dict__",), {})
        return found[0] if found and isinstance(found[0], dict) else {}

    def __getitem__(self, key: Any) -> Any:
        return self._perform(self, "item", (key,), {})

    def __len__(self) -> int:
        return int(as_array(self._perform(self, "length", (), {}), ()))

    def __iter__(self) -> Iterator[Any]:
        entries = self._perform(self, "list", (), {})
        return iter(entries if isinstance(entries, list) else self._refuse())

    def __deepcopy__(self, memo: object) -> Any:
        return self._perform(self, "copy", (), {})

    def _refuse(self, *_args: object, **_options: object) -> NoReturn:
        raise not_plain(self)

    __bool__ = __array__ = __float__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __array_ufunc__ = None


def _is_protocol_name(name: str) -> bool:
    """Whether Python or numpy gives it a meaning, as with `__wrapped__` or `__array_struct__`."""
    return name.startswith(("__array", "__numpy")) or bool(re.fullmatch(r"__[a-z]+__", name))


def arguments_after(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
    """Call `student`, `reference` or a method, and give the arguments as it left them.

    The check's own values stay as they were.
    """
    handle = function if isinstance(function, Handle) else getattr(function, "__self__", None)
    if isinstance(handle, Handle):
        return as_tuple(handle._perform(handle, "arguments_after", args, kwargs), len(args))
    args = copy.deepcopy(args)
    getattr(function, "__wrapped__", function)(*args, **kwargs)
    return args


def assert_instance(value: Any, kind: type) -> None:
    """Fail unless `value` is of this class or a subclass. `isinstance` sees only the handle."""
    if isinstance(value, Handle):
        classes = value._perform(value, "classes", (), {})
        if isinstance(classes, list) and class_name(kind) in map(str, classes):
            return
    elif isinstance(value, kind):
        return
    raise wrong_kind(value, kind.__name__)


def assert_raises(
    exception: type[Exception], function: Callable[..., Any], /, *args: Any, **kwargs: Any
) -> None:
    """Fail unless the call raises this built-in exception, or a subclass of it."""
    try:
        result = function(*args, **kwargs)
    except NoValue as stop:
        raised = getattr(builtins, stop.fault.exception or "", type(None))
        if not issubclass(raised, exception):
            raise
        stop.forgive()
    except exception:
        pass
    else:
        mismatch = Mismatch(result)
        mismatch.reason = _("It should raise {exception}.", exception=exception.__name__)
        raise mismatch
