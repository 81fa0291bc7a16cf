"""Small courses whose problems a test writes itself."""

import re
import shutil
from textwrap import dedent

from grader.course.course import Course
from grader.problems.problem import load_problem
from tests.support import copy_course

IMPORTS = "import numpy as np\nfrom grader import choice, choices, mistake, number, vector\n"


def empty_course(folder, variants=12):
    copy_course(folder, ["margin"], variants)
    shutil.rmtree(folder / "templates/margin")
    (folder / "templates/margin").mkdir()
    (folder / "solutions/margin/topic.toml").write_text("", encoding="utf-8")
    return folder


def write_problem(root, name, source, wording=None):
    """Without `wording`, each part is asked for by its name, and each option shows its name."""
    source = dedent(source)
    if wording is None:
        wording = "# Title\n\nStatement.\n"
        for arguments, part in re.findall(r"@(?!mistake)\w+\((.*)\)\ndef (\w+)", source):
            wording += f"\n## {part}\nFind {part}.\n\n"
            for option in re.findall(r'"(\w+)"', arguments):
                wording += f"- {option}: Option {option}.\n  > About {option}.\n"
        wording += "\n## solution\nThe working.\n"
    folder = root / "templates/margin"
    (folder / f"{name}.py").write_text(IMPORTS + source, encoding="utf-8")
    for language in ("en", "ko"):
        (folder / f"{name}.{language}.md.j2").write_text(dedent(wording), encoding="utf-8")


def authored(folder, source, wording=None):
    write_problem(empty_course(folder), "sample", source, wording)
    return load_problem(Course(folder), "margin", "sample")
