"""Reading one typed answer: a number, a vector, or the letters of options."""

import re
from contextlib import suppress
from string import ascii_lowercase

from grader.i18n import _
from grader.problems.typed_numbers import evaluate
from grader.problems.typed_text import Unreadable, excerpt, tidy
from grader.records.questions import Answer, Kind

__all__ = ["EQUALS", "MOST_CHARACTERS", "Unreadable", "read_answer", "show_reading", "unclosed"]

MOST_CHARACTERS = 400
EQUALS = "[=≈≒≃≅]"
_OPENING, _CLOSING = "([{<⟨", ")]}>⟩"
# Tried in order, until one gives as many entries as are wanted. A comma that is not the separator
# is a decimal comma.
_SEPARATORS = (";", ", ", "[;,]", " ", "[;, ]+")
# What stands before the `=` in `3 1b = 4`, `x = 3, y = 4`, `3 or x = 4` and `x <= 4`.
_NOT_WORKING = re.compile(
    r"[\w).,;] [0-9]+[a-z]?$|[,;] ?[a-z]\w*$|[,;][0-9]+[a-z]$| or |[<>]$|(?<![0-9])!$"
)


def read_answer(text: str, kind: Kind, size: int = 1) -> Answer:
    """Parse a typed answer, or raise `Unreadable`.

    `size` is a vector's length, or the number of options.
    """
    if len(text.strip()) > MOST_CHARACTERS:
        raise Unreadable(_("It is longer than {count} characters.", count=MOST_CHARACTERS))
    text = tidy(text).lower().strip("\"'`$ ").rstrip(".,; ")
    if not text:
        raise Unreadable(_("There is no answer in it."))
    if kind == "number":
        return _number(text)
    if kind == "vector":
        return _vector(text, size)
    letters = _letters(text, ascii_lowercase[:size])
    if kind == "choices":
        return letters
    if len(letters) > 1:
        raise Unreadable(_("It names several options, and one is wanted."))
    return letters[0]


def show_reading(answer: Answer) -> str:
    """An answer as it was understood."""
    if isinstance(answer, str):
        return answer
    if isinstance(answer, tuple):
        entries = ", ".join(map(show_reading, answer))
        return entries if isinstance(answer[0], str) else f"({entries})"
    return f"{answer:.7g}" if abs(answer) < 1000 else f"{answer:.12g}"


def unclosed(text: str) -> int:
    """How many more brackets it opens than it closes."""
    return sum(map(text.count, _OPENING)) - sum(map(text.count, _CLOSING))


def _number(text: str) -> float:
    words = r"^(about|approx\.?|약) ?| ?(개|가지|번|배|회)?(입니다|이다)?$"
    return evaluate(re.sub(words, "", _last_step(text)))


def _last_step(text: str) -> str:
    """The text after any name or working, such as `0.4` in `d = 2/5 ≈ 0.4`."""
    *working, last = (step.strip() for step in re.split(f"{EQUALS}|^~", text))
    if not last:
        raise Unreadable(_("There is no answer in it."))
    if any(map(_NOT_WORKING.search, working)):
        raise Unreadable(_("It is not one plain answer. Give each answer a line of its own."))
    return last


def _vector(text: str, size: int) -> tuple[float, ...]:
    text = re.sub(r"\b(np\.|numpy\.)?array|(?<=[)\]])(\^?t|\.t|ᵀ|\^?⊤)$", "", text)
    if unclosed(text):
        raise Unreadable(_("Its brackets do not match."))
    if text.count("=") == size:
        with suppress(Unreadable):
            return _entries(text, size)  # each has a name, as in `w1 = 3, w2 = 4`
    return _entries(_last_step(text), size)


def _entries(text: str, size: int) -> tuple[float, ...]:
    text = re.sub(r"(?<=[(\[{<⟨]) |[ ,]+(?=[)\]}>⟩])", "", text)
    text = re.sub(r"(?<=[0-9][)\]]) ?(?=\[)", ", ", text)  # the rows of a matrix
    failure = None
    for separator in _SEPARATORS:
        entries = re.split(separator, text)
        if len(entries) == size:
            try:
                return tuple(_number(_unwrapped(entry.strip())) for entry in entries)
            except Unreadable as error:
                failure = failure or error
    raise failure or Unreadable(
        _("It should have {count} numbers, separated by commas.", count=size)
    )


def _unwrapped(entry: str) -> str:
    """An entry without the brackets that open or close the whole vector."""
    excess = unclosed(entry)
    if excess > 0 and not entry[:excess].strip(_OPENING):
        return entry[excess:]
    if excess < 0 and not entry[excess:].strip(_CLOSING):
        return entry[:excess]
    return entry


def _letters(text: str, offered: str) -> tuple[str, ...]:
    words = re.findall(r"[^-=,;.&+()\[\]{}'\" ]+", re.sub(r"\band\b|그리고|[와과및번]", " ", text))
    letters = "".join(words)
    # `ac` is two options, but `add` is a word, and `a-c` may or may not take in b.
    spelled = any(len(set(word)) < len(word) for word in words) or re.search(r"\w ?- ?\w", text)
    if not letters or spelled or not set(letters) <= set(offered):
        raise Unreadable(
            _(
                "`{text}` does not name an option. Use the letters {first} to {last}.",
                text=excerpt(text),
                first=offered[:1],
                last=offered[-1:],
            )
        )
    return tuple(sorted(set(letters)))
