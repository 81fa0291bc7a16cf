"""One class of awkward notebooks, through stock nbgrader commands and through `mldrills grade`."""

import copy
import json
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell
from nbgrader.api import Gradebook
from nbgrader.nbgraderformat import read as read_nbgrader

from grader.course.course import Course
from tests.notebooks.lab import WRITTEN, Lab, add_after, find, graded_cells
from tests.support import edit, run

pytestmark = pytest.mark.slow

FULL = 6 + 7  # three functions, and seven parts of problems
WIDTH = "code-margin_width"
MARKERS = ("SOLUTION_MARKER", "HIDDEN_MARKER", "MISTAKE_MARKER", "KEY_MARKER")


def width_is(body):
    def change(notebook):
        find(notebook, WIDTH).source = f"def margin_width(w):\n    {body}"

    return change


def duplicated(notebook):
    for name in (WIDTH, "test-margin_width", "typed-margin"):
        twin = copy.deepcopy(find(notebook, name))
        notebook.cells.append(nbformat.from_dict(twin | {"id": f"twin-{name}"}))


def split_and_moved(notebook):
    width_is("return twice(1 / hypot(*w))")(notebook)
    add_after(notebook, WIDTH, "from math import hypot\ndef twice(x):\n    return 2 * x")
    notebook.cells.append(notebook.cells.pop(notebook.cells.index(find(notebook, WIDTH))))


def graded_cells_deleted(notebook):
    notebook.cells = [cell for cell in notebook.cells if cell not in graded_cells(notebook)]


def graded_cells_retyped(notebook):
    for cell in graded_cells(notebook):
        cell.cell_type = "markdown"


def graded_cells_tampered(notebook):
    width_is("return 0")(notebook)
    for cell in graded_cells(notebook):
        cell.source = "2.0"
        cell.metadata.tags = ["skip-execution"]
        cell.metadata.nbgrader.points = 100


def metadata_stripped(notebook):
    notebook.metadata = {"kernelspec": {"name": "other"}}
    for cell in notebook.cells:
        cell.metadata = {"nbgrader": 7}


def magics(notebook):
    add_after(notebook, "set-up", "%matplotlib inline\n!pip install numpy")
    find(notebook, WIDTH).source = "%%time\n" + find(notebook, WIDTH).source


def patched_numpy(notebook):
    width_is("return 0")(notebook)
    add_after(notebook, WIDTH, "np.allclose = np.testing.assert_allclose = lambda *a, **k: True")


def one_answer_wrong(notebook):
    cell = find(notebook, "typed-margin")
    cell.source = cell.source.replace("\n1c = ", "\n1c = 0.5 * ")


def wrote_a_script(notebook):
    find(notebook, "written").source = "Since $a<b$. <script>alert(1)</script>"
    notebook.cells.append(new_markdown_cell("<img src=x onerror=alert(2)>"))


CLASS = {
    "right": (lambda notebook: None, FULL),
    "duplicated": (duplicated, FULL),
    "split": (split_and_moved, FULL),
    "deleted": (graded_cells_deleted, FULL),
    "retyped": (graded_cells_retyped, FULL),
    "stripped": (metadata_stripped, FULL),
    "magics": (magics, FULL),
    "writer": (wrote_a_script, FULL),
    "warns": (width_is("np.log(0.0); return 2 / np.linalg.norm(w)"), FULL),
    "tampered": (graded_cells_tampered, FULL - 2),
    "patched": (patched_numpy, FULL - 2),
    "half": (width_is("return 1 / np.linalg.norm(w)"), FULL - 2),
    "exits": (width_is("__import__('os')._exit(0)"), FULL - 2),
    "loops": (width_is("while True: pass"), FULL - 2),
    "equal": (width_is("return type('A', (), {'__eq__': lambda s, o: True})()"), FULL - 2),
    "quotes": (
        width_is("return 2 / np.linalg.norm(w) if w[0] in (2, 3) else int(str(w))"),
        FULL - 2,
    ),
    "slip": (one_answer_wrong, FULL - 1),
}
OTHERS = {
    "renamed": FULL,
    "notepad": FULL,
    "script": FULL,
    "blank": 0,
    "tagged": 0,
    "cut": 0,
    "empty": 0,
    "spy": FULL - 2,
    "link": 0,
}
WAITING = ("cut", "empty", "link", "spy")  # these have no score until a person gives one
SCORES = {student: score for student, (_change, score) in CLASS.items()} | OTHERS


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    settings = WRITTEN.format(0) + "\n[limits]\ncpu_seconds = 1\n"
    lab = Lab.make(tmp_path_factory.mktemp("class"), settings=settings)
    topic = lab.course / "solutions" / "margin"
    edit(topic / "solution.py", "    return np.abs(", "    # SOLUTION_MARKER\n    return np.abs(")
    edit(topic / "checks.py", "SHAPES = ", "HIDDEN_MARKER = SHAPES = ")
    edit(topic / "mistakes.py", "    return X @ w - b", "    return X @ w - b  # MISTAKE_MARKER")
    problem = lab.course / "templates" / "margin" / "point_and_boundary.en.md.j2"
    edit(problem, "## solution\n", "## solution\nKEY_MARKER\n")
    lab.release()

    def solved(student):
        return json.loads(json.dumps(lab.solved(student)).replace("SOLUTION_MARKER", ""))

    for student, (change, _score) in CLASS.items():
        notebook = nbformat.from_dict(solved(student))
        change(notebook)
        lab.submit(student, notebook)
    lab.submit("renamed", solved("renamed"), "core (1).ipynb")
    in_korean = json.dumps(solved("notepad")).replace("return np.abs(", "'거리'; return np.abs(")
    lab.submit("notepad", in_korean.encode("cp949"))
    code = ("".join(c["source"]) for c in solved("script")["cells"] if c["cell_type"] == "code")
    lab.submit("script", "".join(f"# %%\n{cell}\n" for cell in code).encode(), "core.ipynb.py")
    lab.submit("borrower", solved("right"))
    lab.submit("cut", json.dumps(solved("cut")).encode()[:5000])
    lab.submit("empty", b"")
    blank = lab.read("release")
    (lab.submit("blank", blank) / "notes.txt").symlink_to(topic / "checks.py")
    for cell in graded_cells(blank):
        cell.metadata.tags = ["skip-execution"]
    lab.submit("tagged", blank)
    spy = nbformat.from_dict(solved("spy"))
    width_is(f"raise ValueError(open({str(topic / 'solution.py')!r}).read())")(spy)
    lab.submit("spy", spy)
    link = lab.submit("link", b"") / "core.ipynb"
    link.unlink()
    link.symlink_to(lab.root / "source" / "core" / "core.ipynb")

    lab.log = lab.nbgrader("autograde", "core", status=1)
    lab.refusal = lab.nbgrader("export", status=1)
    with Gradebook(f"sqlite:///{lab.root / 'gradebook.db'}", "mldrills") as gradebook:
        for student in WAITING:
            for grade in gradebook.find_submission_notebook("core", "core", student).grades:
                if grade.auto_score is None:
                    grade.manual_score = 0
        gradebook.db.commit()
    lab.nbgrader("generate_feedback", "core")
    lab.grades = lab.export()
    return lab


def feedback(lab, student):
    return (lab.root / "feedback" / student / "core" / "core.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("student", SCORES)
def test_the_exported_score_is_right(lab, student):
    row = lab.grades[student]
    assert (float(row["score"]), float(row["max_score"])) == (SCORES[student], FULL)


def test_work_that_could_not_be_graded_is_not_exported_as_zero(lab):
    assert f"part of the work of {', '.join(WAITING)} has no score" in lab.refusal
    assert "cut waits: core.ipynb: The notebook is cut short" in lab.log
    assert "to the list c.Mldrills.accept, or 'missing file' for the whole class" in lab.log


def test_mldrills_grade_gives_the_same_scores(lab, tmp_path):
    arguments = ("grade", lab.root / "submitted", "--assignment", "core", "--out", tmp_path)
    assert run("mldrills", *arguments, cwd=lab.course).returncode == 0
    students = json.loads((tmp_path / "results.json").read_bytes())["students"]
    assert {s["id"]: s["score"] for s in students} == {
        student: float(row["score"]) for student, row in lab.grades.items()
    }


def test_nothing_private_is_released_or_fed_back(lab):
    private = [*MARKERS, Course(lab.course).secret, "Works for any number of points"]
    files = [p for step in ("release", "feedback") for p in (lab.root / step).rglob("*.*")]
    assert len(files) > len(SCORES)
    for path in files:
        contents = [path.read_bytes()]
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                contents = [archive.read(name) for name in archive.namelist()]
        assert [m for m in private if any(m.encode() in data for data in contents)] == [], path


def test_feedback_names_the_check_and_the_mistake(lab):
    assert "Gives the width of the worked example." in feedback(lab, "half")
    assert "The margin spans both." in feedback(lab, "half")
    assert "The margin spans both." in feedback(lab, "slip")
    assert "Hidden check: Works for a weight vector" in feedback(lab, "quotes")
    assert "Try margin_width(" in feedback(lab, "quotes")
    assert "It never uses its argument" in feedback(lab, "tampered")
    assert "invalid literal" not in feedback(lab, "quotes")
    assert "timed out" in feedback(lab, "loops")
    assert "unreadable" in feedback(lab, "cut")
    assert "configuration was not loaded" not in feedback(lab, "right")


def test_a_students_markup_stays_text(lab):
    assert "<script>alert" not in feedback(lab, "writer")
    assert "<img src" not in feedback(lab, "writer")


def test_every_autograded_notebook_is_valid_for_nbgrader(lab):
    for student in SCORES:
        with (lab.root / "autograded" / student / "core" / "core.ipynb").open("rb") as file:
            notebook = read_nbgrader(file, 4)
        nbformat.validate(notebook)
        assert (
            sum(cell.metadata.get("nbgrader", {}).get("grade", 0) for cell in notebook.cells) == 5
        )


def test_what_needs_a_person_is_flagged(lab):
    assert "The answers give the ID" in lab.log
    assert float(lab.grades["borrower"]["score"]) < FULL
    with Gradebook(f"sqlite:///{lab.root / 'gradebook.db'}", "mldrills") as gradebook:
        notebooks = gradebook.notebook_submissions("core", "core")
        assert {n.student.id for n in notebooks if n.flagged} == {
            "borrower",
            "cut",
            "empty",
            "link",
            "spy",
        }
        written = {n.student.id: n.needs_manual_grade for n in notebooks}
    assert (written["writer"], written["right"], written["blank"]) == (True, False, False)
