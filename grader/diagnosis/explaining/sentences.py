"""Putting an examination's findings into words. They name a place, and never the edit."""

from typing import Any

import numpy as np

from grader.checks.describe import show
from grader.diagnosis.cases.case import Case
from grader.diagnosis.cases.scripts import as_python, is_script
from grader.diagnosis.explaining.findings import WHERE, Finding
from grader.i18n import N_, _
from grader.records.calls import Place
from grader.records.plain import is_pandas

SLIPS = {
    "alias": N_("{place}: this gives one array a second name, so changing either changes both."),
    "in_place": N_("{place}: this changes an array in place, and another name shares that array."),
    "integers": N_("{place}: this makes an array of integers, which drops every fraction."),
    "integers_updated": N_("{place}: the array holds integers, so it cannot take fractions."),
    "caret": N_("{place}: in Python, `^` is not a power."),
    "floor_division": N_("{place}: `//` rounds the quotient down."),
    "entrywise": N_("{place}: `*` multiplies arrays entry by entry. It is no matrix product."),
    "brackets": N_("{place}: the operations are not done in the order that you need."),
    "chain": N_("{place}: a chain such as `a <= x <= b` works on single numbers, not on arrays."),
    "truth": N_("{place}: this needs one True or False, and gets a whole array of them."),
    "axis_argument": N_("{place}: `np.{name}` searches one array. Its second argument is an axis."),
    "one_number": N_("{place}: this `{name}` works on single numbers, and gets an array."),
    "early_return": N_(
        "{place}: this `return` is inside the loop, and ends it in the first round."
    ),
    "no_return": N_("{place}: the function ends after this, and has returned nothing."),
    "endless": N_(
        "{place}: this loop goes on and on, and the numbers in its condition stay the same."
    ),
    "no_such_name": N_("{place}: that library has nothing called `{name}`."),
    "diverges": N_(
        "{place}: round after round, this takes `{name}` further from the right result."
    ),
    "settles": N_("{place}: `{name}` settles on another value, so more rounds would not help."),
    "too_slow": N_(
        "{place}: `{name}` is on its way to the right result, but does not get there in time."
    ),
    "overflow": N_("{place}: a number here grows too large for a float."),
    "underflow": N_("{place}: this takes the logarithm of a number so tiny that it became 0."),
    "log_of_zero": N_("{place}: this takes the logarithm of 0, which is not finite."),
    "negative_argument": N_("{place}: `{name}` gets a negative number here, and gives NaN."),
    "division_by_zero": N_("{place}: this divides by 0."),
    "not_a_number": N_("{place}: NaN first appears here."),
    "broadcast": N_("{place}: a column meets a flat array here, and they spread into a table."),
    "unused": N_("{place}: `{name}` is worked out here, and never used."),
    "ignored": N_("It never uses its argument `{name}`."),
    "raises": N_("{place}: this is where it raises an exception."),
    "if_true": N_("{place}: it was wrong only in calls where this condition holds."),
    "if_false": N_("{place}: it was wrong only in calls where this condition does not hold."),
    "partial_repair": N_("{place}: one small change there fixes most wrong calls, but not all."),
    "one_number_left": N_("{place}: this leaves one number, and the result should have several."),
    "right_so_far": N_("{place}: the solution works out the same `{name}`."),
    "value": N_("{place}: look at `{name}`. With the solution's value there, the rest works."),
    "value_mostly": N_(
        "{place}: look at `{name}`. With the solution's value there, most wrong calls come right."
    ),
}
EFFECTS = {
    "no_effect": N_("Your result does not depend on `{name}`, and the right one does."),
    "opposite_effect": N_(
        "As `{name}` grows, your result moves the opposite way to the right one."
    ),
}
_LONGEST_CALL = 1200


def slip(kind: str, place: Place, name: str = "") -> Finding:
    """The finding for one of `SLIPS`."""
    return Finding(kind, [_(SLIPS[kind], place=WHERE, name=name)], [place])


def one_change(places: int) -> str:
    """That a change at any one of so many places is enough."""
    if places > 1:
        return _(
            "Look at {place}: one small change, at any of them, fixes every call tried.",
            place=WHERE,
        )
    return _("Look at {place}: one small change there fixes every call tried.", place=WHERE)


def left_in_doubt() -> str:
    """Which lines remain to be looked at."""
    return _("That leaves {place} to look at.", place=WHERE)


def two_changes() -> str:
    """That two changes together are enough."""
    return _("Look at {place}: two small changes together fix every call tried.", place=WHERE)


def call_to_try(function: str, case: Case, *, has_failed: bool = True) -> str | None:
    """A call that can be pasted, with its right result. None if it is too long for that."""
    args, kwargs = case.given
    typed = [*map(_typed, args), *(f"{key}={_typed(value)}" for key, value in kwargs.items())]
    call = f"{function}({', '.join(typed)})"
    if is_script(case.operation):
        call = as_python(case.operation, function, args, _typed)
    callbacks = {id(one) for one in case.values if callable(one)}
    if len(call) > _LONGEST_CALL or case.operation == "arguments_after" or len(callbacks) > 1:
        return None
    sentence = N_("Try {call}. One right result is {wanted}.")
    if case.one_answer:
        sentence = N_("Try {call}. It should return {wanted}.")
    elif not has_failed:
        sentence = N_(
            "Try {call}. Several results may be right. Yours is not the solution's, {wanted}."
        )
    said = _(sentence, call=call, wanted=show(case.expected))
    for label in [label for label, one in case.callbacks.items() if id(one) in callbacks][:1]:
        note = _(
            "`f` is the function that the public check `{check}` passes.", check=label.split()[0]
        )
        said += f" {note}"
    return said


def _typed(value: Any) -> str:
    if callable(value):
        return "f"
    if isinstance(value, np.ndarray):
        return f"np.array({_typed(value.tolist())})"
    if isinstance(value, list):
        return f"[{', '.join(map(_typed, value))}]"
    if isinstance(value, float):
        return (
            f"np.{value}".replace("np.-", "-np.")
            if not np.isfinite(value)
            else repr(float(f"{value:.9g}"))
        )
    if is_pandas(value):
        return f"pd.{show(value)}"
    return repr(value).replace("array(", "np.array(")
