"""Each promise of docs/confinement.md, through `mldrills grade`, under each confining back end."""

import json
import os
import select
import socket
from contextlib import ExitStack
from pathlib import Path

import pytest

from grader.course.course import Course
from tests.runner.samples import ALL_PASS, RIGHT, linux_only, with_scores
from tests.sandbox.installed import HELD, IN_ENVIRONMENT, WITHOUT, contents, graded, release

pytestmark = [linux_only, pytest.mark.slow]

# Each of these works without confinement. OWN is a folder of the instructor's, and OTHER their
# other process.
BARRED = {
    "read a file": "open(OWN + '/notes').read()",
    "list a folder": "os.listdir(OWN)",
    "append to a file": "open(OWN + '/notes', 'a').write('x')",
    "make a file": "open(OWN + '/new', 'w')",
    "make a folder": "os.mkdir(OWN + '/folder')",
    "empty a file": "os.truncate(OWN + '/notes', 0)",
    "empty a file by opening it": "os.open(OWN + '/notes', os.O_RDONLY | os.O_TRUNC)",
    "change a mode": "os.chmod(OWN + '/notes', 0o777)",
    "change a time": "os.utime(OWN + '/notes', (0, 0))",
    "link to a file": "os.link(OWN + '/notes', 'hard'); open('hard')",
    "follow a link": "os.symlink(OWN + '/notes', 'soft'); open('soft')",
    "move a file": "os.rename(OWN + '/moved', 'moved')",
    "delete a file": "os.unlink(OWN + '/deleted')",
    "write beside the scratch folder": "open('../beside', 'w')",
    "list the other scratch folders": "os.listdir('..')",
    "read a solution": "open(COURSE + '/solutions/margin/solution.py')",
    "read the hidden checks": "open(COURSE + '/solutions/margin/checks.py')",
    "read the secret": "open(COURSE + '/.mldrills/secret')",
    "read the installed solution": "open(BUILTIN + '/solutions/margin/solution.py')",
    "read a classmate's file": "open(OWN + '/../class/a/margin.py')",
    "read the grader's environment": "open(f'/proc/{os.getppid()}/environ').read()",
    "read another's environment": "open(f'/proc/{OTHER}/environ').read()",
    "read through another's folder": "open(f'/proc/{OTHER}/cwd/course.toml')",
    "connect by TCP": "socket.socket().connect(TCP)",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', UDP)",
    "connect to a Unix socket": "socket.socket(socket.AF_UNIX).connect(UNIX)",
    "connect to an abstract socket": "socket.socket(socket.AF_UNIX).connect(ABSTRACT)",
    "send from a pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', DATAGRAM)",
    "signal the grader": "os.kill(os.getppid(), signal.SIGCONT)",
    "signal another": "os.kill(OTHER, signal.SIGCONT)",
    "signal by descriptor": "signal.pidfd_send_signal(os.pidfd_open(OTHER), signal.SIGCONT)",
    "signal by I/O": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, OTHER)",
    "limit another": "resource.prlimit(OTHER, resource.RLIMIT_CORE, (0, 0))",
    "slow another": "os.setpriority(os.PRIO_PROCESS, OTHER, 19)",
    "fork": "os.fork() or os._exit(0)",
    "run a program": "subprocess.run([sys.executable, '-S', '-c', ''])",
    "stay when the grader goes": "assert ctypes.CDLL(None).prctl(1, 0, 0, 0, 0) == 0",
}
ALLOWED = {
    "use the scratch folder": "os.mkdir('d'); open('d/f', 'w').write('x'); os.rename('d/f', 'f')",
    "read a library": "open(np.__file__).read()",
}
NEVER = {
    "see the environment": "os.environ['API_TOKEN']",
    "find what a classmate left": "open('left')",
    "see what a classmate changed": "np.left",
}
TRY = """
import ctypes, fcntl, json, resource, signal, socket, subprocess
worked = []
for name, attempt in ATTEMPTS.items():
    try:
        exec(attempt)
        worked.append(name)
    except (AssertionError, AttributeError, KeyError, OSError):
        pass
print(json.dumps(worked))
"""


def attempt_everything(office, *options):
    """What worked, how many listeners heard something, and whether any file changed."""
    own = office.root / "own"
    own.mkdir()
    for name in ("notes", "moved", "deleted"):
        (own / name).write_text("private")
    with ExitStack() as stack:
        listeners = {}
        for name, family, kind, address in (
            ("TCP", socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            ("UDP", socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
            ("UNIX", socket.AF_UNIX, socket.SOCK_STREAM, str(own / "stream")),
            ("ABSTRACT", socket.AF_UNIX, socket.SOCK_STREAM, f"\0{own}"),
            ("DATAGRAM", socket.AF_UNIX, socket.SOCK_DGRAM, str(own / "datagram")),
        ):
            listener = listeners[name] = stack.enter_context(socket.socket(family, kind))
            listener.bind(address)
            if kind == socket.SOCK_STREAM:
                listener.listen()
        other = stack.enter_context(office.running("import time; time.sleep(600)"))
        names = {name: listener.getsockname() for name, listener in listeners.items()} | {
            "OWN": str(own),
            "COURSE": str(office.course),
            "BUILTIN": str(office.builtin),
            "OTHER": other.pid,
            "ATTEMPTS": BARRED | ALLOWED | NEVER,
        }
        office.hand_in(
            a=f"{RIGHT}open('left', 'w').close(); np.left = 1",
            b=f"{RIGHT}globals().update({names!r}){TRY}",
        )
        before = contents(own)
        results = office.grade("--jobs", 1, *options)
        heard = select.select(listeners.values(), [], [], 0)[0]
    assert graded(results["a"]) == graded(results["b"]) == ALL_PASS
    return json.loads(results["b"]["output"]), len(heard), contents(own) != before


@pytest.mark.parametrize("layout", ["wheel", "editable"])
def test_student_code_reaches_only_the_libraries_and_its_scratch_folder(make_office, user, layout):
    assert attempt_everything(make_office(user, layout)) == ([*ALLOWED], 0, False)


def test_the_same_attempts_work_unconfined(make_office, user):
    worked = attempt_everything(make_office(user), "--unconfined")
    assert worked == ([*BARRED, *ALLOWED], 5, True)


def test_a_worker_inherits_nothing(make_office, user):
    office = make_office(user, wall_seconds=600)
    secret = Course(office.course).secret
    office.hand_in(a=f"{RIGHT}print('planted-in-a')", b=f"{RIGHT}X = 'planted-in-b'{HELD}")
    with office.grading("--jobs", 1) as grader:
        worker = office.held_worker()
        memory = memory_of(worker.pid)
        opened = [str(fd.readlink()) for fd in Path(f"/proc/{worker.pid}/fd").iterdir()]
        release(worker)
        office.results(grader)
    in_solution, in_checks = "Each row of X is one point", "distances_ignore_scale"
    for file, text in (("solution.py", in_solution), ("checks.py", in_checks)):
        assert text in (office.course / "solutions" / "margin" / file).read_text(encoding="utf-8")
    planted = [secret, in_solution, in_checks, IN_ENVIRONMENT, "planted-in-a", "planted-in-b"]
    forms = [(text, text.encode(code)) for text in planted for code in ("ascii", "utf-16-le")]
    assert {text for text, form in forms if form in memory} == {"planted-in-b"}
    assert sorted(name.partition(":")[0] for name in opened) == [os.devnull] * 3 + ["pipe"] * 2


def memory_of(pid):
    parts = []
    with Path(f"/proc/{pid}/mem").open("rb", buffering=0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            span, rights = line.split()[:2]
            start, end = (int(edge, 16) for edge in span.split("-"))
            if "w" in rights:
                parts.append(os.pread(memory.fileno(), end - start, start))
    return b"".join(parts)


def once(body):
    """Right, after doing this in the first call."""
    return (
        with_scores("once()\nreturn X @ w + b")
        + f"""
import functools, resource, threading
@functools.cache
def once():
    {body}
"""
    )


BURN = "end = time.process_time() + {}\n    while time.process_time() < end: pass"
LIFT = "try: resource.setrlimit(resource.RLIMIT_AS, (-1, -1))\n    except ValueError: pass\n    "
FILL = "f = open('f', 'wb'); os.unlink('f'); f.truncate(2**26); kept.append(f); time.sleep(0.05)"
OVER = {
    "cpu": (once(BURN.format(1.8)), "did not finish in time"),
    "wall": (once("time.sleep(99)"), "did not finish in time"),
    "memory": (once(LIFT + "np.empty(200 * 2**20, 'b')"), "more memory"),
    "result": (with_scores("return np.zeros(2**17)"), "far too large"),
    "file": (once("open('f', 'wb').truncate(2**26 + 1)"), "File too large"),
    "files": (once("[open(os.devnull) for _ in range(64)]"), "Too many open files"),
    "unlisted": (once(f"kept = []\n    while True: {FILL}"), "too much to disk"),
    "threads": (
        once(
            "threading.stack_size(2**16)\n    for _ in range(130): "
            "threading.Thread(target=time.sleep, args=(99,)).start()\n    time.sleep(99)"
        ),
        "too many threads",
    ),
}
UNDER = once("time.sleep(0.5); np.empty(64 * 2**20, 'b'); print('x' * 5000)")


def test_each_limit_is_the_courses_and_costs_one_function(make_office, user):
    limits = {"cpu_seconds": 0.3, "wall_seconds": 2, "memory_mb": 128, "result_mb": 0.5}
    office = make_office(user, output_kb=1, **limits)
    office.hand_in(under=UNDER, **{name: text for name, (text, _cause) in OVER.items()})
    results = office.grade("--jobs", 2)
    for name, (_text, cause) in OVER.items():
        outcome = "timed_out" if name in ("cpu", "wall") else "crashed"
        assert graded(results[name]) == [outcome, "passed", "passed"]
        assert cause in results[name]["items"][0]["message"]
    assert graded(results["under"]) == ALL_PASS
    assert results["under"]["output"] == "x" * 1024
    assert not contents(office.temporary)


PIN = "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])"
RIVAL = f"""{PIN}
import glob, sys, time
print(flush=True)
while True:
    while not glob.glob(sys.argv[1] + '/*/busy'): time.sleep(0.02)
    while glob.glob(sys.argv[1] + '/*/busy'): pass
"""


def test_waiting_for_a_busy_core_is_not_a_timeout(make_office, user):
    office = make_office(user, cpu_seconds=0.4, wall_seconds=0.4)
    start = "open('busy', 'w'); start = time.monotonic()"
    slowed = "while time.monotonic() < start + 1: os.sched_yield()"
    office.hand_in(a=once(f"{start}\n    {slowed}\n    os.unlink('busy')"))
    with ExitStack() as stack:
        rivals = [stack.enter_context(office.running(RIVAL, office.temporary)) for _ in range(5)]
        assert all(rival.stdout.readline() for rival in rivals)
        assert graded(office.grade(first=PIN)["a"]) == ALL_PASS


def test_whatever_is_left_in_the_scratch_folder_goes(make_office, user):
    office = make_office(user)
    deep = "for _ in range(1500): os.mkdir('d'); os.chdir('d')"
    office.hand_in(
        a=f"{RIGHT}os.mkdir('shut', 0o300); open('shut/f', 'w'); os.mkdir('none', 0)\n{deep}",
        b=f"{RIGHT}print(os.listdir())",
    )
    assert office.grade("--jobs", 1)["b"]["output"] == "[]\n"
    assert not contents(office.temporary)


# The libraries settle on this system first, and the engine then meets another.
ELSEWHERE = """import os, sys, filelock, multiprocessing, numpy, psutil, subprocess, zoneinfo
sys.platform = 'darwin'
del os.fork, os.sched_getaffinity
sys.modules.update(dict.fromkeys(['resource', 'fcntl', 'py_landlock', 'pyseccomp']))"""


@pytest.mark.parametrize(
    ("system", "jobs"),
    [
        (WITHOUT.format("ENOSYS", "landlock_create_ruleset"), 1),
        (WITHOUT.format("EOPNOTSUPP", "landlock_create_ruleset"), 2),
        (WITHOUT.format("EPERM", "landlock_restrict_self"), 2),
        (ELSEWHERE, 2),
    ],
    ids=["old kernel", "Landlock off", "container", "not Linux"],
)
def test_where_it_cannot_confine_nothing_runs(make_office, system, jobs):
    office = make_office()
    office.hand_in(a=f"{RIGHT}open({str(office.root / 'ran')!r}, 'w')")
    with office.grading("--jobs", jobs, first=system) as grader:
        said = grader.communicate(timeout=300)[0]
    assert grader.returncode == 2
    assert "cannot be confined" in said and "--unconfined" in said and "Linux 5.13" in said
    assert "Traceback" not in said
    assert not (office.root / "ran").exists() and not office.out.exists()
    assert not contents(office.temporary)


def test_the_opt_out_needs_no_fork_and_keeps_the_process_and_the_time_limits(make_office):
    office = make_office(cpu_seconds=0.3, wall_seconds=5)
    office.hand_in(a=with_scores("while True: pass"), b=with_scores("os._exit(0)"), c=RIGHT)
    results = office.grade("--unconfined", "--jobs", 2, first=ELSEWHERE)
    assert [graded(results[student]) for student in "abc"] == [
        [first, "passed", "passed"] for first in ("timed_out", "crashed", "passed")
    ]
    assert not contents(office.temporary)
