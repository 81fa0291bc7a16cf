"""Which files `site` replaces, and what it takes from a runtime folder."""

import json

import pytest

from grader.errors import InputError
from grader.files import write_file
from grader.site.folder import MANIFEST, write_site
from grader.site.runtime import LOCK, VERSION, runtime_files
from tests.site.conftest import mldrills
from tests.support import ROOT


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_only_the_sites_own_files_are_replaced_or_removed(tmp_path):
    write_file(tmp_path / "CNAME", "mine")
    write_site(tmp_path, {"index.html": b"1\n", "a/b/old.js": b"1", "c/edited.js": b"1"})
    write_file(tmp_path / "index.html", b"1\r\n")  # as git checks it out on Windows
    write_file(tmp_path / "c/edited.js", "mine")
    write_site(tmp_path, {"index.html": b"2"})
    assert contents(tmp_path) == {"CNAME": b"mine", "c/edited.js": b"mine", "index.html": b"2"}
    assert not (tmp_path / "a").exists()


@pytest.mark.parametrize("name", ["index.html", MANIFEST])
def test_someone_elses_file_stops_the_command_before_it_writes(tmp_path, name):
    write_file(tmp_path / name, "mine")
    done = mldrills("site", "--out", tmp_path, cwd=ROOT)
    assert done.exit_code == 2 and name in done.output
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]


def test_a_manifest_cannot_remove_a_file_outside_the_site(tmp_path):
    write_site(tmp_path / "site", {"../kept.txt": b"1"})
    write_site(tmp_path / "site", {"index.html": b"1"})
    assert (tmp_path / "kept.txt").exists()


@pytest.fixture
def distribution(tmp_path):
    depends = {"numpy": [], "scipy": ["numpy"], "seaborn": ["pandas"], "pandas": [], "other": []}
    packages = {name: {"file_name": f"{name}.whl", "depends": depends[name]} for name in depends}
    write_file(tmp_path / LOCK, json.dumps({"packages": packages}))
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"):
        write_file(tmp_path / name, f'"{VERSION}"')
    for name in depends.keys() - {"pandas"}:
        write_file(tmp_path / f"{name}.whl", name)
    return tmp_path


def test_a_runtime_gives_the_courses_packages_and_no_others(distribution):
    files, lacking = runtime_files(distribution, ["numpy", "scipy", "seaborn", "unknown"])
    assert sorted(name for name in files if name.endswith(".whl")) == ["numpy.whl", "scipy.whl"]
    assert lacking == ["seaborn", "unknown"]


@pytest.mark.parametrize("name", ["numpy.whl", "python_stdlib.zip", LOCK, "pyodide.mjs"])
def test_an_incomplete_runtime_or_another_version_is_refused(distribution, name):
    (distribution / name).unlink()
    if name == "pyodide.mjs":
        write_file(distribution / name, '"0.26.4"')
    with pytest.raises(InputError, match="mldrills runtime"):
        runtime_files(distribution, ["numpy"])
