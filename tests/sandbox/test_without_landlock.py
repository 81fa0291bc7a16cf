"""What is particular to workers that run as users: the refusals, and workers side by side."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.notebooks.lab import Lab, find
from tests.runner.samples import ALL_PASS, RIGHT, linux_only
from tests.sandbox.installed import (
    HELD,
    HIDE_LANDLOCK,
    NO_LANDLOCK,
    WITHOUT,
    contents,
    graded,
    release,
)

pytestmark = [
    linux_only,
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux" or os.getuid() != 0, reason="it needs root"),
]


def refusal(office, first=""):
    with office.grading("--jobs", 1, first=first) as grader:
        said = grader.communicate(timeout=300)[0]
    assert grader.returncode == 2 and "cannot be confined" in said, said
    assert not (office.out / "results.json").exists() and not contents(office.temporary)
    return said


def test_open_folders_are_left_as_they_are_and_the_remedy_works(make_office):
    office = make_office(NO_LANDLOCK)
    elsewhere = office.root / "linked"
    shutil.move(office.course / "solutions" / "margin", elsewhere)
    (office.course / "solutions" / "margin").symlink_to(elsewhere)
    targets = [office.builtin / "course.toml", elsewhere / "solution.py"]
    targets += [office.course / ".mldrills" / "secret", office.root / "class" / "a" / "margin.py"]
    reads = f"print([os.access(path, os.R_OK) for path in {list(map(str, targets))}])"
    office.hand_in(a=RIGHT + reads)
    opened = [office.root, office.builtin, elsewhere, office.root / "class"]
    for folder in opened:
        folder.chmod(0o755)
    office.course.chmod(0o711)  # it cannot be listed, but its files' names are known

    said = refusal(office)
    assert {folder.stat().st_mode & 0o777 for folder in opened} == {0o755}
    remedy = re.search(r"Run: (.*)", said)[1]
    assert all(str(path) in remedy for path in (*opened[1:], office.course, office.out))
    subprocess.run(remedy, shell=True, check=True)
    student = office.grade("--jobs", 1)["a"]
    assert graded(student) == ALL_PASS and student["output"] == f"{[False] * 4}\n"
    assert all(path.exists() for path in targets)


def test_libraries_that_only_root_can_reach_are_refused(make_office):
    office = make_office(NO_LANDLOCK)
    office.hand_in(a=RIGHT)
    (office.root / "site-packages").mkdir()
    said = refusal(office, f"import sys; sys.path.append({str(office.root / 'site-packages')!r})")
    assert f"libraries are in {office.root}," in said and "venv /opt/mldrills" in said


def test_without_seccomp_nothing_runs(make_office):
    office = make_office(NO_LANDLOCK)
    office.hand_in(a=RIGHT)
    assert "libseccomp" in refusal(office, WITHOUT.format("EINVAL", "prctl"))


def test_a_root_that_cannot_change_user_runs_nothing(make_office):
    office = make_office(NO_LANDLOCK)
    office.hand_in(a=RIGHT)
    assert "not permitted" in refusal(office, WITHOUT.format("EPERM", "setresuid"))


def test_nbgrader_autogrades_as_a_user_who_cannot_read_its_folders(make_office):
    office = make_office(NO_LANDLOCK)
    lab = Lab.make(office.root / "lab", variants=2).release()
    notebook = lab.solved("7")
    private = [str(lab.root / "gradebook.db"), str(lab.course / "course.toml")]
    find(notebook, "code-margin_width").source = (
        "import os\ndef margin_width(w):\n"
        f"    assert os.getuid() and not any(os.access(path, os.R_OK) for path in {private})\n"
        "    return 2 / np.linalg.norm(w)"
    )
    lab.submit("7", notebook)
    start = f"import os; os.chdir({str(lab.root)!r})\n"
    start += "from nbgrader.apps.nbgraderapp import main; main()"
    with office.running(f"{HIDE_LANDLOCK}\n{start}", "autograde", "core") as nbgrader:
        said = nbgrader.communicate(timeout=300)[0]
    assert nbgrader.returncode == 0, said
    row = lab.export()["7"]
    assert float(row["score"]) == float(row["max_score"]) > 0


SHARE = """
try: os.umask(0)
except OSError: pass
for path in ('mine', os.path.join('..', str(os.getpid()))): open(path, 'w').write('work')
"""
LOOK = """
theirs = open('theirs').read().split()
print([os.access(path, os.R_OK) for path in theirs])
"""


def test_workers_that_run_at_once_cannot_read_each_other(make_office):
    office = make_office(NO_LANDLOCK, wall_seconds=600)
    office.temporary.chmod(0o1777)  # as /tmp is
    office.hand_in(**dict.fromkeys("ab", RIGHT + SHARE + HELD + LOOK))
    with office.grading("--jobs", 2) as grader:
        first = office.held_worker()
        second = office.held_worker(other_than=first)
        assert len({0, first.uids().real, second.uids().real}) == 3
        for one, other in ((first, second), (second, first)):
            theirs = [f"{other.cwd()}/mine", f"{office.temporary}/{other.pid}"]
            theirs += [f"/proc/{other.pid}/{name}" for name in ("mem", "cwd/mine")]
            assert all(map(os.path.exists, theirs))
            with open(f"{one.cwd()}/theirs", "w") as file:  # noqa: PTH123
                os.fchmod(file.fileno(), 0o644)
                file.write(" ".join(theirs))
        release(first)
        release(second)
        results = office.results(grader)
    assert [student["output"] for student in results.values()] == [f"{[False] * 4}\n"] * 2
    assert not contents(office.temporary)
