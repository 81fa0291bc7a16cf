import json

import pytest

from grader.course.course import Course
from grader.errors import CourseError, InputError
from grader.problems.marking import mark_answers
from grader.releases.freezing import releasing
from grader.releases.problem_set import ProblemSet
from grader.releases.store import read_release
from tests.problems.authored import empty_course, write_problem
from tests.support import copy_course, edit, run

SUM = """
    def draw(rng):
        return {"a": rng.integers(10, 99), "b": rng.integers(2, 9)}

    @number()
    def total(a, b):
        return a - b
"""
CLASS = [str(number) for number in range(30)]


@pytest.fixture
def root(tmp_path):
    write_problem(empty_course(tmp_path), "first", SUM)
    write_problem(tmp_path, "second", SUM)
    return tmp_path


def problem_set(root, redraw=False):
    course = Course(root)
    with releasing(course, "core", redraw=redraw) as release:
        return ProblemSet(course, release)


def numbers(root, students=CLASS, redraw=False):
    problems = problem_set(root, redraw)
    return {s: [q.variant.params for q in problems.questions(s, "en")] for s in students}


@pytest.mark.slow
def test_the_hash_seed_moves_nobody(tmp_path):
    copy_course(tmp_path, ["margin"], variants=4)
    script = (
        "from grader.course.course import Course\n"
        "from grader.releases.freezing import draw_release\n"
        "release = draw_release(Course.find(), 'core', 'seed')\n"
        "print(release, [release.pick(p, s) for p in release.problems for s in 'abcdef'])"
    )
    first, second = (
        run("python", "-c", script, cwd=tmp_path, env={"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert "what_is_the_margin" in first.stdout
    assert first.stdout == second.stdout


def test_a_new_student_a_new_draw_or_a_new_problem_moves_nobody(root):
    before = numbers(root)
    edit(root / "templates/margin/first.py", "    return {", "    rng.random()\n    return {")
    write_problem(root, "an_earlier_one", SUM)
    after = numbers(root, ["late", *reversed(CLASS)])
    assert {student: after[student] for student in CLASS} == before


def test_each_problem_is_picked_independently(root):
    pairs = {str(pair) for pair in numbers(root, map(str, range(100))).values()}
    assert len(pairs) > 3 * 12


def test_an_id_picks_the_same_however_it_is_typed(root):
    picked = numbers(root, ["ab12", "AB12", " ａｂ１２ "])
    assert picked["ab12"] == picked["AB12"] == picked[" ａｂ１２ "]


def test_two_courses_draw_differently_and_store_no_secret(root, tmp_path_factory):
    other = empty_course(tmp_path_factory.mktemp("other"))
    for name in ("first", "second"):
        write_problem(other, name, SUM)
    assert numbers(root) != numbers(other)
    assert Course(root).secret[:12] not in (root / "releases/core.json").read_text("utf-8")


def test_every_redraw_is_new_and_keeps_the_earlier_files(root):
    stored = []
    for redraw in (False, True, True):
        numbers(root, redraw=redraw)
        stored.append((root / "releases/core.json").read_bytes())
    kept = [(root / f"releases/core.{n}.json").read_bytes() for n in (1, 2)]
    assert kept == stored[:2]
    assert len(set(stored)) == 3


def test_a_redraw_whose_job_fails_changes_nothing(root):
    before = numbers(root)
    with pytest.raises(InputError), releasing(Course(root), "core", redraw=True):
        raise InputError("The job failed.")
    assert [file.name for file in (root / "releases").iterdir()] == ["core.json"]
    assert numbers(root) == before


def changed(**fields):
    return lambda text: json.dumps(json.loads(text) | fields)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"format": 1,', ""), "damaged"),
        (lambda text: text.replace('"variants"', '"variant"'), "damaged"),
        (changed(problems=7), "damaged"),
        (changed(format=2), "has format 2"),
    ],
)
def test_a_damaged_or_later_release_is_refused_and_never_replaced(root, damage, message):
    numbers(root)
    path = root / "releases/core.json"
    text = damage(path.read_text("utf-8"))
    path.write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        numbers(root)
    assert path.read_text("utf-8") == text


def test_a_release_survives_an_editor_that_adds_a_byte_order_mark(root):
    release, path = problem_set(root).release, root / "releases/core.json"
    path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert read_release(path) == release


def test_a_corrected_key_regrades_the_same_numbers(root):
    before = numbers(root)
    answer = f"1 = {before['7'][0]['a']} + {before['7'][0]['b']}"

    def score():
        return mark_answers(problem_set(root).questions("7", "en"), answer, "7")[0][0].score

    assert score() == 0
    edit(root / "templates/margin/first.py", "a - b", "a + b")
    assert score() == 1
    assert numbers(root) == before


def test_a_released_part_that_is_gone_is_an_error_rather_than_a_new_label(root):
    numbers(root)
    write_problem(root, "first", SUM.replace("total", "difference"))
    with pytest.raises(CourseError, match="the released part `total` is gone"):
        numbers(root)
