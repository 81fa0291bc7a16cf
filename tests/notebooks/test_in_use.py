"""The notebook in a student's kernel, and the result in formgrader."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from tests.notebooks.lab import WRITTEN, Lab, find
from tests.support import run

pytestmark = pytest.mark.slow

RUN_ALL = """
import json, sys
sys.path.append(sys.argv[1])
names = {}
for cell in json.load(sys.stdin)["cells"]:
    if cell["cell_type"] == "code":
        try:
            if cell["id"].startswith("problems-"):
                print(eval(cell["source"], names)._repr_html_())
            else:
                exec(cell["source"], names)
        except Exception as error:
            print(type(error).__name__, error)
"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return Lab.make(tmp_path_factory.mktemp("use"), settings=WRITTEN.format(3)).release()


def test_a_student_needs_only_numpy_to_see_problems_and_run_public_checks(lab, tmp_path):
    for folder in Path(np.__file__).parent.parent.glob("numpy*"):
        (tmp_path / folder.name).symlink_to(folder)
    notebook = lab.solved("2026001")
    width = find(notebook, "code-margin_width")
    width.source = width.source.replace("2 / np", "1 / np")
    typed = find(notebook, "typed-margin")
    typed.source = typed.source.replace("\n1b = ", "\n1b = )")
    done = run(
        *("python", "-IS", "-X", "utf8", "-c", RUN_ALL, tmp_path),
        cwd=lab.root / "release" / "core",
        stdin=json.dumps(notebook),
    )
    assert "decision_values: passed" in done.stdout, done.stderr
    assert "NotYet margin_width: wrong" in done.stdout
    assert "The margin spans both." in done.stdout
    assert "NotYet 1b" in done.stdout
    assert all(question.title in done.stdout for question in lab.questions("2026001"))


@contextmanager
def jupyter(folder, home):
    places = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "RUNTIME", "DATA")}
    options = ["--allow-root", "--no-browser", "--ip=127.0.0.1", "--port=0"]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyter_server", *options],
        cwd=folder,
        env=os.environ | places,
        stderr=subprocess.DEVNULL,
    )
    try:
        # The page is written after the file that holds the address.
        while not any(home.glob("RUNTIME/jpserver-*.html")):
            assert server.poll() is None
            time.sleep(0.2)
        yield json.loads(next(home.glob("RUNTIME/jpserver-*.json")).read_bytes())
    finally:
        server.terminate()
        server.wait()


def test_a_written_answer_is_marked_by_hand_in_formgrader(lab, page, tmp_path):
    notebook = lab.solved("kim")
    find(notebook, "written").source = "A short w changes the score slowly."
    lab.submit("kim", notebook)
    lab.nbgrader("autograde", "core")
    with jupyter(lab.root, tmp_path) as server:
        page.set_default_timeout(120_000)
        page.route(lambda url: not url.startswith(server["url"]), lambda route: route.abort())
        page.set_extra_http_headers({"Authorization": f"token {server['token']}"})
        page.goto(f"{server['url']}formgrader/gradebook/core/core")
        page.get_by_text("Submission #1").click()
        page.get_by_text("A short w changes the score slowly.").wait_for()
        page.wait_for_function("window.formgrader?.grades?.loaded")
        assert page.locator("#test-margin_width").get_attribute("placeholder") == "2"
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.fill("input#written", "2.5")
            page.locator("input#written").blur()
    assert float(lab.export()["kim"]["score"]) == 13 + 2.5
