"""`mldrills export`"""

from pathlib import Path
from typing import Literal

import click

from grader.cli.common import (
    EXISTING_FILE,
    concepts_option,
    console,
    lang_option,
    out_option,
    progress,
    redraw_option,
)
from grader.cli.rosters import column_option, require_roster
from grader.cli.typesetting import jobs_option, seed_option, source_text
from grader.errors import InputError

_NEXT = {
    "moodle": "Import it into the question bank as Moodle XML, with categories from the file.\n"
    "Then give a quiz one random question from each category, worth the points in its name.",
    "canvas": "Import it under Settings > Import Course Content, as a QTI .zip file.\n"
    "It makes an unpublished quiz: preview it before you publish it.",
}


@click.command()
@click.argument("assignment")
@click.option(
    "--to",
    required=True,
    type=click.Choice([*_NEXT, "gradescope"], case_sensitive=False),
    help="moodle writes Moodle XML; canvas a QTI 1.2 zip; gradescope an autograder.",
)
@out_option(
    "FILE", "The file to write. An earlier export is replaced; any other file is left alone."
)
@click.option(
    "--variants",
    type=click.IntRange(min=1),
    metavar="N",
    help="At most this many variants of each problem. Default: the whole pool.",
)
@click.option(
    "--roster",
    type=EXISTING_FILE,
    metavar="FILE",
    help="For Gradescope: each student's ID and email.",
)
@column_option
@click.option(
    "--adjustments",
    type=EXISTING_FILE,
    metavar="FILE",
    help="For Gradescope: extensions, overrides and accepted flags.",
)
@lang_option
@seed_option
@concepts_option
@redraw_option
@jobs_option
def command(
    assignment: str,
    to: Literal["moodle", "canvas", "gradescope"],
    out: Path,
    variants: int | None,
    roster: Path | None,
    columns: dict[str, str],
    adjustments: Path | None,
    lang: str | None,
    seed: str | None,
    concepts: bool,
    redraw: bool,
    jobs: int | None,
) -> None:
    """Write a question bank for an LMS, or an autograder for Gradescope. The file holds the keys.

    \b
    Example:
      mldrills export core --to moodle --out core.xml
      mldrills export core --to canvas --variants 20 --out core.zip
      mldrills export core --to gradescope --roster roster.csv --out autograder.zip
    """
    from grader.banks.checksum import require_replaceable
    from grader.course.course import Course

    course = Course.find()
    language = course.language(lang)
    require_replaceable(out)
    unused: dict[str, object] = {"--roster": roster, "--adjustments": adjustments}
    if to == "gradescope":
        unused = {"--variants": variants, "--seed": seed}
    if option := next((name for name, value in unused.items() if value is not None), None):
        raise InputError(f"{option} has no use with --to {to}.", "Leave it out.")
    require_roster(columns, roster)
    if to == "gradescope":
        from grader.gradescope.export import export_autograder

        said = export_autograder(
            course, assignment, out, roster, columns, adjustments, lang, redraw
        )
        console().print(said, soft_wrap=True)
        return
    from grader.banks.export import typeset_pools, write_export
    from grader.releases.source import problem_set

    with problem_set(course, assignment, seed=seed, redraw=redraw, concepts=concepts) as problems:
        pools = typeset_pools(problems, language, variants, jobs=jobs, track=progress)
        write_export(problems, pools, to, out, language=language, practice=seed is not None)
    console().print(
        f"Wrote {out} ({out.stat().st_size / 1e6:.1f} MB): {sum(map(len, pools))} variants of "
        f"{source_text(assignment, len(pools), seed)}.\n{_NEXT[to]}",
        soft_wrap=True,
    )
