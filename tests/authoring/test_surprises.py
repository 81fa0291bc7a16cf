"""What `verify` remarks on: wrong code that only hidden checks catch, or that the seed decides."""

import pytest

from grader.authoring.verify.surprises import surprises_in
from grader.course.course import Course
from tests.support import edit, run

HEAD = "from grader import assert_close, check, mistake\n\n"
FILES = {
    "solution.py": '''"""Sizes."""

def size(x):
    """How far x is from 0."""
    if x < 0:
        return -x
    return x
''',
    "public.py": HEAD
    + '''@check("size")
def positive(student):
    """Takes a positive x."""
    assert_close(student(2.5), 2.5)
''',
    "checks.py": HEAD
    + '''@check("size")
def negative(student, rng):
    """Takes a negative x."""
    x = rng.uniform(-10, -1)
    assert_close(student(x), -x)

@check("size")
def small(student, rng):
    """Takes a small x."""
    x = rng.uniform(0.1, 1.2)
    assert_close(student(x), x)
''',
    "mistakes.py": HEAD
    + '''@mistake("size")
def negated(x):
    """Always negated."""
    return -x

@mistake("size")
def unchanged(x):
    """Never negated."""
    return x
''',
    "en.toml": '[hints]\nsize = ["Mind the sign."]\n',
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "course.toml").write_text('title = "T"\n[topics]\nsizes = []\n', encoding="utf-8")
    folder = tmp_path / "solutions" / "sizes"
    folder.mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def remarks(folder):
    return [r.cause for r in surprises_in(Course(folder.parent.parent).topic("sizes")).remarks]


@pytest.mark.slow
def test_what_only_hidden_checks_catch_is_listed_and_is_no_fault(folder):
    done = run("mldrills", "verify", "--mutants", cwd=folder)
    assert "`unchanged` is caught only by hidden checks, such as `negative`" in done.stdout
    assert "alone catch 1 of 2 known mistakes" in done.stdout
    assert "only hidden checks catch in sizes  size: return -x  ->  return +x" in done.stdout
    assert "of 20 seeds in sizes  size: if x < 0:  ->  if x < 1:" in done.stdout
    assert run("mldrills", "verify", cwd=folder).returncode == 0


def test_a_mistake_that_some_seeds_let_through_is_remarked_on(folder):
    assert not any("depends on" in remark for remark in remarks(folder))
    edit(folder / "mistakes.py", "return x\n", "return x if x > -5 else -x\n")
    assert "`unchanged` depends on the seed: it scores 2 on" in remarks(folder)[-1]


def test_partial_credit_that_the_seed_decides_is_remarked_on(folder):
    edit(folder / "public.py", '@check("size")', '@check("size", points=1)')
    edit(folder / "checks.py", '@check("size")', '@check("size", points=1)')
    edit(folder / "mistakes.py", "return -x\n", "return 0 if x > 2 or x < -5 else abs(x)\n")
    assert "`negated` depends on the seed: it scores 1 on" in remarks(folder)[0]
