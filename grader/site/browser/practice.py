"""Practice problems: marking them as `grade` does, and scheduling them as `quiz` does."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.course.modules import Modules
from grader.problems.following import Earlier
from grader.problems.formulas import Formulas, formulas_in
from grader.problems.keys import Follower
from grader.problems.part_marks import feedback, mark_part, read_part
from grader.problems.typed import Unreadable
from grader.quiz.schedule import Schedule
from grader.records.plain import decode
from grader.records.questions import Answer, Option, Part, Question, Variant, WrongAnswer

if TYPE_CHECKING:
    from grader.site.browser.session import Session

FORMULAS = ".practice"  # the folder, in the handout's, of what `site/excerpts.py` wrote
_modules_in = cache(Modules)


def plan(
    _session: "Session", stored: Any, problems: Sequence[str], answered: Mapping[str, bool]
) -> dict[str, Any]:
    """Record whether each `answered` problem was right. Return the schedule, and what it says."""
    schedule, now = Schedule(stored), time.time()
    for problem, is_right in answered.items():
        schedule.record(problem, is_right, now)
    return {
        "stored": schedule.to_stored(),
        "status": {problem: schedule.status(problem) for problem in problems},
        "due": [problem for problem in problems if schedule.is_due(problem, now)],
        "next": schedule.next(problems, now),
    }


def mark(session: "Session", marking: str, answers: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """By label, each answered part's `verdict` (right, wrong or unreadable), and its `text`."""
    question = _question_from(marking, session.handout.root / FORMULAS)
    earlier: dict[str, Earlier] = {}
    marks = {}
    for part in (part for part in question.parts if answers.get(part.label, "").strip()):
        try:
            given = read_part(part, answers[part.label])
        except Unreadable as error:
            marks[part.label] = {"verdict": "unreadable", "text": error.cause}
            continue
        found = mark_part(question, part, given, earlier)
        earlier[part.name] = Earlier(part, given, found.unrounded)
        # The page shows which options were chosen, so those need no reading back.
        text = found.explanation if part.options else feedback(part, given, found, str)
        marks[part.label] = {"verdict": "right" if found.earned else "wrong", "text": text}
    return marks


def _question_from(marking: str, folder: Path) -> Question:
    """The question that `site.practice.marking_record` stored. `folder` holds its formulas."""
    record = decode(marking.encode())
    fields = record["question"]
    question = Question(**fields | {"variant": Variant(**fields["variant"])})
    parts = []
    for stored in fields["parts"]:
        options = tuple(Option(**option) for option in stored["options"])
        mistakes = tuple(WrongAnswer(**mistake) for mistake in stored["mistakes"])
        part = Part(**stored | {"options": options, "mistakes": mistakes})
        if part.uses:
            path = folder / "templates" / question.topic / f"{question.name}.py"
            modules = _modules_in(folder)
            # A part that a later one calls by name is in the file too, and may be among the values.
            found = formulas_in(modules.load(path))
            formulas = tuple(one for one in found if one.name in record["explanations"])
            follower = Follower(
                Formulas(modules, path, formulas),
                next(formula for formula in formulas if formula.name == part.name),
                Variant(record["values"], question.variant.options),
                record["explanations"][part.name],
            )
            part = replace(part, follow=partial(_follow, follower))
        parts.append(part)
    return replace(question, parts=tuple(parts))


def _follow(follower: Follower, given: Mapping[str, Answer]) -> Any:
    """Follow `given`. A part whose formula is not here counts among the variant's numbers."""
    params = {name: given.get(name, value) for name, value in follower.variant.params.items()}
    return replace(follower, variant=replace(follower.variant, params=params))(given)
