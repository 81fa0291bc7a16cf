import re
import tomllib
from collections import Counter
from string import Formatter

from babel.messages.extract import extract_from_dir

from grader.i18n import catalogue
from tests.support import ROOT

PACKAGE = ROOT / "grader"
KOREAN = catalogue("ko")


def fields(sentence):
    return {field for _text, field, _spec, _conversion in Formatter().parse(sentence) if field}


def test_every_sentence_is_translated_and_every_translation_used():
    methods = [("**.py", "python"), ("**.j2", "jinja2.ext:babel_extract")]
    options = {"**.j2": {"silent": "false"}}
    found = extract_from_dir(str(PACKAGE), methods, options, keywords={"_": None, "N_": None})
    sentences = {sentence for _file, _line, sentence, _comments, _context in found}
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
