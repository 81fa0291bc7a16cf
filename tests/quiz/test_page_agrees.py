"""The practice page, in Chromium, against the terminal's marking of the same typed answers."""

import random

import pytest

from grader.course.course import Course
from grader.problems.asking import ask
from grader.problems.closeness import entries
from grader.problems.following import Earlier, follow_through
from grader.problems.part_marks import mark_part, read_part
from grader.problems.problem import load_problem
from grader.problems.typed import Unreadable
from grader.quiz.page import page_records, practice_page
from grader.records.questions import Variant
from tests.problems.authored import write_problem

pytestmark = pytest.mark.slow
CHAIN = """
    draw = dict

    @number(places=3)
    def norm(n):
        return np.sqrt(n)

    @number(places=3)
    def width(norm):
        return 2 / norm

    @vector(places=2)
    def scaled(width, norm):
        return [100 * width, np.exp(3 * width) * norm]

    @vector()
    def matrix(n):
        return [4, 1, 1, 15 + n]
"""
FILL_AND_CHECK = """rounds => rounds.map((texts) => {
  document.querySelectorAll("#parts input").forEach((field, i) => { field.value = texts[i]; });
  document.querySelector("#check").click();
  return [...document.querySelectorAll(".verdict")].map((p) => [p.classList[1], p.textContent]);
})"""


@pytest.fixture
def question(root, page):
    write_problem(root, "chain", CHAIN)
    course = Course(root)
    problem, variant = load_problem(course, "margin", "chain"), Variant({"n": 6})
    asked, records = ask(problem, variant, "en"), page_records("en", [(problem, [variant], 1)])[0]
    (root / "page.html").write_text(practice_page(course, {problem: records}), "utf-8")
    page.goto((root / "page.html").as_uri())
    page.get_by_text("This page reads decimals and fractions").wait_for()
    return asked


def terminal(question, texts):
    """Each part's verdict and explanation, and the answers that are carried on."""
    verdicts, earlier = [], {}
    for part, text in zip(question.parts, texts, strict=False):
        try:
            given = read_part(part, text)
        except Unreadable:
            verdicts.append(("unsure", ""))
            continue
        mark = mark_part(question, part, given, earlier)
        verdicts.append(("right" if mark.earned else "wrong", mark.explanation))
        if mark.earned:
            earlier[part.name] = Earlier(part, given, mark.unrounded)
    return verdicts, earlier


def test_what_students_type_gets_the_terminals_verdict_and_words(question, page):
    rounds = [
        ["2.449", "0.817", "81.7, 28.41", "[[4, 1], [1, 21]]"],
        ["2.449.", "2/2.449", "(81.65; 28.37)", "[4 1; 1 21]."],
        ["2,4495", "0.818", "28.37, 81.65", "[[ 4.  1.] [ 1. 21.]]"],
        ["-2.449", "1.633", "81.65, 3", "4, 1, 1, -21"],
        ["2.4", "0.815", "", "(4, 1), (1, 21)"],
    ]
    for texts, shown in zip(rounds, page.evaluate(FILL_AND_CHECK, rounds), strict=True):
        for (kind, said), (page_kind, text) in zip(
            terminal(question, texts)[0], shown, strict=True
        ):
            assert page_kind == kind, texts
            assert said in text or kind == "right", texts


def test_follow_through_at_the_edge_of_the_tolerance_is_never_called_wrong(question, page):
    rng, rounds = random.Random(0), []
    for _ in range(300):
        texts = []
        for part in question.parts:
            followed = follow_through(part, terminal(question, texts)[1])
            target = rng.choice([part.answer, *(own.answer for own in followed)])
            errors = [0.999, -0.999, rng.uniform(-2, 2)]
            texts.append(
                ", ".join(str(x + rng.choice(errors) * part.tolerance) for x in entries(target))
            )
        rounds.append(texts)
    pairs = [
        (ours[0], theirs[0])
        for texts, shown in zip(rounds, page.evaluate(FILL_AND_CHECK, rounds), strict=True)
        for ours, theirs in zip(terminal(question, texts)[0], shown, strict=True)
    ]
    assert ("right", "wrong") not in pairs
    assert pairs.count(("wrong", "right")) < pairs.count(("wrong", "wrong")) / 10
