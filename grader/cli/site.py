"""`mldrills site`."""

from contextlib import nullcontext
from pathlib import Path

import click

from grader.cli.common import concepts_option, lang_option, out_option, progress


@click.command()
@click.argument("assignment", required=False)
@out_option("DIR", "The folder for the site. Only the files of an earlier site are replaced.")
@click.option(
    "--runtime",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Copy Pyodide in from this folder, so that the site needs no other host. "
    "`mldrills runtime` fills one.",
)
@concepts_option
@lang_option
def command(
    assignment: str | None, out: Path, runtime: Path | None, concepts: bool, lang: str | None
) -> None:
    """Write the course as a website, on which students need to install nothing.

    With an assignment it is that homework. Without one it is the whole course, for practice.

    \b
    Example:
      mldrills site core --out site
    """
    from grader.course.course import Course
    from grader.course.packages import course_packages
    from grader.quiz.publishing import whole_course
    from grader.releases.freezing import releasing
    from grader.site.build import page_names, site_files
    from grader.site.folder import require_writable, write_site
    from grader.site.practice import Practice, course_practice
    from grader.site.runtime import runtime_files

    course = Course.find()
    first, *others = languages = list(dict.fromkeys([course.language(lang), *course.languages]))
    require_writable(out, dict.fromkeys(page_names(languages).values(), b""))
    copied, lacking = runtime_files(runtime, course_packages(course)) if runtime else ({}, [])
    practice = (
        Practice() if assignment else course_practice(course, concepts=concepts, track=progress)
    )
    with (
        nullcontext(whole_course(course))
        if assignment is None
        else releasing(course, assignment, language=first)
    ) as release:
        files = site_files(course, release, languages, copied, progress, practice)
    for language in others if assignment else ():
        with releasing(course, release.assignment, language=language):
            pass  # the release now records that it was handed out in this language too
    write_site(out, files)
    click.echo(f"Wrote {out} ({sum(map(len, files.values())) / 1e6:.1f} MB).")
    click.echo(f"Put it on any web host, or try it with: python -m http.server --directory {out}")
    if practice.note:
        click.echo(practice.note)
    if lacking:
        click.echo(f"{runtime} lacks {', '.join(lacking)}. Code that needs it is left unchecked.")
    if assignment:
        click.echo(f"Keep releases/{assignment}.json: grading needs it.")
