"""The engine's own sentences in the reader's language.

A catalogue is TOML, English on the left, so that a handout can read it with no compile step.
"""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import TypeVar

LANGUAGES = ("en", "ko")
T = TypeVar("T")

_language: ContextVar[str] = ContextVar("language", default="en")


def current_language() -> str:
    """The code of the language that messages are now written in."""
    return _language.get()


def asked_language() -> str | None:
    """The language that MLDRILLS_LANG asks for; `ko_KR.UTF-8` and `KO` both mean `ko`."""
    return os.environ.get("MLDRILLS_LANG", "").strip().lower()[:2] or None


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Write messages in `language` for the length of the block."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def catalogue(language: str) -> dict[str, str]:
    """A language's translations, by their English sentence."""
    sentences: dict[str, str] = {}
    if language != "en":
        import tomllib  # English starts sooner without it

        for file in (files("grader") / "locale" / language).iterdir():
            sentences |= tomllib.loads(file.read_text(encoding="utf-8"))
    return sentences


def _(sentence: str, /, **fields: object) -> str:
    """Translate a sentence, then fill in its `{fields}`."""
    translation = catalogue(_language.get()).get(sentence)
    if translation is None:
        return sentence.format(**fields)
    text = _Translated(translation.format(**fields))
    text.english = sentence.format(**fields)
    return text


class _Translated(str):
    """A translated sentence that keeps its English, which an instructor's report shows."""

    english: str


def in_english(text: str) -> str:
    """The English of a sentence that `_` gave. Any other text is returned as it is."""
    return text.english if isinstance(text, _Translated) else text


def in_every_language(sentences: Iterable[str]) -> set[str]:
    """These sentences and all their translations, to recognise them in a file."""
    return {catalogue(language).get(one, one) for one in sentences for language in LANGUAGES}


def N_(sentence: str) -> str:
    """Mark a sentence for the catalogue now; `_` translates it when it is shown."""
    return sentence


def say(versions: Mapping[str, T]) -> T:
    """A course's own words in the current language, or else in the one they were written in."""
    language = _language.get()
    return versions[language] if language in versions else next(iter(versions.values()))
