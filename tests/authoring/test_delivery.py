"""Classes, starter code and given files on their way from an author to a student."""

import io
import json
import shutil
import zipfile

import pytest

from grader.authoring.exercises import State, update_exercises
from grader.authoring.verify.code import code_faults
from grader.authoring.verify.course import shared_faults, verify_topic
from grader.course.course import Course
from grader.student.workspace.kit import Kit
from tests.authoring.topics import PLANTED, SHOP, write_course
from tests.notebooks.preloaded import run_preloaded
from tests.student.desk import PLAIN
from tests.support import edit, run

pytestmark = pytest.mark.slow

SMALLEST = {
    "solution.py": 'def twice(x):\n    """Doubles."""\n    return 2 * x\n',
    "public.py": "from grader import assert_close, check\n\n"
    '@check("twice")\ndef doubles(student):\n    """Doubles."""\n    assert_close(student(2), 4)\n',
}


@pytest.fixture
def root(tmp_path):
    return write_course(tmp_path / "course", {"shop": SHOP, "sums": None})


@pytest.fixture(scope="module")
def delivered(tmp_path_factory):
    """A folder with the course, its handout and its nbgrader course."""
    folder = tmp_path_factory.mktemp("delivered")
    root = write_course(folder / "course", {"shop": SHOP, "sums": None})
    succeed("mldrills", "release", "week", "--out", folder / "handout", cwd=root)
    succeed("mldrills", "nbgrader", "week", "--out", folder / "nb", cwd=root)
    return folder


@pytest.fixture
def copies(delivered, tmp_path):
    """Copies of those three, to change."""
    return [shutil.copytree(delivered / n, tmp_path / n) for n in ("course", "handout", "nb")]


def succeed(*command, cwd):
    is_nbgrader = "nbgrader" in command[:2]
    done = run_preloaded(*command, cwd=cwd) if is_nbgrader else run(*command, cwd=cwd, env=PLAIN)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def all_bytes(folder):
    """Every file in a folder, with the kit unzipped."""
    data = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    with zipfile.ZipFile(io.BytesIO((folder / "drills.kit").read_bytes())) as kit:
        return data + b"".join(map(kit.read, kit.namelist()))


def faults(root, topic):
    found = verify_topic(Course(root), topic, 50)
    if found.faults:
        return "\n".join(map(str, found.faults))
    return "\n".join(map(str, shared_faults(Course(root), [found])))


def test_verify_passes_each_kind_of_topic_and_mutates_methods(root):
    write_course(root, {"forgotten": SMALLEST})
    write_course(root, {"shop": SHOP, "sums": None, "small": SMALLEST})
    said = succeed("mldrills", "verify", cwd=root)
    assert "No faults" in said and "forgotten/solution.py: course.toml does not list" in said
    tally = verify_topic(Course(root), "shop", 50, mutants=True).mutants
    assert tally.by_value and not tally.faults
    assert any(name.startswith("Till._rounded: ") for name in tally.survivors)


@pytest.mark.parametrize(
    ("name", "added", "said"),
    [
        (
            "public.py",
            'open(__file__.replace("public.py", "rows.csv")).close()',
            "would fail in a handout",
        ),
        ("public.py", "import grader.course.course", "would fail in a handout"),
        ("data.py", "import click", "data.py:2: this needs click"),
        ("topic.toml", 'restricted = ["np.linalg.invert"]', "`numpy.linalg.invert`"),
        ("topic.toml", 'restricted = ["list.sorted"]', "no such module or function"),
    ],
)
def test_verify_finds_what_would_fail_for_students(tmp_path, name, added, said):
    files = SMALLEST | {"rows.csv": "1", "data.py": "", "topic.toml": ""}
    files["public.py"] += "from . import data\n"
    write_course(tmp_path, {"small": files | {name: f"{files[name]}\n{added}\n"}})
    assert said in faults(tmp_path, "small")


TABLE = "import pandas\n" + SMALLEST["solution.py"].replace(
    "2 * x", 'pandas.DataFrame({"x": [2 * x]})'
)


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("assert_close(as_frame(student(2), ['x'])['x'], [4])", ""),
        ("assert_close(as_frame(student(2))['x'], [4])", "gives its table other labels"),
        ("as_frame(student(2), ['x'])", "earns its marks for a function that fills"),
    ],
)
def test_verify_finds_a_check_that_a_wrong_table_would_crash_or_pass(tmp_path, statement, said):
    public = SMALLEST["public.py"].replace("assert_close(student(2), 4)", statement)
    files = {"solution.py": TABLE, "public.py": f"from grader import as_frame\n{public}"}
    write_course(tmp_path, {"small": files})
    found = "".join(map(str, code_faults(course := Course(tmp_path), course.topic("small"), 1)))
    assert said in found if said else not found


def test_stubs_bring_the_given_files_and_keep_an_edit(root, command):
    update_exercises(Course(root), "en")
    assert not (root / "exercises" / "sums.py").exists()
    edit(root / "exercises" / "ledger.py", "class", "# Mine.\nclass")
    edit(root / "solutions/shop/given/prices.csv", "16", "32")
    states = update_exercises(Course(root), "en")
    assert (states["ledger.py"], states["prices.csv"]) == (State.EDITED, State.OUTDATED)
    assert "2 not attempted" in run("pytest", cwd=root / "exercises", env=PLAIN).stdout
    assert "Start from x₁." in command(root, "hint", "Till")[1]
    shutil.copy(root / "solutions/shop/solution.py", root / "exercises/shop.py")
    assert "2 passed" in succeed("pytest", "exercises", cwd=root)


def test_a_handout_works_and_holds_nothing_hidden(copies):
    _root, out, _nb = copies
    assert PLANTED.encode() not in all_bytes(out)
    assert "Start from x₁." in succeed("python", "drills.py", "hint", "Till", cwd=out)
    (out / "exercises/shop.py").write_text(SHOP["solution.py"], encoding="utf-8")
    (cached,) = out.glob(".mldrills/kits/*/course/solutions/shop/given/prices.csv")
    cached.unlink()
    assert "2 passed" in succeed("pytest", cwd=out)
    assert succeed("python", "drills.py", "show", "shop", cwd=out).startswith("Saved")
    edit(out / "exercises/shop.py", "math.floor(value)", "value")
    assert "The total is not rounded." in run("pytest", cwd=out, env=PLAIN).stdout

    shutil.rmtree(out / ".mldrills")
    (out / ".mldrills").touch()  # so that no cache can be written
    till = Kit(out / "drills.kit").topic("shop").exercises[1]
    assert (till.points, [check.points for check in till.checks]) == (7, [1, 2])
    assert (till.limits.cpu_seconds, till.given.files["prices.csv"]) == (9, b"4\n8\n16\n")


def test_the_source_notebook_is_solved_and_its_release_holds_nothing_hidden(copies):
    root, _handout, out = copies
    succeed("nbgrader", "generate_assignment", "week", cwd=out)
    released = out / "release" / "week"
    assert PLANTED.encode() not in all_bytes(released)
    assert (released / "prices.csv").is_file()
    cells = json.loads((out / "source/week/week.ipynb").read_bytes())["cells"]
    prose = "".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
    assert all(maths in prose for maths in (r"$\bar{x}$", r"$\tau$", r"$\sum_i x_i$"))
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    script = code.replace('STUDENT_ID = ""', 'STUDENT_ID = "7"')
    assert succeed("python", "-c", script, cwd=out / "source/week").count(": passed") == 2

    (root / "solutions/shop/given/test_rig.py").unlink()
    succeed("mldrills", "nbgrader", "week", "--out", out, cwd=root)
    assert not (out / "source/week/test_rig.py").exists()


@pytest.mark.parametrize(
    ("topics", "settings"),
    [({"sums": None}, ""), ({"shop": SHOP, "sums": None}, "[assignments.week]\ncode = false\n")],
    ids=["no code", "code = false"],
)
def test_an_assignment_of_problems_alone_is_handed_out_and_graded(
    tmp_path, command, topics, settings
):
    root, out = write_course(tmp_path / "course", topics, settings), tmp_path / "handout"
    assert command(root, "release", "week", "--out", out)[0] == 0
    assert [path.name for path in (out / "exercises").iterdir()] == ["conftest.py"]
    assert "no code" in succeed("python", "drills.py", "hint", cwd=out)
    assert "functions" not in succeed("python", "drills.py", "pack", "7", cwd=out)
    (tmp_path / "in").mkdir()
    shutil.copy(out / "7.zip", tmp_path / "in")
    grades = tmp_path / "grades"
    succeed("mldrills", "grade", tmp_path / "in", "--assignment", "week", "--out", grades, cwd=root)
    (student,) = json.loads((grades / "results.json").read_bytes())["students"]
    assert [item["name"] for item in student["items"]] == ["1"]
    assert not student["flags"]
    succeed("mldrills", "nbgrader", "week", "--out", tmp_path / "nb", cwd=root)
    assert b"drills.check" not in (tmp_path / "nb/source/week/week.ipynb").read_bytes()


def test_a_class_and_given_files_are_graded_from_a_handout_and_a_notebook(copies, tmp_path):
    (root, out, nb), handed = copies, tmp_path / "in"
    unrounded = SHOP["solution.py"].replace("math.floor(value)", "value")
    (out / "exercises/shop.py").write_text(unrounded, encoding="utf-8")
    succeed("python", "drills.py", "pack", "7", cwd=out)
    with zipfile.ZipFile(out / "7.zip") as packed:
        assert packed.namelist() == ["answers.txt", "shop.py"]
    shutil.copytree(nb / "source/week", handed / "8")
    shutil.copy(out / "7.zip", handed)
    (out / "7.zip").unlink()
    edit(out / "answers.txt", "student = 7", "student = 9")
    shutil.copytree(out, handed / "9")  # the whole folder, with a given PDF
    succeed("mldrills", "grade", handed, "--assignment", "week", "--out", out / "grades", cwd=root)
    students = json.loads((out / "grades/results.json").read_bytes())["students"]
    assert [[item["score"] for item in s["items"][:2]] for s in students] == [
        [2, 5],
        [2, 7],
        [2, 5],
    ]
    assert [student["status"] for student in students] == ["graded"] * 3
