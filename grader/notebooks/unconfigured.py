"""Helps to stop and to detect an nbgrader run that is made without our configuration."""

from pathlib import Path

from grader.student.workspace.startup import KIT

# kernel.json is installed under this name. Without mldrills, Jupyter's error quotes it.
GUARD = {"name": "needs-mldrills", "display_name": "Python 3 (mldrills)", "language": "python"}
PYTHON = {"name": "python3", "display_name": "Python 3", "language": "python"}
MARK = "mldrills scores this notebook"  # tells our test cells from others, in stored gradebooks too
NOT_LOADED = (
    f"{MARK}, but its configuration was not loaded, so no marks are given.",
    "Install mldrills beside nbgrader, let `mldrills nbgrader` put its lines back in",
    "nbgrader_config.py, and run `nbgrader autograde` again.",
)


def has_kit(folder: Path) -> bool:
    """Whether the folder holds a kit.

    Stock nbgrader copies the kit from `source/` to where it grades, and our grader does not.
    """
    return (folder / KIT).is_file()
