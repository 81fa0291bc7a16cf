"""mldrills installed in a temporary folder, and `mldrills grade` run there as some user.

All that student code tries to reach in these tests is made here.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from grader.sandbox.interpreter import PACKAGE, library_folders
from tests.runner.samples import make_course, write_students

NOBODY = 65534
IN_ENVIRONMENT = "planted-in-the-environment"
# A shell's background job ignores Ctrl-C, and its children would too.
MAIN = """import signal; signal.signal(signal.SIGINT, signal.default_int_handler)
from grader.cli.main import main; main()"""
NO_LANDLOCK = "root without Landlock"
WITHOUT = """import errno, pyseccomp as seccomp
rules = seccomp.SyscallFilter(seccomp.ALLOW)
rules.add_rule(seccomp.ERRNO(errno.{}), {!r})
rules.load()"""
HIDE_LANDLOCK = WITHOUT.format("ENOSYS", "landlock_create_ruleset")
_UNUSED = shutil.ignore_patterns(
    "grader", "test", "tests", "site-packages", "config-3*", "*.opt-?.pyc"
)


def install(top):
    """Two environments, laid out as pip does it. Gives each one's Python and built-in course."""
    python, prefix = Path(sys._base_executable).resolve(), Path(sys.base_prefix).resolve()
    stdlib = Path(sysconfig.get_path("stdlib")).resolve()
    variables = {}
    if _is_private(prefix):
        for path in (python, stdlib, *prefix.glob("lib/lib*.so*")):
            _mirror(path, top / "python" / path.relative_to(prefix))
        python = top / "python" / python.relative_to(prefix)
        variables["LD_LIBRARY_PATH"] = str(top / "python" / "lib")
    # An editable install leaves a built-in course among the libraries, and that one is not ours to
    # close. So root's tests use a mirror without it.
    libraries = [
        _mirror(path, top / str(number) / "site-packages") if os.getuid() == 0 else path
        for number, path in enumerate(map(Path, library_folders()))
    ]
    layouts = {}
    for layout in ("wheel", "editable"):
        site = top / layout / "lib" / stdlib.name / "site-packages"
        holder = site if layout == "wheel" else top / "checkout"
        shutil.copytree(PACKAGE, holder / "grader", ignore=shutil.ignore_patterns("builtin"))
        builtin = make_course(holder / "grader" / "builtin" if layout == "wheel" else holder)
        site.mkdir(parents=True, exist_ok=True)
        (site / "paths.pth").write_text("".join(f"{path}\n" for path in (holder, *libraries)))
        (top / layout / "pyvenv.cfg").write_text(f"home = {python.parent}\n")
        (top / layout / "bin").mkdir()
        (top / layout / "bin" / "python").symlink_to(python)
        layouts[layout] = (top / layout / "bin" / "python", builtin, variables)
    return layouts


def _is_private(path):
    """Whether root is running the tests from somewhere that no other user can enter."""
    return os.getuid() == 0 and not all(p.stat().st_mode & 1 for p in (path, *path.parents))


def _mirror(source, target):
    def link(old, new):
        try:
            os.link(os.path.realpath(old), new)
        except OSError:
            shutil.copy2(old, new)

    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, copy_function=link, ignore=_UNUSED)
    else:
        link(source, target)
    return target


class Office:
    """An instructor's folder: a course, a class, and the scratch folders' parent."""

    def __init__(self, top, installation, user, **limits):
        self.python, self.builtin, variables = installation
        self.root = Path(tempfile.mkdtemp(dir=top))
        self.course = make_course(self.root / "course", **limits)
        self.out, self.temporary = self.root / "out", self.root / "tmp"
        self.temporary.mkdir()
        self._user, self._first = {}, ""
        if user == NO_LANDLOCK:  # the instructor has closed their folder, and the built-in course
            self._first = HIDE_LANDLOCK
            self.temporary.rmdir()
            self.temporary = Path(tempfile.mkdtemp(dir=top))
            self.temporary.chmod(0o711)
        self.builtin.chmod(0o700 if user == NO_LANDLOCK else 0o755)
        if user == "ordinary" and os.getuid() == 0:
            self._user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        self._variables = variables | {
            "HOME": str(self.root),
            "TMPDIR": str(self.temporary),
            "API_TOKEN": IN_ENVIRONMENT,
        }

    def hand_in(self, **students):
        write_students(self.root / "class", {s: {"margin.py": t} for s, t in students.items()})

    @contextmanager
    def running(self, code, *arguments):
        """A Python of the instructor's, in a process group of its own as in a terminal."""
        for path in (self.root, *self.root.rglob("*")) if self._user else ():
            os.lchown(path, NOBODY, NOBODY)
        with subprocess.Popen(
            [self.python, "-P", "-c", code, *map(str, arguments)],
            cwd=self.course,
            env=self._variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
            **self._user,
        ) as process:
            try:
                yield process
            finally:
                process.send_signal(signal.SIGKILL)

    def grading(self, *options, first=""):
        where = (self.root / "class", "--topics", "margin", "--out", self.out)
        return self.running(f"{self._first}\n{first}\n{MAIN}", "grade", *where, *options)

    def grade(self, *options, first=""):
        with self.grading(*options, first=first) as process:
            return self.results(process)

    def results(self, process):
        said = process.communicate(timeout=300)[0]
        assert process.returncode == 0, said
        students = json.loads((self.out / "results.json").read_bytes())["students"]
        return {student["id"]: student for student in students}

    def held_worker(self, other_than=None):
        """The worker that is running `HELD`, once it does."""

        def found():
            with suppress(OSError, psutil.NoSuchProcess):
                for flag in self.temporary.rglob("held-*"):
                    if (worker := psutil.Process(int(flag.name[5:]))) != other_than:
                        return worker

        return eventually(found)


# At the end of a file: say who is running it, and wait for a file named `go`.
HELD = """
open(f'held-{os.getpid()}', 'w').close()
while not os.path.exists('go'): time.sleep(0.02)
"""


def release(worker):
    (Path(worker.cwd()) / "go").touch()


def eventually(look):
    deadline = time.monotonic() + 120
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.03)
    return found


def contents(folder):
    """Enough of everything in a folder to notice any change."""
    return {
        path: (path.is_file() and path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns)
        for path in folder.rglob("*")
        if path.suffix != ".lock"  # a killed run leaves its empty lock file, which is harmless
    }


def graded(student):
    return [item["outcome"] for item in student["items"]]
