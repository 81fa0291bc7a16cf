"""One homework site for all of these tests, since building and starting one is slow."""

import hashlib
import json
import os
import shutil
from contextlib import chdir
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from filelock import FileLock

from grader.cli.main import cli
from grader.student.commands.packing import zipped
from tests.authoring.topics import SHOP, write_course
from tests.site.hosting import RUNTIME, serve
from tests.support import ROOT, need, run, solution

SETTINGS = """
[assignments.week]
written = "Why does $w$ shrink?"
written_points = 2

[limits]
cpu_seconds = 1
wall_seconds = 8
"""
PROBLEM = '''from grader import choice, choices, number, vector


def draw(rng):
    return {"n": rng.integers(2, 5000)}


@number()
def twice(n):
    return 2 * n  # PLANTED key


@vector()
def both(n):
    return [n, -n]


@choice()
def sign(n):
    return "positive"


@choices()
def facts(n):
    return ["whole", "large"]
'''


def mldrills(*arguments, cwd):
    """Run a command in this process."""
    with chdir(cwd):
        return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="session")
def runtime():
    """Pyodide, in the checkout's `.pyodide`. CI gets it with the command that users run."""
    if os.environ.get("CI"):
        with FileLock(f"{RUNTIME}.lock"):
            if not RUNTIME.exists():
                done = run("mldrills", "runtime", "--out", RUNTIME, cwd=ROOT)
                assert done.returncode == 0, done.stderr
    need(RUNTIME.exists(), "Pyodide (`mldrills runtime --out .pyodide`)")
    return RUNTIME
