"""Moodle XML read and marked by Moodle's rules, with no code shared with the exporter."""

import base64
import html
import re
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np
import pytest

NAME = "moodle"
FRACTIONS = [100, 90, 83.33333, 80, 75, 70, 66.66667, 60, 50, 40, 33.33333, 30, 25, 20]
FRACTIONS += [16.66667, 14.28571, 12.5, 11.11111, 10, 5, 0]


@dataclass
class Gap:
    kind: str  # number, one or several
    weight: float
    alternatives: list  # each a percentage, a text (or a value and its tolerance), and feedback

    def mark(self, given):
        """The share earned, and the feedback. Options are given by their places."""
        if self.kind == "number":
            for percent, (value, tolerance), feedback in self.alternatives:
                if abs(given - value) <= tolerance + 1e-14 * max(1, abs(value)):
                    return percent / 100, feedback
            return 0, ""
        picked = [self.alternatives[place] for place in given]
        share = min(max(sum(percent for percent, *_ in picked) / 100, 0), 1)
        return round(share, 5), " ".join(feedback for *_, feedback in picked)


@dataclass
class Question:
    form: str
    text: str
    solution: str
    gaps: list


def read(path):
    """The questions of each category."""
    root = ElementTree.parse(path).getroot()
    assert root.tag == "quiz"
    bank = {}
    for element in root:
        if element.get("type") == "category":
            category = bank[element.findtext("category/text")] = []
        else:
            assert element.findtext("name/text")
            category.append(_question(element))
    return bank


def shown(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def _rich(field):
    if field is None:
        return ""
    assert field.get("format") == "html" and not len(field.find("text"))
    files = {file.get("name"): base64.b64decode(file.text) for file in field.iter("file")}
    assert set(re.findall(r'src="([^"]*)"', field.findtext("text"))) == {
        f"@@PLUGINFILE@@/{name}" for name in files
    }
    assert all(content.startswith(b"\x89PNG") for content in files.values())
    return field.findtext("text")


def _question(element):
    form, text = element.get("type"), _rich(element.find("questiontext"))
    solution = _rich(element.find("generalfeedback"))
    if form == "cloze":
        assert element.find("answer") is None and not re.search(r"\{#\d+\}", text)
        found = re.findall(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", text, re.DOTALL)
        return Question(form, text, solution, [_gap(*gap) for gap in found])
    alternatives = []
    for answer in element.iter("answer"):
        percent, value = float(answer.get("fraction")), answer.findtext("text")
        assert any(abs(abs(percent) - allowed) < 0.001 for allowed in FRACTIONS)
        if form == "numerical":
            value = float(value), float(answer.findtext("tolerance"))
        alternatives.append((percent, value, _rich(answer.find("feedback"))))
    several = element.findtext("single", "true") in ("false", "0", "")
    kinds = {"numerical": "number", "multichoice": "several" if several else "one"}
    kind = form if form == "essay" else kinds[form]
    weight = float(element.findtext("defaultgrade"))
    return Question(form, text, solution, [Gap(kind, weight, alternatives)])


def _gap(weight, form, body):
    kind = {"NUMERICAL": "number", "MCV": "one", "MULTIRESPONSE": "several"}[form]
    alternatives = []
    for alternative in re.split(r"(?<!\\)~", body):
        mark, value, feedback = re.fullmatch(
            r"(=|%-?\d+%|)(.+?)(?:(?<!\\)#(.*))?", alternative, re.DOTALL
        ).groups("")
        value, feedback = (
            html.unescape(text).replace("\\}", "}").replace("\\#", "#")
            for text in (value, feedback)
        )
        if kind == "number":
            value = tuple(map(float, re.fullmatch(r"(-?[\d.]+):([\d.]+)", value).groups()))
        alternatives.append((100 if mark == "=" else int(mark.strip("%") or 0), value, feedback))
    return Gap(kind, int(weight or 1), alternatives)


def marks(gaps, part, answer):
    """Each gap's share and feedback, for an answer in our form."""
    if part.options:
        return [gaps[0].mark([ord(letter) - ord("a") for letter in answer])]
    return [gap.mark(entry) for gap, entry in zip(gaps, np.atleast_1d(answer), strict=True)]


def assert_marks_as_we_do(path, problems, language):
    for frozen, imported in zip(problems.release.problems, read(path).values(), strict=True):
        for ours, theirs in zip(problems.pool(frozen, language), imported, strict=True):
            assert ("<img" in theirs.text) == ("<img" in theirs.solution) == bool(ours.figure)
            scale = sum(gap.weight for gap in theirs.gaps) / sum(p.points for p in ours.parts)
            left = iter(theirs.gaps)
            for part in ours.parts:
                gaps = [next(left) for _ in range(1 if part.options else np.size(part.answer))]
                assert sum(gap.weight for gap in gaps) == pytest.approx(scale * part.points)
                _assert_part(gaps, part)
            assert next(left, None) is None


def _assert_part(gaps, part):
    def shares(answer):
        return {share for share, _feedback in marks(gaps, part, answer)}

    assert shares(part.answer) == {1}
    if part.options:
        assert len(gaps[0].alternatives) == len(part.options)
        for letter in {option.letter for option in part.options} - set(part.answer):
            assert shares(letter if part.kind == "choice" else [*part.answer, letter]) == {0}
    else:
        assert shares(np.round(part.answer, 3 if part.places is None else part.places)) == {1}
        for side in (-1, 1):
            assert shares(np.add(part.answer, side * 1.01 * part.tolerance)) == {0}
    for wrong in part.mistakes:
        if part.options or np.shape(wrong.value) == np.shape(part.answer):
            assert min(shares(wrong.value)) < 1
        if part.kind in ("number", "choice"):
            assert shown(marks(gaps, part, wrong.value)[0][1]) == wrong.explanation
