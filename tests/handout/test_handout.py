"""What a handout holds, what it must not hold, and where it works."""

import ast
import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from grader.course.course import Course
from tests.student.desk import HALF, PLAIN, flat, with_width
from tests.support import edit, run, solution

pytestmark = pytest.mark.slow

# Python as Windows has it. The child processes that `watch` starts get this too.
NOT_POSIX = """import os, signal, subprocess, sys
for name in ("fcntl", "grp", "pty", "pwd", "readline", "resource", "termios", "tty"):
    sys.modules[name] = None
for name in ("fork", "forkpty", "getpgid", "getuid", "killpg", "mkfifo", "setsid", "wait4"):
    delattr(os, name)
for name in ("SIGALRM", "SIGHUP", "SIGUSR1", "alarm", "pthread_kill", "setitimer"):
    delattr(signal, name)
"""


def contents(archive):
    """Every file in a zip, and in the zips inside it."""
    found = {}
    with zipfile.ZipFile(archive) as opened:
        for name in opened.namelist():
            found[name] = opened.read(name)
            if name.endswith(".kit"):
                found |= contents(opened.open(name))
    return found


def release(command, root, *options):
    status, said = command(root, "release", "core", "--out", "out/new", *options)
    assert status == 0, said
    return root / "out" / "new.zip"


def test_folder_and_zip_hold_the_same_few_files(course):
    folder = course / "out" / "handout"
    files = {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}
    assert sorted(files) == [
        *("README.md", "answers.txt", "drills.kit", "drills.py"),
        *("exercises/conftest.py", "exercises/hinge.py", "exercises/margin.py", "pytest.ini"),
    ]
    with zipfile.ZipFile(course / "out" / "handout.zip") as archive:
        zipped = {name: archive.read(name) for name in archive.namelist()}
    assert zipped == {f"core/{name}": path.read_bytes() for name, path in files.items()}
    assert len(files["README.md"].read_text(encoding="utf-8").splitlines()) <= 22


def test_the_readme_suggests_a_picture_that_exists(own_course, command):
    root = own_course.root
    (root / "solutions" / "margin" / "picture.py").unlink()
    release(command, root)
    assert "show hinge" in (root / "out" / "new" / "README.md").read_text(encoding="utf-8")


def test_nothing_private_reaches_the_handout(course, own_course, command):
    """Markers are planted in all that is private, and keys are changed: none of it may show."""
    root = own_course.root
    margin, problem = root / "solutions" / "margin", root / "templates/margin/width_from_weights.py"
    edit(
        margin / "solution.py",
        "    return X @ w + b",
        "    PLANTED = X @ w\n    return PLANTED + b",
    )
    edit(margin / "checks.py", "Works for any number", "PLANTED for any number")
    edit(margin / "checks.py", "(7, 3), ", "(7, 3), (987, 2), ")
    edit(
        margin / "mistakes.py",
        "    return X @ w - b",
        "    PLANTED = b\n    return X @ w - PLANTED",
    )
    with (margin / "mistakes.py").open("a", encoding="utf-8") as mistakes:
        mistakes.write(
            '@mistake("margin_width")\ndef unseen(w):\n'
            '    """PLANTED: only a hidden check catches it."""\n'
            "    return 2 / np.linalg.norm(w[:3])\n"
        )
    (margin / "notes.py").write_text("PLANTED = 1", encoding="ascii")
    edit(problem, "return 2 / norm\n", "return 2 / norm + 7654.321\n")
    edit(problem.with_suffix(".en.md.j2"), "## solution\n", "## solution\nPLANTED ")
    (root / "roster.csv").write_text("id,name\n2026001,PLANTED\n", encoding="ascii")
    own_course.write("margin", solution("margin") + "# PLANTED")  # the instructor's own trial
    secret = Course(course).secret
    (root / ".mldrills" / "secret").write_text("1:" + "PLANTED" * 9, encoding="ascii")

    found = contents(release(command, root))
    assert b"Gives the width of the worked example" in b"".join(found.values())
    for marker in ("PLANTED", "7654.", secret):
        assert [name for name, data in found.items() if marker.encode() in data] == []
    before = contents(course / "out" / "handout.zip")
    assert found.keys() == before.keys()
    # A diagnosis has fresh calls, drawn by the hidden checks with seeds that are no secret.
    differing = {name for name in found if found[name] != before[name]}
    assert differing <= {"core/drills.kit", "cases/margin.json"}
    assert b"[987," not in found["cases/margin.json"]


def test_kit_has_no_runnable_solution_or_mistake(course):
    found = contents(course / "out" / "handout.zip")
    defined = {
        node.name
        for name, data in found.items()
        if name.startswith("course/")
        for node in ast.walk(ast.parse(data))
        if isinstance(node, ast.FunctionDef)
    }
    exercises = [exercise for topic in Course(course).topics() for exercise in topic.exercises]
    assert defined >= {check.name for e in exercises for check in e.checks if check.public}
    assert defined.isdisjoint(
        name
        for e in exercises
        for name in (
            e.name,
            *(m.name for m in e.mistakes),
            *(c.name for c in e.checks if not c.public),
        )
    )


@pytest.mark.parametrize("file", ["public.py", "picture.py"])
def test_public_file_that_imports_the_solution_is_refused(own_course, command, file):
    margin = own_course.root / "solutions" / "margin"
    (margin / "shared.py").write_text("from .solution import margin_width\n", encoding="ascii")
    with (margin / file).open("a", encoding="utf-8") as public:
        public.write("from . import shared\n")
    status, said = command(own_course.root, "release", "core", "--out", "handout")
    assert status == 2 and "shared.py:1: this file goes to students" in said
    assert not list(own_course.root.glob("*handout*"))


def test_release_overwrites_nothing(course, command):
    before = (course / "out" / "handout.zip").read_bytes()
    for assignment, out, cause in (
        ("core", "out/handout", "already exists"),
        ("core", "exercises", "is not empty"),
        ("cor", "new", "Did you mean `core`?"),
    ):
        status, said = command(course, "release", assignment, "--out", out)
        assert status == 2 and cause in said
    assert (course / "out" / "handout.zip").read_bytes() == before
    assert not (course / "new").exists() and not (course / "exercises.zip").exists()


def test_the_bare_environment_has_nothing_of_ours(desk):
    names = ["grader", "click", "rich", "pydantic", "jinja2", "lark", "charset_normalizer", "numpy"]
    found = f"import importlib.util as u; print(*filter(u.find_spec, {names}))"
    assert desk.run("-c", found).stdout.split() == ["numpy"]


def test_handout_tells_of_a_restricted_library(desk):
    use = "from sklearn.utils.extmath import squared_norm"
    desk.write("margin", with_width(use, "return 2 / squared_norm(w) ** 0.5"))
    said = flat(desk.pytest("exercises/margin.py").stdout)
    assert "margin_width wrong" in said and "It uses sklearn, which earns no marks" in said


def test_korean_handout_on_a_cp949_console_with_nothing_posix(own_course, desk, command, tmp_path):
    with zipfile.ZipFile(release(command, own_course.root, "--lang", "ko")) as archive:
        archive.extractall(desk.root.parent)
    (tmp_path / "sitecustomize.py").write_text(NOT_POSIX, encoding="ascii")
    env = PLAIN | {"PYTHONIOENCODING": "cp949", "PYTHONPATH": str(tmp_path), "LC_ALL": "C.UTF-8"}
    # Any file opened in the system's own encoding would be misread there.
    env |= {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "error::EncodingWarning"}
    options = {"cwd": desk.root, "env": env, "stdin": subprocess.PIPE, "stdout": subprocess.PIPE}

    def said(*arguments, status=0):
        result = subprocess.run([desk.python, *arguments], stderr=subprocess.PIPE, **options)
        assert (result.returncode, result.stderr) == (status, b"")
        return flat(result.stdout.decode("cp949"))

    assert "마진" in (desk.root / "exercises" / "margin.py").read_text(encoding="utf-8")
    desk.write("margin", with_width("print('‖w‖ − 1 — 끝')", HALF))
    desk.write("hinge", "def hinge_loss(y, scores):\n    while True: pass\n")
    screen = said("-m", "pytest", status=1)
    assert "||w|| - 1 - 끝" in screen and "margin oox 2/3" in screen
    assert "한쪽 가장자리" in screen and "hinge_loss 시간 초과" in screen and "\\u" not in screen
    assert "힌트 1/3" in said("drills.py", "hint", "margin")
    assert "sheet-학생7.html" in said("drills.py", "sheet", "학생7")
    assert "이 파일을 제출하세요: 학생7.zip" in said("drills.py", "pack")
    with subprocess.Popen([desk.python, "drills.py", "watch"], **options) as watch:
        assert any("함수 5개 중 2개 통과".encode("cp949") in line for line in watch.stdout)
        watch.communicate(b"q")
    assert watch.returncode == 0


def test_packed_hand_in_is_graded(course, desk, tmp_path):
    desk.write("margin", "from lengths import length\n" + with_width("return 2 / length(w)"))
    desk.write("lengths", "def length(w):\n    return (w @ w) ** 0.5\n")
    desk.write("hinge", solution("hinge").replace("1 - y * scores", "1 - scores"))
    desk.write("scratch", "print('not imported, so not handed in')")
    assert desk.drills("sheet", "007").returncode == 0
    (tmp_path / "roster.csv").write_text("id\n007\n", encoding="ascii")
    sheets = ["--roster", tmp_path / "roster.csv", "--out", tmp_path / "sheets", "--format", "html"]
    assert run("mldrills", "sheets", "core", *sheets, cwd=course).returncode == 0
    (key,) = json.loads((tmp_path / "sheets" / "keys" / "key.json").read_bytes())["students"]
    parts = [part for problem in key["problems"] for part in problem["parts"]]
    for part in parts:
        answer = part["answer"]
        typed = ", ".join(map(str, answer)) if isinstance(answer, list) else answer
        edit(desk.root / "answers.txt", f"\n{part['label']} = \n", f"\n{part['label']} = {typed}\n")

    packed = desk.drills("pack", cwd="exercises")
    assert packed.returncode == 0 and "Hand in this file: ../007.zip" in packed.stdout
    assert f"{len(parts)} of {len(parts)} typed answers can be read" in packed.stdout
    assert sorted(contents(desk.root / "007.zip")) == [
        *("answers.txt", "hinge.py", "lengths.py", "margin.py")
    ]

    (tmp_path / "class").mkdir()
    shutil.copy(desk.root / "007.zip", tmp_path / "class")
    options = ["--out", tmp_path / "out", *["--unconfined"] * (sys.platform != "linux")]
    run("mldrills", "grade", tmp_path / "class", "--assignment", "core", *options, cwd=course)
    (student,) = json.loads((tmp_path / "out" / "results.json").read_bytes())["students"]
    assert student["id"] == "007" and len(student["items"]) == 5 + len(parts)
    lost = [item["name"] for item in student["items"] if item["outcome"] != "passed"]
    assert lost == ["hinge_loss"]


def test_work_is_packed_even_if_it_crashes_python(desk):
    desk.write("margin", with_width("import os; os.abort()"))
    result = desk.drills("pack", "7")
    assert "Packed into 7.zip" in result.stdout and "It crashed Python" in result.stderr
    assert b"os.abort" in contents(desk.root / "7.zip")["margin.py"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pack"], "answers.txt does not have your ID"),
        (["watch", "hing"], "Did you mean `hinge`?"),
        (["show", "margin", "--lang", "ko"], "matplotlib 패키지가 필요"),
    ],
)
def test_wrong_call_gets_one_message(desk, arguments, message):
    result = desk.drills(*arguments)
    assert result.returncode == 2 and message in result.stderr
    assert len(result.stderr.splitlines()) == 2
