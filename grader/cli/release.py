"""`mldrills release`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import lang_option, out_option, progress, redraw_option
from grader.errors import InputError

if TYPE_CHECKING:
    from grader.course.course import Course


@click.command()
@click.argument("assignment")
@out_option("DIR", "A new or empty folder for the handout. DIR.zip is written beside it.")
@lang_option
@redraw_option
def command(assignment: str, out: Path, lang: str | None, redraw: bool) -> None:
    """Write the one handout for the whole class: stubs, public checks, hints and questions.

    Students need only numpy, scikit-learn and pytest. It holds no solution, hidden check or key.

    \b
    Example:
      mldrills release core --out handout
    """
    from grader.course.course import Course
    from grader.files import new_folder, write_file
    from grader.handout.folder import handout_files
    from grader.releases.store import releasing
    from grader.student.commands.packing import zipped
    from grader.student.display.terminal import nearby

    course = Course.find()
    language = course.language(lang)
    course.assignment(assignment)
    archive = Path(f"{out.resolve()}.zip")
    if archive.exists():
        raise InputError(f"{archive} already exists.", "Name another folder, or move that file.")
    with new_folder(out) as draft, releasing(course, assignment, redraw=redraw) as release:
        bar = partial(progress, description="Typesetting", total=len(release.problems))
        files = handout_files(course, release, language, bar)
        for name, content in files.items():
            write_file(draft / name, content)
    write_file(archive, zipped({f"{assignment}/{name}": data for name, data in files.items()}))
    functions = sum(len(topic.exercises) for topic in course.topics(release.topics))
    warn_of_other_topics(course, assignment)
    click.echo(f"Wrote {out}: {functions} functions and {len(release.problems)} problems.")
    click.echo(f"Give the class {nearby(archive)} ({archive.stat().st_size / 1e6:.1f} MB).")
    click.echo(f"Keep releases/{assignment}.json: grading needs it.")


def warn_of_other_topics(course: "Course", assignment: str) -> None:
    """Warn if course.toml now gives the assignment other topics than its release has."""
    from grader.releases.store import read_release, release_path

    frozen = read_release(release_path(course, assignment)).topics
    if changed := sorted(set(frozen) ^ set(course.topic_names(assignment))):
        click.echo(
            f"`{assignment}` was frozen earlier, so course.toml's change to {', '.join(changed)} "
            "is not in it. Add --redraw to take it in, which changes everyone's numbers.",
            err=True,
        )
