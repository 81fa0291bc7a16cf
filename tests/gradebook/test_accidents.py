"""A lost secret, a moved folder, a full disk, and two commands at once."""

import errno
import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from grader.authoring.exercises import LEDGER, update_exercises
from grader.course.course import Course
from grader.errors import InputError
from grader.files import new_folder
from grader.releases.freezing import draw_release, releasing
from grader.releases.store import readable_releases, write_release
from tests.grading.made_up import Teacher, snapshot, write_files
from tests.support import run

pytestmark = pytest.mark.slow

OTHER_SECRET = {".mldrills/secret": "1:" + "7" * 64}


def twice_at_once(job):
    with ThreadPoolExecutor() as pool:
        return list(pool.map(job, range(2)))


def as_stored_without_a_secret(teacher):
    results = teacher.results()
    del results["secret"]
    (teacher.out / "results.json").write_text(json.dumps(results))
    os.utime(teacher.out / "results.json", (0, 0))


@pytest.mark.parametrize("recorded", [True, False])
@pytest.mark.parametrize("replaced", [True, False])
def test_a_regrade_with_another_secret_stops_until_that_is_accepted(teacher, recorded, replaced):
    course = Course(teacher.root)
    write_release(
        draw_release(course, "core", course.secret, 0), course.root / "releases/core.json"
    )
    files = {"1/answers.txt": ""}
    for _run in range(2):
        teacher.grade(files)
        if not recorded:
            as_stored_without_a_secret(teacher)
    course.secret_path.unlink()
    write_files(teacher.root, OTHER_SECRET if replaced else {})
    before = snapshot(teacher.root) | snapshot(teacher.out)
    said = teacher.grade(files, status=2)
    assert ("has been replaced" if replaced else "is lost") in said
    assert snapshot(teacher.root) | snapshot(teacher.out) == before
    teacher.adjust(re.search(r"\[accept.*?\]", said)[0])
    teacher.grade(files)
    course.secret_path.unlink()
    assert "is lost" in teacher.grade(files, status=2)


def test_a_copy_of_everything_regrades_with_its_own_adjustments(teacher, tmp_path_factory):
    override = '[[override]]\nstudent = "1"\nscore = {}\nreason = "Agreed"\n'
    files = {"1/answers.txt": ""}
    write_files(teacher.folder, {"own.toml": override.format(1)})
    teacher.grade(files, "--adjustments", teacher.folder / "own.toml")
    copy = Teacher(shutil.copytree(teacher.folder, tmp_path_factory.mktemp("copy") / "term"))
    write_files(copy.folder, {"own.toml": override.format(2)})
    copy.grade(files)
    assert copy.scores() == {"1": 2}


def test_a_full_disk_gives_one_message_and_loses_nothing(teacher, monkeypatch):
    files = write_files(teacher.folder / "class", teacher.typed("1", "1/"))
    teacher.grade(files)
    before = snapshot(teacher.out)

    def full(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    assert "No space left on device. Make room" in teacher.grade(files, status=2)
    assert snapshot(teacher.out) == before


def test_two_redraws_at_once_are_both_kept(teacher):
    def redraw(_number):
        with releasing(Course(teacher.root), "core", redraw=True) as release:
            return release.salt

    drawn = {teacher.problems.release.salt, *twice_at_once(redraw)}
    kept = {release.salt for _file, release in readable_releases(Course(teacher.root), "core")}
    assert len(drawn) == 3 and kept == drawn


def test_two_first_uses_share_one_secret(teacher):
    courses = [Course(teacher.root), Course(teacher.root)]
    assert set(twice_at_once(lambda n: courses[n].secret)) == {Course(teacher.root).secret}


def test_two_gradings_into_one_folder_are_both_kept(teacher):
    classes = [write_files(teacher.folder / n, teacher.typed(n, f"{n}/")) for n in "12"]
    done = twice_at_once(lambda number: teacher.command(classes[number], "--unconfined"))
    assert [one.returncode for one in done] == [0, 0]
    stored = [json.loads(file.read_bytes()) for file in teacher.out.rglob("results.json")]
    assert sorted(results["students"][0]["id"] for results in stored) == ["1", "2"]


def test_what_a_killed_run_leaves_blocks_nobody(teacher):
    script = (
        "import os, pathlib\nfrom grader.course.locks import locked\n"
        "with locked(pathlib.Path('out'), 'grade'): os._exit(9)"
    )
    assert run("python", "-c", script, cwd=teacher.folder).returncode == 9
    assert list(teacher.out.glob("*.lock"))
    teacher.grade(teacher.typed("1", "1/"))
    assert not list(teacher.out.glob(".*"))
    write_files(teacher.folder, {f".new.{os.getpid()}.part/stale": ""})
    with new_folder(teacher.folder / "new") as draft:
        (draft / "fresh").touch()
    assert [file.name for file in (teacher.folder / "new").iterdir()] == ["fresh"]


def test_a_stub_ledger_of_a_later_format_is_refused(teacher):
    folder = write_files(teacher.root / "exercises", {LEDGER: '{"format": 2}'})
    before = snapshot(folder)
    with pytest.raises(InputError, match="has format 2"):
        update_exercises(Course(teacher.root), "en")
    assert snapshot(folder) == before
