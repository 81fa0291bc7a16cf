"""Makes format_1.tar.xz: one of everything that users store, as a released mldrills writes it.

Commit 9e02da1 wrote the archive beside this file. It stands for files that users already have,
so never make it again to get a test to pass. A later release gets an archive of its own.

    python tests/released/make_format_1.py ENVIRONMENT

ENVIRONMENT is a virtual environment with that commit installed, with its `instructor` extra.
Each run draws a new secret and new numbers.
"""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ARCHIVE = Path(__file__).with_name("format_1.tar.xz")

COURSE = {
    "course.toml": """\
format = 1
title = { en = "Measuring", ko = "측정" }
languages = ["en", "ko"]
variants = 6

[topics]
boxes = ["week1"]

[assignments.week1]
due = "2026-03-02 23:59"
timezone = "Asia/Seoul"
late_percent_per_day = 10
weights = { code = 2, "2b" = 3 }
""",
    "solutions/boxes/solution.py": '''\
"""Boxes

A box has a length, a width and a height.
"""


def volume(sides: list[float]) -> float:
    """The volume of a box. Example: [2, 3, 4] gives 24."""
    return sides[0] * sides[1] * sides[2]
''',
    "solutions/boxes/public.py": '''\
from grader import assert_close, check


@check("volume")
def worked_example(student):
    """Gives the volume of the example."""
    assert_close(student([2.0, 3.0, 4.0]), 24)
''',
    "solutions/boxes/checks.py": '''\
from grader import as_array, assert_close, check


@check("volume")
def any_box(student, reference, rng):
    """Works for any box."""
    sides = rng.uniform(2, 9, size=3).tolist()
    assert_close(as_array(student(sides), ()), reference(sides))
''',
    "solutions/boxes/mistakes.py": '''\
from grader import mistake


@mistake("volume")
def added(sides):
    """The sides were added. Multiply them."""
    return sum(sides)
''',
    "solutions/boxes/topic.toml": "points = { volume = 3 }\n",
    "solutions/boxes/en.toml": '[hints]\nvolume = ["Start with the floor.", "Stack it up."]\n',
    "solutions/boxes/ko.toml": """\
topic = "상자\\n\\n상자에는 가로, 세로, 높이가 있습니다."
functions.volume = "상자의 부피. 예: [2, 3, 4]이면 24입니다."
checks.worked_example = "예제의 부피를 구합니다."
checks.any_box = "어떤 상자에서도 동작합니다."
mistakes.added = "변의 길이를 더했습니다. 곱해야 합니다."
hints.volume = ["밑면부터 구해 보세요.", "밑면을 쌓아 올리세요."]
""",
    "templates/boxes/doubling.py": """\
from grader import choice, vector


def draw(rng):
    return {"sides": rng.integers(2, 40, size=3), "how_many": rng.integers(1, 4)}


@vector()
def doubled(sides):
    return [2 * side for side in sides]


@choice("two", "four", "eight")
def factor(how_many):
    return ["two", "four", "eight"][how_many - 1]
""",
    "templates/boxes/doubling.en.md.j2": """\
# A larger box

A box has the sides $<< sides >>$.

## doubled
Double every side.

## factor
If << how_many >> of its sides are doubled, how does its volume grow?

- two: Twofold
- four: Fourfold
- eight: Eightfold

## solution
Doubled, the sides are $<< doubled >>$. Each doubled side doubles the volume.
""",
    "templates/boxes/doubling.ko.md.j2": """\
# 더 큰 상자

상자의 세 변이 $<< sides >>$이다.

## doubled
모든 변을 두 배로 하시오.

## factor
변 << how_many >>개를 두 배로 하면 부피는 몇 배가 되는가?

- two: 두 배
- four: 네 배
- eight: 여덟 배

## solution
두 배로 한 변은 $<< doubled >>$이다. 한 변을 두 배로 할 때마다 부피도 두 배가 된다.
""",
    "roster.csv": """\
id,name,language
001,Nora Vale,en
002,한도윤,ko
003,Omar Reed,en
004,Pia Stone,en
""",
}

ADJUSTMENTS = """
[[extension]]
student = "002"
due = "2026-03-05 23:59"
reason = "병결"

[[override]]
student = "003"
item = "boxes.volume"
score = 1.5
reason = "Explained it in person"

[[override]]
student = "004"
score = 7
reason = "Handed in on paper"
"""

# Each student's code for `volume` and `spread_mean`, and when they handed it in.
WORK = {
    "001": ("sides[2] * sides[1] * sides[0]", "sum(values) / len(values)", "2026-03-01 12:00"),
    "002": ("sum(sides)", "sum(values) / len(values)", "2026-03-04 12:00"),
    "003": ("24", "sum(values)", "2026-03-04 12:00"),
}


def run(command, cwd):
    """Run a program of the released environment."""
    scripts = Path(sys.argv[1]).absolute() / "bin"
    program, *arguments = command.split()
    env = {"PATH": f"{scripts}{os.pathsep}{os.defpath}", "PYTHONDONTWRITEBYTECODE": "1"}
    subprocess.run([scripts / program, *arguments], cwd=cwd, env=env, check=True)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def read(path):
    return path.read_text(encoding="utf-8")


def right_answers(course, student):
    """A student's answers by label, from the key that `sheets` last wrote."""
    key = json.loads(read(course / "paper/keys/key.json"))
    (problems,) = (each["problems"] for each in key["students"] if each["id"] == student)
    parts = (part for problem in problems for part in problem["parts"])
    return {part["label"]: str(part["answer"]).strip("[]") for part in parts}


def filled_in(text, course, student):
    """A stub, an answer form or a notebook's cell, with the student's work in it."""
    volume, mean, _ = WORK[student]
    code = volume if "def volume" in text else mean
    text = text.replace("raise NotImplementedError()", "raise NotImplementedError")
    text = text.replace("raise NotImplementedError", f"return {code}")
    answers = right_answers(course, student) | {"student": student, "STUDENT_ID": repr(student)}
    if student == "003":
        answers["1a"] = "1, 1, 1"
    lines = [(line.partition("=")[0].strip(), line) for line in text.split("\n")]
    return "\n".join(f"{name} = {answers[name]}" if name in answers else old for name, old in lines)


def hand_in(course, handout, folder):
    """Put each student's files in `folder`, as done from `handout`."""
    for student, (*_, time) in WORK.items():
        for path in ("exercises/boxes.py", "exercises/spread.py", "answers.txt"):
            work = filled_in(read(handout / path), course, student)
            write(folder / student / Path(path).name, work)
        write(folder / student / "timestamp.txt", f"{time}:00 +0900")


def make_nbgrader_course(course):
    nbcourse = course / "nbcourse"
    run("mldrills nbgrader week1 --out nbcourse", course)
    run("nbgrader generate_assignment week1", nbcourse)
    for student, (*_, time) in WORK.items():
        folder = nbcourse / "submitted" / student / "week1"
        shutil.copytree(nbcourse / "release/week1", folder)
        notebook = json.loads(read(folder / "week1.ipynb"))
        for cell in notebook["cells"]:
            cell["source"] = filled_in("".join(cell["source"]), course, student)
        write(folder / "week1.ipynb", json.dumps(notebook))
        write(folder / "timestamp.txt", f"{time}:00 UTC")
    run("nbgrader autograde week1", nbcourse)
    run("nbgrader export", nbcourse)


def make(top):
    course = top / "course"
    for path, text in COURSE.items():
        write(course / path, text)
    run("mldrills new spread --assignment week1", course)
    run("mldrills stubs", course)
    run("mldrills verify", course)
    grade = "mldrills grade --roster roster.csv"

    run("mldrills release week1 --out ../first", course)
    run("mldrills sheets week1 --roster roster.csv --out paper", course)
    shutil.copy(course / "paper/keys/key.json", course / "first-key.json")
    hand_in(course, top / "first", course / "first-class")

    run("mldrills release week1 --redraw --lang ko --out ../handout", course)
    run("mldrills sheets week1 --roster roster.csv --out paper", course)
    hand_in(course, top / "handout", course / "class")
    run(f"{grade} first-class --release releases/week1.1.json --out first-graded", course)
    run(f"{grade} class --assignment week1 --out graded", course)
    adjustments = course / "graded/adjustments.toml"
    write(adjustments, read(adjustments) + ADJUSTMENTS)
    run(f"{grade} class --assignment week1 --out graded", course)

    run("mldrills export week1 --to moodle --out bank.xml", course)
    run("mldrills export week1 --to canvas --out bank.zip", course)
    make_nbgrader_course(course)

    # Student 002 has worked in the handout and read a hint. Someone has worked in the course too.
    shutil.copy(course / "class/002/answers.txt", top / "handout")
    for name in ("boxes.py", "spread.py"):
        shutil.copy(course / "class/002" / name, top / "handout/exercises")
    run("python drills.py hint volume", top / "handout")
    shutil.copy(course / "first-class/001/boxes.py", course / "exercises")


def without_caches_or_owner(entry):
    if Path(entry.name).name in ("__pycache__", "bytecode"):
        return None
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        make(Path(temporary))
        with tarfile.open(ARCHIVE, "w:xz") as archive:
            for name in ("course", "handout"):
                archive.add(Path(temporary, name), name, filter=without_caches_or_owner)
