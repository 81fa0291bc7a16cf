"""`mldrills grade`: from an LMS's download to the file that the LMS imports."""

from dataclasses import replace
from pathlib import Path

import click

from grader.cli.common import console, lang_option, out_option, progress
from grader.cli.rosters import column_option, require_roster
from grader.errors import InputError

_FILE = click.Path(path_type=Path)


@click.command("grade")
@click.argument("submissions", type=_FILE)
@click.option("--assignment", metavar="NAME", help="Grade against releases/NAME.json.")
@click.option("--release", type=_FILE, metavar="FILE", help="Grade against this release.")
@click.option("--topics", metavar="A,B", help="Grade these topics' code alone, with no release.")
@out_option("DIR", "Where the results go.")
@click.option(
    "--roster",
    "rosters",
    type=_FILE,
    metavar="FILE",
    multiple=True,
    help="A class list, or the LMS's gradebook or worksheet. Give two to join them.",
)
@column_option
@click.option(
    "--adjustments",
    type=_FILE,
    metavar="FILE",
    help="Extensions and overrides. Default: the file named last time, or DIR/adjustments.toml.",
)
@click.option(
    "--formgrader",
    type=_FILE,
    metavar="DIR",
    help="The nbgrader course whose marks by hand count. Default: one around SUBMISSIONS, or in "
    "the course's folder.",
)
@click.option("--solutions", is_flag=True, help="Put worked solutions in the feedback pages.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Default: one for each core.")
@click.option("--no-diagnosis", is_flag=True, help="Explain only the known mistakes. It is faster.")
@lang_option
@click.option(
    "--unconfined",
    is_flag=True,
    help="Run student code with time limits only: it can then read your files and use the network.",
)
def command(
    submissions: Path,
    assignment: str | None,
    release: Path | None,
    topics: str | None,
    out: Path,
    rosters: tuple[Path, ...],
    columns: dict[str, str],
    adjustments: Path | None,
    formgrader: Path | None,
    solutions: bool,
    jobs: int | None,
    no_diagnosis: bool,
    lang: str | None,
    unconfined: bool,
) -> None:
    """Grade a class, and write grades, feedback pages and a report.

    SUBMISSIONS is a download from an LMS, Gradescope or GitHub Classroom; a folder or zip with a
    subfolder for each student, named by their ID; or a spreadsheet of answers that were copied
    from paper. Run it again with the same --out to regrade.

    \b
    Example:
      mldrills grade submissions.zip --roster gradebook.csv --assignment svm --out graded
    """
    from grader.course.course import Course
    from grader.gradebook.folder import open_output
    from grader.grading.classroom import open_classroom
    from grader.grading.pipeline import grade_all
    from grader.grading.scoring import hold_if_no_code
    from grader.grading.task import assignment_task, release_task, topics_task
    from grader.notebooks.formgrader import manual_marks
    from grader.releases.store import read_release
    from grader.reports.accounts import find_accounts
    from grader.reports.class_work import ClassWork
    from grader.reports.marking import HandMarking
    from grader.reports.publishing import publish
    from grader.sandbox.choice import choose_backend
    from grader.submissions.joining import read_rosters

    names = (topics or "").replace(",", " ").split()
    if sum(map(bool, (assignment, release, names))) != 1:
        raise InputError(
            "It is not clear what to grade.",
            "Give exactly one of --assignment NAME, --release FILE and --topics a,b.",
        )
    require_roster(columns, rosters)
    course = Course.find()
    if no_diagnosis:
        course.settings = course.settings.model_copy(update={"diagnosis": False})
    if assignment:
        task = assignment_task(course, assignment, lang)
    elif release:
        task = release_task(course, read_release(release), lang)
    else:
        task = topics_task(course, names, lang)
    if solutions or task.expected.written:
        from grader.render.html import to_html

        to_html(["0"])  # without pandoc, stop now rather than after the grading
    opening = open_output(out, submissions, task.assignment, adjustments)
    folder = click.get_current_context().with_resource(opening)  # locked until the command ends
    folder.require_same_secret(course)
    listed = read_rosters(rosters, columns) if rosters else None

    with open_classroom(task, submissions, listed, folder.adjustments) as classroom:
        upload = classroom.upload(folder.earlier)
        students = [one.student.id for one in classroom.handed]
        accounts = find_accounts(classroom.download, listed, classroom.handed)
        uploads = [upload.name if upload else None, accounts.zip_name if accounts else None]
        folder.require_writable(students, filter(None, uploads))
        private = [submissions, out, folder.adjustments, *rosters]
        private += filter(None, [release, formgrader])
        backend = choose_backend(course, unconfined=unconfined, private=private)
        earlier = {one.id: one for one in folder.earlier.students} if folder.earlier else {}
        manual = manual_marks(task, submissions, formgrader, students)
        by_hand = HandMarking(task, out, students, manual.marks)
        hand_ins = (
            replace(
                manual.apply(task, one), earlier=earlier.get(one.id), marks=by_hand.marks_of(one)
            )
            for one in classroom.hand_ins()
        )
        work = ClassWork(task)
        with grade_all(
            task,
            hand_ins,
            classroom.by_id,
            backend,
            jobs,
            files_of=classroom.files_of,
            remember=True,
        ) as graded:
            collected = work.collect(by_hand.collect(graded))
            results = classroom.results(progress(collected, "Grading", len(students)))
    results = replace(results, notices=[*results.notices, *manual.notices])
    if task.code is None and task.assignment in course.assignments:
        results = replace(results, students=hold_if_no_code(results.students))
    publish(task, results, upload, folder, console(), by_hand, work, accounts, solutions=solutions)
    if results.has_grader_error:
        raise click.exceptions.Exit(1)
