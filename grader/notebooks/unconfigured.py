"""What keeps an nbgrader run without our configuration from giving marks, or from counting."""

from pathlib import Path

from grader.student.setup import KIT

# kernel.json is installed under this name. Without mldrills, Jupyter's error quotes it.
GUARD = {"name": "needs-mldrills", "display_name": "Python 3 (mldrills)", "language": "python"}
PYTHON = {"name": "python3", "display_name": "Python 3", "language": "python"}
NOT_LOADED = (
    "mldrills scores this notebook, but its configuration was not loaded, so no marks are given.",
    "Install mldrills beside nbgrader, keep its lines in nbgrader_config.py,",
    "and run `nbgrader autograde` again in that folder.",
)


def has_kit(folder: Path) -> bool:
    """Stock nbgrader copies the kit from `source/` to where it grades, and our grader does not."""
    return (folder / KIT).is_file()
