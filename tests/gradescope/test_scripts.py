"""The real setup.sh and run_autograder, in Gradescope's folder layout. They use the network."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.gradescope.container import Container, full_marks, right_answers
from tests.runner.samples import RIGHT, linux_only, with_scores
from tests.sandbox.installed import HIDE_LANDLOCK
from tests.support import need

pytestmark = [linux_only, pytest.mark.slow]


@pytest.fixture(scope="module")
def container(exported):
    if os.getuid() != 0:
        pytest.skip("Gradescope runs its scripts as root")
    python = f"python3.{sys.version_info.minor}"
    need(shutil.which(python, path="/usr/local/bin:/usr/bin"), f"the system's {python}")
    # Not under pytest's own folder, which only its owner can enter.
    with tempfile.TemporaryDirectory() as folder:
        built = Container(Path(folder), exported / "autograder.zip")
        done = subprocess.run(
            ["bash", "source/setup.sh"], cwd=folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        yield built


def autograde(container, first=""):
    """Run the script as Gradescope does, and give the results and what staff would read."""
    start = f"{first}\nimport os; os.execv('run_autograder', ['./run_autograder'])"
    done = subprocess.run(
        [sys.executable, "-c", start],
        cwd=container.root,
        env={"PATH": "/usr/bin:/bin"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0
    return container.results(), done.stdout + done.stderr


PRYING = """
import socket
for path in PATHS:
    try: open(path).close()
    except PermissionError: continue
    raise SystemError(path)
try: socket.socket()
except PermissionError: pass
else: raise SystemError('network')
assert (os.getuid() == 0) == LANDLOCK
return X @ w + b"""


@pytest.mark.parametrize("first", ["", HIDE_LANDLOCK], ids=["Landlock", "no Landlock"])
def test_right_work_earns_full_marks_and_reaches_nothing_private(container, exported, first):
    private = ["results/results.json", "submission_metadata.json", "submission/answers.txt"]
    private += ["source/course/.mldrills/secret", "source/course/solutions/margin/checks.py"]
    body = PRYING.replace("PATHS", repr([str(container.root / name) for name in private]))
    code = "import matplotlib.pyplot as plt\n" + with_scores(
        body.replace("LANDLOCK", str(not first))
    )
    container.submit({"margin.py": code, "answers.txt": right_answers(exported, "2026001")})
    results, said = autograde(container, first)
    assert (results["score"], results.status, said) == (full_marks(exported), "graded", "")


def test_a_crash_leaves_valid_results_that_say_so(container):
    container.submit({"margin.py": RIGHT})
    (container.root / "submission_metadata.json").write_text("{")
    results, said = autograde(container)
    assert results.status == "not_graded" and "Invalid JSON" in said
    assert "is not your grade" in results.tests("visible")["Not graded"]["output"]


def test_so_does_the_time_limit(container):
    seconds = container.root / "source" / "seconds"
    before = seconds.read_text()
    assert before == "570\n"
    container.submit({"margin.py": with_scores("time.sleep(99)")})
    seconds.write_text("2")
    results, said = autograde(container)
    seconds.write_text(before)
    assert results.status == "not_graded" and "ran out of time" in said
