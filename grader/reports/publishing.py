"""Writing every output of a graded class, and saying where it went."""

import io
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from zipfile import ZipFile

from rich.console import Console

from grader.copies.cases import flag_copies
from grader.gradebook.changes import changes
from grader.gradebook.folder import GRADES, PAGES, REPORT, RESULTS, OutputFolder
from grader.gradebook.results import Results, to_json
from grader.gradebook.spreadsheet import grades_csv
from grader.gradebook.upload import Upload
from grader.grading.task import Task
from grader.reports.accounts import Accounts
from grader.reports.class_pages import ClassPages, File
from grader.reports.class_work import ClassWork
from grader.reports.marking import HandMarking
from grader.reports.returning import Sending, plan_sending
from grader.reports.summary import print_sending, print_summary
from grader.zipping import add_to_zip


def publish(
    task: Task,
    results: Results,
    upload: Upload | None,
    folder: OutputFolder,
    console: Console,
    marking: HandMarking,
    work: ClassWork,
    accounts: Accounts | None,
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
    pages = ClassPages(task, results, work, solutions=solutions)
    results, cases = flag_copies(results, pages.evidence_of_copies())
    sending = plan_sending(accounts, results) if accounts else None
    results = replace(results, feedback_zip=sending.zip_name if sending else None)
    changed = changes(folder.earlier, results) if folder.earlier else None
    # Closing the generator ends the processes that render the pages.
    with closing(pages.files(results, changed, cases, sending)) as rendered:
        kept = folder.publish(_files(results, upload, sending, rendered))
    to_mark = marking.write()
    print_summary(console, results, changed, cases)
    if sending:
        print_sending(console, sending)
    places = {
        "Start here": folder.path / REPORT,
        "Mark": ", ".join(map(str, to_mark)),
        "Upload": upload and folder.path / upload.name,
        "Grades": f"{folder.path / GRADES}, {RESULTS}",
        "Feedback": folder.path / "feedback",
        "Send back": results.feedback_zip and folder.path / results.feedback_zip,
        "Adjust": folder.adjustments,
        "Earlier": kept,
    }
    console.print()
    for what, place in places.items():
        if place:
            console.print(f"{what:<12}{place}", soft_wrap=True)


def _files(
    results: Results, upload: Upload | None, sending: Sending | None, pages: Iterable[File]
) -> Iterator[File]:
    """All that goes into the output folder. Pages that are for the LMS go into the zip."""
    yield GRADES, grades_csv(results)
    if upload:
        yield upload.name, upload.text(results.students)
    for_lms = {file.path for file in sending.files.values()} if sending else set()
    zipped, linked = io.BytesIO(), []
    with ZipFile(zipped, "w") as archive:
        for name, content in pages:
            if name in for_lms:
                add_to_zip(archive, name, content, level=1)
                continue
            if name.startswith(f"{PAGES}/"):
                linked.append(name.removeprefix(f"{PAGES}/"))
            yield name, content
    if results.feedback_zip:
        yield results.feedback_zip, zipped.getvalue()
    yield RESULTS, to_json(replace(results, pages=linked))
