"""A QTI package read and marked by Canvas's rules, with no code shared with the exporter."""

import html
import re
import zipfile
from dataclasses import dataclass
from decimal import Decimal
from xml.etree import ElementTree

import numpy as np

NAME = "canvas"
QTI = {"": "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"}
PACKAGE = {"": "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"}


@dataclass
class Item:
    form: str
    text: str
    variant: int
    ranges: list
    options: list
    right: set

    def mark(self, given):
        """Options are given by their letters."""
        if self.form == "numerical_question":
            typed = round(Decimal(str(given)), 4)
            return float(any(low <= typed <= high for low, high in self.ranges))
        ticks = [self.options[ord(letter) - ord("a")] in self.right for letter in given]
        return max(0, sum(1 if right else -1 for right in ticks) / len(self.right))


@dataclass
class Group:
    points: float
    items: list


def read(path):
    """The quiz's settings and its groups, found through the manifest."""
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = ElementTree.fromstring(files.pop("imsmanifest.xml"))
    assert {file.get("href") for file in manifest.iterfind(".//file", PACKAGE)} == files.keys()
    resource = manifest.find(".//resource[@type='imsqti_xmlv1p2']", PACKAGE)
    ident, meta = resource.get("identifier"), resource.find("dependency", PACKAGE)
    meta = manifest.find(f".//resource[@identifier='{meta.get('identifierref')}']", PACKAGE)
    assert meta.get("href") == f"{ident}/assessment_meta.xml"
    settings = {
        e.tag.split("}")[1]: e.text for e in ElementTree.fromstring(files[meta.get("href")])
    }
    quiz = ElementTree.fromstring(files[f"{ident}/{ident}.xml"])
    idents = [item.get("ident") for item in quiz.iterfind(".//item", QTI)]
    assert len(set(idents)) == len(idents)
    for text in quiz.iterfind(".//mattext", QTI):
        for source in re.findall(r'src="([^"]*)"', text.text):
            assert files[source.removeprefix("%24IMS-CC-FILEBASE%24/")].startswith(b"\x89PNG")
    groups = []
    for section in quiz.iterfind("assessment/section[@ident='root_section']/section", QTI):
        selection = section[0].find("selection", QTI)
        assert selection.findtext("selection_number", None, QTI) == "1"
        points = float(selection.findtext("selection_extension/points_per_item", None, QTI))
        groups.append(Group(points, [_item(item) for item in section[1:]]))
    return settings, groups


def _item(item):
    order = [child.tag.split("}")[1] for child in item]
    assert order[:3] == ["itemmetadata", "presentation", "resprocessing"]
    links = {link.get("linkrefid") for link in item.iterfind(".//displayfeedback", QTI)}
    assert links == {feedback.get("ident") for feedback in item.iterfind("itemfeedback", QTI)}
    fields = {f[0].text: f[1].text for f in item.iterfind(".//qtimetadatafield", QTI)}
    # Every range counts as right, whatever score it sets.
    ends = [[Decimal(e.text) for e in item.iterfind(f".//{t}", QTI)] for t in ("vargte", "varlte")]
    scoring = item.find(".//respcondition[setvar='100']/conditionvar", QTI)
    assert (scoring is None) == (fields["question_type"] == "essay_question")
    paths = () if scoring is None else ("varequal", "and/varequal")
    right = [option for path in paths for option in scoring.findall(path, QTI)]
    options = item.iterfind(".//render_choice/response_label", QTI)
    return Item(
        form=fields["question_type"],
        text=html.unescape(item.findtext("presentation/material/mattext", None, QTI)),
        variant=int(item.get("ident").rpartition("_")[2]) - 1,
        ranges=list(zip(*ends, strict=True)),
        options=[option.get("ident") for option in options],
        right={option.text for option in right},
    )


def typed(item, part, answer):
    """What a student with this answer enters: for a vector, the sum that the item asks for."""
    if part.kind != "vector":
        return answer
    terms = re.findall(r"(\d*)e_\{(\d+)\}", re.findall(r"\\\((.*?)\\\)", item.text)[-1])
    assert [int(place) for _weight, place in terms] == list(range(1, len(answer) + 1))
    return sum(int(weight or 1) * entry for (weight, _), entry in zip(terms, answer, strict=True))


def assert_marks_as_we_do(path, problems, language):
    settings, groups = read(path)
    pools = [problems.pool(frozen, language) for frozen in problems.release.problems]
    parts = [(pool, place) for pool in pools for place in range(len(pool[0].parts))]
    points = [pool[0].parts[place].points for pool, place in parts]
    assert [group.points for group in groups] == points
    assert float(settings["points_possible"]) == sum(points)
    for group, (pool, place) in zip(groups, parts, strict=True):
        assert group.items
        for item in group.items:
            assert ("<img" in item.text) == bool(pool[item.variant].figure)
            _assert_part(item, pool[item.variant].parts[place])


def _assert_part(item, part):
    def share(answer):
        return item.mark(typed(item, part, answer))

    assert share(part.answer) == 1
    if part.options:
        assert item.right == {item.options[ord(letter) - ord("a")] for letter in part.answer}
        assert (item.form == "multiple_answers_question") == (part.kind == "choices")
    else:
        assert len(item.ranges) == 1
        assert item.mark(0) == 0  # which is also how Canvas reads text that is no number
        assert share(np.round(part.answer, 3 if part.places is None else part.places)) == 1
        for side in (-1, 1):
            assert share(np.add(part.answer, side * 1.2 * part.tolerance)) == 0
    for wrong in part.mistakes:
        if part.options or np.shape(wrong.value) == np.shape(part.answer):
            assert share(wrong.value) < 1
