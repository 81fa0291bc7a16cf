"""What every back end provides: workers, and a way to talk to each."""

from typing import Protocol


class CannotStart(Exception):
    """No worker could be had. The student has nothing to do with it."""


class Process(Protocol):
    """A running worker. Nothing here blocks on what the worker chooses to do."""

    pid: int
    scratch: str

    def send(self, data: bytes) -> None: ...

    def receive(self, seconds: float) -> bytes | None:
        """What has arrived: None for nothing yet, and no bytes once the worker has gone."""

    def stop(self) -> int:
        """End the worker and empty its scratch folder. Gives its exit status, or minus a signal."""


class Backend(Protocol):
    """A way to start workers. Making one starts no process."""

    # True where threads can share one back end. Otherwise each job needs a process of its own.
    is_thread_safe: bool

    def check(self) -> None:
        """Raise `CannotStart` unless this back end can keep its promises on this machine."""

    def start(self, libraries: tuple[str, ...]) -> Process:
        """Start a worker that has these libraries imported."""

    def close(self) -> None:
        """End every process that this back end started."""
