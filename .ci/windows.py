"""An instructor's and a student's commands on Windows' Python, in a folder with Hangul and spaces.

`.ci/windows` sets up Wine, and then runs this with the path of python.exe.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

ROOT = Path(__file__).parent.parent
PYTHON = ("wine", sys.argv[1])
MLDRILLS = ("-c", "from grader.cli.main import main; main()")
RIGHT = (ROOT / "solutions/margin/solution.py").read_text("utf-8")
WIDTH = "return float(2 / np.linalg.norm(w))"


def start(folder: Path, *arguments: str) -> subprocess.Popen[str]:
    print("$", *arguments, flush=True)
    return subprocess.Popen(
        [*PYTHON, *arguments],
        cwd=folder,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def run(folder: Path, *arguments: str, says: str = "", status: int = 0) -> None:
    process = start(folder, *arguments)
    said = process.communicate(timeout=600)[0]
    if process.returncode != status or says not in " ".join(said.split()):
        sys.exit(f"{said}\nExpected status {status} and {says!r}; got {process.returncode}.")


def save(handout: Path, body: str) -> None:
    """As Notepad does, with a byte order mark and CR LF."""
    text = RIGHT.replace(WIDTH, body)
    (handout / "exercises/margin.py").write_text(text, "utf-8-sig", newline="\r\n")


def watch(handout: Path) -> None:
    with start(handout, "drills.py", "watch") as process:
        assert process.stdin and process.stdout
        deadline = threading.Timer(180, process.kill)
        deadline.start()
        for body, expected in (("return 0.2", "expected 0.4"), (WIDTH, "Now passing")):
            save(handout, body)
            if not any(expected in line for line in process.stdout):
                sys.exit(f"watch never said {expected!r}.")
        process.communicate("q")
        deadline.cancel()


def student(handout: Path) -> None:
    run(handout, "-m", "pytest", says="not attempted", status=1)
    run(handout, "drills.py", "hint", says="Hint 1/")
    for body, says in (
        ("return 1 / np.linalg.norm(w)", "distance to one edge"),
        ("return 2 / np.sqrt(np.sum(w * 2))", "Look at margin.py:"),
        ("while True: pass", "timed out"),
    ):
        save(handout, body)
        run(handout, "-m", "pytest", "exercises/margin.py", says=says, status=1)
    watch(handout)
    run(handout, "-m", "pytest", "exercises/margin.py", says="3 passed")
    run(handout, "drills.py", "sheet", "2026009")
    run(handout, "drills.py", "pack", says="2026009.zip")


def main(top: Path) -> None:
    course, handed_in = top / "내 과목", top / "제출 파일"
    run(top, *MLDRILLS, "init", course.name)
    settings = course / "course.toml"
    small = settings.read_text("utf-8").replace("variants = 100", "variants = 3")
    settings.write_text(small, "utf-8")
    run(course, *MLDRILLS, "release", "core", "--out", "../과제 1")
    run(
        course, *MLDRILLS, "sheets", "core", "--count", "2", "--format", "html,pdf", "--out", "종이"
    )
    student(top / "과제 1")

    shutil.copytree(ROOT / "examples/class", top / "예제")
    shutil.copy(ROOT / "examples/core.json", top)
    handed_in.mkdir()
    shutil.copy(top / "과제 1/2026009.zip", handed_in)
    for work, *against in (
        ("../제출 파일", "--assignment", "core"),
        ("../예제", "--release", "../core.json"),
    ):
        grade = ("grade", work, *against, "--out")
        run(course, *MLDRILLS, *grade, f"{work} Windows", "--unconfined")
        subprocess.run(
            ["mldrills", *grade, f"{work} Linux"], cwd=course, check=True, stdout=subprocess.DEVNULL
        )
        there, here = (course / f"{work} {one}/grades.csv" for one in ("Windows", "Linux"))
        if there.read_bytes() != here.read_bytes():
            sys.exit(f"The grades differ:\n{there.read_text('utf-8')}\n{here.read_text('utf-8')}")
    print("Windows' Python gave the same grades as Linux's.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(suffix=" 수업") as scratch:
        main(Path(scratch))
