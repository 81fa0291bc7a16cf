"""A cached result is never the answer once something that it came from has changed."""

import os
import shutil
import sys
from types import ModuleType

import pytest

from grader.course.cache import Cache
from grader.course.course import Course
from grader.files import write_file

CHECKS = 'import shared\nROWS = open("../../data/rows.csv").read()\n'
FILES = ("solutions/a/checks.py", "templates/a/p.en.md.j2", "data/rows.csv", "shared.py")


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


def test_a_loaded_module_with_no_file_stops_nothing(root, monkeypatch):
    monkeypatch.setitem(sys.modules, "shared", ModuleType("shared"))  # as a given module may be
    assert found(root) == b"kept"


def test_a_damaged_or_unwritable_cache_is_empty(root):
    (entry,) = (root / ".mldrills/cache").glob("*/*/*")
    entry.write_bytes(entry.read_bytes()[:-1])
    assert found(root) is None
    shutil.rmtree(root / ".mldrills/cache")
    (root / ".mldrills/cache").touch()
    Cache(Course(root), "kind").put(("key", 1), b"kept")
    assert found(root) is None


@pytest.mark.parametrize(
    "code", ['open("{}/rows.py")', 'open("../../../{.name}/rows.py")', "import rows"]
)
def test_a_changed_file_outside_the_course_empties_it(root, tmp_path_factory, monkeypatch, code):
    outside = tmp_path_factory.mktemp("outside")
    monkeypatch.syspath_prepend(outside)
    write_file(outside / "rows.py", "1")
    write_file(root / FILES[0], code.format(outside))
    Cache(Course(root), "kind").put(("key", 1), b"kept")
    assert found(root) == b"kept"
    write_file(outside / "rows.py", "12")
    assert found(root) is None
