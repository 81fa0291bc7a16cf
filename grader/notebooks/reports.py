"""A student's marks as what each test cell shows."""

import textwrap
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache

from rich.cells import cell_len

from grader.gradebook.results import ScoredItem
from grader.notebooks.graded import Report
from grader.notebooks.registry import cell_id
from grader.records.questions import Question
from grader.records.results import Outcome
from grader.render.text import to_plain

_WIDTH = 110
_plain = lru_cache(maxsize=20_000)(to_plain)


def cell_reports(
    items: Sequence[ScoredItem],
    questions: Sequence[Question],
    review: Collection[str],
    notes: Sequence[str],
) -> dict[str, Report]:
    """Return what each test cell shows, by cell ID.

    `review` holds the topics, or "answers", that a person should look at.
    """
    cells: dict[str, list[ScoredItem]] = {}
    for item in items:
        name = cell_id(item.topic, item.name if item.kind == "code" else None)
        cells.setdefault(name, []).append(item)
    # Outputs are not kept, so the feedback restates the problems that the marks are for.
    prompts: dict[str, str] = {}
    for question in questions:
        for part in question.parts:
            options = (f"  ({option.letter}) {_plain(option.text)}\n" for option in part.options)
            prompts[part.label] = f"{_plain(part.prompt)}\n{''.join(options)}"
        heading = f"\n{question.number}. {question.title}\n{_plain(question.statement)}\n\n"
        prompts[question.parts[0].label] = heading + prompts[question.parts[0].label]

    reports = {}
    for name, cell_items in cells.items():
        text = "".join(
            f"{prompts.get(item.name, '')}{item.name}: {item.outcome.label}\n"
            + textwrap.indent(f"{item.message}\n".lstrip(), "    ")
            for item in cell_items
        )
        share = None
        if all(item.outcome is not Outcome.GRADER_ERROR for item in cell_items):
            share = sum(i.score or 0 for i in cell_items) / (
                sum(i.max_score for i in cell_items) or 1
            )
        subject = cell_items[0].topic if cell_items[0].kind == "code" else "answers"
        reports[name] = Report(share, _wrapped(text.lstrip("\n")), subject in review)
    if notes:
        name, first = next(iter(reports.items()))
        reports[name] = replace(first, text=_wrapped("\n".join([first.text, *notes])))
    return reports


def _wrapped(text: str) -> str:
    """Wrap long lines, because nbgrader's pages do not wrap a cell's output."""
    return "\n".join(_wrap(line) if cell_len(line) > _WIDTH else line for line in text.split("\n"))


@lru_cache(maxsize=20_000)
def _wrap(line: str) -> str:
    indent = " " * (len(line) - len(line.lstrip()))
    return textwrap.fill(line, _WIDTH * len(line) // cell_len(line), subsequent_indent=indent)
