"""A known mistake explained in English, whatever language the students read it in."""

from grader.i18n import say
from grader.render.text import to_plain
from grader.reports.analysis import Group
from grader.reports.titles import Titles

_ROUNDING_EXPLANATIONS = {
    "coarse_rounding": "The value is right, but has fewer decimals than were asked for.",
    "early_rounding": "Close to the key: probably rounded along the way.",
}


def explanation(titles: Titles, group: Group) -> str:
    """The explanation of the known mistake that a group of students made."""
    item = group.item
    if item.kind == "code":
        mistakes = titles.exercises[item.key].mistakes
        return next(say(one.explanation) for one in mistakes if one.name == item.mistake)
    asked = titles.asked(item, group.students[0].variant_id, "en")
    if asked is None:  # it was worded only in the students' language
        return item.message
    question, part = asked
    known = _ROUNDING_EXPLANATIONS | {wrong.name: wrong.explanation for wrong in part.mistakes}
    for name, option in zip(question.variant.options.get(part.name, ()), part.options, strict=True):
        if name == item.mistake:  # its sentence makes sense only beside the option itself
            return f"Chose “{to_plain(option.text).strip()}” {option.explanation}"
    return known.get(item.mistake or "") or item.message
