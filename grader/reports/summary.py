"""What `mldrills grade` prints when it is done."""

import statistics
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from grader.copies.cases import Case
from grader.errors import counted, first_few
from grader.gradebook.changes import Change
from grader.gradebook.results import Results, points
from grader.records.results import Outcome
from grader.reports import analysis
from grader.reports.concerns import Concern, list_concerns
from grader.reports.returning import Sending

_LIST_EVERYONE_UP_TO = 30
_MAX_CONCERNS = 10
_STATUS_STYLES = {"graded": "green", "missing": "dim", "grader_error": "magenta"}


def print_summary(
    console: Console, results: Results, changes: Sequence[Change] | None, cases: Sequence[Case]
) -> None:
    """Print the class's scores, any changes since the last run, and the open concerns."""
    students = results.students
    short = len(students) <= _LIST_EVERYONE_UP_TO
    console.print(_students(results) if short else _topics(results))
    tally = ", ".join(f"{count} {said}" for count, said in analysis.standings(students).values())
    console.print(f"{counted(len(students), 'student')}: {tally}.", style="bold")
    if grades := [student.grade for student in students if student.grade is not None]:
        mean, median = points(statistics.fmean(grades)), points(statistics.median(grades))
        console.print(f"Mean {mean}, median {median}, out of {points(students[0].max_score)}.")
    if short and (mistakes := analysis.named_mistakes(analysis.marked(results))):
        console.print(f"Commonest mistake: {_mistake(mistakes[0])}.")
    for notice in results.notices:
        console.print(_printable(notice))
    if changes is not None:
        _print_changes(console, changes)
    concerns = list_concerns(results)
    _print_concerns(console, "Needs a person", [one for one in concerns if one.urgent])
    _print_concerns(console, "Worth a look", [one for one in concerns if not one.urgent])
    if cases:
        involved = counted(sum(len(case.students) for case in cases), "student")
        console.print(f"\nLikely copies ({len(cases)})", style="bold")
        console.print(f"The work of {involved} is side by side in report.html. Their scores stand.")


def print_sending(console: Console, sending: Sending) -> None:
    """Print the steps that return the grades and feedback, and whom the feedback cannot reach."""
    console.print(f"\nSend it back to {sending.lms.title()}, in this order", style="bold")
    for number, step in enumerate(sending.steps, 1):
        console.print(_printable(f"{number}. {step}"))
    for reason, students in sending.unreached.items():
        ids = first_few([student.id for student in students], _MAX_CONCERNS)
        console.print(_printable(f"Not reached: {ids}. {reason}"))


def _print_concerns(console: Console, heading: str, concerns: Sequence[Concern]) -> None:
    if not concerns:
        return
    console.print(
        f"\n{heading} ({len(concerns)})", style="bold yellow" if concerns[0].urgent else "bold"
    )
    for concern in concerns[:_MAX_CONCERNS]:
        ids = [student.id for student in concern.students]
        who = counted(len(ids), "student") if len(ids) > 3 else ", ".join(ids)
        line = Text.assemble((concern.kind, "yellow"), "  ", _printable(f"{who}: " if who else ""))
        # Unwrapped, a line to copy into the adjustments stays in one piece.
        console.print(line + _printable(concern.message), soft_wrap=True)
    if more := concerns[_MAX_CONCERNS:]:
        console.print(f"and {len(more)} more in report.html.")


def _table(*headers: str) -> Table:
    """Make a table. A header that starts with `>` gets a right-aligned column."""
    columns = (
        Column(header.lstrip(">"), justify="right" if header[0] == ">" else "left", overflow="fold")
        for header in headers
    )
    return Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)


def _students(results: Results) -> Table:
    students = results.students
    kinds = results.kinds if len(results.kinds) > 1 else []  # one kind's sum is the score itself
    named = any(student.name for student in students)
    headers = ["ID", "Name"] if named else ["ID"]
    headers += [">Answers" if kind == "answer" else f">{kind.title()}" for kind in kinds]
    table = _table(*headers, ">Score", "Standing")
    for student in students:
        cells = [student.id, student.name] if named else [student.id]
        for kind in kinds:
            scores = [item.score or 0 for item in student.items if item.kind == kind]
            adds_up = student.grade is not None and not student.override
            cells.append(points(sum(scores)) if adds_up else "")
        score = f"{points(student.grade)} / {points(student.max_score)}"
        standing = _printable(
            "; ".join([student.standing, *analysis.troubles(student), *student.remarks])
        )
        standing.stylize(_STATUS_STYLES.get(student.status, "yellow"), 0, len(student.standing))
        table.add_row(*map(_printable, cells), "" if student.grade is None else score, standing)
    return table


def _topics(results: Results) -> Table:
    students = analysis.marked(results)
    mistakes = analysis.named_mistakes(students)
    table = _table("Passed in", ">Code", ">Answers", "Commonest mistake")
    for topic in results.topics:
        items = [item for student in students for item in student.items if item.topic == topic]
        shares = []
        for kind in ("code", "answer"):
            judged = [i for i in items if i.kind == kind and i.outcome is not Outcome.GRADER_ERROR]
            passed = sum(item.outcome is Outcome.PASSED for item in judged)
            shares.append(f"{passed / len(judged):.0%}" if judged else "")
        top = next((group for group in mistakes if group.item.topic == topic), None)
        table.add_row(topic, *shares, _mistake(top) if top else "")
    return table


def _mistake(group: analysis.SharedFault) -> str:
    return f"{group.item.mistake} in {group.item.name}, by {len(group.students)}"


def _print_changes(console: Console, changes: Sequence[Change]) -> None:
    if not changes:
        console.print("\nRegraded: no score changed.", style="bold")
        return
    console.print(f"\nRegraded: {counted(len(changes), 'score')} changed.", style="bold")
    table = _table("Student", ">Before", ">After", "Why")
    for change in changes:
        who = f"{change.id} {change.name}".strip()
        table.add_row(
            _printable(who), change.before, change.after, _printable("; ".join(change.reasons))
        )
    console.print(table)


def _printable(text: str) -> Text:
    """Blank out control characters: a terminal would obey escape codes in a file's name."""
    return Text("".join(c if c.isprintable() else " " for c in text))
