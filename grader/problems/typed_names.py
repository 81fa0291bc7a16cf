"""Matching what a student typed to the question's own words: options, and the names of entries."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from string import ascii_lowercase

from grader.i18n import _
from grader.problems.typed_latex import without_latex
from grader.problems.typed_numbers import evaluate
from grader.problems.typed_text import Unreadable, excerpt, tidy

_AND = r"\band\b|그리고|[와과및번]"
_BETWEEN_OPTIONS = re.compile(r"^(?:[,;&와과및]|and|그리고)*")


def words(text: str) -> str:
    r"""Text in a form for comparing, with a space after each word: `$\mu_0$` and `μ₀` are alike."""
    text = re.sub(r"[⁰¹²³⁴-⁹⁺⁻ᵀ]+", r"^\g<0>", without_latex(tidy(text)))
    text = re.sub(r"frac(\{[^{}]*\})", r"\1/", text).replace("sqrt", "√")
    text = tidy(unicodedata.normalize("NFKC", text)).lower()
    text = re.sub("[α-ω]", lambda letter: f" {unicodedata.name(letter[0]).split()[-1]} ", text)
    text = text.lower().replace("lamda", "lambda")
    found = re.findall(r"[a-z]+|[0-9]*\.?[0-9]+|[^\W0-9a-z_]+|[^\s\\_{}()\[\]`*.'\"]", text)
    return "".join(f"{word} " for word in found)


def chosen_letters(text: str, count: int, options: Sequence[str]) -> tuple[str, ...]:
    """The options that `text` names, by their letters or by their texts, which are `options`."""
    offered = ascii_lowercase[:count]
    by_letter = _by_letter(text.lower(), offered)
    by_text = by_letter if by_letter and text.islower() else _by_text(text, options)
    # Where options are called A, B and C, a capital may be either a text or a letter.
    if by_letter and by_text and by_letter != by_text:
        raise Unreadable(
            _("It is both an option's letter and another's text. Use small letters for options.")
        )
    if not (letters := by_letter or by_text):
        raise Unreadable(
            _(
                "`{text}` does not name an option. Use the letters {first} to {last}.",
                text=excerpt(text),
                first=offered[:1],
                last=offered[-1:],
            )
        )
    return tuple(sorted(letters))


def _by_letter(text: str, offered: str) -> set[str]:
    runs = re.findall(r"[^-=,;.&+()\[\]{}'\" ]+", re.sub(_AND, " ", text))
    letters = set("".join(runs))
    # `ac` is two options, but `add` is a word, and `a-c` may or may not take in b.
    spelled = any(len(set(run)) < len(run) for run in runs) or re.search(r"\w ?- ?\w", text)
    return letters if letters <= set(offered) and not spelled else set()


def _by_text(text: str, options: Sequence[str]) -> set[str]:
    """Empty unless the whole text is options, each perhaps after its own letter."""
    texts = dict(zip(ascii_lowercase, options, strict=False))
    if texts and (value := value_or_none(text)) is not None:
        equal = {letter for letter in texts if value_or_none(texts[letter]) == value}
        return equal if len(equal) == 1 else set()
    spellings: dict[str, set[str]] = {}
    for letter, option in texts.items():
        for before in ("", letter, f"{letter}:"):
            spellings.setdefault(before + words(option).replace(" ", ""), set()).add(letter)
    rest, letters = words(text).replace(" ", ""), set()
    while rest:
        longest = max(filter(rest.startswith, spellings), key=len, default="")
        if not longest or len(spellings[longest]) > 1:
            return set()
        letters |= spellings[longest]
        rest = rest.removeprefix(longest)
        if not rest.startswith(tuple(spellings)):
            rest = _BETWEEN_OPTIONS.sub("", rest)
    return letters


def value_or_none(text: str) -> float | None:
    """The number that a piece of text is, if it is one."""
    with suppress(Unreadable):
        return evaluate(without_latex(tidy(text)).lower())
    return None


def asked_order(names: Sequence[str], prompt: str) -> list[int]:
    """The indices of `names`, in the order that `prompt` asks for. Raises if that is not known."""
    keys, asked = list(map(words, names)), f" {words(prompt)}"
    typed = list(range(len(keys)))
    if len(set(keys)) == len(keys):
        if places := _closest_mentions(keys, asked):
            return sorted(typed, key=places.__getitem__)
        numbered = [re.fullmatch(r"(\D*)([0-9 ,]+)", key) for key in keys]
        if all(numbered) and len({found[1] for found in numbered if found}) == 1:  # w1, w2
            order = sorted(typed, key=lambda index: int(re.sub(r"\D", "", keys[index]) or 0))
            if not any(f" {keys[index]}" in asked for index in order[1:]):
                return order
        stems, rests = zip(*(key.partition(" ")[::2] for key in keys), strict=True)
        have_letters = all(re.search(r"[^\W\d]", rest) for rest in rests)
        if len(set(stems)) == 1 and have_letters:  # f(P), f(Q)
            return asked_order(rests, prompt)
        letters = [ord(key[0]) for key in keys if len(key) == 2]
        if len(letters) == len(keys) and all(b == a + 1 for a, b in pairwise(letters)):  # x, y
            return typed
        # `L` and `H` may stand for "the lowest and the highest".
        places = _closest_mentions([key.strip() for key in keys], asked)
        if places and places == sorted(places):
            return typed
    raise Unreadable(
        _("Its names do not show which entry is which. Give the numbers alone, in the order asked.")
    )


def _closest_mentions(keys: Sequence[str], prompt: str) -> list[int]:
    """Where each key stands in the shortest stretch that has them all, which is their list."""
    starts = [space.start() for space in re.finditer(" ", prompt)]
    stretches = ([prompt.find(f" {key}", start) for key in keys] for start in starts)
    whole = [places for places in stretches if min(places) >= 0]
    return min(whole, key=lambda places: max(places) - min(places), default=[])
