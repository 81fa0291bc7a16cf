"""Writing every output of a graded class, and saying where it went."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import IO
from zipfile import ZipFile

from rich.console import Console

from grader.copies.cases import Case
from grader.gradebook.changes import changes
from grader.gradebook.folder import GRADES, PAGES, REPORT, RESULTS, OutputFolder, feedback_name
from grader.gradebook.results import Results, to_json
from grader.gradebook.spreadsheet import grades_csv
from grader.gradebook.upload import Upload
from grader.grading.task import Task
from grader.reports.accounts import Accounts
from grader.reports.class_work import ClassWork
from grader.reports.feedback import Feedback
from grader.reports.feedback_zip import add_parcel
from grader.reports.marking import MarkingDesk
from grader.reports.report import report_page
from grader.reports.returning import Sending, plan_sending
from grader.reports.sections import sections_of
from grader.reports.summary import print_sending, print_summary
from grader.reports.titles import Titles
from grader.reports.work_pages import case_pages, item_pages, student_page


def publish(
    task: Task,
    results: Results,
    upload: Upload | None,
    folder: OutputFolder,
    console: Console,
    desk: MarkingDesk,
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
    results, cases = work.copies.find(results, task.problems, task.language)
    sending = plan_sending(accounts, results) if accounts else None
    results = replace(results, feedback_zip=sending.zip_name if sending else None)
    changed = changes(folder.earlier, results) if folder.earlier else None
    titles = Titles(task)

    def files() -> Iterator[tuple[str, str | IO[bytes]]]:
        yield GRADES, grades_csv(results)
        if upload:
            yield upload.name, upload.text(results.students)
        yield REPORT, report_page(titles, results, changed, cases, sending)
        feedback = Feedback(titles, results.students, solutions=solutions)
        pages = []
        for name, content in chain(
            _student_files(titles, results, work, feedback, cases, sending),
            item_pages(titles, results, work),
            case_pages(titles, cases, work),
        ):
            if name.startswith(f"{PAGES}/"):
                pages.append(name.removeprefix(f"{PAGES}/"))
            yield name, content
        yield RESULTS, to_json(replace(results, pages=pages))

    kept = folder.publish(files())
    to_mark = desk.write()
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


def _student_files(
    titles: Titles,
    results: Results,
    work: ClassWork,
    feedback: Feedback,
    cases: Sequence[Case],
    sending: Sending | None,
) -> Iterator[tuple[str, str | IO[bytes]]]:
    """Each student's two pages, and then the zip. One student's code is in memory at a time."""
    case_of = {one.id: number for number, case in enumerate(cases, 1) for one in case.students}
    with tempfile.TemporaryFile() as file:
        with ZipFile(file, "w") as archive:
            for student in results.students:
                listing = work.listing(student.id)
                sections = sections_of(titles, student, listing)
                page = feedback.page(student, sections)
                yield feedback_name(student.id), page
                yield student_page(titles, student, sections, listing, case_of.get(student.id))
                if sending and (parcel := sending.parcels.get(student.id)):
                    add_parcel(archive, parcel, feedback, sections, page)
        if results.feedback_zip:
            file.seek(0)
            yield results.feedback_zip, file
