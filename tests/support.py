"""What the tests share: the built-in course, the real command and the real browser."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def need(present, what):
    """Skip where a browser, font or program is absent, except in CI, which must have it."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def user_environment():
    """The variables of a user's shell, with this environment's commands first on the path."""
    scripts = str(Path(sys.executable).parent)
    base = {k: v for k, v in os.environ.items() if not k.startswith(("MLDRILLS_", "PYTEST_"))}
    base.pop("CI", None)  # pytest says more there
    base["PATH"] = scripts + os.pathsep + base["PATH"]
    return base


def run(program, *arguments, cwd, env=None, stdin=None, timeout=300, encoding="utf-8"):
    """Run a command of this environment as a user would."""
    base = user_environment()
    return subprocess.run(
        [shutil.which(program, path=base["PATH"]), *map(str, arguments)],
        cwd=cwd,
        env=base | (env or {}),
        input=stdin or "",
        capture_output=True,
        encoding=encoding,
        errors="replace",
        timeout=timeout,
    )


def copy_course(folder, topics, variants=12):
    """A course of some built-in topics, all in the assignment `core`, with small pools."""
    for kind in ("solutions", "templates"):
        (folder / kind).mkdir(parents=True)
        for shared in (ROOT / kind).glob("*.py"):
            shutil.copy(shared, folder / kind)
        for topic in topics:
            if (ROOT / kind / topic).is_dir():  # a topic may have no problems
                shutil.copytree(ROOT / kind / topic, folder / kind / topic)
    (folder / "course.toml").write_text(
        f'format = 1\ntitle = "Test course"\nlanguages = ["en", "ko"]\nrestricted = ["sklearn"]\n'
        f"variants = {variants}\n\n[topics]\n" + "".join(f'{name} = ["core"]\n' for name in topics),
        encoding="utf-8",
    )
    return folder


def solution(topic):
    return (ROOT / "solutions" / topic / "solution.py").read_text(encoding="utf-8")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def as_told(item):
    """What a student is told of an item, without what only the reports need."""
    return item.name, item.outcome, item.score, item.mistake, item.message
