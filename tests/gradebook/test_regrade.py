import pytest

from tests.grading.made_up import HALF_WIDTH, snapshot, write_files
from tests.support import edit, run

pytestmark = pytest.mark.slow

KEY = "def width(w: np.ndarray) -> float:\n    return 2 / np.hypot(*w)"
OVERRIDE = '[[override]]\nstudent = "2"\nitem = "1c"\nscore = 0.5\nreason = "Half"\n'


def test_a_corrected_key_regrades_and_keeps_everything_else(teacher):
    files = {f"{student}/answers.txt": teacher.answers(student) for student in "12"}
    folder = write_files(teacher.folder / "class", files | {"3/answers.txt": ""})
    problem = teacher.root / "templates" / "margin" / "point_and_boundary.py"
    untouched = snapshot(folder) | snapshot(teacher.root / "releases")
    full, most = teacher.answer_points, teacher.answer_points + 6
    edit(problem, KEY, KEY + " + 70")
    teacher.adjust(OVERRIDE)
    teacher.grade(folder)
    assert teacher.scores() == {"1": full - 1, "2": full - 0.5, "3": 0}
    first = {path.relative_to(teacher.out): data for path, data in snapshot(teacher.out).items()}

    edit(problem, KEY + " + 70", KEY)
    said = teacher.grade(folder)

    assert teacher.scores() == {"1": full, "2": full - 0.5, "3": 0}
    why = "same work, changed key or check: 1c wrong to passed"
    assert "1 score changed" in said
    assert f"1 {full - 1:g} / {most:g} {full:g} / {most:g} {why}" in said
    assert why in teacher.text("report.html")
    assert teacher.text("adjustments.toml") == OVERRIDE
    for name, data in first.items():
        assert name.suffix == ".toml" or (teacher.out / "earlier" / "1" / name).read_bytes() == data
    assert snapshot(folder) | snapshot(teacher.root / "releases") == untouched


def test_a_corrected_check_regrades(teacher):
    files, checks = {"1/margin.py": HALF_WIDTH}, teacher.root / "solutions" / "margin" / "checks.py"
    right = checks.read_text(encoding="utf-8")
    edit(checks, "[-5 / 3, -1, -1,", "[5 / 3, -1, -1,")
    teacher.grade(files, what=("--topics", "margin"))
    assert teacher.scores() == {"1": 2}
    checks.write_text(right, encoding="utf-8")
    said = teacher.grade(files, what=("--topics", "margin"))
    assert "2 / 6 4 / 6 same work, changed key or check: decision_values wrong to passed" in said


def test_each_change_is_given_its_reason(teacher):
    teacher.grade({f"{student}/answers.txt": "" for student in "1234"})
    teacher.adjust(OVERRIDE)
    said = teacher.grade({f"{s}/answers.txt": "" for s in "235"} | teacher.typed("1", "1/"))
    assert "4 scores changed" in said
    for why in ("other files were graded", "1c overridden: Half", "new in", "no longer in"):
        assert said.count(why) >= 1
    assert not (teacher.out / "feedback" / "4.html").exists()


def test_every_run_is_kept_with_what_was_edited_by_hand(teacher):
    files = teacher.typed("1", "1/")
    teacher.grade(files)
    results = teacher.text("results.json")
    write_files(teacher.out, {"grades.csv": "edited", "notes.txt": "mine"})
    assert "no score changed" in teacher.grade(files)
    teacher.grade(files)
    assert teacher.text("earlier/1/grades.csv") == "edited"
    assert teacher.text("earlier/2/results.json") == teacher.text("results.json") == results
    assert teacher.text("notes.txt") == "mine"


def test_an_adjustments_file_named_once_goes_on_applying(teacher):
    files, own = {"2/answers.txt": ""}, write_files(teacher.folder, {"own.toml": OVERRIDE})
    teacher.grade(files, "--adjustments", own / "own.toml")
    teacher.grade(files)
    assert teacher.scores() == {"2": 0.5}
    (own / "own.toml").unlink()
    assert "own.toml does not exist" in teacher.grade(files, status=2)


DIES_WHILE_WRITING = """
import os, sys
from grader.cli.main import main
event, name = sys.argv.pop(1), sys.argv.pop(1)
sys.addaudithook(lambda e, given: e == event and str(given[0]).endswith(name) and os._exit(9))
main()
"""


@pytest.mark.parametrize(
    ("event", "name"),
    [("os.rename", "earlier"), ("os.remove", "grades.csv"), ("os.rename", "report.html")],
)
def test_a_kill_while_writing_loses_no_results(teacher, event, name):
    folder = write_files(teacher.folder / "class", teacher.typed("1", "1/"))
    teacher.grade(folder)
    before = {file: teacher.text(file) for file in ("results.json", "grades.csv", "report.html")}
    write_files(folder, teacher.typed("2", "2/"))
    options = ("grade", folder, "--assignment", "core", "--out", teacher.out, "--unconfined")
    died = run("python", "-c", DIES_WHILE_WRITING, event, name, *options, cwd=teacher.root)
    assert died.returncode == 9
    kept = "earlier/1/" * (teacher.out / "earlier" / "1").exists()
    assert {file: teacher.text(kept + file) for file in before} == before
    teacher.grade(folder)
    assert teacher.scores() == dict.fromkeys("12", teacher.answer_points)
    assert not list(teacher.out.glob(".*"))
