"""Why a call gave no value. A worker reports the facts, and the grader puts them into words."""

import builtins
import re
from typing import NamedTuple

from grader.i18n import N_, _
from grader.records.calls import A_FILE, Call, Code, Fault, Place
from grader.records.results import Outcome
from grader.runner.statements import source_lines

_LONGEST_QUOTE = 500
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_BUILT_IN_EXCEPTIONS = {
    kind.__name__
    for kind in vars(builtins).values()
    if isinstance(kind, type) and issubclass(kind, BaseException)
}

# What the student is told for each kind of failure.
SENTENCES = {
    "no_file": N_("{topic}.py was not handed in."),
    "undefined": N_("There is no function named `{function}`. Was it renamed or deleted?"),
    "stub": N_("`{function}` is not written yet."),
    "needs": N_("It calls `{subject}`, which is not written yet."),
    "syntax": N_("Python cannot read this code: it has a syntax error."),
    "restricted": N_("It uses {subject}, which earns no marks here. Write this one yourself."),
    "timeout": N_("It did not finish in time. Is there a loop that never ends?"),
    "raised": N_("It raised {exception}."),
    "signature": N_("It does not take the arguments that it is given. Keep its `def` line."),
    "unknown_name": N_("It uses `{subject}`, which is not defined. Is an import missing?"),
    "misspelt": N_("It uses `{subject}`, which is not defined. Is the name misspelt?"),
    "script_only": N_(
        "It uses `{subject}`, which is set only under `if __name__ == '__main__'`. "
        "Checks do not run that part."
    ),
    "no_module": N_(
        "It imports `{subject}`, which is not installed. "
        "A file of your own must lie beside this one, and be named in an `import` line."
    ),
    "broken_module": N_("It imports `{subject}`, which fails to load. Mend that file first."),
    "removed": N_("NumPy no longer has `np.{subject}`. Use `{instead}`."),
    "input": N_("It calls `input()`, and nobody is there to type. Take that call out."),
    "exit": N_("It ended the program. A function gives its result with `return`."),
    "recursion": N_("It calls itself without end (RecursionError)."),
    "memory": N_("It needs more memory than it may use (MemoryError)."),
    "denied": N_("It tried to use a file, a process or the network (PermissionError)."),
    "missing_file": N_("It opens a file that is not there (FileNotFoundError)."),
    "budget": N_("The submission as a whole took too long, so this was not checked to the end."),
    "killed": N_("It crashed Python itself."),
    "garbled": N_("It interfered with the grader's connection to it."),
    "too_large": N_("Its result is far too large."),
    "threads": N_("It started too many threads."),
    "disk": N_("It wrote too much to disk."),
}
# Names that NumPy has removed, each with its replacement.
REMOVED = {
    "Inf": "np.inf",
    "NaN": "np.nan",
    "alltrue": "np.all",
    "asfarray": "np.asarray",
    "asscalar": "x.item()",
    "float": "float",
    "float_": "np.float64",
    "infty": "np.inf",
    "int": "int",
    "mat": "np.array",
    "math": "import math",
    "product": "np.prod",
    "round_": "np.round",
    "trapz": "np.trapezoid",
}
_OUTCOMES = dict.fromkeys(("no_file", "undefined", "stub", "needs"), Outcome.UNATTEMPTED) | {
    "syntax": Outcome.UNREADABLE,
    "restricted": Outcome.WRONG,
    "timeout": Outcome.TIMED_OUT,
    "budget": Outcome.TIMED_OUT,
}
# After one of these, the function is still worth calling on other inputs.
_ORDINARY_EXCEPTIONS = {
    "raised",
    "signature",
    "unknown_name",
    "misspelt",
    "script_only",
    "no_module",
    "removed",
    "denied",
    "missing_file",
}


class Failure(NamedTuple):
    """Why a call gave no value, as data. A worker may forge it, so `to_fault` checks it."""

    kind: str  # a key of SENTENCES
    exception: str = ""
    subject: str = ""  # the name that the sentence is about
    quote: str = ""  # the error's own message
    source: str = ""  # a module's name, or a code cell's number
    line: int = 0
    loading: bool = False  # it happened in code outside any function
    needed: bool = False  # and an exercise depends on that code

    @property
    def outcome(self) -> Outcome:
        """The outcome of a function that fails in this way."""
        if self.loading and self.kind in ("stub", "needs"):
            return Outcome.CRASHED
        return _OUTCOMES.get(self.kind, Outcome.CRASHED)


def to_fault(failure: Failure, call: Call, code: Code | None) -> Fault:
    """Put a failure into words, in the current language.

    `code` is None in a student's own notebook, where there is nothing secret to leak.
    """
    kind = failure.kind
    exception = failure.exception if failure.exception in _BUILT_IN_EXCEPTIONS else "Exception"
    if "{subject}" in SENTENCES[kind] and not _is_safe_to_show(failure, call, code):
        kind = "stub" if kind == "needs" else "raised"
    cause = _(
        SENTENCES[kind],
        topic=call.topic,
        function=call.function,
        exception=exception,
        subject=failure.subject,
        instead=REMOVED.get(failure.subject),
    )
    ordinary = failure.kind in _ORDINARY_EXCEPTIONS and not failure.loading
    return Fault(
        failure.outcome,
        cause,
        printable(failure.quote[:_LONGEST_QUOTE]),
        exception if ordinary else None,
        _place(failure, code),
        loading=failure.loading,
        lacks=_lacks(kind, failure),
    )


def printable(text: str) -> str:
    """The text without control codes, which a terminal would obey, and without lone surrogates."""
    return _UNPRINTABLE.sub("?", text)


def _lacks(kind: str, failure: Failure) -> str:
    if kind == "no_module":
        return failure.subject.partition(".")[0]
    return A_FILE if kind in ("missing_file", "denied") else ""


def _is_safe_to_show(failure: Failure, call: Call, code: Code | None) -> bool:
    """Whether the subject may be shown. A name from the code's own text quotes no hidden input."""
    name = failure.subject
    if failure.kind == "restricted":
        return name in call.restricted
    if failure.kind == "removed":
        return name in REMOVED
    if not re.fullmatch(r"[^\W\d][\w.]{0,79}", name):
        return False
    whole = re.compile(rf"\b{re.escape(name)}\b")
    return code is None or any(map(whole.search, code.texts))


def _place(failure: Failure, code: Code | None) -> Place | None:
    source, line = failure.source, failure.line
    text = code.sources.get(source) if code else None
    if text is None:
        return None
    return Place(source, line if 0 < line <= len(source_lines(text)) else 0)
