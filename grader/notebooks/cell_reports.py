"""A student's marks as what each test cell shows."""

import textwrap
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from rich.cells import cell_len

from grader.gradebook.results import ScoredItem
from grader.grading.hand_in import Graded
from grader.grading.task import Task
from grader.notebooks.doubts import doubts
from grader.notebooks.graded import Report
from grader.notebooks.recording import TrustedCell
from grader.notebooks.source import cell_id
from grader.records.questions import Question
from grader.records.results import Outcome
from grader.render.text import to_plain
from grader.submissions.expected import ANSWERS
from grader.submissions.written import written_cell

_WIDTH = 110
_plain = lru_cache(maxsize=20_000)(to_plain)


def reports_for(task: Task, graded: Graded, cells: Mapping[str, TrustedCell]) -> dict[str, Report]:
    """What each test cell shows. While a doubt is open, a cell that lost marks has no score."""
    result, questions = graded.result, []
    is_unscored = any(item.kind == "answer" and item.score is None for item in result.items)
    if task.problems and not is_unscored:
        questions = task.problems.questions(result.variant_id, result.language)
    review = set(graded.work.unreadable)
    if any(not flag.holds for flag in result.flags):
        review.add(ANSWERS)
    items = [item for item in result.items if item.kind != "written"]
    reports = _cell_reports(items, [q for q in questions if q.parts], review, result.notes)
    if doubts(result):
        lost = {name: report for name, report in reports.items() if report.share != 1}
        reports |= {name: replace(one, share=None, review=True) for name, one in lost.items()}
    for_a_person: set[str] = set()
    if stamp := graded.other_release:
        typed = {cell_id(topic) for topic in task.topics} & reports.keys()
        for_a_person |= typed if stamp.assignment == task.assignment else reports.keys()
    for label, answer in graded.work.written.items():
        # Though its cell is untouched, the answer may be below it, or attached.
        cell = cells.get(written_cell(label))
        if cell and (answer.attachments or answer.text not in ("", cell.source.strip())):
            for_a_person.add(cell.name)
    return reports | dict.fromkeys(for_a_person, Report(None, "", review=True))


def _cell_reports(
    items: Sequence[ScoredItem],
    questions: Sequence[Question],
    review: Collection[str],
    notes: Sequence[str],
) -> dict[str, Report]:
    """`review` holds the topics, or "answers", that a person should look at."""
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
            most = sum(item.max_score for item in cell_items)
            share = sum(item.score or 0 for item in cell_items) / (most or 1)
        subject = cell_items[0].topic if cell_items[0].kind == "code" else ANSWERS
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
