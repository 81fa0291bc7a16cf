"""A small course with every kind of exercise and part that a site has to show."""

import shutil

from grader.files import write_file
from tests.authoring.topics import SHOP, write_course
from tests.support import ROOT, edit

_SETTINGS = """
[assignments.week]
written = "Why does $w$ shrink?"
written_points = 2

[limits]
cpu_seconds = 1
wall_seconds = 6
"""
_PROBLEM = """from grader import choice, choices, number, vector


def draw(rng):
    return {"n": rng.integers(2, 5000)}


@number()
def twice(n):
    return 2 * n


@vector()
def both(n):
    return [n, 987654]


@choice("positive", "negative")
def sign():
    return "positive"


@choices("whole", "real", "tiny")
def facts():
    return "whole", "real"
"""
_WORDS = """# Double

## twice
What is twice << n >>?

## both
Give the pair.

## sign
What is its sign?

- positive: Plus.
  > PLANTED reason.
- negative: Minus.
  > PLANTED reason.

## facts
What is it?

- whole: Whole.
  > PLANTED reason.
- real: Real.
  > PLANTED reason.
- tiny: Tiny.
  > PLANTED reason.

## solution
PLANTED working: << twice >>
"""
# The checks of one function import scipy, and so does the whole of another topic's file.
_CHECK = '''from grader import assert_close, check


@check("{name}", points=2)
def {name}_is_right(student):
    """Is right."""
    {line}
    assert_close(student(), 2)
'''
_SOLUTION = 'def {name}():\n    """Gives 2 <script>alert(1)</script>."""\n    return 2\n'


def _topic(name, top="", line=""):
    public = top + _CHECK.format(name=name, line=line)
    return {"solution.py": _SOLUTION.format(name=name), "public.py": public}


def write_week(root):
    """Every text that students must never get holds PLANTED."""
    topics = {
        "margin": {},
        "shop": SHOP,
        "late": _topic("two", line="import scipy"),
        "early": _topic("pair", top="import scipy\n"),
        "sums": None,
    }
    write_course(root, topics, _SETTINGS)
    shutil.copytree(ROOT / "solutions" / "margin", root / "solutions" / "margin")
    for unused in ("topic.toml", "picture.py", "live.py"):
        (root / "solutions" / "margin" / unused).unlink()
    write_file(root / "templates" / "sums" / "double.py", _PROBLEM)
    for language in ("en", "ko"):
        write_file(root / "templates" / "sums" / f"double.{language}.md.j2", _WORDS)
    head = 'languages = ["en", "ko"]\npackages = ["numpy", "scipy", "tinylib"]\n'
    edit(root / "course.toml", "variants =", f"{head}variants =")
    return root
