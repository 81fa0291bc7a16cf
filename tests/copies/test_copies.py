"""Likely copies: planted ones are found, and a class of independent students is left alone."""

import ast
import inspect
import random
import re

import pytest

from grader.copies.cases import find_evidence, flag_copies
from grader.copies.course_text import CourseText
from grader.course.course import Course
from grader.course.stubs import stub_file
from grader.gradebook.results import Results, StudentResult
from grader.records.calls import Code
from grader.submissions.entries import Fate
from grader.submissions.listing import Listing
from tests.grading.made_up import Teacher, released_course, typed_answers
from tests.support import ROOT, solution

TOPICS = ("margin", "hinge", "smo")
COURSE = Course(ROOT)
COMMENTS = [
    f"{verb} the {noun}"
    for verb in ("compute", "now get", "work out", "first we need", "return", "TODO: check")
    for noun in ("scores", "dot product", "norm of w", "errors", "bounds", "loss", "result", "gap")
]
UNUSUAL = """
def decision_values(X, w, b):
    found, cursor = {}, len(X) - 1
    while cursor >= 0:
        running = b * 1.0
        for left, right in zip(list(X[cursor])[::-1], list(w)[::-1]):
            running = running + float(left) * float(right)
        found[cursor] = running
        cursor -= 1
    return np.array([found[at] for at in sorted(found)])
"""
REMARK = "def margin_width(w):\n    # {}\n    return 2 / np.linalg.norm(w)\n"


def bare(source):
    """Each function of the source by name, without docstrings or comments."""
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    for node in functions:
        node.body, node.decorator_list = node.body[bool(ast.get_docstring(node)) :], []
    return {node.name: ast.unparse(node) + "\n" for node in functions}


def renamed(source, rng):
    own = {
        n.id
        for n in ast.walk(ast.parse(source))
        if isinstance(getattr(n, "ctx", 0), ast.Store) and isinstance(n, ast.Name)
    }
    suffix = rng.randrange(10_000)
    return re.sub(r"\w+", lambda word: word[0] + f"_{suffix}" * (word[0] in own), source)


@pytest.fixture(scope="module")
def material():
    """By topic: its styles of right code, and each exercise's known mistakes."""
    found = {}
    for topic in map(COURSE.topic, TOPICS):
        files = sorted((ROOT / "tests" / "right" / topic.name).glob("*.py"))
        styles = [
            bare(text) for text in (solution(topic.name), *(f.read_text("utf-8") for f in files))
        ]
        mistakes = {
            e.name: [
                text.replace(name, e.name, 1)
                for m in e.mistakes
                for name, text in bare(inspect.getsource(m.behaviour)).items()
            ]
            for e in topic.exercises
        }
        found[topic.name] = styles, mistakes
    return found


def independent(material, number):
    """Someone with a habit, who strays from it, slips, and chooses their own names and comments."""
    rng, files = random.Random(number), {}
    habit, strays = rng.choice((0, 0, 1, 1, 1, 2)), rng.choice((0, 0.3, 1))
    for topic, (styles, mistakes) in material.items():
        texts = []
        for name, wrong in mistakes.items():
            style = rng.choice(styles) if rng.random() < strays else styles[habit]
            text = rng.choice(wrong) if rng.random() < 0.15 else style[name]
            texts.append(f"# {rng.choice(COMMENTS)}\n" * (rng.random() < 0.3) + text)
        files[topic] = renamed("\n".join(texts), rng)
    return files


def flagged(classroom, groups={}):  # noqa: B006
    """Each flagged student's messages, and the notices."""
    listings, students = {}, []
    for id, files in classroom.items():
        opened = (Fate("", "graded", ""),)
        student = StudentResult(
            id, "", "en", "graded", 1, 1, group=groups.get(id, ""), files=opened
        )
        students.append(student)
        listings[id] = Listing.of(Code(files))
    evidence = find_evidence(CourseText(COURSE, TOPICS), students, listings.get, None, "en")
    results, _cases = flag_copies(Results(None, TOPICS, "plain", students=students), evidence)
    assert {(s.status, s.score) for s in results.students} == {("graded", 1)}
    assert all(f.kind == "similar" and not f.holds for s in results.students for f in s.flags)
    found = {s.id: " ".join(f.message for f in s.flags) for s in results.students if s.flags}
    return found, results.notices


@pytest.mark.slow
def test_three_hundred_with_planted_copies(material):
    rng = random.Random(0)
    classroom = {str(number): independent(material, number) for number in range(300)}
    for id in ("1", "2", "3"):
        classroom[id]["margin"] += renamed(UNUSUAL, rng)
    for id in ("4", "5"):
        classroom[id]["margin"] += REMARK.format(
            "my brother says the two is for both kerbs of the road"
        )
    for id in ("6", "7"):
        classroom[id]["margin"] += REMARK.format(
            "형이 도로 양쪽 연석 때문에 두 배라고 알려 줬는데 맞겠지"
        )
    classroom["8"]["smo"] = solution("smo")
    found, _notices = flagged(classroom)
    expected = dict.fromkeys("123", "unusual code") | dict.fromkeys("4567", "unusual comments")
    for id, words in (expected | {"8": "reference solution"}).items():
        assert words in found.pop(id)
    assert len(found) <= 3, found


@pytest.mark.slow
@pytest.mark.parametrize(("size", "first"), [(12, 0), (12, 3000), (30, 1000), (30, 6000)])
def test_a_small_class_has_only_its_planted_copy_flagged(material, size, first):
    classroom = {str(n): independent(material, first + n) for n in range(size)}
    for id in "12":
        classroom[id]["margin"] += renamed(UNUSUAL, random.Random(id))
    assert sorted(flagged(classroom)[0]) == ["1", "2"]


def test_in_a_small_class_of_own_work_a_solution_of_usual_length_is_evidence(material):
    _reference, loops, other = ({"smo": "\n".join(one.values())} for one in material["smo"][0])
    rest = {str(number): {"margin": solution("margin")} for number in range(8)}
    found, _notices = flagged(rest | {"a": loops, "b": loops, "c": other, "d": other})
    assert sorted(found) == list("abcd")


@pytest.mark.slow
def test_a_whole_submission_of_usual_functions_is_found_by_its_mix():
    def work(number):
        rng = random.Random(number)
        names = [e.name for topic in TOPICS for e in COURSE.topic(topic).exercises]
        return {"smo": "".join(f"def {n}(x):\n    return x + {rng.randrange(8)}\n" for n in names)}

    found, _notices = flagged({str(n): work(n) for n in range(100)} | {"copy": work(7)})
    assert sorted(found) == ["7", "copy"]


def test_a_group_is_no_pair_but_all_its_members_are_flagged_with_an_outsider():
    work, team = {"margin": UNUSUAL}, {"a": "team", "b": "team"}
    assert flagged({"a": work, "b": work}, team)[0] == {}
    assert sorted(flagged({"a": work, "b": work, "c": work}, team)[0]) == ["a", "b", "c"]


def test_what_the_course_gives_and_the_short_solution_are_no_evidence():
    stubs = {topic: stub_file(COURSE.topic(topic)) for topic in TOPICS}
    hint = max(COURSE.topic("margin").exercises[0].hints["en"], key=len)
    for work in (stubs, {"margin": solution("margin")}, {"margin": REMARK.format(hint)}):
        assert flagged({"a": work, "b": work}) == ({}, [])


def test_a_reference_solution_that_many_have_is_said_once():
    found, (notice,) = flagged({str(number): {"smo": solution("smo")} for number in range(12)})
    assert found == {}
    assert "`pair_update` (12 students)" in notice


@pytest.mark.slow
def test_answers_that_fit_a_classmates_numbers(tmp_path):
    released_course(tmp_path / "course", ("margin", "rbf"), variants=20)
    teacher = Teacher(tmp_path)
    sheets = {str(n): typed_answers(teacher.problems, str(n), 0.4) for n in range(1, 60)}
    sheets["60"] = teacher.answers("7", signed=False)
    teacher.grade({f"{id}/answers.txt": text for id, text in sheets.items()})
    found = {
        id: flag["message"]
        for id, student in teacher.students().items()
        for flag in student["flags"]
        if flag["kind"] == "similar"
    }
    assert found == dict.fromkeys(
        ("7", "60"), "Wrong answers of 60 are right for the numbers of 7."
    )
    assert 'href="report/copies-1.html"' in teacher.text("report.html")
    key = re.search("1a = (.*)", sheets["60"])[1]
    assert teacher.text("report/copies-1.html").count(f"<b>{key}</b>") >= 2
    assert "numbers of" not in teacher.text("feedback/60.html")
