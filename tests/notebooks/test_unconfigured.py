"""Stock nbgrader on our notebooks, when our configuration is not loaded."""

import shutil
import sysconfig
import venv

import nbformat
import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.api import Base, Gradebook
from sqlalchemy import Column, Integer, inspect

from tests.notebooks.lab import Lab, graded_cells
from tests.notebooks.preloaded import run_preloaded
from tests.support import edit, run

pytestmark = pytest.mark.slow

FULL = 13
SAID = "configuration was not loaded"
SILENCE = "get_ipython().input_transformers_post.append(lambda lines: [])"


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """`generate_assignment` has not been run yet."""
    lab = Lab.make(tmp_path_factory.mktemp("written"))
    assert (
        run_preloaded("mldrills", "nbgrader", "core", "--out", lab.root, cwd=lab.course).returncode
        == 0
    )
    return lab


@pytest.fixture
def lab(written, tmp_path):
    return Lab(written.course, shutil.copytree(written.root, tmp_path / "nb"))


def drop_configuration(lab):
    """Returns what puts it back."""
    path = lab.root / "nbgrader_config.py"
    text = path.read_bytes()
    path.write_bytes(text.split(b"# mldrills grades")[0])
    return lambda: path.write_bytes(text)


def silenced(lab, code=""):
    """A blank notebook in which no later cell can raise an error."""
    notebook = lab.read("release")
    notebook.cells.insert(0, new_code_cell(f"{code}\n{SILENCE}"))
    notebook.metadata.kernelspec.name = "python3"
    return notebook


def add_another_assignment(lab):
    """With the source notebook's kernel, and a right submission."""
    test = {"schema_version": 3, "grade": True, "solution": False, "locked": True}
    metadata = {"nbgrader": test | {"grade_id": "a", "points": 2}}
    cells = [new_code_cell("import helper", metadata=metadata)]
    folder = lab.root / "source" / "ps1"
    folder.mkdir()
    (folder / "helper.py").touch()
    nbformat.write(
        new_notebook(cells=cells, metadata=lab.read("source").metadata), folder / "a.ipynb"
    )
    shutil.copytree(folder, lab.root / "submitted" / "kim" / "ps1")


def scores(lab, assignment="core"):
    with Gradebook(f"sqlite:///{lab.root / 'gradebook.db'}", "mldrills") as book:
        return {one.student_id: one.score for one in book.assignment_submissions(assignment)}


def test_no_cell_passes_and_no_code_runs_until_the_configuration_is_back(lab, tmp_path):
    restore = drop_configuration(lab)
    lab.nbgrader("generate_assignment", "core")
    ran = tmp_path / "ran"
    tell = f"open({str(ran)!r}, 'w').close()"
    lab.submit("right", lab.solved("right"))
    folder = lab.submit("silent", silenced(lab, tell))
    for module in ("grader", "ipykernel_launcher", "ipython_kernel_config", "json"):
        (folder / f"{module}.py").write_text(tell, encoding="utf-8")
    no_tests = silenced(lab, tell)
    no_tests.cells = [cell for cell in no_tests.cells if cell not in graded_cells(no_tests)]
    lab.submit("bare", no_tests)
    tagged = lab.read("release")
    graded_cells(tagged)[-1].metadata.tags = ["skip-execution"]
    lab.submit("tagged", tagged)

    said = lab.nbgrader("autograde", "core", status=1)
    assert SAID in said and "this whole submission is refused" in said
    zeros = dict.fromkeys(("right", "silent", "bare", "tagged"), 0)
    assert scores(lab) == zeros
    assert not ran.exists()
    for student in ("right", "silent"):
        cells = graded_cells(lab.read("autograded", student))
        assert [SAID in cell.outputs[0].evalue for cell in cells] == [True] * 4

    lab.nbgrader("generate_feedback", "core", "--student", "right")

    restore()
    said = lab.nbgrader("export", "--exporter", "nbgrader.plugins.CsvExportPlugin", status=1)
    assert "bare, right, silent, tagged was autograded without" in said
    lab.nbgrader("autograde", "core")
    lab.nbgrader("generate_feedback", "core", "--student", "right")
    feedback = lab.root / "feedback/right/core/core.html"
    assert f"{FULL}.0 / {FULL}.0" in feedback.read_text(encoding="utf-8")
    assert {id: float(row["score"]) for id, row in lab.export().items()} == zeros | {"right": FULL}
    assert "Graded" not in lab.nbgrader("autograde", "core") and feedback.exists()


def test_a_source_saved_with_the_usual_kernel_or_moved_away_is_guarded_too(lab):
    edit(lab.root / "source/core/core.ipynb", "needs-mldrills", "python3")
    lab.nbgrader("generate_assignment", "core")
    (lab.submit("silent", silenced(lab)) / "drills.kit").unlink()
    shutil.rmtree(lab.root / "source")
    drop_configuration(lab)
    assert SAID in lab.nbgrader("autograde", "core")
    assert scores(lab) == {"silent": 0}


@pytest.fixture
def stock(lab, tmp_path):
    """nbgrader with these libraries, but with neither the editable package nor its kernel."""
    venv.create(tmp_path / "env", symlinks=True)
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    return lambda *words: run(tmp_path / "env/bin/python", "-m", "nbgrader", *words, cwd=lab.root)


def test_without_mldrills_ours_is_refused_and_another_assignment_is_graded(lab, stock):
    edit(lab.root / "source/core/core.ipynb", "needs-mldrills", "python3")
    add_another_assignment(lab)
    for assignment in ("core", "ps1"):
        assert stock("generate_assignment", assignment).returncode == 0
    lab.submit("silent", silenced(lab))
    done = stock("autograde", "*")
    assert done.returncode == 1 and "Install it beside nbgrader" in done.stderr
    assert (scores(lab), scores(lab, "ps1")) == ({"silent": 0}, {"kim": 2})


def test_with_neither_mldrills_nor_its_configuration_there_is_no_kernel(lab, stock):
    (lab.root / "nbgrader_config.py").unlink()
    assert stock("generate_assignment", "core").returncode == 0
    lab.submit("silent", silenced(lab))
    done = stock("autograde", "core")
    assert done.returncode == 1 and "No such kernel named needs-mldrills" in done.stderr
    assert SAID in stock("autograde", "core", "--no-execute").stderr
    assert scores(lab) == {"silent": 0}


def test_a_test_cell_raises_the_message_in_any_other_kernel(lab):
    lab.nbgrader("generate_assignment", "core")
    lab.submit("right", lab.solved("right"))
    drop_configuration(lab)
    lab.nbgrader("autograde", "core", "--Execute.kernel_name=python3")
    assert scores(lab) == {"right": 0}
    assert SAID in graded_cells(lab.read("autograded", "right"))[0].outputs[0].evalue


@pytest.mark.parametrize("configured", [False, True], ids=["never loaded", "new gradebook"])
def test_outputs_that_were_handed_in_earn_nothing(lab, configured):
    if configured:
        (lab.root / "gradebook.db").unlink()
    else:
        drop_configuration(lab)
    add_another_assignment(lab)
    for assignment in ("ps1", "core"):
        lab.nbgrader("generate_assignment", assignment)
    lab.submit("blank", lab.read("release"))
    drop_configuration(lab)
    assert SAID in lab.nbgrader("autograde", "*", "--no-execute", status=1)
    assert (scores(lab), scores(lab, "ps1")) == ({"blank": 0}, {"kim": 2})
    assert not (lab.root / "autograded/blank/core").exists()


def test_no_cell_passes_in_another_kernel_and_ours_scores_afterwards(lab):
    edit(lab.root / "source/core/core.ipynb", "needs-mldrills", "python3")
    restore = drop_configuration(lab)
    lab.nbgrader("generate_assignment", "core")
    lab.submit("silent", silenced(lab))
    tagged = lab.read("release")
    graded_cells(tagged)[-1].metadata.tags = ["skip-execution"]
    lab.submit("tagged", tagged)
    assert SAID in lab.nbgrader("autograde", "core", status=1)
    assert scores(lab) == {"silent": 0, "tagged": 0}

    restore()
    lab.submit("tagged", lab.solved("tagged"))
    lab.nbgrader("autograde", "core")
    assert scores(lab) == {"silent": 0, "tagged": FULL}


def test_work_that_we_have_scored_gains_nothing_from_a_stock_run(lab):
    lab.nbgrader("generate_assignment", "core")
    lab.submit("blank", lab.read("release"))
    lab.nbgrader("autograde", "core")
    drop_configuration(lab)
    assert SAID in lab.nbgrader("autograde", "core", "--force", "--no-execute", status=1)
    assert scores(lab) == {"blank": 0}


def test_a_notebook_that_no_longer_holds_a_test_cell_of_ours_is_scored_as_usual(lab):
    add_another_assignment(lab)
    path = lab.root / "source/ps1/a.ipynb"
    plain, copied = path.read_bytes(), nbformat.read(path, 4)
    copied.cells[0].source = graded_cells(lab.read("source"))[0].source
    nbformat.write(copied, path)
    lab.nbgrader("generate_assignment", "ps1")
    lab.nbgrader("autograde", "ps1")
    assert scores(lab, "ps1") == {"kim": 0}
    path.write_bytes(plain)
    lab.nbgrader("generate_assignment", "ps1", "--force")
    lab.nbgrader("autograde", "ps1", "--force")
    assert scores(lab, "ps1") == {"kim": 2}


def test_a_migration_can_rebuild_any_of_nbgraders_tables(lab):
    with Gradebook(f"sqlite:///{lab.root / 'gradebook.db'}") as book, book.engine.begin() as db:
        for table in Base.metadata.tables:
            migration = Operations(MigrationContext.configure(db))
            with migration.batch_alter_table(table, recreate="always") as rebuilt:
                rebuilt.add_column(Column("added", Integer))
            assert inspect(db).get_columns(table)[-1]["name"] == "added"


@pytest.mark.parametrize("url", ["sqlite:///marks.db", "postgresql://"])
def test_the_gradebook_is_the_one_that_the_configuration_names(written, tmp_path, url):
    (tmp_path / "nbgrader_config.py").write_text(f"c.CourseDirectory.db_url = {url!r}", "utf-8")
    assert (
        run_preloaded(
            "mldrills", "nbgrader", "core", "--out", tmp_path, cwd=written.course
        ).returncode
        == 0
    )
    made = [path for folder in (tmp_path, written.course) for path in folder.glob("*.db")]
    assert made == [tmp_path / "marks.db"] * url.startswith("sqlite")


def test_a_damaged_gradebook_is_named_and_left_as_it_is(lab):
    (lab.root / "gradebook.db").write_bytes(b"student,score\n" * 99)
    done = run_preloaded("mldrills", "nbgrader", "core", "--out", lab.root, cwd=lab.course)
    assert done.returncode and "file is not a database" in " ".join(done.stderr.split())
    assert "Traceback" not in done.stderr
    assert (lab.root / "gradebook.db").read_bytes() == b"student,score\n" * 99


def test_lost_files_are_named_or_put_back(lab):
    edit(lab.root / "source/core/core.ipynb", "Write each function", "Write every function")
    (lab.root / "nbgrader_config.py").unlink()
    done = run_preloaded("mldrills", "nbgrader", "core", "--out", lab.root, cwd=lab.course)
    assert "has been edited" in done.stderr
    lab.nbgrader("generate_assignment", "core")
    lab.submit("right", lab.solved("right"))
    (lab.root / "mldrills.json").unlink()
    assert "mldrills.json lacks" in lab.nbgrader("autograde", "core", status=1)
    assert scores(lab) == {}


def test_students_get_the_usual_kernel_and_none_of_the_guard(lab):
    with (lab.root / "nbgrader_config.py").open("a", encoding="utf-8") as file:
        file.write('c.GenerateSolution.preprocessors = ["nbgrader.preprocessors.Execute"]\n')
    (lab.root / "gradebook.db").unlink()
    lab.nbgrader("generate_assignment", "core", "--no-db")
    assert not (lab.root / "gradebook.db").exists()
    lab.nbgrader("generate_assignment", "core", "--force")
    lab.nbgrader("generate_solution", "core")
    for step in ("release", "solution"):
        assert lab.read(step).metadata.kernelspec.name == "python3"
        assert SAID not in str(lab.read(step))
    assert "passed" in graded_cells(lab.read("solution"))[0].outputs[0].text


def test_our_kernel_is_plain_python_for_another_assignment(lab):
    add_another_assignment(lab)
    lab.nbgrader("generate_assignment", "ps1")
    lab.nbgrader("autograde", "ps1")
    assert scores(lab, "ps1") == {"kim": 2}
