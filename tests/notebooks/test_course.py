"""Living in an instructor's own nbgrader course."""

import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.api import Gradebook
from nbgrader.utils import get_username

from grader.gradebook.results import read_results
from tests.notebooks.lab import WRITTEN, Lab, find
from tests.notebooks.preloaded import run_preloaded
from tests.sheets.courses import mldrills
from tests.support import edit, run

pytestmark = pytest.mark.slow

FULL = 13
CONFIG = """c = get_config()
c.CourseDirectory.course_id = "ml101"
c.Exchange.root = {exchange!r}
c.Exchange.cache = {exchange!r} + "-cache"
c.ClearSolutions.begin_solution_delimeter = "START ANSWER"
c.ClearSolutions.end_solution_delimeter = "STOP ANSWER"
c.LateSubmissionPlugin.penalty_method = "zero"  # no newline follows"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("existing")
    (folder / "exchange").mkdir()
    (folder / "exchange").chmod(0o777)
    config = CONFIG.format(exchange=str(folder / "exchange"))
    lab = Lab.make(folder, settings=WRITTEN.format(3), config=config).release()
    assert (lab.root / "nbgrader_config.py").read_text(encoding="utf-8").startswith(config)
    return lab


@pytest.fixture
def lab(released, tmp_path):
    lab = Lab(*(shutil.copytree(p, tmp_path / p.name) for p in (released.course, released.root)))
    edit(lab.root / "mldrills.json", str(released.course), str(lab.course))
    return lab


def gradebook(lab):
    return Gradebook(f"sqlite:///{lab.root / 'gradebook.db'}", "ml101")


def test_the_notebook_goes_through_the_exchange(lab, tmp_path):
    stub = find(lab.read("release"), "code-margin_width").source
    assert stub.startswith("def margin_width") and "linalg" not in stub
    lab.nbgrader("release_assignment", "core")
    home = tmp_path / "home"
    home.mkdir()
    settings = (lab.root / "nbgrader_config.py").read_text(encoding="utf-8").split("\n# mldrills")
    (home / "nbgrader_config.py").write_text(settings[0], encoding="utf-8")
    lab.nbgrader("fetch_assignment", "core", cwd=home)
    notebook = lab.solved(get_username())
    find(notebook, "written").source = "Because."
    nbformat.write(notebook, home / "core" / "core.ipynb")
    assert "Success!" in lab.nbgrader("validate", "core/core.ipynb", cwd=home)
    lab.nbgrader("submit", "core", cwd=home)
    for step in ("collect", "autograde", "generate_feedback", "release_feedback"):
        lab.nbgrader(step, "core")
    lab.nbgrader("fetch_feedback", "core", cwd=home)
    (page,) = home.glob("core/feedback/*/core.html")
    assert f"{FULL}.0 / {FULL + 3}.0" in page.read_text(encoding="utf-8")


def test_another_assignment_is_graded_as_before(lab):
    test = {"schema_version": 3, "grade": True, "solution": False, "locked": True}
    cells = [
        new_code_cell(source, metadata={"nbgrader": test | {"grade_id": name, "points": points}})
        for name, source, points in (("yes", "assert 1", 2), ("no", "assert 0", 5))
    ]
    notebook = new_notebook(cells=cells, metadata=lab.read("release").metadata)
    (lab.root / "source" / "ps1").mkdir()
    nbformat.write(notebook, lab.root / "source" / "ps1" / "core.ipynb")
    lab.nbgrader("generate_assignment", "ps1")
    shutil.copytree(lab.root / "release" / "ps1", lab.root / "submitted" / "kim" / "ps1")
    lab.submit("kim", lab.solved("kim"))
    lab.nbgrader("autograde", "*")
    with gradebook(lab) as book:
        assert [book.find_submission(name, "kim").score for name in ("ps1", "core")] == [2, FULL]


def test_a_test_cell_that_the_instructor_added_is_not_exported_until_it_is_scored(lab):
    source = lab.read("source")
    test = find(source, "test-margin_width").metadata.nbgrader | {"grade_id": "mine", "points": 5}
    source.cells.append(new_code_cell("assert margin_width([2]) == 1", metadata={"nbgrader": test}))
    nbformat.write(source, lab.root / "source" / "core" / "core.ipynb")
    lab.nbgrader("generate_assignment", "core", "--force")
    lab.submit("kim", lab.solved("kim"))
    assert "an assignment of their own: mine" in lab.nbgrader("autograde", "core")
    assert "would be exported as 0" in lab.nbgrader("export", status=1)
    with gradebook(lab) as book:
        book.find_grade("mine", "core", "core", "kim").manual_score = 5
        book.db.commit()
    assert float(lab.export()["kim"]["score"]) == FULL + 5


def test_work_that_could_not_be_graded_is_not_exported_as_if_none_came(lab):
    with gradebook(lab) as book:
        for student in ("kim", "absent", "staff"):
            book.add_student(student)
    with (lab.root / "nbgrader_config.py").open("a", encoding="utf-8") as file:
        file.write('c.CourseDirectory.student_id_exclude = "staff"\n')
    lab.submit("staff", lab.read("release"))
    stamp = lab.submit("kim", lab.solved("kim")) / "timestamp.txt"
    stamp.write_text("soon", encoding="ascii")
    lab.nbgrader("autograde", "core", status=1)
    assert "the work of kim was" in lab.nbgrader("export", status=1)
    stamp.unlink()
    lab.nbgrader("autograde", "core")
    scores = {student: float(row["score"]) for student, row in lab.export().items()}
    assert scores == {"kim": FULL, "absent": 0, "staff": 0}


def test_a_grader_error_is_never_exported_and_a_regrade_keeps_marks_given_by_hand(lab):
    checks = lab.course / "solutions" / "margin" / "checks.py"
    edit(checks, "student(SIX_W)", "student(MISSPELT)")
    lab.submit("kim", lab.solved("kim"))
    assert "MISSPELT" in lab.nbgrader("autograde", "core", status=1)
    assert "would be exported as 0" in lab.nbgrader("export", status=1)
    assert not (lab.root / "grades.csv").exists()
    with gradebook(lab) as book:
        book.find_grade("written", "core", "core", "kim").manual_score = 2.5
        book.db.commit()
    edit(checks, "MISSPELT", "SIX_W")
    lab.nbgrader("autograde", "core", "--force")
    assert float(lab.export()["kim"]["score"]) == FULL + 2.5


def test_lateness_follows_nbgrader_unless_the_course_sets_a_due_date(lab):
    with gradebook(lab) as book:
        book.update_or_create_assignment("core", duedate="2026-03-02 14:59:00 UTC")
    for student, time in (("early", "14:58:00"), ("late", "15:00:00")):
        stamp = lab.submit(student, lab.solved(student)) / "timestamp.txt"
        stamp.write_text(f"2026-03-02 {time}.000000 UTC", encoding="ascii")

    def scores():
        lab.nbgrader("autograde", "core", "--force")
        with gradebook(lab) as book:
            found = [book.find_submission("core", student) for student in ("early", "late")]
            return [one.score - one.late_submission_penalty for one in found]

    assert scores() == [FULL, 0]
    with (lab.course / "course.toml").open("a", encoding="utf-8") as file:
        file.write('due = "2026-03-02T23:59+09:00"\nlate_percent_per_day = 50\n')
    assert scores() == [FULL, FULL / 2]


def test_a_redraw_elsewhere_does_not_move_the_notebooks_numbers(lab, tmp_path):
    lab.submit("kim", lab.solved("kim"))
    redraw = ("export", "core", "--to", "moodle", "--out", tmp_path / "bank.xml", "--redraw")
    assert run("mldrills", *redraw, cwd=lab.course).returncode == 0
    lab.nbgrader("autograde", "core")
    with gradebook(lab) as book:
        assert book.find_submission("core", "kim").score == FULL


def test_answers_to_an_earlier_notebook_get_no_score_until_marked_by_its_draw(lab):
    lab.submit("kim", lab.solved("kim"))
    earlier = (lab.root / "mldrills.json").read_bytes()
    done = run_preloaded(
        "mldrills", "nbgrader", "core", "--out", lab.root, "--redraw", cwd=lab.course
    )
    assert "generate_assignment core --force" in done.stdout
    said = lab.nbgrader("autograde", "core", status=1)
    (salt,) = re.findall(r'set "release" to "(\w+)"', said)
    assert salt.encode() in earlier
    assert "has no score" in lab.nbgrader("export", status=1)

    (lab.root / "mldrills.json").write_bytes(earlier)
    with (lab.course / "course.toml").open("a", encoding="utf-8") as file:
        file.write("weights = { margin_width = 2 }\n")
    assert "differ from the course's" not in said
    said = lab.nbgrader("autograde", "core", "--force")
    assert "differ from the course's in test-margin_width." in said
    assert float(lab.export()["kim"]["score"]) == FULL


@pytest.mark.parametrize("ours", [True, False])
def test_an_instructors_notebook_is_never_overwritten(lab, ours):
    source = lab.root / "source" / "core" / "core.ipynb"
    edit(source, "Why?", "Why, exactly?")
    if not ours:
        (lab.root / "mldrills.json").unlink()
    done = run_preloaded("mldrills", "nbgrader", "core", "--out", lab.root, cwd=lab.course)
    assert done.returncode == 2
    assert ("has been edited" if ours else "did not write") in done.stderr
    assert "Why, exactly?" in source.read_text(encoding="utf-8")


def test_marks_from_formgrader_reach_the_grades_and_an_unmarked_answer_is_never_exported(lab):
    for student in ("kim", "lee"):
        notebook = lab.solved(student)
        notebook.cells.append(nbformat.v4.new_markdown_cell("My answer, in a cell of my own."))
        lab.submit(student, notebook)
    lab.nbgrader("autograde", "core")
    with gradebook(lab) as book:
        book.find_grade("written", "core", "core", "kim").manual_score = 2.5
        book.find_comment("written", "core", "core", "kim").manual_comment = "Nearly."
        test = book.find_grade("test-margin_width", "core", "core", "kim")
        test.manual_score = test.max_score - 1
        book.db.commit()
    assert "the work of lee has no score" in lab.nbgrader("export", status=1)
    out = lab.course / "out"
    mldrills(lab.course, "grade", lab.root / "submitted", "--assignment", "core", "--out", out)
    kim, lee = read_results(out / "results.json").students
    assert (kim.grade, kim.items[-1].comment, lee.status) == (FULL - 1 + 2.5, "Nearly.", "held")
