"""What is left when a run, or one of its processes, is ended from outside."""

import os
import signal

import psutil
import pytest

from tests.runner.samples import ALL_PASS, RIGHT, is_alive, linux_only
from tests.sandbox.installed import HELD, NO_LANDLOCK, contents, eventually, graded, release

pytestmark = [linux_only, pytest.mark.slow]

# One long call into C, which no thread or signal handler of the worker's can interrupt.
STUBBORN = f"""{RIGHT}import itertools, signal
signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
open(f'held-{{os.getpid()}}', 'w').close()
sum(itertools.count())"""


@pytest.fixture(scope="module")
def graded_before(make_office, user):
    office = make_office(user, cpu_seconds=600, wall_seconds=600)
    office.hand_in(a=RIGHT)
    office.grade("--jobs", 1)
    office.hand_in(b=STUBBORN, c=RIGHT)
    return office


@pytest.mark.parametrize(
    ("user", "send", "number", "options"),
    [
        ("root", os.killpg, signal.SIGINT, "--jobs 1"),
        ("root", os.kill, signal.SIGKILL, "--jobs 2"),
        (NO_LANDLOCK, os.killpg, signal.SIGINT, "--jobs 1"),
        (NO_LANDLOCK, os.kill, signal.SIGKILL, "--jobs 2"),
        ("ordinary", os.killpg, signal.SIGINT, "--jobs 2"),
        ("ordinary", os.killpg, signal.SIGKILL, "--jobs 2"),
        ("ordinary", os.kill, signal.SIGTERM, "--jobs 1"),
        ("ordinary", os.killpg, signal.SIGINT, "--jobs 2 --unconfined"),
        ("ordinary", os.kill, signal.SIGKILL, "--jobs 1 --unconfined"),
    ],
    indirect=["user"],
    scope="module",
)
def test_an_ended_run_leaves_earlier_results_and_nothing_else(graded_before, send, number, options):
    office, before = graded_before, contents(graded_before.out)
    with office.grading(*options.split()) as grader:
        worker = office.held_worker()
        family = psutil.Process(grader.pid).children(recursive=True)
        try:
            send(grader.pid, number)
            said = grader.communicate(timeout=120)[0]
            eventually(lambda: not any(map(is_alive, family)))
        finally:
            for survivor in filter(is_alive, family):
                survivor.kill()
    assert worker in family
    assert grader.returncode != 0 and "Traceback" not in said
    assert contents(office.out) == before
    assert not contents(office.temporary)


@pytest.mark.parametrize("generation", [0, 1, 2], ids=["worker", "warm process", "pool process"])
def test_a_process_killed_from_outside_costs_no_student(make_office, generation):
    office = make_office(wall_seconds=600)
    office.hand_in(a=RIGHT, b=RIGHT + HELD, c=RIGHT)
    with office.grading("--jobs", 2) as grader:
        worker = office.held_worker()
        [worker, *worker.parents()][generation].kill()
        release(office.held_worker(other_than=worker))
        results = office.results(grader)
    assert [graded(student) for student in results.values()] == [ALL_PASS] * 3
    assert not is_alive(worker)
    eventually(lambda: not contents(office.temporary))
