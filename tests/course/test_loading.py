import codecs

import pytest

from grader.course.course import Course
from grader.errors import InputError
from grader.files import file_stem, new_folder
from tests.support import copy_course, edit, run


@pytest.fixture
def root(tmp_path):
    return copy_course(tmp_path, ["margin"])


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"Test course"', "Test course", ["course.toml:2", "quotes"]),
        ("variants", "varients", ["course.toml:5", "Did you mean `variants`?"]),
        ("variants = 12", "variants = 0", ["course.toml:5", "greater than or equal to 1"]),
        ("format = 1", "format = 2", ["course.toml:1", "upgrade"]),
        ('title = "Test course"', "", ["`title` is missing"]),
        ('["en", "ko"]', '["ko"]', ["`languages` does not list"]),
        ('["en", "ko"]', '["en", "fr"]', ["course.toml:3", "'en' or 'ko'"]),
        ("margin =", "random =", ["course.toml:8", "another name"]),
        ("margin =", '"../x" =', ["lower-case letters"]),
        ('["core"]', '["../x"]', ["ASCII letters"]),
        ("[topics]", "[limits]\ncpu = 1\n[topics]", ["course.toml:8", "`limits.cpu`"]),
        ("[topics]", "[assignments.cor]\n[topics]", ["no topic belongs to the assignment `cor`"]),
    ],
)
def test_a_broken_course_toml_gives_the_place_and_the_fix(root, old, new, said):
    edit(root / "course.toml", old, new)
    with pytest.raises(InputError) as error:
        Course(root)
    assert all(words in str(error.value) for words in said), error.value


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_course_toml_reads_the_same_however_it_was_saved(root, encoding):
    text = (root / "course.toml").read_text(encoding="utf-8").replace("Test course", "기계 학습")
    (root / "course.toml").write_bytes(codecs.encode(text.replace("\n", "\r\n"), encoding))
    assert Course(root).title() == "기계 학습"


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("checks.py", "SIX_W = ", "SIX_W = = ", ["checks.py:7", "SyntaxError"]),
        ("checks.py", "SIX_W = ", "SIX_W = nothing + ", ["checks.py:7", "NameError"]),
        ("checks.py", '"margin_width"', '"width"', ["checks.py:", "Use one of: decision_values"]),
        ("public.py", "(student: Function)", "(student, reference)", ["public.py:11", "rng"]),
        ("public.py", '"""Gives the scores of the worked example."""', "", ["no docstring"]),
        ("solution.py", "def margin_w", "def extra():\n 'x'\ndef margin_w", ["has no check"]),
        ("ko.toml", "[hints]", "[hint]", ["ko.toml:", "Did you mean `hints`?"]),
    ],
)
def test_an_authors_slip_gives_the_place_and_the_fix(root, file, old, new, said):
    edit(root / "solutions" / "margin" / file, old, new)
    with pytest.raises(InputError) as error:
        Course(root).topic("margin")
    assert all(words in str(error.value) for words in said), error.value


def test_the_course_is_found_from_below(root):
    assert Course.find(root / "solutions" / "margin").root == root


def test_the_secret_is_made_once_and_git_ignores_it(root, tmp_path_factory):
    secret = Course(root).secret
    assert Course(root).secret == secret
    assert Course(copy_course(tmp_path_factory.mktemp("other"), ["margin"])).secret != secret
    assert (root / ".mldrills" / ".gitignore").read_text(encoding="ascii") == "*\n"
    (root / ".mldrills" / "secret").write_bytes(b"")
    with pytest.raises(InputError, match="damaged"):
        assert Course(root).secret


@pytest.mark.slow
def test_checks_never_run_with_assertions_off(root):
    done = run("mldrills", "verify", cwd=root, env={"PYTHONOPTIMIZE": "1"})
    assert done.returncode == 2
    assert "PYTHONOPTIMIZE" in done.stderr


def test_file_names_are_distinct_and_stay_in_their_folder():
    names = ["../a", "..", "a/b", "a_b", "a\\b", "<b>", "=1+1", "CON", "", "-rf", "x" * 300]
    stems = [file_stem(name) for name in names]
    assert len(set(stems)) == len(names)
    assert not any(set(stem) & set("/\\<>=") or stem[0] in ".-" for stem in stems)
    assert [file_stem("00123"), file_stem("김하늘")] == ["00123", "김하늘"]


def test_a_failed_folder_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), new_folder(tmp_path / "new") as draft:
        (draft / "half").touch()
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []
