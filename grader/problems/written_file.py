"""written.txt, in which a student answers the questions that a person marks."""

import re
from collections.abc import Collection, Mapping, Sequence

from grader.i18n import N_, _, in_every_language

WRITTEN_FILE = "written.txt"
WRITTEN_NAME = re.compile(r"(?i)(?:.*[\W_])?written(?:[\W_].*)?\.(?:txt|md)")
PLACEHOLDER = N_("Write your answer here.")
ON_THE_SHEET = N_("This question is on your own sheet.")
_HOW = N_("Answer under each heading, and keep the headings.")
_OR_ATTACH = N_("For work on paper, save a PDF or photo beside this file.")
# What a student may have written by hand, or in a word processor.
ATTACHMENT = re.compile(r"(?i)\.(?:pdf|png|jpe?g|gif|webp|heic|docx?|odt|rtf|hwpx?|pages)$")


def written_note(labels: Sequence[str]) -> str:
    """Tell a student where the written answers go."""
    return _(
        "Marked by hand: {labels}. Answer in written.txt, or hand in a PDF or photo.",
        labels=", ".join(labels),
    )


def written_form(prompts: Mapping[str, str]) -> str:
    """A blank written.txt that asks each label's prompt."""
    blocks = [f"## {label}\n\n{prompt}\n\n{_(PLACEHOLDER)}\n" for label, prompt in prompts.items()]
    return "\n\n".join([f"{_(_HOW)}\n{_(_OR_ATTACH)}\n", *blocks])


def split_written(text: str, labels: Collection[str], prompts: Collection[str]) -> dict[str, str]:
    """What the student wrote under each heading that is there. "" is for text under none."""
    names = "|".join(map(re.escape, labels))
    # A line such as `## 3b`, `3b:` or `3b) Because ...`. A bare word or number is no heading.
    heading = rf"(?im)^[ \t]*(?:#+[ \t]*({names})\b[.:)=]?|({names})[ \t]*[:)=])[ \t]*"
    if re.search(rf"(?im)^##[ \t]*(?:{names})\b", text):  # then `3)` may be an item of a list
        heading = rf"(?im)^[ \t]*#+[ \t]*({names})\b()[.:)=]?[ \t]*"
    loose, *rest = re.split(heading, text.replace("\r\n", "\n"))
    sections = {"": loose}
    for marked, plain, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        label = (marked or plain).lower()
        sections[label] = sections.get(label, "") + body
    return {label: own_words(body, prompts) for label, body in sections.items()}


def own_words(text: str, prompts: Collection[str] = ()) -> str:
    """The text without the lines that it was handed out with."""
    given = {line.strip() for prompt in prompts for line in prompt.splitlines()} - {""}
    given |= in_every_language((PLACEHOLDER, ON_THE_SHEET, _HOW, _OR_ATTACH))
    return "\n".join(line for line in text.splitlines() if line.strip() not in given).strip()
