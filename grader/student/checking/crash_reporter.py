"""A message for when a student's code takes Python with it: by a crash, or by a loop inside C.

No Python runs in this process by then, so another has to say it.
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
    """The message goes where standard error leads now. `program` is what runs `watch`."""
    rest = _("Checking had to stop here. `{watch}` can go on past it.", watch=f"{program} watch")
    encoding = sys.__stderr__.encoding if sys.__stderr__ else "utf-8"
    briefing = [
        os.path.join(watchdog.folder, "").encode("ascii", "backslashreplace"),  # noqa: PTH118
        *(
            f"\t  {_(SENTENCES[kind])}\t  {rest}".encode(encoding, "replace")
            for kind in ("timeout", "killed")
        ),
    ]
    source = (files(__package__) / "crash_reporter_process.py").read_text(encoding="utf-8")
    with subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", source],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=2,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # out of Ctrl-C's reach
    ) as witness:
        assert witness.stdin
        witness.stdin.write(b"\n".join([*briefing, b""]))
        watchdog.crash_pipe = witness.stdin.fileno()
        faulthandler.enable(watchdog.crash_pipe)
        try:
            yield
        finally:
            faulthandler.disable()
            watchdog.crash_pipe = None
            witness.kill()  # a process that the student forked may still hold the pipe open
