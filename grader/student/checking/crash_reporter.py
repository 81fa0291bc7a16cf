"""A helper process that reports the student's line if Python itself dies.

That happens after a crash, or when an endless loop inside C forces an exit. No Python code can run
in this process by then, so another process has to print the message.
"""

import faulthandler
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

from grader.i18n import _
from grader.runner.failure import SENTENCES
from grader.runner.watchdog import Watchdog


@contextmanager
def reporting_crashes(watchdog: Watchdog, program: str) -> Iterator[None]:
    """Run the crash reporter for the length of the block.

    It writes to wherever standard error leads now. `program` is what the student types before
    `watch`.
    """
    advice = _("Checking had to stop here. `{watch}` can go on past it.", watch=f"{program} watch")
    encoding = sys.__stderr__.encoding if sys.__stderr__ else "utf-8"
    folder = os.path.join(watchdog.folder, "")  # noqa: PTH118
    setup = folder.encode("ascii", "backslashreplace") + b"\n"
    for kind in ("timeout", "killed"):
        # Each message is sent as one line. The reporter turns its tabs into line breaks.
        setup += f"\t  {_(SENTENCES[kind])}\t  {advice}".encode(encoding, "replace") + b"\n"
    source = (files(__package__) / "crash_reporter_process.py").read_text(encoding="utf-8")
    with subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", source],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=2,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # so that Ctrl-C does not reach it
    ) as reporter:
        assert reporter.stdin
        reporter.stdin.write(setup)
        watchdog.crash_pipe = reporter.stdin.fileno()
        faulthandler.enable(watchdog.crash_pipe)
        try:
            yield
        finally:
            faulthandler.disable()
            watchdog.crash_pipe = None
            reporter.kill()  # a process that the student forked may still hold the pipe open
