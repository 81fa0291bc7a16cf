"""A QTI 1.2 package for Canvas: one quiz, with a pick-one group for each part."""

from collections.abc import Iterable, Sequence
from html import escape
from xml.etree.ElementTree import Element

from grader.banks.bank import BankVariant, add, decimal_text, to_decimal, xml_bytes
from grader.banks.canvas_items import canvas_item
from grader.banks.checksum import BLANK_CHECKSUM
from grader.errors import InputError
from grader.i18n import _
from grader.zipping import zipped

_META = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_GRADED = {
    "quiz_type": "assignment",
    "allowed_attempts": "1",
    "show_correct_answers": "false",
    "hide_results": "always",  # worked solutions would otherwise show to whoever finishes first
}
_PRACTICE = {"quiz_type": "practice_quiz", "allowed_attempts": "-1", "show_correct_answers": "true"}


def canvas_zip(
    title: str, ident: str, pools: Sequence[Sequence[BankVariant]], *, practice: bool
) -> bytes:
    """Return the zip that Canvas imports. `ident` is the quiz's identifier there."""
    pictures = [
        picture for pool in pools for variant in pool for picture in variant.pictures.values()
    ]
    images = {f"images/{picture.name}": picture.png for picture in pictures}
    files = {
        "imsmanifest.xml": xml_bytes(_manifest(ident, images)),
        f"{ident}/{ident}.xml": xml_bytes(_quiz(title, ident, pools)),
        f"{ident}/assessment_meta.xml": xml_bytes(_settings(title, ident, pools, practice)),
    }
    return zipped(files | images, comment=BLANK_CHECKSUM)


def _quiz(title: str, ident: str, pools: Sequence[Sequence[BankVariant]]) -> Element:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    quiz = add(add(root, "assessment", ident=ident, title=title), "section", ident="root_section")
    for pool in pools:
        first = pool[0].question
        for place, part in enumerate(first.asked):
            name = f"{ident}_{part.label}"
            group = add(quiz, "section", ident=name, title=f"{part.label} {first.title}")
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", "1")
            add(selection, "selection_extension/points_per_item", decimal_text(part.points))
            items = (canvas_item(variant, place, f"{name}_{variant.index + 1}") for variant in pool)
            fair = [item for item in items if item is not None]
            if not fair:
                raise InputError(
                    f"Canvas takes one number an answer, and no weighted sum of the vector "
                    f"`{part.name}` in {first.topic}/{first.name} fails its known mistakes.",
                    "Export more variants, or ask for that vector to more places.",
                )
            group.extend(fair)
    return root


def _settings(
    title: str, ident: str, pools: Sequence[Sequence[BankVariant]], practice: bool
) -> Element:
    points = decimal_text(
        sum(to_decimal(part.points) for pool in pools for part in pool[0].question.asked)
    )
    root = Element("quiz", identifier=ident, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    note = _("Each question has its own numbers, even where it looks like the one before.")
    settings = {
        "title": title,
        "description": f"<p>{escape(note)}</p>",
        "shuffle_answers": "false",
        "scoring_policy": "keep_highest",
        "points_possible": points,
        "available": "false",  # unpublished
    }
    for tag, text in (settings | (_PRACTICE if practice else _GRADED)).items():
        add(root, tag, text)
    if practice:
        return root
    assignment = add(root, "assignment", identifier=f"{ident}_assignment")
    add(assignment, "title", title)
    add(assignment, "workflow_state", "unpublished")
    add(assignment, "quiz_identifierref", ident)
    add(assignment, "points_possible", points)
    add(assignment, "grading_type", "points")
    add(assignment, "submission_types", "online_quiz")
    return root


def _manifest(ident: str, images: Iterable[str]) -> Element:
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    root = Element("manifest", identifier=f"{ident}_manifest", xmlns=namespace)
    metadata = add(root, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(root, "organizations")
    resources = add(root, "resources")
    quiz = add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
    add(quiz, "file", href=f"{ident}/{ident}.xml")
    add(quiz, "dependency", identifierref=f"{ident}_meta")
    others = [(f"{ident}_meta", _META, f"{ident}/assessment_meta.xml")]
    others += [(f"{ident}_image_{n}", "webcontent", name) for n, name in enumerate(images, 1)]
    for identifier, kind, href in others:
        resource = add(resources, "resource", identifier=identifier, type=kind, href=href)
        add(resource, "file", href=href)
    return root
