"""A student's desk: a course folder or a handout, edits to its files, and a terminal."""

import ast
import os
import re
import sys
import sysconfig
import venv
from contextlib import contextmanager
from importlib.metadata import distribution
from pathlib import Path

import pexpect
from packaging.requirements import Requirement

from grader.authoring.exercises import update_exercises
from grader.course.course import Course
from tests.support import copy_course, run, solution

WIDTH = "return float(2 / np.linalg.norm(w))"
HALF = "return 1 / np.linalg.norm(w)"
# Like a loop inside C, it lets no other thread of Python run. Unlike one, it costs no CPU time.
STUCK_IN_C = "import ctypes; ctypes.PyDLL(None).sleep(999)"
PLAIN = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COLUMNS": "80", "NO_COLOR": "1"}
_CLEAR = "\x1b[H\x1b[2J"


def make_course(folder, topics=("margin",), limits="cpu_seconds = 0.5\nwall_seconds = 4"):
    copy_course(folder, topics, variants=4)
    with (folder / "course.toml").open("a", encoding="utf-8") as settings:
        settings.write(f"\n[limits]\n{limits}\n")
    update_exercises(Course(folder), "en")
    return folder


def bare_python(folder):
    """A new environment with numpy, scikit-learn, pytest and what they require, and no more."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    waiting = ["numpy", "scikit-learn", "pytest"]
    for name in waiting:
        package = distribution(name)
        for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
            (packages / top).symlink_to(package.locate_file(top))
        for needed in map(Requirement, package.requires or ()):
            applies = not needed.marker or needed.marker.evaluate({"extra": ""})
            waiting += [needed.name] * (applies and needed.name not in waiting)
    return folder / "bin" / "python"


def write(folder, module, text):
    (folder / "exercises" / f"{module}.py").write_text(text, encoding="utf-8")


def with_width(*body):
    """The solution of `margin`, with these lines in place of margin_width's last."""
    assert WIDTH in solution("margin")
    return solution("margin").replace(WIDTH, "\n    ".join(body))


def line_of(source, function):
    return next(n.lineno for n in ast.parse(source).body if getattr(n, "name", "") == function)


def flat(text):
    """However the screen wrapped it."""
    return " ".join(text.split())


class Desk:
    def __init__(self, root, python=sys.executable):
        self.root, self.python = root, str(python)

    def write(self, module, text):
        write(self.root, module, text)

    def run(self, *arguments, cwd=".", **env):
        return run(self.python, *arguments, cwd=self.root / cwd, env=PLAIN | env)

    def pytest(self, *arguments, **options):
        return self.run("-m", "pytest", *arguments, **options)

    def drills(self, *arguments, **options):
        return self.run(self.root / "drills.py", *arguments, **options)

    @contextmanager
    def terminal(self, *arguments, rows=24):
        env = {k: v for k, v in os.environ.items() if k in ("HOME", "PATH")}
        env |= PLAIN | {"TERM": "xterm", "LC_ALL": "C.UTF-8"}
        options = {"cwd": self.root, "env": env, "dimensions": (rows, 80), "timeout": 120}
        with Terminal(self.python, list(arguments), encoding="utf-8", **options) as terminal:
            yield terminal


class Terminal(pexpect.spawn):
    def until(self, text):
        """What appears up to `text`."""
        self.expect_exact(text)
        return re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]|\r", "", self.before + text)

    def screen(self, text):
        """The next whole screen of `watch` that holds `text`."""
        while True:
            self.expect_exact(_CLEAR)
            self.expect(r"q: \S+\r\n")
            if text in flat(screen := (self.before + self.after).replace("\r", "")):
                return screen

    def ending(self):
        self.expect(pexpect.EOF)
        return self.wait()
