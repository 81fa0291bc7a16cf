"""Rendering again is answered from the cache only while the answer would be the same."""

import shutil
from contextlib import chdir

import pytest
from click.testing import CliRunner

from grader.cli.main import cli
from grader.course.course import Course
from grader.files import write_file
from grader.quiz.publishing import whole_course
from grader.releases.problem_set import ProblemSet
from grader.render import cache, html
from tests.sheets.courses import add_problem, contents
from tests.support import copy_course, edit

pytestmark = pytest.mark.slow

CODE = """
from grader import number
from .. import plane

def draw(rng):
    return {"a": rng.integers(2, 4000)}

@number()
def next_one(a):
    return a + 1

def figure(ax, solved, a):
    ax.text(0, 0, str(a), color=plane.INK)
    ax.axis("off")
"""
WORDS = "# Counting\n\n## next_one\nWhat follows << a >>?\n\n## solution\nAdd.\n"
COMMANDS = {
    "release": "release core --out out/handout",
    "sheets": "sheets core --count 1 --jobs 1 --out out/sheets",
    "export": "export core --to moodle --jobs 1 --out out/bank.xml",
}


@pytest.fixture
def root(tmp_path):
    copy_course(tmp_path, ["margin"], variants=1)
    for file in (tmp_path / "templates/margin").glob("*.*"):
        file.unlink()
    topic = tmp_path / "solutions/margin/topic.toml"
    lines = topic.read_text("utf-8").splitlines(keepends=True)
    topic.write_text("".join(line for line in lines if not line.startswith("problems")), "utf-8")
    add_problem(tmp_path, "counting", CODE, WORDS)
    return tmp_path


def output(root, command, *options):
    with chdir(root):
        result = CliRunner().invoke(cli, [*COMMANDS[command].split(), *options])
    assert result.exit_code == 0, result.output
    files = contents(root / "out")
    shutil.rmtree(root / "out")
    return files


@pytest.mark.parametrize("command", COMMANDS)
def test_nothing_is_rendered_twice_until_a_template_changes(root, command, monkeypatch):
    first = output(root, command)
    with monkeypatch.context() as patch:
        patch.delattr(cache, "draw_figure")
        patch.delattr(html, "convert")
        assert output(root, command) == first
    edit(root / "templates/margin/counting.en.md.j2", "follows", "comes after")
    assert output(root, command) != first


def test_a_helper_a_language_and_a_draw_are_each_rendered_anew(root):
    seen = [output(root, "export")]
    edit(root / "templates/plane.py", "#1f2937", "#ff0000")
    seen += [output(root, "export", *options) for options in ([], ["--lang=ko"], ["--redraw"])]
    assert len({files["bank.xml"] for files in seen}) == 4
    assert len(list(root.glob(".mldrills/cache/render-core/*"))) == 1


def test_a_damaged_cache_changes_nothing(root):
    first = output(root, "sheets")
    stored = list(root.glob(".mldrills/cache/*/*/*"))
    for file in stored:
        file.write_bytes(file.read_bytes()[:-1])
    assert stored
    assert output(root, "sheets") == first


@pytest.mark.parametrize(
    "changed", [".mldrills/secret", "packages/new-2.dist-info", "engine/new.py", "matplotlibrc"]
)
def test_what_is_outside_the_templates_counts_too(root, changed, monkeypatch):
    def answer(fresh):
        problems = ProblemSet(Course(root), whole_course(Course(root)))
        return cache.cached(problems, "key", lambda: fresh)

    monkeypatch.chdir(root)
    monkeypatch.syspath_prepend(root / "packages")
    monkeypatch.setattr("grader.course.fingerprint.__file__", str(root / "engine/course/a.py"))
    write_file(root / ".mldrills/secret", "1:" + "a" * 64)
    assert [answer("first"), answer("second")] == ["first", "first"]
    write_file(root / changed, "1:" + "b" * 64)
    assert answer("third") == "third"
