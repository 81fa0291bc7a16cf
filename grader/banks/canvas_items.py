"""One part of one variant as a QTI 1.2 item that can be answered on its own."""

from decimal import Decimal
from html import escape
from xml.etree.ElementTree import Element

from grader.banks.bank import BankVariant, add, decimal_text, decimals_note, to_decimal
from grader.banks.vectors import weighted_sum
from grader.i18n import _
from grader.records.questions import Part
from grader.render.question import true_letters

_FILES = "%24IMS-CC-FILEBASE%24/images"
_RESPONSE = "response1"
_TYPES = {
    "choice": "multiple_choice_question",
    "choices": "multiple_answers_question",
    "written": "essay_question",
}


def canvas_item(variant: BankVariant, place: int, ident: str) -> Element | None:
    """Return the QTI item for the part at index `place`.

    Returns None if the answer is a vector that cannot be asked fairly as one number.
    """
    part = variant.question.asked[place]
    text = variant.statement(_FILES) + variant.earlier_parts(part)
    text += variant.prompt(part, part.precision or part.instruction)
    bounds = None
    if part.kind == "number":
        bounds = to_decimal(part.answer), to_decimal(part.tolerance)
    elif part.kind == "vector":
        total = weighted_sum(part)
        if total is None:
            return None
        bounds = total.key, total.tolerance
        request = _(
            "Call the entries of your answer {entries}. Enter only the number {formula}.",
            entries=rf"\({', '.join(total.entries)}\)",
            formula=rf"\({total.formula}\)",
        )
        text += f"<p><strong>{escape(request)}</strong></p>"

    item = Element("item", ident=ident, title=f"{part.label} {variant.question.title}")
    metadata = add(item, "itemmetadata/qtimetadata")
    form = _TYPES.get(part.kind, "numerical_question")
    for label, value in (("question_type", form), ("points_possible", decimal_text(part.points))):
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", value)
    presentation = add(item, "presentation")
    _material(presentation, text + decimals_note([part]))
    marking = add(item, "resprocessing")
    add(
        marking, "outcomes/decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100"
    )
    if solution := variant.solution(_FILES):
        add(_feedback(item, marking, "general_fb", solution), "other")
    if bounds:
        _number(presentation, marking, *bounds)
    elif part.kind == "written":
        response = add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
        add(response, "render_fib/response_label", ident="answer1", rshuffle="No")
    else:
        _options(item, presentation, marking, variant, part)
    return item


def _number(presentation: Element, marking: Element, key: Decimal, tolerance: Decimal) -> None:
    """Add a numeric answer box. Known mistakes are left out: Canvas counts any range as right."""
    response = add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
    add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    condition = _scoring(marking)
    add(condition, "vargte", decimal_text(key - tolerance), respident=_RESPONSE)
    add(condition, "varlte", decimal_text(key + tolerance), respident=_RESPONSE)


def _options(
    item: Element, presentation: Element, marking: Element, variant: BankVariant, part: Part
) -> None:
    several = part.kind == "choices"
    cardinality = "Multiple" if several else "Single"
    response = add(presentation, "response_lid", ident=_RESPONSE, rcardinality=cardinality)
    choices = add(response, "render_choice")
    idents = {option.letter: f"{item.get('ident')}_{option.letter}" for option in part.options}
    for option in part.options:
        ident = idents[option.letter]
        _material(add(choices, "response_label", ident=ident), variant.inline(option.text))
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
    """Add the rule that awards the points, and return its condition for the caller to fill."""
    rule = add(marking, "respcondition", **{"continue": "No"})
    condition = add(rule, "conditionvar")
    add(rule, "setvar", "100", action="Set", varname="SCORE")
    return condition


def _feedback(item: Element, marking: Element, ident: str, html: str) -> Element:
    """Add a rule that shows `html`, and return its condition for the caller to fill."""
    rule = add(marking, "respcondition", **{"continue": "Yes"})
    condition = add(rule, "conditionvar")
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
    _material(add(add(item, "itemfeedback", ident=ident), "flow_mat"), html)
    return condition


def _material(parent: Element, html: str) -> None:
    add(parent, "material/mattext", html, texttype="text/html")
