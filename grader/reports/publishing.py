"""Writing every output of a graded class, and saying where it went."""

from collections.abc import Iterator
from dataclasses import replace

from rich.console import Console

from grader.gradebook.changes import changes
from grader.gradebook.folder import GRADES, REPORT, RESULTS, OutputFolder
from grader.gradebook.results import Results, to_json
from grader.gradebook.spreadsheet import grades_csv
from grader.gradebook.upload import Upload
from grader.grading.task import Task
from grader.reports.feedback import Titles, feedback_pages
from grader.reports.marking import MarkingDesk
from grader.reports.report import report_page
from grader.reports.summary import print_summary


def publish(
    task: Task,
    results: Results,
    upload: Upload | None,
    folder: OutputFolder,
    console: Console,
    desk: MarkingDesk,
    *,
    solutions: bool,
) -> None:
    """Write the results, grades, upload, report and feedback pages, and print a summary."""
    results = folder.with_sources(results, task.course)
    if upload:
        notices = [*results.notices, upload.notice(results.students)]
        results = replace(
            results,
            upload=upload.name,
            column=upload.column,
            column_guessed=upload.guessed,
            notices=notices,
        )
    changed = changes(folder.earlier, results) if folder.earlier else None
    titles = Titles(task)

    def files() -> Iterator[tuple[str, str]]:
        yield RESULTS, to_json(results)
        yield GRADES, grades_csv(results)
        if upload:
            yield upload.name, upload.text(results.students)
        yield REPORT, report_page(titles, results, changed)
        yield from feedback_pages(titles, results.students, solutions=solutions)

    kept = folder.publish(files())
    to_mark = desk.write()
    print_summary(console, results, changed)
    places = {
        "Start here": folder.path / REPORT,
        "Mark": ", ".join(map(str, to_mark)),
        "Upload": upload and folder.path / upload.name,
        "Grades": f"{folder.path / GRADES}, {RESULTS}",
        "Feedback": folder.path / "feedback",
        "Adjust": folder.adjustments,
        "Earlier": kept,
    }
    console.print()
    for what, place in places.items():
        if place:
            console.print(f"{what:<12}{place}", soft_wrap=True)
