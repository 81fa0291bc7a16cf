import io
import json
import re
from dataclasses import replace
from urllib.parse import unquote

import numpy as np
import pytest
from PIL import Image

from grader.problems.marking import mark_answers
from grader.problems.numbers import show_answer
from grader.render.figures import draw_figure
from grader.render.html import to_html
from grader.render.question import question_html
from tests.sheets.courses import (
    ONLY_NUMBER,
    add_problem,
    contents,
    mldrills,
    released,
    small_course,
    text_of,
)
from tests.support import copy_course, need

ROSTER = "id,name,language\n00123,<b>Ada</b> & $x$,\n../a,=1+1,en\nx#,김하늘,ko\n"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = small_course(tmp_path_factory.mktemp("course"))
    (root / "class.csv").write_text(ROSTER, encoding="utf-8")
    mldrills(root, "sheets", "core", "--roster", "class.csv", "--out", "out")
    return root


@pytest.fixture
def plain(tmp_path):
    """A course with no figure to draw."""
    root = copy_course(tmp_path, ["margin"], 30)
    with (root / "course.toml").open("a", encoding="utf-8") as file:
        file.write('[assignments.core]\nproblems = ["margin/width_from_weights", ')
        file.write('"margin/what_is_the_margin", "margin/rescaled_weights"]\n')
    return root


def read_key(out):
    return json.loads((out / "keys" / "key.json").read_text(encoding="utf-8"))


@pytest.mark.slow
def test_thirty_sheets_differ_and_each_has_its_solutions(plain):
    mldrills(plain, "sheets", "core", "--count", 30, "--out", "out")
    files = contents(plain / "out")
    ids = [str(number) for number in range(1, 31)]
    pages = {f"{folder}/{id_}.html" for folder in ("sheets", "keys") for id_ in ids}
    assert files.keys() == pages | {
        "keys/key.json",
        "keys/marking-grid.html",
        "answers.csv",
        "answers.xlsx",
        ".mldrills-sheets.json",
    }
    assert [student["id"] for student in read_key(plain / "out")["students"]] == ids
    # Two of 30 students may share the pick from three small pools; most cannot.
    assert len({files[f"sheets/{id_}.html"].split(b"<main")[1] for id_ in ids}) >= 28


@pytest.mark.slow
def test_answers_copied_from_the_key_earn_full_marks(root):
    key = read_key(root / "out")
    assert key["format"] == 1
    for student in key["students"]:
        lines = [
            part["label"] + " = " + re.sub(r"[]['\"]", "", str(part["answer"]))
            for problem in student["problems"]
            for part in problem["parts"]
        ]
        questions = released(root).questions(student["id"], student["language"])
        items, flags = mark_answers(questions, "\n".join(lines), student["id"])
        assert [item.outcome for item in items] == ["passed"] * len(lines)
        assert not flags
        assert [p["statement"] for p in student["problems"]] == [q.statement for q in questions]


def test_the_key_agrees_with_its_own_parameters(root):
    for student in read_key(root / "out")["students"]:
        problem = student["problems"][0]
        (w1, w2), width = problem["params"]["w"], problem["parts"][2]
        assert (problem["name"], width["label"]) == ("point_and_boundary", "1c")
        assert (width["kind"], width["tolerance"]) == ("number", 0.0005)
        assert width["answer"] == pytest.approx(2 / (w1**2 + w2**2) ** 0.5)
        assert width["mistakes"]["half_width"] == pytest.approx(width["answer"] / 2)


def test_a_sheet_holds_nothing_of_the_key(root):
    sheet, solved = (
        unquote((root / "out" / folder / "00123.html").read_text(encoding="utf-8"))
        for folder in ("sheets", "keys")
    )
    width = released(root).questions("00123", "en")[0].parts[2]
    marks = ["ONLYSOLVED", "WHYTRUE", "WHYFALSE", "WORKING", 'class="true"', 'class="key"']
    for mark in [*marks, f">{show_answer(width)}<"]:
        assert mark in solved
        assert mark not in sheet


@pytest.mark.slow
def test_names_stay_text_and_languages_follow_the_roster(root, page):
    files = {path.name for path in (root / "out" / "sheets").iterdir()}
    assert len(files) == 3 and "00123.html" in files
    assert not (root / "out" / "a.html").exists()
    requests, seen = [], {}
    page.on("request", lambda request: requests.append(request.url))
    for name in files:
        page.goto((root / "out" / "sheets" / name).as_uri())
        student, id_, _points = page.locator("dd").all_inner_texts()
        seen[id_] = student, page.locator("html").get_attribute("lang")
        assert page.locator("b, i, script").count() == 0
        assert f"student = {id_}\n1a = " in page.locator(".notes").inner_text()
    assert seen == {
        "00123": ("<b>Ada</b> & $x$", "en"),
        "../a": ("=1+1", "en"),
        "x#": ("김하늘", "ko"),
    }
    assert len([url for url in requests if not url.startswith("data:")]) == 3  # self-contained


@pytest.mark.slow
def test_a_phone_shows_maths_and_figures_without_sideways_scrolling(root, page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((root / "out" / "keys" / "00123.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True, True]
    top, bottom = page.locator("math[display=block] mfrac").first.locator("> *").all()
    assert top.bounding_box()["y"] < bottom.bounding_box()["y"]


@pytest.mark.slow
def test_a_long_formula_wraps_and_punctuation_stays_with_its_formula(page):
    terms = " + ".join(f"(-{n}) \\cdot {n}" for n in range(1, 9))
    texts = [f"$f = {terms} < -1$.", "So $w = (1, 4, 5)$."]
    long, short = to_html(texts).values()
    page.set_content(f'<div style="width: 200px">{long}</div><div style="width: 0">{short}</div>')
    first, second = page.locator("div").all()
    assert first.evaluate("div => div.scrollWidth") <= 200
    assert first.text_content() == "f=" + "+".join(f"(−{n})⋅{n}" for n in range(1, 9)) + "<−1."
    formula, with_stop = (second.locator(tag).bounding_box() for tag in ("math", "span"))
    assert with_stop["x"] + with_stop["width"] > formula["x"] + formula["width"]


@pytest.mark.slow
def test_a_sheet_printed_from_the_browser_is_named_on_every_page(root, page, tmp_path):
    page.goto((root / "out" / "sheets" / "00123.html").as_uri())
    need(int(page.context.browser.version.split(".")[0]) >= 131, "A Chromium with page footers")
    page.pdf(path=tmp_path / "printed.pdf")
    pages = text_of(tmp_path / "printed.pdf").split("\f")[:-1]
    assert len(pages) > 1
    assert all("core · 00123 · <b>Ada</b> & $x$" in text for text in pages)


@pytest.mark.parametrize("low", [0, -10.5, -25000])
def test_no_label_is_cut_off_a_figure(root, low):
    def figure(ax, _solved):
        ax.plot([0, 1], [low, 1])
        ax.set(xlabel="θ", ylabel="J(θ)", title="y")

    question = replace(released(root).questions("00123", "en")[0], figure=figure)
    png = draw_figure(question, solved=False, kind="png")
    ink = np.array(Image.open(io.BytesIO(png)).convert("L")) < 200
    assert ink.any() and ink.sum() == ink[1:-1, 1:-1].sum()


def test_fragments_are_those_of_the_sheet(root):
    questions = released(root).questions("00123", "en")
    fragments = question_html([*questions, questions[0]], solved=False)
    sheet = (root / "out" / "sheets" / "00123.html").read_text(encoding="utf-8")
    assert len(fragments) == len(questions) + 1
    assert all(fragment in sheet for fragment in fragments)


def test_lang_is_the_default_for_students_without_one(plain):
    (plain / "class.csv").write_text(ROSTER, encoding="utf-8")
    mldrills(plain, "sheets", "core", "--roster", "class.csv", "--lang", "ko", "--out", "out")
    assert [s["language"] for s in read_key(plain / "out")["students"]] == ["ko", "en", "ko"]
    assert "학번" in (plain / "out" / "sheets" / "00123.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_more_students_move_nobody_and_redraw_moves_everyone(plain):
    def build(*options):
        mldrills(plain, "sheets", "core", "--out", "out", *options)
        return [(plain / "out" / "sheets" / f"{n}.html").read_bytes() for n in (1, 2, 3)]

    first = build("--count", 3)
    assert build("--count", 5) == first
    assert build("--count", 3, "--redraw") != first
    assert (plain / "releases" / "core.1.json").exists()


@pytest.mark.slow
def test_a_seed_touches_no_release_and_no_secret(plain):
    for seed, out in (("week 1", "a"), ("week 1", "b"), ("week 2", "c")):
        mldrills(plain, "sheets", "core", "--count", 2, "--seed", seed, "--out", out)
    assert contents(plain / "a") == contents(plain / "b") != contents(plain / "c")
    assert not (plain / "releases").exists() and not (plain / ".mldrills").exists()
    sheet = (plain / "a" / "sheets" / "1.html").read_text(encoding="utf-8")
    assert "for practice" in sheet and "answers.txt" not in sheet


def test_a_practice_set_holds_no_graded_numbers(tmp_path):
    root = copy_course(tmp_path, ["margin"], 38)  # as many as the problem has
    add_problem(root, "small", ONLY_NUMBER, "# T\n## total\nFind.\n## solution\nSo.\n")
    with (root / "course.toml").open("a", encoding="utf-8") as file:
        file.write('[assignments.core]\nproblems = ["margin/small"]\n')
    mldrills(root, "sheets", "core", "--count", 1, "--out", "graded")
    mldrills(root, "sheets", "core", "--count", 20, "--seed", 1, "--out", "practice")
    graded = {variant.params["a"] for variant in released(root).release.problems[0].variants}
    practice = {s["problems"][0]["params"]["a"] for s in read_key(root / "practice")["students"]}
    assert len(graded) > 20 and len(practice) > 1
    assert graded.isdisjoint(practice)


@pytest.mark.slow
def test_a_practice_set_holds_no_concept_question_that_is_graded(tmp_path):
    root = copy_course(tmp_path, ["margin"], 2)

    def asked(*options):
        mldrills(root, "sheets", "core", "--count", 1, "--out", "out", *options)
        return {problem["name"] for problem in read_key(root / "out")["students"][0]["problems"]}

    before, on_request = asked("--seed", 1), asked("--seed", 1, "--concepts")
    graded = asked()
    assert "rescaled_weights" in graded - before and "point_and_boundary" in before
    assert on_request == graded
    assert asked("--seed", 1, "--concepts") == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("cor --count 2", "Did you mean `core`"),
        ("core", "either --roster FILE or --count N"),
        ("core --count 2 --roster twins.csv", "either --roster FILE or --count N"),
        ("core --count 0", "--count"),
        ("core --count 2 --format docx", "`docx` is not html"),
        ("core --count 2 --seed 1 --redraw", "only one"),
        ("core --roster missing.csv", "missing.csv"),
        ("core --roster twins.csv", "also on line 2"),  # one file on a case-blind disk
        ("core --count 2 --out course.toml", "is a file"),
    ],
)
def test_bad_input_writes_nothing(plain, arguments, cause):
    (plain / "twins.csv").write_text("id,name\nab1,Ada\nAB1,Bob\n", encoding="utf-8")
    before = contents(plain)
    assert cause in mldrills(plain, "sheets", "--out", "out", *arguments.split(), status=2)
    assert contents(plain) == before and not (plain / "out").exists()


def test_a_roster_language_that_the_course_lacks_is_refused(plain):
    settings = plain / "course.toml"
    settings.write_text(settings.read_text("utf-8").replace('"en", "ko"', '"en"'), "utf-8")
    (plain / "class.csv").write_text(ROSTER, encoding="utf-8")
    said = mldrills(plain, "sheets", "core", "--roster", "class.csv", "--out", "out", status=2)
    assert "gives x# the language `ko`" in said


CODE = "from grader import number\ndef draw(rng): return {}\n@number()\ndef x(): return 1\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "statement", "cause"),
    [
        (CODE, r"$\nosuchcommand{x}$", "could not be typeset"),
        (CODE, "```", "code block"),
        (CODE + "def figure(ax): ax.set_title('마진')\n", "", "figure's font"),
    ],
    ids=["formula", "fence", "glyph"],
)
def test_a_faulty_template_is_named_and_freezes_nothing(tmp_path, code, statement, cause):
    root = copy_course(tmp_path, ["margin"], 1)
    add_problem(root, "faulty", code, f"# T\n{statement}\n## x\nFind.\n## solution\nSo.\n")
    said = mldrills(root, "sheets", "core", "--count", 1, "--out", "new/out", status=2)
    assert "templates/margin/faulty" in said and cause in said
    assert not (root / "releases").exists() and not (root / "new").exists()


def test_an_assignment_without_problems_is_refused(tmp_path):
    root = copy_course(tmp_path, ["margin"], 1)
    with (root / "course.toml").open("a", encoding="utf-8") as file:
        file.write("[assignments.core]\nproblems = []\n")
    assert "no problems" in mldrills(root, "sheets", "core", "--count", 1, "--out", "o", status=2)
    assert not (root / "releases").exists()
