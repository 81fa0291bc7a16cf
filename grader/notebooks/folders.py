"""Finds assignments and submissions in an nbgrader course, whatever its directory structure."""

import glob
import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from grader.notebooks.unconfigured import has_kit


def find_submissions(layout: Any, ours: Collection[str]) -> dict[str, list[str]]:
    """The students who handed in each of our assignments that the command names."""
    step, found = layout.submitted_directory, {}
    for assignment in (name for name in ours if fnmatchcase(name, layout.assignment_id)):
        wildcard = layout.format_path(step, layout.student_id, assignment)
        pattern = layout.format_path(step, "(.*)", assignment, escape=True)
        if students := sorted(_folders(wildcard, pattern)):
            found[assignment] = students
    return found


def with_kits(layout: Any) -> list[str]:
    """The assignments in `source/` that we wrote, whether or not `mldrills.json` lists them."""
    wildcard = layout.format_path(layout.source_directory, ".", "*")
    pattern = layout.format_path(layout.source_directory, ".", "(.*)", escape=True)
    return [name for name, folder in _folders(wildcard, pattern).items() if has_kit(folder)]


def _folders(wildcard: str, pattern: str) -> dict[str, Path]:
    """The folders that match `wildcard`, by what the group of `pattern` takes from each path."""
    matches = (re.fullmatch(pattern, folder) for folder in glob.glob(wildcard))  # noqa: PTH207
    return {found[1]: Path(found[0]) for found in matches if found}
