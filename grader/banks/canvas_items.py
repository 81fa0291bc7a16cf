"""One part of one variant as a QTI 1.2 item that can be answered on its own."""

from decimal import Decimal
from html import escape
from xml.etree.ElementTree import Element

from grader.banks.bank import BankVariant, add, decimals_only, exact, plain
from grader.banks.vectors import weighted_sum
from grader.i18n import _
from grader.records.questions import Part
from grader.render.question import true_letters

_FILES = "%24IMS-CC-FILEBASE%24/images"
_RESPONSE = "response1"
_TYPES = {"choice": "multiple_choice_question", "choices": "multiple_answers_question"}


def canvas_item(entry: BankVariant, place: int, ident: str) -> Element | None:
    """None where this variant's vector cannot be asked fairly as one number."""
    part = entry.question.parts[place]
    text = entry.statement(_FILES) + _lead_up(entry, place)
    text += entry.prompt(part, part.precision or part.instruction)
    bounds = None
    if part.kind == "number":
        bounds = exact(part.answer), exact(part.tolerance)
    elif part.kind == "vector":
        if (total := weighted_sum(part)) is None:
            return None
        bounds = total.key, total.tolerance
        request = _(
            "Call the entries of your answer {entries}. Enter only the number {formula}.",
            entries=rf"\({', '.join(total.entries)}\)",
            formula=rf"\({total.formula}\)",
        )
        text += f"<p><strong>{escape(request)}</strong></p>"

    item = Element("item", ident=ident, title=f"{part.label} {entry.question.title}")
    metadata = add(item, "itemmetadata/qtimetadata")
    form = _TYPES.get(part.kind, "numerical_question")
    for label, value in (("question_type", form), ("points_possible", plain(part.points))):
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", value)
    presentation = add(item, "presentation")
    _material(presentation, text + decimals_only([part]))
    marking = add(item, "resprocessing")
    limits = {"minvalue": "0", "maxvalue": "100"}
    add(marking, "outcomes/decvar", varname="SCORE", vartype="Decimal", **limits)
    add(_feedback(item, marking, "general_fb", entry.solution(_FILES)), "other")
    if bounds:
        _number(presentation, marking, *bounds)
    else:
        _options(item, presentation, marking, entry, part)
    return item


def _lead_up(entry: BankVariant, place: int) -> str:
    """Groups draw apart from each other, so an item repeats the parts that it may refer to."""
    earlier = ""
    for part in entry.question.parts[:place]:
        options = "".join(f"<li>{entry.inline(option.text)}</li>" for option in part.options)
        earlier += entry.prompt(part, "") + (options and f'<ol type="a">{options}</ol>')
    note = escape(_("The earlier parts, with these numbers. Do not enter their answers here."))
    style = "margin: 0.8em 0; padding-left: 1em; border-left: 3px solid #ccc; color: #555"
    return earlier and f'<div style="{style}"><small>{note}</small>{earlier}</div>'


def _number(presentation: Element, marking: Element, key: Decimal, tolerance: Decimal) -> None:
    """Canvas counts every range as right, so known mistakes stay out."""
    response = add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
    add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    condition = _scoring(marking)
    add(condition, "vargte", plain(key - tolerance), respident=_RESPONSE)
    add(condition, "varlte", plain(key + tolerance), respident=_RESPONSE)


def _options(
    item: Element, presentation: Element, marking: Element, entry: BankVariant, part: Part
) -> None:
    several = part.kind == "choices"
    cardinality = "Multiple" if several else "Single"
    response = add(presentation, "response_lid", ident=_RESPONSE, rcardinality=cardinality)
    choices = add(response, "render_choice")
    idents = {option.letter: f"{item.get('ident')}_{option.letter}" for option in part.options}
    for option in part.options:
        ident = idents[option.letter]
        _material(add(choices, "response_label", ident=ident), entry.inline(option.text))
        if option.explanation:
            picked = _feedback(item, marking, f"{ident}_fb", escape(option.explanation))
            add(picked, "varequal", ident, respident=_RESPONSE)
    condition = add(_scoring(marking), "and") if several else _scoring(marking)
    for letter, ident in idents.items():
        if letter in true_letters(part):
            add(condition, "varequal", ident, respident=_RESPONSE)
        elif several:
            add(condition, "not/varequal", ident, respident=_RESPONSE)


def _scoring(marking: Element) -> Element:
    """The empty condition under which the item earns its points."""
    rule = add(marking, "respcondition", **{"continue": "No"})
    condition = add(rule, "conditionvar")
    add(rule, "setvar", "100", action="Set", varname="SCORE")
    return condition


def _feedback(item: Element, marking: Element, ident: str, html: str) -> Element:
    """The empty condition under which `html` is shown."""
    rule = add(marking, "respcondition", **{"continue": "Yes"})
    condition = add(rule, "conditionvar")
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
    _material(add(add(item, "itemfeedback", ident=ident), "flow_mat"), html)
    return condition


def _material(parent: Element, html: str) -> None:
    add(parent, "material/mattext", html, texttype="text/html")
