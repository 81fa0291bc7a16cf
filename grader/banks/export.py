"""Exporting a release's pools as the file that an LMS imports."""

from itertools import groupby
from pathlib import Path
from typing import Literal

from grader.banks.bank import BankVariant, bank_batch
from grader.banks.canvas import canvas_zip
from grader.banks.checksum import with_checksum
from grader.banks.moodle import moodle_xml
from grader.files import write_file
from grader.i18n import _, speaking
from grader.records.seeds import stable_hash
from grader.releases.problem_set import ProblemSet
from grader.render.batches import typeset_all
from grader.render.workers import Track, Workers


def typeset_pools(
    problems: ProblemSet,
    language: str,
    most: int | None,
    *,
    jobs: int | None,
    track: Track,
) -> list[list[BankVariant]]:
    """Typeset the first `most` variants of each problem, or all of them if it is None."""
    picks = (
        (place, index, language)
        for place, frozen in enumerate(problems.on_sheet)
        for index in range(len(frozen.variants[:most]))
    )
    with Workers(problems, jobs) as workers:
        variants = typeset_all(workers, picks, bank_batch, "bank", track).values()
    return [
        list(pool) for _number, pool in groupby(variants, lambda variant: variant.question.number)
    ]


def write_export(
    problems: ProblemSet,
    pools: list[list[BankVariant]],
    to: Literal["moodle", "canvas"],
    out: Path,
    *,
    language: str,
    practice: bool,
) -> None:
    """Write the pools to `out` as Moodle XML or as a Canvas package."""
    release = problems.release
    with speaking(language):
        title = problems.course.title(release.assignment)
        if practice:
            title = _("{title} (practice)", title=title)
        draw = f"{stable_hash(release.salt, language):032x}"
        if to == "moodle":
            content = moodle_xml(title, draw[:6], pools)
        else:
            # Canvas updates a quiz whose identifier it has seen, so each draw gets a new one.
            content = canvas_zip(title, f"mldrills_{draw[:12]}", pools, practice=practice)
    write_file(out, with_checksum(content))
