"""Ends unconfined workers and removes their folders when the grader goes, however it goes.

A worker cannot do it: one long call into a library would keep it from noticing.
"""

import sys
from contextlib import suppress

import psutil

from grader.sandbox import scratch


def kill_family(process: psutil.Process) -> None:
    """psutil refuses a process whose ID has since gone to another."""
    with suppress(psutil.Error):
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                member.kill()


def main() -> None:
    """The grader writes each worker's ID on a line, before it sends that worker any code."""
    workers: list[psutil.Process] = []
    for line in sys.stdin:
        workers = [worker for worker in workers if worker.is_running()]
        with suppress(psutil.Error):
            workers.append(psutil.Process(int(line)))
    for worker in workers:
        kill_family(worker)
    psutil.wait_procs(workers, timeout=1)
    scratch.remove(sys.argv[1])
