"""One homework site for all of these tests, since building and starting one is slow."""

import hashlib
import json
import os
from contextlib import chdir
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from filelock import FileLock

from grader.cli.main import cli
from grader.zipping import zipped
from tests.site.course import write_week
from tests.site.hosting import RUNTIME, serve
from tests.support import ROOT, need, run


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


@pytest.fixture(scope="session")
def homework(tmp_path_factory, runtime):
    """The site of `write_week`, served below a path. Its runtime has one package more, tinylib."""
    root = tmp_path_factory.mktemp("site")
    course, fuller, out = write_week(root / "course"), root / "runtime", root / "www" / "ml 1"
    fuller.mkdir()
    for path in runtime.iterdir():
        if path.name != "pyodide-lock.json":
            (fuller / path.name).symlink_to(path)
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes())
    lock["packages"]["tinylib"] = lock["packages"]["numpy"] | _write_tinylib(fuller)
    (fuller / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    done = mldrills("site", "week", "--out", out, "--runtime", fuller, cwd=course)
    assert done.exit_code == 0, done.output
    with serve(out.parent) as host:
        yield SimpleNamespace(course=course, folder=out, address=f"{host}ml%201/", said=done.output)


def _write_tinylib(folder):
    name, about = "tinylib-1.0-py3-none-any.whl", b"Name: tinylib\nVersion: 1.0\n"
    wheel = zipped({"tinylib.py": b"TWO = 2\n", "tinylib-1.0.dist-info/METADATA": about})
    (folder / name).write_bytes(wheel)
    digest = hashlib.sha256(wheel).hexdigest()
    return {"name": "tinylib", "file_name": name, "imports": ["tinylib"], "sha256": digest}
