"""A course that changes after its release, and what the release remembers of it."""

import json
import shutil
from contextlib import chdir

import pytest
from click.testing import CliRunner

from grader.cli.main import cli
from grader.course.course import Course
from grader.i18n import speaking
from grader.records.submission import accept_line
from grader.releases.drift import not_taken_in, unseen_changes
from grader.releases.freezing import releasing
from grader.releases.stamp import stamp_line
from grader.releases.store import read_release
from tests.authoring.topics import SHOP, write_course
from tests.grading.made_up import Teacher, write_files
from tests.support import copy_course, edit

pytestmark = pytest.mark.slow

POINT = "templates/margin/point_and_boundary"
WORDS = f"{POINT}.en.md.j2"
RESCALING = "templates/margin/rescaled_weights.en.md.j2"
SOLUTION = "solutions/margin/solution.py"
WAITS = "waits for the instructor"
WIDTH = "def width(w: np.ndarray) -> float:\n    return 2 / np.hypot(*w)"


def hand_out(root, language="en", redraw=False):
    with releasing(Course(root), "core", language=language, redraw=redraw) as release:
        return release


def flags(root):
    return unseen_changes(Course(root), read_release(root / "releases/core.json"))


def rename(root, old, new):
    for file in (root / "solutions/margin").glob("*.*"):
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


@pytest.fixture(scope="module")
def handed_out(tmp_path_factory):
    root = copy_course(tmp_path_factory.mktemp("handed"), ["margin"], variants=8)
    write_files(root, {".mldrills/secret": "1:" + "0" * 64})
    hand_out(root)
    return root


@pytest.fixture
def root(tmp_path, handed_out):
    return shutil.copytree(handed_out, tmp_path / "course")


@pytest.mark.parametrize(
    ("file", "old", "new", "same"),
    [
        (f"{POINT}.py", "You subtracted b.", "You took b away.", True),
        ("course.toml", "variants = 8", "variants = 9", False),
        (f"{POINT}.py", "integers(-3, 5,", "integers(-3, 6,", False),
        (WORDS, "from edge to edge", "from the boundary to an edge", False),
    ],
)
def test_a_release_that_is_made_again_has_the_stamp_of_its_contents(root, file, old, new, same):
    first = hand_out(root)
    shutil.rmtree(root / "releases")
    edit(root / file, old, new)
    assert (hand_out(root, "ko").salt == first.salt) is same


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        (WORDS, "\\pm 1", "\\pm 2", "the statement of problem"),
        (WORDS, "from edge to edge", "on one side", "the prompt of 1c"),
        (RESCALING, "It stays the same.", "It is zero.", "the options of"),
        (RESCALING, "the distance between the edges", "half that distance", "the prompt of"),
        (SOLUTION, "def margin_width(w", "def margin_width(b, w", "`margin_width(b, w)`"),
        (f"{POINT}.py", "plane.line(ax, w, b)", "plane.line(ax, w, -b)", "the figure of problem"),
        ("templates/plane.py", "*points.T", "*points.T[::-1]", "the figure of problem"),
        (f"{POINT}.py", "return w @ x + b", "return w @ x + b + 1", None),  # it frames the figure
        (f"{POINT}.py", "plane.margin(ax, w, b)", "plane.margin(ax, w, -b)", None),  # when solved
        (WORDS, "point by $f(x)", "point\nby   $f(x)", None),
        (WORDS, "Each edge is", "Either edge is", None),
        (RESCALING, "That is true of", "This is true of", None),
        (f"{POINT}.py", WIDTH, f"{WIDTH} + 1", None),
        (f"{POINT}.py", "places=3)\ndef width", "places=2)\ndef width", None),
    ],
)
def test_only_a_change_to_what_was_asked_is_flagged(root, file, old, new, named):
    edit(root / file, old, new)
    assert [named in flag.message for flag in flags(root)] == [True] * bool(named)


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        ("solutions/shop/given/prices.csv", "16", "17", "the given file prices.csv"),
        ("solutions/shop/solution.py", "total(self)", "total(self, n=0)", "code of `shop.Till`"),
        ("solutions/shop/solution.py", "total * TAX", "total", "code of `shop.with_tax`"),
        ("solutions/shop/solution.py", "math.fsum(prices)", "sum(prices)", None),
        ("course.toml", "Why?", "Why not?", "the written question `why`"),
    ],
)
def test_a_change_to_what_is_given_or_written_is_flagged(tmp_path, file, old, new, named):
    asked = '[assignments.week.written_questions.why]\ntext = "Why?"\npoints = 1\n'
    root = write_course(tmp_path, {"shop": SHOP}, asked)
    with releasing(Course(root), "week", language="en", redraw=False) as release:
        assert not unseen_changes(Course(root), release)
    edit(root / file, old, new)
    found = unseen_changes(Course(root), read_release(root / "releases/week.json"))
    assert [named in flag.message for flag in found] == [True] * bool(named)


def test_asking_for_more_places_is_flagged(root):
    edit(root / f"{POINT}.py", "places=3)\ndef width", "places=2)\ndef width")
    hand_out(root, redraw=True)
    edit(root / f"{POINT}.py", "places=2)\ndef width", "places=3)\ndef width")
    assert "1c needs a more precise answer" in flags(root)[0].message


def test_a_renamed_function_waits_for_a_yes_and_a_further_change_for_another(root):
    teacher = Teacher(root.parent)
    files = teacher.typed("1", "1/")
    teacher.set_policy("")
    rename(root, "margin_width", "street_width")
    said = teacher.grade(files)
    assert "`margin.margin_width` was removed or renamed; `margin.street_width` was added" in said
    assert teacher.standings() == {"1": WAITS}
    teacher.adjust(accept_line(flags(root)[0].accept))
    teacher.grade(files)
    assert teacher.scores() == {"1": teacher.answer_points}
    rename(root, "street_width", "road_width")
    teacher.grade(files)
    assert teacher.standings() == {"1": WAITS}


def test_students_may_hold_either_handout(root, capsys):
    salt = hand_out(root).salt
    edit(root / WORDS, "from edge to edge", "on one side")
    assert hand_out(root).salt == salt
    assert "the prompt of 1c" in capsys.readouterr().err
    assert flags(root)
    edit(root / WORDS, "on one side", "from edge to edge")
    assert flags(root)


def test_code_for_the_stubs_of_an_earlier_draw_waits(root):
    earlier = {"1/answers.txt": stamp_line(hand_out(root)), "1/margin.py": "x = 1"}
    rename(root, "margin_width", "street_width")
    hand_out(root, redraw=True)
    teacher = Teacher(root.parent)
    teacher.grade(earlier | teacher.typed("2", "2/"))
    assert teacher.standings() == {"1": WAITS, "2": "graded"}


def test_printed_sheet_of_a_deleted_release_waits(root):
    teacher = Teacher(root.parent)
    write_files(teacher.folder, {"class/7/answers.txt": teacher.answers("7")})
    (root / "releases" / "core.json").unlink()
    edit(root / "course.toml", "variants = ", "variants = 1")
    hand_out(root)
    said = teacher.grade(teacher.folder / "class", status=2)
    assert "another draw" in said and "--release .mldrills/releases/core.salt-" in said


def test_a_release_that_remembers_nothing_is_left_as_it_is(root):
    path = root / "releases/core.json"
    stored = json.loads(path.read_bytes())
    del stored["editions"], stored["languages"]
    path.write_text(json.dumps(stored))
    edit(root / WORDS, "from edge to edge", "on one side")
    assert hand_out(root, "ko").salt == stored["salt"]
    assert json.loads(path.read_bytes()) == stored
    assert not flags(root)


def test_a_problem_that_is_added_chosen_or_removed_is_said(root, capsys):
    teacher, release = Teacher(root.parent), hand_out(root)
    files = teacher.typed("1", "1/")
    assert not not_taken_in(Course(root), release)
    for file in list((root / "templates/margin").glob("rescaled_weights.*")):
        shutil.copy(file, file.with_name(file.name.replace("rescaled_weights", "extra")))
    hand_out(root, language=None)
    assert "change to margin/extra is not in it" in capsys.readouterr().err
    assert "change to margin/extra is not in it" in teacher.grade(files)
    teacher.set_policy('problems = ["margin/extra"]')
    assert "margin/rescaled_weights" in teacher.grade(files)
    (root / "templates/margin/rescaled_weights.py").unlink()
    assert "rescaled_weights.py has been removed" in teacher.grade(files, status=2)


def test_feedback_is_in_the_language_of_the_handout(root):
    shutil.rmtree(root / "releases")
    with chdir(root):
        arguments = ["sheets", "core", "--count", "1", "--out", "paper", "--lang", "ko"]
        assert CliRunner().invoke(cli, arguments).exit_code == 0
    teacher = Teacher(root.parent)
    with speaking("ko"):
        korean = {"2/answers.txt": teacher.answers("2") + stamp_line(teacher.problems.release)}

    def languages(*options):
        teacher.grade(teacher.typed("1", "1/") | korean, *options)
        return [student["language"] for student in teacher.students().values()]

    assert languages() == ["ko", "ko"]
    assert languages("--lang", "en") == ["en", "en"]
    assert languages(*teacher.roster("id,language\n1,\n2,en\n")) == ["ko", "en"]
    hand_out(root, "en")
    assert languages() == ["en", "ko"]
