"""`mldrills verify`."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import console, progress
from grader.errors import InputError, counted

if TYPE_CHECKING:
    from grader.authoring.verify.course import Findings

LEAST_MUTANTS_CAUGHT = 0.98


@click.command()
@click.argument("topics", nargs=-1)
@click.option(
    "--seeds",
    type=click.IntRange(10, 100_000),
    help="Variants to draw for each problem (default 100), with a line on each. "
    "The checks run on one seed for every 50.",
)
@click.option("--mutants", is_flag=True, help="Also plant faults in the solutions; list survivors.")
def command(topics: tuple[str, ...], seeds: int | None, mutants: bool) -> None:
    """Prove the course sound.

    Solutions pass; stubs, junk and known mistakes fail; variants are fair; every language is whole.

    \b
    Example:
      mldrills verify margin hinge --seeds 1000
    """
    from grader.authoring.verify.course import shared_faults, unlisted_topics, verify
    from grader.course.course import Course, require_known

    course = Course.find()
    _print_each(unlisted_topics(course), course.root, "yellow")
    for name in topics:
        require_known("topic", name, course.topic_names())
    if mutants and not find_spec("mutmut"):
        raise InputError("--mutants needs mutmut.", 'Run `pip install ".[dev]"` in the checkout.')
    names = [name for name in course.topic_names() if name in topics or not topics]
    steps = progress(verify(course, names, seeds or 100, mutants), "Verifying", len(names))
    found = sorted(steps, key=lambda findings: names.index(findings.topic))
    faults = [fault for findings in found for fault in findings.faults]
    faults += shared_faults(course, found)

    rows: list[tuple[object, ...]] = []
    known = 0
    for findings in found:
        exercises = course.topic(findings.topic).exercises if findings.loaded else ()
        checks = sum(len(exercise.checks) for exercise in exercises)
        mistakes = sum(len(exercise.mistakes) for exercise in exercises)
        known += mistakes
        counts = len(exercises), checks, mistakes, len(findings.surveys), len(findings.faults)
        rows.append((findings.topic, *counts))
    _table(("topic", "functions", "checks", "mistakes", "problems", "faults"), rows)
    if seeds:
        _table(
            ("problem", "kind", "variants", "rejected", "best guess"),
            [
                (
                    survey.problem,
                    "numeric" if survey.numeric else "concept",
                    survey.distinct,
                    f"{survey.rejection_rate:.0%}",
                    f"{survey.best_guess:.0%}",
                )
                for findings in found
                for survey in findings.surveys
            ],
        )
    _report_mistakes(found, known, course.root)
    if mutants:
        faults += _report_mutants(found)
    screen = console()
    _print_each(faults, course.root, "red")
    if faults:
        screen.print(f"\n{counted(len(faults), 'fault')}.", style="bold red")
        raise SystemExit(1)
    screen.print("No faults.", style="bold green")


def _print_each(errors: Iterable[InputError], root: Path, colour: str) -> None:
    screen = console()
    for error in errors:
        screen.print(error.cause.replace(f"{root}/", ""), style=colour, soft_wrap=True)
        fix = error.fix.replace(f"{root}/", "").replace("\n", "\n  ")
        screen.print(f"  {fix}", soft_wrap=True)


def _report_mistakes(found: "list[Findings]", known: int, root: Path) -> None:
    _print_each((remark for f in found for remark in f.surprises.remarks), root, "yellow")
    if known:
        caught = sum(findings.surprises.caught_in_public for findings in found)
        console().print(f"The public checks alone catch {caught} of {known} known mistakes.\n")


def _report_mutants(found: "list[Findings]") -> list[InputError]:
    from grader.authoring.verify.surprises import SEEDS

    tallies = {findings.topic: findings.mutants for findings in found if findings.mutants}
    rows = [(n, t.by_value, t.by_crash, t.equivalent, len(t.survivors)) for n, t in tallies.items()]
    by_value, by_crash, equivalent, survived = (sum(r[i] for r in rows) for i in range(1, 5))  # type: ignore[misc]
    header = ("mutants", "wrong value", "crash or loop", "equivalent", "survived")
    _table(header, [*rows, ("all", by_value, by_crash, equivalent, survived)])
    screen = console()
    for name, tally in tallies.items():
        lines = [
            *(f"survived in {name}  {mutant}" for mutant in tally.survivors),
            *(f"only hidden checks catch in {name}  {mutant}" for mutant in tally.hidden_only),
            *(f"passes on {n} of {SEEDS} seeds in {name}  {m}" for m, n in tally.by_luck.items()),
        ]
        for line in lines:
            screen.print(line, style="yellow", soft_wrap=True)
    changed = max(1, by_value + by_crash + survived)
    share = 1 - survived / changed
    in_public = share - sum(len(tally.hidden_only) for tally in tallies.values()) / changed
    screen.print(f"Caught {share:.1%} of the mutants that change behaviour.")
    screen.print(f"The public checks alone catch {in_public:.1%}.\n")
    if share >= LEAST_MUTANTS_CAUGHT:
        return []
    fix = "Strengthen the checks, or give the reason for an equivalent one in equivalent.toml."
    return [InputError(f"Fewer than {LEAST_MUTANTS_CAUGHT:.0%} of the mutants are caught.", fix)]


def _table(header: tuple[str, ...], rows: list[tuple[object, ...]]) -> None:
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for index, title in enumerate(header):
        table.add_column(title, justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(str, row))
    console().print(table, "")
