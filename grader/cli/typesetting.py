"""What `sheets` and `export` share."""

import click

from grader.errors import counted

seed_option = click.option(
    "--seed",
    metavar="TEXT",
    help="Make a practice set from this seed. It has its own numbers, and touches no release.",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, 61),  # the most that a process pool takes on Windows
    metavar="N",
    help="How many processes to use. Default: one for each core, up to 8.",
)


def source_text(assignment: str, problems: int, seed: str | None) -> str:
    """Say how many problems were used, and from which release or practice seed."""
    source = f"releases/{assignment}.json" if seed is None else f"the practice seed {seed}"
    return f"{counted(problems, 'problem')} from {source}"
