import pytest

from tests.support import copy_course, edit, run

pytestmark = pytest.mark.slow


def snapshot(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_init_gives_a_working_course_in_the_asked_language(tmp_path):
    assert run("mldrills", "init", "새 과정", "--lang", "ko", cwd=tmp_path).returncode == 0
    root = tmp_path / "새 과정"
    assert len(list((root / "exercises").glob("*.py"))) == 18 + 2  # conftest.py, svm_tools.py
    assert "선형 분류기" in (root / "exercises" / "margin.py").read_text(encoding="utf-8")
    assert not (root / ".mldrills").exists()
    (root / "exercises" / "rbf.py").write_bytes((root / "solutions/rbf/solution.py").read_bytes())
    assert run("pytest", "exercises/rbf.py", cwd=root).returncode == 0
    assert run("pytest", "exercises/margin.py", cwd=root).returncode == 1


def test_a_new_topic_touches_its_own_folders_and_one_line(tmp_path):
    root = copy_course(tmp_path, ["margin"])
    before = snapshot(root)
    assert run("mldrills", "new", "stats", "--assignment", "core", cwd=root).returncode == 0
    after = snapshot(root)
    settings = root / "course.toml"
    assert after.pop(settings) == before.pop(settings) + b'stats = ["core"]\n'
    assert before.items() <= after.items()
    folders = {path.parent.relative_to(root).as_posix() for path in after.keys() - before.keys()}
    assert folders == {"solutions/stats", "templates/stats", "exercises"}


def test_stubs_follow_the_solution_and_spare_a_students_work(tmp_path):
    root = copy_course(tmp_path, ["margin", "hinge"])
    assert run("mldrills", "stubs", "--check", cwd=root).returncode == 1
    assert run("mldrills", "stubs", cwd=root).returncode == 0
    assert run("mldrills", "stubs", "--check", cwd=root).returncode == 0
    work, untouched = root / "exercises" / "hinge.py", root / "exercises" / "margin.py"
    edit(work, "raise NotImplementedError", "# my notes\n    raise NotImplementedError")
    written = work.read_bytes()
    edit(root / "solutions" / "margin" / "solution.py", "The margin of", "The street of")
    done = run("mldrills", "stubs", cwd=root)
    assert "Kept exercises/hinge.py" in done.stdout
    assert "The street of" in untouched.read_text(encoding="utf-8")
    run("mldrills", "stubs", "--lang", "ko", cwd=root)
    assert "선형 분류기" in untouched.read_text(encoding="utf-8")
    assert work.read_bytes() == written


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["init", "."], "not empty"),
        (["init", "course.toml"], "already exists"),
        (["new", "margin"], "already exists"),
        (["new", "../up"], "lower-case letters"),
        (["new", "json"], "another name"),
        (["new", "fine", "--assignment", "a/b"], "letters, digits"),
        (["verify", "margn"], "Did you mean `margin`?"),
        (["stubs", "margn"], "Did you mean `margin`?"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(tmp_path, arguments, said):
    root = copy_course(tmp_path, ["margin"])
    before = snapshot(root)
    done = run("mldrills", *arguments, cwd=root)
    assert (done.returncode, done.stdout) == (2, "")
    assert said in done.stderr
    assert "Traceback" not in done.stderr
    assert snapshot(root) == before
