import os
import signal
import subprocess
import sys
import time

import pytest

from tests.sheets.courses import ONLY_NUMBER, add_problem
from tests.support import copy_course

pytestmark = pytest.mark.slow

ENDLESS_FIGURE = """
def figure(ax, solved):
    import os, time
    if solved:  # only the workers draw this one
        open(f"drawing-{os.getpid()}", "w").close()
        time.sleep(3600)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_ctrl_c_stops_the_workers_in_mid_task_and_leaves_nothing(tmp_path):
    root = copy_course(tmp_path, ["margin"], 1)
    for name in ("slow_1", "slow_2", "slow_3"):  # one for each worker, and one queued
        add_problem(root, name, ONLY_NUMBER + ENDLESS_FIGURE, "# T\n## total\nA\n## solution\nB\n")
    code = "import signal; signal.signal(2, signal.default_int_handler)\n"  # even under nohup
    code += "from grader.cli.main import main; main()"
    words = ["sheets", "core", "--count", "2", "--jobs", "2", "--out", "out"]
    with subprocess.Popen(
        [sys.executable, "-c", code, *words],
        cwd=root,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as command:
        try:
            while len(list(root.glob("drawing-*"))) < 2 and command.poll() is None:
                time.sleep(0.05)
            os.killpg(command.pid, signal.SIGINT)
            _out, said = command.communicate(timeout=120)
        finally:
            command.kill()
    assert said.strip() == "Aborted!"
    assert not (root / "out").exists() and not (root / "releases").exists()
