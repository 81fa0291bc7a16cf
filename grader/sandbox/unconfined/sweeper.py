"""A process that ends unconfined workers and removes their folders, however the grader ends.

A worker cannot do this itself: one long call into a library would keep it from noticing.
"""

import sys
from contextlib import suppress

import psutil

from grader.sandbox import scratch


def kill_tree(process: psutil.Process) -> None:
    """Kill a process and its descendants. psutil spares a process that has reused one's ID."""
    with suppress(psutil.Error):
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                member.kill()


def main() -> None:
    """Read workers' process IDs until the grader closes the pipe, then clean up.

    The grader writes each worker's ID on a line, before it sends that worker any code.
    """
    workers: list[psutil.Process] = []
    for line in sys.stdin:
        workers = [worker for worker in workers if worker.is_running()]
        with suppress(psutil.Error):
            workers.append(psutil.Process(int(line)))
    for worker in workers:
        kill_tree(worker)
    psutil.wait_procs(workers, timeout=1)
    scratch.remove(sys.argv[1])
