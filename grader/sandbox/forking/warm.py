"""The warm process: it imports the libraries once, then forks one confined worker at a time.

It never sees the course or a submission, so a worker has nothing to inherit. A student's code
goes straight from the grader to the worker. When the grader ends, for any reason, this process
ends the worker and removes the scratch folder.
"""

import gc
import json
import os
import random
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module

import numpy as np

from grader.diagnosis.cases.case import Case, Casebook
from grader.diagnosis.examining.examination import EXAMINE, Request, enable_examination
from grader.records.calls import Call, Code
from grader.records.plain import encode
from grader.runner.runner import Runner
from grader.sandbox import libraries, scratch
from grader.sandbox.forking import REFUSAL
from grader.sandbox.forking.jail import BaseJail
from grader.sandbox.rlimits import limit_memory
from grader.sandbox.serve import serve

_SAMPLE = """
import numpy as np
def f(A): return np.linalg.solve(A @ A.T, np.exp(A).sum(0))
def g(A):
    total = 0
    for row in A:
        total += row * 2
    return total
"""


def main() -> None:
    """Set up, then fork and end workers as the grader asks over the socket on standard input."""
    grader = socket.socket(fileno=os.dup(0))
    devnull = os.open(os.devnull, os.O_RDWR)
    os.dup2(devnull, 0)
    with grader.makefile("rb") as stream:
        settings = json.loads(stream.readline())
    signal.signal(signal.SIGTERM, lambda *_arguments: sys.exit())
    # One worker at a time uses it, so its rule or its owner is made once.
    folder = scratch.make(settings["temporary"])
    pid = 0
    try:
        libraries.prepare(settings["libraries"], folder, settings["cache"])
        try:
            jail: BaseJail = import_module(settings["jail"]).Jail(settings, folder)
        except Exception as error:
            sys.exit(f"{REFUSAL}{error}")
        _warm_up()
        limit_memory(settings["memory_bytes"])
        scratch.empty(folder)
        random_state = random.getstate()  # Python reseeds it at each fork
        gc.freeze()
        _check_jail(jail)
        os.dup2(devnull, 2)
        grader.sendall(os.fsencode(folder))
        while grader.recv(1):
            requests, grader_requests = os.pipe()
            grader_replies, replies = os.pipe()
            pid = os.fork()
            if pid == 0:
                try:
                    signal.signal(signal.SIGTERM, signal.SIG_DFL)
                    for descriptor in (grader.detach(), grader_requests, grader_replies, devnull):
                        os.close(descriptor)
                    jail.enter()
                    random.setstate(random_state)
                    serve(os.fdopen(requests, "rb"), replies)
                finally:
                    os._exit(1)
            socket.send_fds(grader, [b"%d" % pid], [grader_requests, grader_replies])
            for descriptor in (requests, grader_requests, grader_replies, replies):
                os.close(descriptor)
            grader.recv(1)  # wait until the grader is done with this worker
            status, pid = _end(pid), 0
            scratch.empty(folder)
            jail.tidy()
            grader.sendall(b"%d" % status)
    except ConnectionError:
        pass
    finally:
        if pid:
            _end(pid)
            jail.tidy()
        scratch.remove(folder)
    os._exit(0)


def _end(pid: int) -> int:
    os.kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _warm_up() -> None:
    """Run a sample call, so that workers inherit what Python and numpy set up on first use."""
    import_module("numpy.ma")  # `median` and `unique` would import it in each worker
    runner = Runner(Code({"topic": _SAMPLE}), ["f", "g"])
    for _count in range(12):
        runner.attempt(Call("topic", "f", encode([[np.eye(2)], {}])))
    enable_examination()
    tables = (np.arange(4.0).reshape(2, 2) + n for n in range(5))
    cases = [Case(encode([[one], {}]).decode(), encode(np.sin(one[0])).decode()) for one in tables]
    request = Request(Casebook(cases).rows, explain=True)
    arguments = encode([["g", runner.code.sources, vars(request)], {}])
    runner.attempt(Call("topic", "g", arguments, operation=EXAMINE))
    runner.close()


def _check_jail(jail: BaseJail) -> None:
    """Exit unless a trial worker has the libraries, and neither other files nor a socket."""
    if pid := os.fork():
        if os.waitpid(pid, 0)[1]:
            sys.exit(1)
        return
    try:
        jail.enter()
        jail.prove()
        for library in (os, np):
            os.close(os.open(str(library.__file__), os.O_RDONLY))
        with suppress(PermissionError):
            socket.socket()
            raise OSError("the kernel accepted the seccomp filter, and does not enforce it")
        os._exit(0)
    except Exception as error:
        print(REFUSAL, error, sep="", file=sys.stderr, flush=True)
    finally:
        os._exit(1)
