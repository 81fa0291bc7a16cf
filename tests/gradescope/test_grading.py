"""What the autograder makes of a submission, run in this process on the unpacked zip."""

import shutil

import pytest

from grader.course.course import Course
from grader.gradescope.run import run
from grader.grading.task import assignment_task
from tests.gradescope.container import Container, export, full_marks, right_answers
from tests.runner.samples import RIGHT, linux_only, with_scores
from tests.support import edit

pytestmark = [linux_only, pytest.mark.slow]


@pytest.fixture
def course(exported, tmp_path):
    return shutil.copytree(exported, tmp_path / "course")


@pytest.fixture
def grade(course, tmp_path):
    def graded(files, **about):
        shutil.rmtree(tmp_path / "autograder", ignore_errors=True)
        container = Container(tmp_path / "autograder", course / "autograder.zip")
        container.submit(files, **about)
        run(container.root)
        return container.results()

    return graded


def work(course, student="2026001", typed_id=None, code=RIGHT):
    return {"margin.py": code, "answers.txt": right_answers(course, student, typed_id)}


def with_other_numbers(course):
    """An ID none of whose variants is Ada's."""
    release = assignment_task(Course(course), "core", None).release
    return next(
        one
        for one in map(str, range(3000, 9000))
        if all(release.pick(p, one) != release.pick(p, "2026001") for p in release.problems)
    )


def test_the_roster_picks_the_numbers_and_written_answers_are_left_to_a_marker(course, grade):
    results = grade(work(course, typed_id="") | {"written.txt": "## why\nIt generalises."})
    assert (results["score"], results.status) == (full_marks(course), "graded")
    later = results.tests("after_published")
    assert sum(test["max_score"] for test in later.values()) == full_marks(course)
    assert {test["status"] for test in results.at_once["tests"]} == {"passed"}
    copied = grade(work(course, with_other_numbers(course), typed_id="2026001"))
    assert copied["score"] < full_marks(course)


def test_feedback_is_in_the_rosters_language(course, grade):
    results = grade(work(course, "2026002"), emails=["kim@example.edu"])
    assert results["score"] == full_marks(course) and "제출한 파일" in results.tests("visible")


@pytest.mark.parametrize("roster", [True, False])
def test_a_group_solves_the_sheet_of_the_member_that_it_names_first(course, grade, roster):
    sheet = "2026002" if roster else with_other_numbers(course)
    if not roster:
        export(course)
    files = work(course, sheet, typed_id=f"{sheet}, 2026001")
    results = grade(files, emails=["ada@example.edu", "kim@example.edu"], sid=sheet)
    assert (results["score"], results.status) == (full_marks(course), "graded")


@pytest.mark.parametrize(("sid", "status"), [("2026001", "graded"), ("7", "held"), (None, "held")])
def test_with_no_roster_only_gradescopes_own_id_confirms_the_typed_one(course, grade, sid, status):
    export(course)
    results = grade(work(course), sid=sid)
    assert (results["score"], results.status) == (full_marks(course), status)


def test_a_staff_run_with_no_user_takes_the_id_in_the_work(course, grade):
    results = grade(work(course, with_other_numbers(course)), emails=[])
    assert (results["score"], results.status) == (full_marks(course), "graded")


def test_a_student_who_is_not_listed_waits_until_that_is_accepted(course, grade):
    files = work(course, "2026009")
    results = grade(files, emails=["new@example.edu"])
    assert (results["score"], results.status) == (full_marks(course), "held")
    assert "Not final" in results.tests("after_published")
    assert "not on the class list" in results.tests("visible")["Your files"]["output"]
    assert "TO SETTLE" in results.tests("hidden")["For staff"]["output"]
    line = results.tests("hidden")["For staff"]["output"].partition("To accept it: ")[2]
    (course / "adjustments.toml").write_text(line.splitlines()[0])
    export(course, "--roster", "roster.csv", "--adjustments", "adjustments.toml")
    assert grade(files, emails=["new@example.edu"]).status == "graded"


@pytest.mark.parametrize(
    ("about", "share"),
    [
        ({}, 0.8),
        ({"assignment": {"due_date": "2026-03-03T23:59:00.000000-08:00"}}, 0.9),
    ],
    ids=["the class's due date", "an extension in Gradescope"],
)
def test_lateness_is_by_gradescopes_times_and_the_courses_rule(course, grade, about, share):
    results = grade(work(course), at="2026-03-04T17:30:00.5+09:00", **about)
    assert results["score"] == pytest.approx(share * full_marks(course))
    assert "Late penalty" in results.tests("after_published")["Your total"]["output"]


SECRET_CHECK = '''

@check("decision_values")
def with_seventeen_rows(student, reference, rng):
    """Works on many rows."""
    X, w = rng.normal(size=(17, 2)), np.ones(2)
    assert_close(student(X, w, 0.0), reference(X, w, 0.0))
'''


@pytest.fixture
def with_secret_check(course):
    with (course / "solutions" / "margin" / "checks.py").open("a") as file:
        file.write(SECRET_CHECK)
    export(course, "--roster", "roster.csv")


@pytest.mark.parametrize(
    ("reaction", "status"),
    [
        ("return X", "graded"),
        ("os._exit(0)", "graded"),
        ("open('absent.csv')", "held"),
        ("np.empty(500 * 2**20, 'b')", "held"),
    ],
)
def test_nothing_that_code_does_on_a_hidden_check_shows_at_once(
    course, grade, with_secret_check, reaction, status
):
    right = grade(work(course))
    code = with_scores(f"if len(X) == 17: {reaction}\nreturn X @ w + b")
    probing = grade(work(course, code=code))
    assert probing["score"] < right["score"] and probing.status == status
    assert probing.at_once == right.at_once


def test_a_run_that_dies_among_the_hidden_checks_looks_the_same_at_once(
    course, grade, with_secret_check, tmp_path
):
    right = grade(work(course))
    edit(
        course / "solutions/margin/checks.py",
        "    X, w = rng.normal(size=(17",
        "    raise KeyboardInterrupt\n    X, w = rng.normal(size=(17",
    )
    export(course, "--roster", "roster.csv")
    with pytest.raises(KeyboardInterrupt):
        grade(work(course))
    died = Container(tmp_path / "autograder", course / "autograder.zip").results()
    assert died.at_once == right.at_once and died.status == "not_graded"
    assert "is not your grade" in died.tests("after_published")["Not graded"]["output"]


def test_a_broken_check_is_no_quiet_zero(course, grade, with_secret_check):
    edit(course / "solutions/margin/checks.py", "size=(17, 2))", "size=(17, 2), typo=1)")
    export(course, "--roster", "roster.csv")
    results = grade(work(course))
    later = results.tests("after_published")
    assert results.status == "grader_error" and "Not final" in later
    assert "score" not in later["margin.decision_values"] and results["score"] > 0
    assert "typo" in results.tests("hidden")["For staff"]["output"]


def test_typed_answers_look_the_same_at_once_under_any_key(course, grade):
    files = work(course)
    right = grade(files)
    template = course / "templates" / "margin" / "point_and_boundary.py"
    edit(template, "    return w @ x + b\n", "    return w @ x + b + 100\n")
    export(course, "--roster", "roster.csv")
    wrong = grade(files)
    assert wrong["score"] < right["score"] and wrong.at_once == right.at_once


def test_follow_through_earns_marks_but_never_answers_for_the_solution_at_once(course, grade):
    code = with_scores("return X @ w").replace("abs(X @ w + b)", "abs(decision_values(X, w, b))")
    results = grade(work(course, code=code))
    name = "margin.distance_to_boundary"
    assert results.tests("visible")[f"Public checks: {name}"]["output"].startswith("wrong")
    assert results.tests("after_published")[name]["status"] == "passed"


def test_public_failures_and_unreadable_work_show_at_once(course, grade):
    files = {"margin.py": with_scores("return X @ w"), "answers.txt": "id = 2026001\n1a = 2 +* 3"}
    shown = grade(files).tests("visible")
    assert "expected" in shown["Public checks: margin.decision_values"]["output"]
    assert shown["Public checks: margin.margin_width"]["status"] == "passed"
    assert (
        shown["Your answers"]["status"] == "failed" and "2 +* 3" in shown["Your answers"]["output"]
    )
    nothing = grade({"photo.heic": "\0"})
    assert nothing.tests("visible")["Your files"]["status"] == "failed"
    assert "Not final" in nothing.tests("after_published")
