"""Small courses for the tests of sheets and exports, and the commands run in this process."""

import contextlib
import os
import shutil
import subprocess
from unittest import mock

from click.testing import CliRunner

from grader.cli.main import cli
from grader.course.course import Course
from grader.releases.problem_set import ProblemSet
from grader.releases.store import read_release
from tests.support import copy_course, need

# Every kind of part, with the characters that HTML, Typst, XML or a cloze gap gives a meaning.
AWKWARD = '''
from grader import choice, choices, mistake, number, vector

def draw(rng):
    return {"a": rng.integers(2, 40)}

@vector(places=2, points=2)
def thirds(a):
    return [a / 3, 0, -a / 7]

@mistake(thirds)
def no_sign(a):
    """Mind the sign: {x} ~ #1 & a < b, not &lt; or \\\\"""
    return [a / 3, 0, a / 7]

@number(places=2, points=0.5)
def eighth(a):
    return a + 0.125

@choice("braces", "tilde", "equals")
def one(a):
    return "braces"

@choices("p", "q", "r", "s")
def several(a):
    return ["p", "q", "r"]

def figure(ax, solved, a):
    ax.plot([0, 1], [0, a])
    if solved:
        ax.set_title("ONLYSOLVED")
'''
AWKWARD_WORDS = r"""# Sets <b> & #signs / $

With $a = << a >>$ and $A \cap B \subseteq \{1\}$, neither {#1} nor {1:SA:=x} is a gap.
In 2, sect. Take $P(y)$.

| $x \odot y$ | $\lvert -3 \rvert$ |
|---|---|
| <i> | #x @y // z |

$$<% for i in range(40) %>x_{<< i >>} + <% endfor %> \omega$$

## thirds
Find the vector.

## eighth
Find the number.

## one
Pick one.

- braces: $\{\frac{1}{2}\}$ when $a < b$
  > WHYTRUE b(n)
- tilde: about ~3 # &amp;
  > WHYFALSE
- equals: =%50% \\

## several
Pick several.

- p: first
- q: second
- r: third
- s: fourth

## solution
WORKING $<< eighth >>$.
"""
ONLY_NUMBER = '''
from grader import mistake, number

def draw(rng):
    return {"a": rng.integers(2, 40)}

@number(tolerance=0.2, points=3)
def total(a):
    return a + 0.8

@mistake(total)
def negated(a):
    """The sign is lost: a < 0."""
    return -a
'''


def add_problem(root, name, code, words):
    folder = root / "templates" / "margin"
    (folder / f"{name}.py").write_text(code, encoding="utf-8")
    for language in ("en", "ko"):
        (folder / f"{name}.{language}.md.j2").write_text(words, encoding="utf-8")


def small_course(folder, variants=4):
    """The margin topic's problems, then `awkward` and `only_number`."""
    root = copy_course(folder, ["margin"], variants)
    add_problem(root, "awkward", AWKWARD, AWKWARD_WORDS)
    words = "# A total\n\n## total\nFind $<< a >> + 0.8$.\n\n## solution\nAdd.\n"
    add_problem(root, "only_number", ONLY_NUMBER, words)
    return root


def mldrills(root, *arguments, status=0):
    """What the command prints. One job, so that no test pays for starting processes."""
    with contextlib.chdir(root), mock.patch.dict(os.environ, MLDRILLS_LANG=""):
        words = [*map(str, arguments), "--jobs", "1"]
        result = CliRunner().invoke(cli, words, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def released(root):
    return ProblemSet(Course(root), read_release(root / "releases" / "core.json"))


def text_of(path, *options):
    need(shutil.which("pdftotext"), "pdftotext")
    done = subprocess.run(["pdftotext", *options, path, "-"], capture_output=True, check=True)
    return done.stdout.decode()


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
