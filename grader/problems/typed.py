"""Reading one typed answer: a number, a vector, or the letters of options."""

import re
from collections.abc import Sequence
from contextlib import suppress

from grader.i18n import _
from grader.problems.typed_latex import without_latex
from grader.problems.typed_names import asked_order, chosen_letters, value_or_none
from grader.problems.typed_numbers import evaluate
from grader.problems.typed_text import Unreadable as Unreadable
from grader.problems.typed_text import tidy
from grader.records.questions import Answer, Kind, Part

MOST_CHARACTERS = 400
EQUALS = "[=≈≒≃≅]"
_OPENING, _CLOSING = "([{<⟨", ")]}>⟩"
# Tried in order, until one gives as many entries as are wanted. A comma that is not the separator
# is a decimal comma.
_SEPARATORS = (";", ", ", "[;,]", " ", "[;, ]+")
# What stands before the `=` in `3 1b = 4`, `x = 3, y = 4`, `3 or x = 4` and `x <= 4`.
_NOT_WORKING = re.compile(
    r"[\w).,;] [0-9]+[a-z]?$|[,;] ?[a-z]\w*$|[,;][0-9]+[a-z]$|;| or |[<>]$|(?<![0-9])!$"
)
# An entry's name and its sign, as in `P:`, `μ_{0} =`, `w[0] =` and `f(P) =`.
_NAME = re.compile(
    r"(?:^|(?<=[,; ]))(?:and )?(['\"\\]?[^\W\d][\w{}^'\"]*(?:[(\[][^()\[\]]+[)\]])?) ?[=:≈→] ?"
)


def read_answer(
    text: str, kind: Kind, size: int = 1, wording: Sequence[str] = (), below: Sequence[str] = ()
) -> Answer:
    """Parse a typed answer, or raise `Unreadable`.

    `size` is a vector's length, or the number of options. `wording` is from `wording_of`. `below`
    holds the unlabelled lines under the answer, which count only where they name options.
    """
    if len(text.strip()) > MOST_CHARACTERS:
        raise Unreadable(_("It is longer than {count} characters.", count=MOST_CHARACTERS))
    text = without_latex(tidy(text)).strip("\"'` ").rstrip(".,; ")
    if not text:
        raise Unreadable(_("There is no answer in it."))
    if kind in ("number", "vector") and re.search(r"=.*\bLOG\(|[0-9]E[\^⁻]", text):
        raise Unreadable(_("Here `log` and `e` are natural. For base 10, write log10(2) or 4e-2."))
    if kind == "number":
        return _number(_without_array(text.lower()))
    if kind == "vector":
        return _vector(_without_array(text.lower()), size, " ".join(wording))
    letters = set(chosen_letters(text, size, wording))
    for line in below:
        with suppress(Unreadable):
            letters.update(chosen_letters(line, size, wording))
    if kind == "choices":
        return tuple(sorted(letters))
    if len(letters) > 1:
        raise Unreadable(_("It names several options, and one is wanted."))
    return letters.pop()


def wording_of(part: Part) -> list[str]:
    """What an answer may quote: the options, or a prompt that names a vector's entries."""
    return [part.prompt] if part.kind == "vector" else [option.text for option in part.options]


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


def _without_array(text: str) -> str:
    return re.sub(r"\b(?:np\.|numpy\.)?(?:array|tensor)(?=\()|, dtype=[\w.]+", "", text)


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


def _vector(text: str, size: int, prompt: str) -> tuple[float, ...]:
    if unclosed(text):
        raise Unreadable(_("Its brackets do not match."))
    if named := _named_groups(text):
        order = asked_order([name for name, _group in named], prompt)
        if size % len(named):
            raise _wrong_count(size)
        return tuple(x for index in order for x in _entries(named[index][1], size // len(named)))
    values = _entries(text, size)
    names = [_unwrapped(name) for name in re.split(" ?, ?", re.split(EQUALS, text)[0].strip())]
    # In `(Q, P) = (2, 1)` these are names, but in `(e, ln(2))` they are values.
    if len(names) == size > 1 and not any(map(_is_value, names)):
        return tuple(values[index] for index in asked_order(names, prompt))
    return values


def _is_value(text: str) -> bool:
    return not re.match(r"\\?[^\W\d]", text) or value_or_none(text) is not None


def _named_groups(text: str) -> list[tuple[str, str]]:
    """The names and values in `P: 1, Q: 2` or `w = (w1 = 3, w2 = 4)`, if there are several."""
    text = re.sub(
        r"^(?:[^=:,;]+= ?)?[(\[{] ?(?=['\"]?[^\W\d][\w{}'\"]* ?[=:])(.*)[)\]}]$", r"\1", text
    )
    pieces: list[str] = []
    start = 0
    for name in _NAME.finditer(text):
        value = text[start : name.start()].strip(",; ")
        # In `w = v = 3` and `w = 2 * v = 6`, the second name is only working.
        if not pieces or (value and not unclosed(value) and value[-1] not in "=≈+-*/×·"):
            pieces += [value, name[1]]
            start = name.end()
    before, *pieces = [*pieces, text[start:]]
    named = list(zip(pieces[::2], pieces[1::2], strict=True))
    return named if len(named) > 1 and not before else []


def _entries(text: str, size: int) -> tuple[float, ...]:
    if size == 1:
        return (_number(text),)
    if len(re.findall(EQUALS, text)) == size and re.match(r"[(\[]?-?[0-9]", text):
        with suppress(Unreadable):
            return _split(text, size)  # each has its working, as in `1/2 = 0.5, 1/4 = 0.25`
    # A semicolon before the `=` may be that of a matrix, and so is no sign of a second answer.
    return _split(_last_step(re.sub(r";(?=[^=]*[)\]][^=]*=)", ",", text)), size)


def _split(text: str, size: int) -> tuple[float, ...]:
    text, transposed = re.subn(r"(?<=[)\]])(\^?\{?[t⊤]\}?|\.t|ᵀ)$", "", text)
    text = re.sub(r"(?<=[(\[{<⟨])[ ;]+|[ ,;]+(?=[)\]}>⟩])", "", text)
    text = re.sub(r"(?<=[0-9.][)\]]),? ?(?=\[)", "; ", text)  # the rows of a matrix
    rows = text.split("; ")
    if transposed and 1 < len(rows) < size:
        raise Unreadable(_("Write the matrix itself, row by row, and not its transpose."))
    # Commas and spaces both separate only in rows of one length, so not in `1, 2 1/2`.
    ragged = any(len({run.count(",") for run in re.split("(?<!,) ", row)}) > 1 for row in rows)
    failure = None
    for separator in _SEPARATORS[:-1] if ragged else _SEPARATORS:
        entries = [_unwrapped(entry.strip()) for entry in re.split(separator, text)]
        # The `000` of `1,000` or `1 000` is no entry.
        if len(entries) == size and not any(re.match("0[0-9]", entry) for entry in entries):
            if any(map(unclosed, entries)):  # a sign or a factor stands outside, as in `(1, 2)/3`
                failure = failure or Unreadable(_("Write out each entry, as in (1/3, 2/3)."))
                continue
            try:
                return tuple(map(_number, entries))
            except Unreadable as error:
                failure = failure or error
    raise failure or _wrong_count(size)


def _wrong_count(size: int) -> Unreadable:
    return Unreadable(_("It should have {count} numbers, separated by commas.", count=size))


def _unwrapped(entry: str) -> str:
    """An entry without the brackets that open or close the whole vector."""
    excess = unclosed(entry)
    if excess > 0 and not entry[:excess].strip(_OPENING):
        return entry[excess:]
    if excess < 0 and not entry[excess:].strip(_CLOSING):
        return entry[:excess]
    return entry
