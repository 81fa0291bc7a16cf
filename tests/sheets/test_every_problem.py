"""One variant of every built-in problem goes to every form, and is set in both languages."""

import pikepdf
import pytest

from grader.course.course import Course
from grader.problems.problem import problem_names
from grader.render.pdf import unprintable
from tests.banks import canvas, moodle
from tests.sheets.courses import mldrills, released
from tests.support import ROOT, copy_course, need

pytestmark = pytest.mark.slow

TOPICS = [topic for topic in Course(ROOT).topic_names() if (ROOT / "templates" / topic).is_dir()]
CUT_OFF = """all => all
    .filter(e => getComputedStyle(e).overflowX == "auto" && e.scrollWidth > e.clientWidth + 2)
    .map(e => e.closest(".question").querySelector("h2").innerText)"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return copy_course(tmp_path_factory.mktemp("course"), TOPICS, variants=1)


def test_html_and_pdf(root, page):
    need(not unprintable("한"), "A Korean font")
    (root / "class.csv").write_text("id,language\nen,en\nko,ko\n", encoding="utf-8")
    mldrills(root, "sheets", "core", "--roster", "class.csv", "--format", "html,pdf", "--out", "o")
    course = Course(root)
    count = sum(len(problem_names(course, topic)) for topic in TOPICS)
    for name in ("sheets/en", "sheets/ko", "keys/en", "keys/ko"):
        with pikepdf.open(root / "o" / f"{name}.pdf") as pdf, pdf.open_outline() as outline:
            assert len(outline.root) == count
        page.goto((root / "o" / f"{name}.html").as_uri())
        assert page.locator(".question").count() == count
        text = page.locator("main").inner_text()
        assert [line for line in text.splitlines() if "$" in line or "**" in line] == []
        for width in (360, 660):  # a phone, and A4 within its margins
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        # Paper has no scroll bar.
        assert page.locator("math, table").evaluate_all(CUT_OFF) == []


# Both exports are made from the same typeset pools, so each language goes through one.
@pytest.mark.parametrize(("lms", "language"), [(moodle, "en"), (canvas, "ko")], ids=["en", "ko"])
def test_exports(root, lms, language):
    out = f"{lms.NAME}-{language}"
    mldrills(root, "export", "core", "--to", lms.NAME, "--lang", language, "--out", out)
    lms.assert_marks_as_we_do(root / out, released(root), language)
