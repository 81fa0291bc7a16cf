"""A handout and a student's desk, for the tests of any folder."""

import importlib
import os
import shutil
import zipfile

import pytest

from tests.student.desk import Desk, bare_python, make_course
from tests.support import run


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """A course of two topics, with its handout in out/."""
    root = make_course(tmp_path_factory.mktemp("course"), ["margin", "hinge"])
    released = run("mldrills", "release", "core", "--out", "out/handout", cwd=root)
    assert released.returncode == 0, released.stderr
    return root


@pytest.fixture(scope="session")
def bare(tmp_path_factory):
    return bare_python(tmp_path_factory.mktemp("bare"))


@pytest.fixture(scope="session")
def _downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("home") / "내 과제 (1)"


@pytest.fixture
def desk(course, bare, _downloads):
    """The handout, freshly unzipped where a student has only the three libraries."""
    root = _downloads / "core"
    for entry in [*root.glob("*"), *root.glob(".mldrills/*")]:
        if entry.name not in (".mldrills", "bytecode"):  # which only saves time
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    with zipfile.ZipFile(course / "out" / "handout.zip") as archive:
        archive.extractall(_downloads)
    return Desk(root, bare)


@pytest.fixture
def own_course(course, tmp_path):
    """A copy of the course, where every check runs."""
    return Desk(shutil.copytree(course, tmp_path / "course", ignore=shutil.ignore_patterns("out")))


@pytest.fixture
def command(monkeypatch):
    """Run `mldrills` in this process. Gives its exit status and what it said."""
    from click.testing import CliRunner

    from grader.cli.main import cli

    monkeypatch.setattr(os, "environ", os.environ | {"COLUMNS": "80", "MLDRILLS_LANG": ""})

    def invoke(folder, *arguments):
        monkeypatch.chdir(folder)
        importlib.invalidate_caches()  # an earlier test may have had another kit at this path
        result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
        return result.exit_code, result.output

    return invoke
