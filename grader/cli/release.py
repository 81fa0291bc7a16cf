"""`mldrills release`."""

from pathlib import Path

import click

from grader.cli.common import lang_option, out_option, progress, redraw_option
from grader.errors import InputError, counted


@click.command()
@click.argument("assignment")
@out_option("DIR", "A new or empty folder for the handout. DIR.zip is written beside it.")
@lang_option
@redraw_option
def command(assignment: str, out: Path, lang: str | None, redraw: bool) -> None:
    """Write the one handout for the whole class: stubs, public checks, hints and questions.

    Students need only pytest and the course's packages. It holds no solution, hidden check or key.

    \b
    Example:
      mldrills release core --out handout
    """
    from grader.course.course import Course
    from grader.course.locks import locked
    from grader.files import new_folder, write_file
    from grader.handout.folder import handout_files
    from grader.releases.freezing import releasing
    from grader.releases.points import code_topics
    from grader.student.display.terminal import nearby
    from grader.zipping import zipped

    course = Course.find()
    language = course.language(lang)
    course.assignment(assignment)
    archive = Path(f"{out.resolve()}.zip")
    with locked(archive.parent, archive.name):
        if archive.exists():
            raise InputError(
                f"{archive} already exists.", "Name another folder, or move that file."
            )
        with new_folder(out) as draft:
            with releasing(course, assignment, redraw=redraw, language=language) as release:
                files = handout_files(course, release, language, progress)
                for name, content in files.items():
                    write_file(draft / name, content)
            write_file(archive, zipped({f"{assignment}/{name}": files[name] for name in files}))
    functions = sum(len(topic.exercises) for topic in code_topics(course, release))
    problems = counted(len(release.problems), "problem")
    click.echo(f"Wrote {out}: {counted(functions, 'function')} and {problems}.")
    click.echo(f"Give the class {nearby(archive)} ({archive.stat().st_size / 1e6:.1f} MB).")
    click.echo(f"Keep releases/{assignment}.json: grading needs it.")
