"""Triggers that keep stock nbgrader from storing marks for our notebooks, whatever kernel it runs.

They read no table but their own. One that read nbgrader's would make `nbgrader db upgrade` fail
wherever it rebuilds that table.
"""

from nbgrader.api import Gradebook
from sqlalchemy import make_url
from sqlalchemy.exc import DatabaseError

from grader.errors import InputError
from grader.notebooks.unconfigured import MARK, NOT_LOADED

# Our grader sets this score just before the real one, in the same transaction, to get past the
# trigger. nbgrader never gives it.
REGRADING = -1

_STATEMENTS = (
    # The IDs of our notebooks, and of the submissions of them.
    "CREATE TABLE IF NOT EXISTS mldrills_notebook (id PRIMARY KEY ON CONFLICT IGNORE)",
    "DELETE FROM mldrills_notebook",
    f"""INSERT INTO mldrills_notebook
        SELECT notebook_id FROM source_cell WHERE instr(source, '{MARK}')""",
    """INSERT INTO mldrills_notebook
        SELECT id FROM submitted_notebook WHERE notebook_id IN mldrills_notebook""",
    f"""CREATE TRIGGER IF NOT EXISTS mldrills_source AFTER INSERT ON source_cell
        WHEN instr(NEW.source, '{MARK}')
        BEGIN INSERT INTO mldrills_notebook VALUES (NEW.notebook_id); END""",
    """CREATE TRIGGER IF NOT EXISTS mldrills_submission AFTER INSERT ON submitted_notebook
        WHEN NEW.notebook_id IN mldrills_notebook
        BEGIN INSERT INTO mldrills_notebook VALUES (NEW.id); END""",
    # nbgrader inserts a grade with no score, and then updates it.
    f"""CREATE TRIGGER IF NOT EXISTS mldrills_score BEFORE UPDATE OF auto_score ON grade
        WHEN NEW.auto_score > 0 AND OLD.auto_score IS NOT {REGRADING}
            AND NEW.notebook_id IN mldrills_notebook
        BEGIN SELECT RAISE(ABORT, '{" ".join(NOT_LOADED)}'); END""",
)


def add_triggers(url: str) -> None:
    """Add the triggers to the gradebook if it is SQLite, which is nbgrader's default."""
    if not url.startswith("sqlite"):
        return
    try:
        with Gradebook(url) as gradebook, gradebook.engine.begin() as database:
            for statement in _STATEMENTS:
                database.exec_driver_sql(statement)
    except DatabaseError as error:
        cause = f"The gradebook {make_url(url).database} cannot be written: {error.orig}."
        raise InputError(cause, "Mend that, and run this again.") from None
