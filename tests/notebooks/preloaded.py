"""Run commands in forks of one Python that has already imported nbgrader.

Importing nbgrader takes longer than most of its commands do, and the tests give about a hundred.
Each command still has a process of its own, in which nothing of mldrills has been imported.
"""

import atexit
import gc
import importlib
import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

TIMEOUT_SECONDS = 300
STREAMS = ("stdin", "stdout", "stderr")


def run_preloaded(program, *arguments, cwd):
    """Like `tests.support.run`, for a Python script of this environment."""
    argv = [str(Path(sys.executable).with_name(program)), *map(str, arguments)]
    server = _server()
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps([argv, str(cwd), folder]), file=server.stdin, flush=True)
        status = int(server.stdout.readline())
        said = [Path(folder, name).read_text("utf-8", "replace") for name in STREAMS[1:]]
    return subprocess.CompletedProcess(argv, status, *said)


@cache
def _server():
    from tests.support import user_environment  # which the server itself must not import

    server = subprocess.Popen(
        [sys.executable, "-P", __file__],
        env=user_environment(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    atexit.register(server.communicate)
    return server


def _serve():
    """Read one command from each line of input, and answer with its exit status."""
    importlib.import_module("nbgrader.apps.nbgraderapp")
    gc.freeze()  # or each fork would copy the imported objects when it collects garbage
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            _become(*json.loads(line))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


def _become(argv, cwd, folder):
    for number, name in enumerate(STREAMS):
        with Path(folder, name).open("w+b") as file:
            os.dup2(file.fileno(), number)
    os.chdir(cwd)
    signal.alarm(TIMEOUT_SECONDS)
    sys.argv = argv
    runpy.run_path(argv[0], run_name="__main__")
    sys.exit()


if __name__ == "__main__":
    _serve()
