"""A cached result is never the answer once something that it came from has changed."""

import os
import shutil
import sys

import pytest

from grader.course.cache import Cache
from grader.course.course import Course
from grader.course.reads import noted_reads
from grader.files import write_file

CHECKS = 'ROWS = open("../../data/rows.csv").read()\n'
FILES = ("solutions/a/checks.py", "templates/a/p.en.md.j2", "data/rows.csv")


@pytest.fixture
def root(tmp_path):
    write_file(tmp_path / "course.toml", 'title = "T"\n[topics]\na = ["week"]\n')
    for name in FILES:
        write_file(tmp_path / name, CHECKS)
    Cache(Course(tmp_path), "kind").put(("key", 1), b"kept")
    return tmp_path


def found(root):
    return Cache(Course(root), "kind").get(("key", 1))


def test_what_the_course_does_not_read_may_change(root):
    write_file(root / "grades/adjustments.toml", "")
    assert found(root) == b"kept"
    assert Cache(Course(root), "kind").get(("key", 2)) is None


@pytest.mark.parametrize("name", [*FILES, "course.toml", "solutions/a/given/new.csv"])
def test_a_changed_file_empties_it(root, name):
    path = root / name
    write_file(path, (path.read_text() if path.exists() else "") + "\n")
    assert found(root) is None
    assert not list((root / ".mldrills/cache").glob("*/*/*"))


def test_a_file_that_is_saved_during_a_run_spoils_no_later_run(root):
    course = Course(root)
    write_file(root / FILES[0], "")
    os.utime(root / FILES[0], ns=(course.modules.opened_ns + 1,) * 2)  # files' clocks are coarse
    Cache(course, "kind").put(("key", 1), b"from the earlier text")
    assert found(root) is None


def test_another_secret_empties_it(root):
    write_file(root / ".mldrills/secret", "1:" + "0" * 64)
    assert found(root) is None


def test_another_package_version_empties_it(root, monkeypatch):
    (root / "site/numpy-9.0.dist-info").mkdir(parents=True)
    monkeypatch.setattr(sys, "path", [*sys.path, str(root / "site")])
    assert found(root) is None


def test_a_damaged_or_unwritable_cache_is_empty(root):
    (entry,) = (root / ".mldrills/cache").glob("*/*/*")
    entry.write_bytes(entry.read_bytes()[:-1])
    assert found(root) is None
    shutil.rmtree(root / ".mldrills/cache")
    (root / ".mldrills/cache").touch()
    Cache(Course(root), "kind").put(("key", 1), b"kept")
    assert found(root) is None


@pytest.mark.parametrize(
    "code",
    [
        "open(OUTSIDE / 'rows.py').close()",
        "import numpy; numpy.loadtxt(str(OUTSIDE) + '/' + 'rows' + '.py')",
        "import rows",
        "open(OUTSIDE / 'rows.py', 'a+').close()",
        "list(OUTSIDE.glob('*.csv'))",
        "try: open(OUTSIDE / 'more.csv')\nexcept OSError: pass",
    ],
)
def test_a_change_to_what_the_code_read_empties_it(root, tmp_path_factory, monkeypatch, code):
    outside = tmp_path_factory.mktemp("data-packages")
    monkeypatch.syspath_prepend(outside)
    write_file(outside / "rows.py", "1")
    write_file(root / FILES[0], f"import pathlib\nOUTSIDE = pathlib.Path({str(outside)!r})\n{code}")
    for text in ("12", "123"):
        course = Course(root)
        course.modules.load(root / FILES[0])
        sys.modules.pop("rows", None)
        Cache(course, "kind").put(("key", 1), b"kept")
        assert found(root) == b"kept"
        for name in ("rows.py", "more.csv"):
            write_file(outside / name, text)
        assert found(root) is None


@pytest.mark.parametrize(
    ("code", "is_kept"),
    [
        ("import io, subprocess", False),
        ("def rows():\n    from concurrent.futures import ThreadPoolExecutor", False),
        ("import numpy as np, yaml.cyaml as compiled", False),
        ("import os\nos.system('convert /data/rows.xls')", False),
        ("import os\nROWS = open(os.environ['ROWS']).read()", False),
        ("import os\nROWS = 1 if os.path.exists('/data/rows.csv') else 2", False),
        ("import sqlite3", False),
        ("import pandas as pd\nROWS = pd.read_csv('https://example.edu/rows.csv')", False),
        ("from os import popen as run", False),
        ("import pandas as pd\nROWS = pd.read_hdf('/data/rows.h5')", False),
        ("from pandas import read_parquet", False),
        ("from scipy import io\nROWS = io.mmread('/data/rows.mtx')", False),
        ("import os, pandas as pd\nsystem = pd.read_csv('/data/rows.csv')", True),
        ("import numpy as np, math\nfrom scipy.io import loadmat\nfrom .samples import ROWS", True),
    ],
)
def test_nothing_outlasts_a_run_of_code_that_may_read_unnoticed(root, code, is_kept):
    write_file(root / FILES[0], code)
    course = Course(root)
    Cache(course, "kind").put(("key", 1), b"kept")
    assert Cache(course, "kind").get(("key", 1)) == b"kept"
    assert found(root) == (b"kept" if is_kept else None)


def test_nor_does_it_where_that_code_is_imported_from_outside(root, tmp_path_factory, monkeypatch):
    outside = tmp_path_factory.mktemp("shared")
    monkeypatch.syspath_prepend(outside)
    write_file(outside / "fetching.py", "import subprocess")
    write_file(root / FILES[0], "import fetching")
    course = Course(root)
    course.modules.load(root / FILES[0])
    del sys.modules["fetching"]
    Cache(course, "kind").put(("key", 1), b"kept")
    assert found(root) is None


def test_a_change_to_a_hidden_file_that_the_code_read_empties_it(root):
    write_file(
        root / FILES[0], "import pathlib\npathlib.Path(__file__).with_name('.k').read_text()"
    )
    write_file(root / "solutions/a/.k", "1")
    course = Course(root)
    course.modules.load(root / FILES[0])
    Cache(course, "kind").put(("key", 1), b"kept")
    assert found(root) == b"kept"
    write_file(root / "solutions/a/.k", "12")
    assert found(root) is None


def test_a_checks_own_scratch_file_does_not_empty_it(root):
    code = "import tempfile\nwith tempfile.NamedTemporaryFile() as file: open(file.name).close()"
    write_file(root / FILES[0], code)
    course = Course(root)
    course.modules.load(root / FILES[0])
    assert not list(noted_reads(root))
