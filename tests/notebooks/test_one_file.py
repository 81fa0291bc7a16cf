"""A released notebook with no file beside it, as it is after an upload to Colab."""

import base64
import json
import re
import zipfile
from io import BytesIO

import nbformat
import pytest
from nbclient import NotebookClient
from nbgrader.utils import compute_checksum

from grader.cli.common import progress
from grader.course.course import Course
from grader.handout.folder import handout_files
from grader.releases.store import read_release
from tests.authoring.topics import PLANTED, SHOP, write_course
from tests.notebooks.lab import Lab, find
from tests.notebooks.preloaded import run_preloaded

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    lab = Lab.make(tmp_path_factory.mktemp("alone"), variants=2)
    settings = (lab.course / "course.toml").read_text("utf-8")
    write_course(lab.course, {"shop": SHOP})
    settings = f'packages = ["scipy"]\n{settings}shop = ["core"]\n'
    (lab.course / "course.toml").write_text(settings, "utf-8")
    return lab.release()


def test_it_holds_the_handouts_kit_and_nothing_hidden(lab):
    notebook = lab.read("release")
    set_up = find(notebook, "set-up")
    kit = base64.b64decode(re.search(r'drills_kit_data = "(.*)"', set_up.source)[1])
    release = read_release(lab.course / "releases" / "core.json")
    assert kit == handout_files(Course(lab.course), release, "en", progress)["drills.kit"]
    with zipfile.ZipFile(BytesIO(kit)) as archive:
        held = b"".join(map(archive.read, archive.namelist())) + json.dumps(notebook).encode()
    assert PLANTED.encode() not in held
    assert set_up.metadata.nbgrader.checksum == compute_checksum(set_up)
    assert "%pip install numpy scipy matplotlib" in find(notebook, "title").source


def test_it_runs_alone_with_pictures_and_given_files_and_earns_full_marks(lab, tmp_path):
    notebook = lab.solved("2026001")
    notebook.cells.append(nbformat.v4.new_code_cell("import grader; print(grader.__file__)"))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert not [output.evalue for output in outputs if output.output_type == "error"]
    assert "drills.kit" in notebook.cells.pop().outputs[0].text  # and not the installed mldrills
    assert "image/png" in find(notebook, "picture-margin").outputs[0].data
    assert "data:image/svg+xml" in find(notebook, "problems-margin").outputs[0].data["text/html"]

    (lab.submit("2026001", notebook) / "drills.kit").unlink()
    lab.nbgrader("autograde", "core")
    row = lab.export()["2026001"]
    assert row["score"] == row["max_score"]
    graded = lab.read("autograded", "2026001")
    assert [cell.source for cell in graded.cells if "drills_kit" in cell.source] == [
        find(lab.read("source"), "set-up").source
    ]
    arguments = ("grade", lab.root / "submitted", "--assignment", "core", "--out", tmp_path / "out")
    assert run_preloaded("mldrills", *arguments, cwd=lab.course).returncode == 0
    (result,) = json.loads((tmp_path / "out" / "results.json").read_bytes())["students"]
    assert {item["outcome"] for item in result["items"]} == {"passed"} and not result["flags"]
