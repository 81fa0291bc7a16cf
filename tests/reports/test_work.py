"""The work itself on the pages: questions, code and marked lines."""

import re
from html import unescape

import pytest

from grader.gradebook.results import Lateness, ScoredItem
from grader.records.calls import Code
from grader.records.results import Crash, Diagnosis, Outcome
from grader.render.text_maths import formula
from grader.reports.code_view import exercise_html
from grader.reports.question_view import text_html
from grader.submissions.listing import Listing
from tests.grading.made_up import HALF_WIDTH

CELLS = (
    "def _length(w):\n    return w.norm()",
    "def broken(:\n    pass\n\n"
    'def width(w):\n    """The task."""\n    half = 1 < 2\n    return half / _length(w)\n',
)


def shown(name="width", **fields):
    item = ScoredItem("margin", name, "code", Outcome.CRASHED, 0, 1, **fields)
    return exercise_html(Listing.of(Code(cells=CELLS)), item, {"width", "broken"}, reveal=False)


def marked(html):
    return re.findall(r'<mark data-n="(\d+)">\s*(.*)', html)


def test_the_line_at_fault_is_marked_in_the_students_own_cell():
    crash = Crash("1", 2, hidden=False)
    assert marked(shown(crash=crash)) == [("2", "return w.norm()")]
    both = marked(shown(crash=crash, diagnosis=Diagnosis("x", 6)))
    assert both == [("6", "half = 1 &lt; 2"), ("2", "return w.norm()")]
    assert marked(shown(crash=Crash("1", 2, hidden=True))) == []


def test_a_function_comes_with_its_helpers_and_is_shown_despite_a_syntax_error():
    assert re.findall(r"def (\w+)", shown()) == ["width", "_length"]
    assert re.findall(r"def (\w+)", shown("broken")) == ["broken"]


@pytest.mark.parametrize(
    "latex",
    [r"x_1 + 2.5x^2 - 10", r"e^{-0.5 \cdot 12}", r"\frac12 w", r"\sqrt{13} < 7770001", "10^{23}"],
)
def test_a_formula_keeps_its_numbers(latex):
    text = unescape(re.sub("<[^>]*>", "", str(text_html(f"Take 3 of ${latex}$ <b>."))))
    assert text == f"Take 3 of {formula(latex)} <b>.\n"


def test_lateness_shows_the_minutes_that_began_a_day():
    assert Lateness(late=True, seconds=2 * 86400 + 31 * 60).in_words == "2 d 0 h 31 min late"
    assert Lateness(late=True, seconds=86400 + 5).in_words == "1 d 0 h 1 min late"


@pytest.mark.slow
def test_a_mistake_of_few_is_not_blamed_for_an_item_that_most_left_blank(teacher):
    blank = HALF_WIDTH.partition("def margin_width")[0]
    teacher.grade(
        {f"{n}/margin.py": HALF_WIDTH if n < 1 else blank for n in range(4)},
        what=("--topics", "margin"),
    )
    again = teacher.text("report.html").partition('class="again"')[2].partition("</ol>")[0]
    assert "3 not attempted, 1 wrong." in again


@pytest.mark.slow
def test_from_the_report_to_the_work_in_a_browser(teacher, page):
    crashes = HALF_WIDTH.replace("np.linalg.norm(w))\n", "w.length)\n")
    files = {"1/margin.py": crashes, "2/answers.txt": "1a = 987", "4/a.rtf": "{\\rtf1 x}"}
    files |= {f"3/{name}": text for name, text in teacher.full_marks("3").items()}
    teacher.grade(files, *teacher.roster("id,name,language\n1,Ada,\n2,Ben,\n3,Cai,\n4,Dan,ko\n"))
    report = (teacher.out / "report.html").as_uri()

    def names():
        return [text[:3] for text in page.locator(".students tbody tr:visible a").all_inner_texts()]

    page.goto(report)
    assert not re.search("[가-힣]", page.text_content("body"))
    assert names() == ["Ben", "Ada", "Dan", "Cai"]
    for order in (["Ben", "Ada", "Cai", "Dan"], ["Cai", "Ada", "Ben", "Dan"]):
        page.get_by_role("button", name="Score").click()
        assert names() == order
    page.select_option("#standing", "unreadable")
    assert names() == ["Dan"]
    page.select_option("#standing", "")
    page.fill("#search", "ADA")
    page.click(".students tbody tr:visible a")
    assert "w.length" in page.inner_text(".item mark")

    page.goto(report)
    page.click("[id='item-1a'] a")
    key = re.search("1a = (.*)", teacher.answers("2"))[1]
    assert page.inner_text("tr:has-text('Ben')").split("\t")[1] == key
    page.click("tr >> text=Ben")
    assert "Typed: 987" in page.inner_text(".item:target")
    page.click("text=What the student sees")
    assert "Write decision_values" in page.inner_text(".steps")
    assert "Key:" not in page.text_content("body")
    options = [o for q in teacher.problems.questions("2", "en") for p in q.parts for o in p.options]
    assert page.locator(".options li").count() == len(options) > 0
