"""A failing call, written so that the student can paste it."""

import re
from typing import Any

import numpy as np

from grader.checks.describe import as_argument, as_code, show
from grader.diagnosis.cases.case import Case
from grader.diagnosis.cases.scripts import as_python, is_script
from grader.i18n import N_, _
from grader.records.plain import is_pandas

_LONGEST_CALL = 1200


def call_to_try(function: str, case: Case, *, has_failed: bool = True) -> str | None:
    """A call that can be pasted, with its right result. None if it is too long for that."""
    args, kwargs = case.args_and_kwargs
    if is_script(case.operation):
        call = as_python(case.operation, function, args, _typed)
    else:
        call = as_code("call", function, args, kwargs, _typed)
    callbacks = {id(one) for one in case.values if callable(one)}
    if len(call) > _LONGEST_CALL or len(callbacks) > 1:
        return None
    sentence = N_("Try {call}. One right result is {wanted}.")
    if case.operation == "arguments_after":
        sentence = N_("Try {call}. The solution leaves its arguments as {wanted}.")
    elif case.one_answer:
        sentence = N_("Try {call}. It should return {wanted}.")
    elif not has_failed:
        sentence = N_(
            "Try {call}. Several results may be right. Yours is not the solution's, {wanted}."
        )
    said = _(sentence, call=call, wanted=show(case.expected))
    label = next((label for label, one in case.callbacks.items() if id(one) in callbacks), None)
    if label:
        note = N_("`f` is the function that the public check `{check}` passes.")
        said += " " + _(note, check=label.split()[0])
    return said


def _typed(value: Any) -> str:
    if callable(value):
        return "f"
    if isinstance(value, np.ndarray):
        return f"np.array({_typed(value.tolist())})"
    if isinstance(value, list):
        return f"[{', '.join(map(_typed, value))}]"
    if isinstance(value, float) and np.isfinite(value):
        return repr(float(value) if float(f"{value:.12g}") == value else as_argument(value, 9))
    if isinstance(value, float):
        return "-np.inf" if value < 0 else f"np.{value}"
    if is_pandas(value):
        return "pd." + re.sub(r"(?<=[\[ -])(nan|inf)(?=[,\]])", r"np.\1", show(value))
    return repr(value).replace("array(", "np.array(")
