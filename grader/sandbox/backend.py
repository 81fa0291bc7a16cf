"""What every back end provides: workers, and a way to talk to each."""

from typing import Protocol


class CannotStart(Exception):
    """A worker could not be started. This is never the student's fault."""

    def __str__(self) -> str:
        """The cause on one line, then the remedy if one was given."""
        return "\n".join(map(str, self.args))


class Process(Protocol):
    """A running worker. No method can be made to block by what the worker does."""

    pid: int
    scratch: str

    def send(self, data: bytes) -> None:
        """Send bytes to the worker, without waiting for it to read them."""

    def receive(self, seconds: float) -> bytes | None:
        """Wait up to `seconds` for bytes. Return None if none came, or b"" if the worker ended."""

    def stop(self) -> int:
        """End the worker and empty its scratch folder.

        Returns its exit status, or the negated number of the signal that ended it.
        """


class Backend(Protocol):
    """A way to start workers. Creating a back end starts no process."""

    # True where threads can share one back end. Otherwise each job needs a process of its own.
    is_thread_safe: bool

    def check(self) -> None:
        """Raise `CannotStart` unless this back end works fully on this machine."""

    def start(self, libraries: tuple[str, ...], memory_bytes: int) -> Process:
        """Start a worker that has these libraries imported."""

    def close(self) -> None:
        """End every process that this back end started."""
