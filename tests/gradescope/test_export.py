"""`mldrills export --to gradescope`: what the zip holds, and what is refused."""

import shutil
import tomllib
import zipfile

import pytest

from grader.errors import InputError
from tests.gradescope.container import export, full_marks
from tests.support import ROOT, edit

pytestmark = pytest.mark.slow


@pytest.fixture
def course(exported, tmp_path):
    return shutil.copytree(exported, tmp_path / "course")


def test_the_zip_holds_this_course_alone_and_asks_for_no_mldrills(course):
    with zipfile.ZipFile(course / "autograder.zip") as archive:
        names = archive.namelist()
        needed = {
            line.partition("==")[0] for line in archive.read("requirements.txt").decode().split()
        }
    assert [name for name in names if "solutions/" in name and name.endswith("/solution.py")] == [
        "course/solutions/margin/solution.py"
    ]
    assert not [name for name in names if "__pycache__" in name or name.endswith("roster.csv")]
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert needed < {line.partition(">")[0] for line in declared}
    assert needed.isdisjoint({"pytest", "scikit-learn"})


def test_it_says_what_to_set_in_gradescope(course):
    edit(course / "course.toml", "[limits]", "[limits]\nmemory_mb = 1024\nsubmission_seconds = 200")
    said = export(course)
    assert f"{full_marks(course):g} autograder points" in said and "why (5)" in said
    assert "1408 MB and 20 minutes" in said and "no --roster" in said


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        ("--roster given", "id,name\n1,Ada", "no email address for 1"),
        ("--roster given", "id,email\n1,a@x.edu\n2,A@x.edu", "1 and 2 share"),
        ("--adjustments given", '[[match]]\nsubmission = "a"\nstudent = "b"', "no use there"),
        ("--adjustments given", '[[extension]]\nstudent = "7"\ndue = 2026-03-04', "no student `7`"),
        ("--seed 1", "", "--seed has no use"),
        ("--out given", "my notes", "left alone"),
    ],
)
def test_bad_input_is_refused_and_the_earlier_zip_stays(course, options, text, cause):
    (course / "given").write_text(text)
    before = (course / "autograder.zip").read_bytes()
    with pytest.raises(InputError, match=cause):
        export(course, *options.split())
    assert (course / "autograder.zip").read_bytes() == before


def test_a_change_that_would_hold_every_grade_is_raised_before_the_upload(course):
    edit(course / "course.toml", 'restricted = ["sklearn"]', 'restricted = ["sklearn", "scipy"]')
    with pytest.raises(InputError, match=r"(?s)now restricts scipy.*\[accept"):
        export(course)
