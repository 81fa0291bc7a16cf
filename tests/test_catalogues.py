import ast
import re
import tomllib
from collections import Counter
from string import Formatter

import pytest
from jinja2 import Environment
from jinja2.ext import extract_from_ast

from grader.i18n import catalogue
from tests.support import ROOT

PACKAGE = ROOT / "grader"
KOREAN = catalogue("ko")


def fields(sentence):
    return {field for _text, field, _spec, _conversion in Formatter().parse(sentence) if field}


def marked_sentences():
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(func=ast.Name(id="_" | "N_"), args=[ast.Constant(sentence), *_]):
                    yield sentence
    for path in PACKAGE.rglob("*.j2"):
        template = Environment().parse(path.read_text(encoding="utf-8"))
        for _line, _function, strings in extract_from_ast(template, ["_"], babel_style=False):
            yield from strings[:1]


@pytest.mark.slow
def test_every_sentence_is_translated_and_every_translation_used():
    sentences = set(marked_sentences())
    assert sorted(sentences - KOREAN.keys()) == []
    assert sorted(KOREAN.keys() - sentences) == []


def test_a_translation_is_korean_and_keeps_its_fields():
    assert [
        english for english, korean in KOREAN.items() if fields(english) != fields(korean)
    ] == []
    assert [korean for korean in KOREAN.values() if not re.search("[가-힣]", korean)] == []


def test_a_sentence_stands_in_one_catalogue():
    files = (PACKAGE / "locale" / "ko").glob("*.toml")
    counts = Counter(key for file in files for key in tomllib.loads(file.read_text("utf-8")))
    assert [sentence for sentence, count in counts.items() if count > 1] == []
