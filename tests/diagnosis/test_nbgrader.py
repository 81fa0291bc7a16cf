"""A diagnosis in a released notebook's real kernel, and in nbgrader's feedback."""

import pytest
from nbclient import NotebookClient

from tests.diagnosis.test_routes import WRONG
from tests.notebooks.lab import Lab, find

pytestmark = pytest.mark.slow

SAID = "부분을 보세요. 한 곳만 조금 고치면"


def test_student_reads_it_in_their_language_in_the_notebook_and_in_the_feedback(tmp_path):
    lab = Lab.make(tmp_path, variants=2).release("--lang", "ko")
    notebook = lab.solved("kim")
    find(notebook, "code-margin_width").source = WRONG
    lab.submit("kim", notebook)
    NotebookClient(notebook, allow_errors=True).execute(cwd=lab.root / "release" / "core")
    (error,) = find(notebook, "test-margin_width").outputs
    assert f"해당 셀의 5번째 줄 {SAID}" in " ".join(error.traceback)
    lab.nbgrader("autograde", "core")
    lab.nbgrader("generate_feedback", "core")
    page = (lab.root / "feedback" / "kim" / "core" / "core.html").read_text(encoding="utf-8")
    assert f"5번째 줄 {SAID}" in page
