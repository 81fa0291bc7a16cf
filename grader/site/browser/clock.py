"""A time limit for a Python that has no threads."""

import signal
from types import FrameType

from grader.runner.watchdog import Watchdog


class BrowserWatchdog(Watchdog):
    """A watchdog that looks at the time whenever `static/worker.js` raises SIGALRM.

    A loop inside C never lets the handler run. The page ends the whole worker then.
    """

    def _start_ticking(self) -> None:
        signal.signal(signal.SIGALRM, self._on_alarm)

    def _on_alarm(self, number: int, frame: FrameType | None) -> None:
        if self._tick(frame):
            self._interrupt(number, frame)
