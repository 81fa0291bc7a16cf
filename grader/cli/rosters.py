"""The option that names a roster's columns, for each command that reads one."""

import click

from grader.errors import InputError
from grader.submissions.columns import ROLES


def _columns(_context: click.Context, _option: object, pairs: tuple[str, ...]) -> dict[str, str]:
    columns = {}
    for pair in pairs:
        role, _, header = (half.strip() for half in pair.partition("="))
        if role.lower() not in ROLES or not header:
            raise click.BadParameter(
                f"`{pair}` is not ROLE=HEADER. The roles are: {', '.join(ROLES)}."
            )
        columns[role.lower()] = header
    return columns


column_option = click.option(
    "--column",
    "columns",
    metavar="ROLE=HEADER",
    multiple=True,
    callback=_columns,
    help='Name a roster column that is in doubt, as in --column "id=Student no". May be repeated.',
)


def require_roster(columns: dict[str, str], roster: object) -> None:
    """Refuse `--column` where there is no roster for it to apply to."""
    if columns and not roster:
        raise InputError("--column names a column of the roster.", "Add --roster FILE.")
