"""`mldrills runtime`."""

from pathlib import Path

import click

from grader.cli.common import out_option


@click.command()
@out_option("DIR", "A new or empty folder.")
def command(out: Path) -> None:
    """Download Pyodide and numpy for `site --runtime`, with npm and pip.

    \b
    Example:
      mldrills runtime --out pyodide
    """
    from grader.site.runtime import VERSION, fetch_runtime

    fetch_runtime(out)
    click.echo(f"Wrote {out}: Pyodide {VERSION} and numpy.")
