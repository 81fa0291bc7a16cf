"""What people read: the summary, grades.csv, the feedback pages and the report."""

import re
import shutil

import pytest

from tests.grading.made_up import HALF_WIDTH, RIGHT, Teacher, to_csv, write_files

pytestmark = pytest.mark.slow

QUOTES_ITS_INPUT = RIGHT + (
    "def margin_width(w):\n"
    "    if len(w) == 7:\n"
    "        print('printed', w)\n"
    "        raise ValueError(f'quoted {w}')\n"
    "    return 2 / np.linalg.norm(w)\n"
)
MARKUP = (
    "def decision_values(X, w, b):\n    raise ValueError('<script>document.title=1</script>')\n"
)
TRIPLE = HALF_WIDTH.replace("1 / np.linalg", "3 / np.linalg")
ROSTER = [
    ("id", "name", "language"),
    ("half1", "Ada Okafor", ""),
    ("half2", "김하늘", "ko"),
    ("triple1", "Ben Ortiz", ""),
    ("triple2", "Chloe Martin", ""),
    ("quoter", "Dev Patel", ""),
    ("zero", "Emma Lind", ""),
    ("unread", "Finn Berg", ""),
    ("absent", "Gil Sousa", ""),
]


def marked(html):
    return re.findall(r"<mark [^>]*>(.*)", html)


@pytest.fixture(scope="module")
def graded(tmp_path_factory, released):
    """One class, graded by the real command with its output piped as on Korean Windows."""
    folder = tmp_path_factory.mktemp("graded")
    shutil.copytree(released, folder / "course")
    teacher = Teacher(folder)
    code = {"half1": HALF_WIDTH, "half2": HALF_WIDTH, "triple1": TRIPLE, "triple2": TRIPLE}
    files = {f"{student}/margin.py": text for student, text in code.items()}
    files |= {"quoter/margin.py": QUOTES_ITS_INPUT, "zero/margin.py": MARKUP}
    files |= teacher.typed("half1", "half1/") | {"unread/✓ ‖w‖ − —.hwp": "x"}
    write_files(folder / "class", files)
    arguments = (folder / "class", *teacher.roster(to_csv(ROSTER)))
    teacher.done = teacher.command(*arguments, env={"PYTHONIOENCODING": "cp949"}, encoding="cp949")
    return teacher


def test_output_piped_as_cp949(graded):
    assert (graded.done.returncode, graded.done.stderr) == (0, "")
    assert "김하늘" in graded.done.stdout


def test_no_submission_an_unreadable_one_and_zero_differ_everywhere(graded, page):
    words = {"absent": "did not submit", "unread": "could not be read", "zero": "graded"}
    assert [graded.students()[id]["status"] for id in words] == ["missing", "unreadable", "graded"]
    assert {id: graded.standings()[id] for id in words} == words
    assert [graded.scores()[id] for id in words] == [None, None, 0]
    for id, shown in (words | {"zero": "0 / "}).items():
        assert re.search(rf"(?m)^.{id} .*{shown}", graded.done.stdout)
        page.goto((graded.out / "report.html").as_uri())
        assert shown in page.locator(".students tr", has_text=f"({id})").inner_text()
        page.click(f".students >> text=({id})")
        assert page.inner_text(".total").startswith(shown)


def test_feedback_holds_nothing_of_a_classmates(graded):
    for id, name, _language in ROSTER[1:]:
        text = graded.text(f"feedback/{id}.html")
        assert name in text
        assert [n for i, n, _ in ROSTER[1:] if i != id and (n in text or f"{i}<" in text)] == []


def test_feedback_holds_no_hidden_input(graded):
    student, text = graded.students()["quoter"], graded.text("feedback/quoter.html")
    detail = graded.items("quoter")["margin_width"]["detail"]
    hidden = re.findall(r"\d\.\d{3}", detail + student["output"])
    assert len(hidden) >= 7
    assert [word for word in hidden if word in text] == []
    assert all(word in graded.text("report/student-quoter.html") for word in hidden)
    # The line on which a hidden check crashed is marked for the instructor alone.
    assert not any("raise ValueError" in line for line in marked(text))
    assert "raise ValueError" in marked(graded.text("report/student-quoter.html"))[-1]
    assert "Works for a weight vector of any length" in text


def test_feedback_names_the_mistake_in_the_students_language(graded):
    assert "This is the distance to one edge." in graded.text("feedback/half1.html")
    korean = graded.text("feedback/half2.html")
    assert '<html lang="ko">' in korean
    assert "한쪽 가장자리" in korean
    assert "passed<" not in korean


def test_feedback_shows_a_students_text_as_text(graded):
    text = graded.text("feedback/zero.html")
    assert "&lt;script&gt;document.title=1" in text
    assert "<code>margin_width</code>" in text.partition("margin_width</code>")[2]


def test_the_report_says_what_to_teach_again(graded, page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto((graded.out / "report.html").as_uri())
    assert fetched == [page.url]
    assert "2 of 6: This is the distance to one edge." in page.inner_text(".again")
    known, unrecognised = page.locator("table.groups").all_inner_texts()
    assert re.search(r"(?s)half_width.*Ada Okafor.*김하늘", known)
    assert re.search(r"(?s)returned 0\.6.*Ben Ortiz.*Chloe Martin", unrecognised)
    assert "Finn Berg" in page.inner_text("#person ~ table >> nth=0")
    assert page.locator("svg circle").count() > 0
    assert sum(map(int, page.locator("svg >> nth=0").locator(".value").all_text_contents())) == 6
    # Five of six passed it, and earned 2 + 7, 2, 2, 2 and 2 elsewhere; the sixth earned nothing.
    assert graded.answer_points == 7
    row = page.inner_text("[id='item-margin.decision_values']")
    assert row.split()[-2:] == ["83%", "0.44"]


@pytest.mark.parametrize(
    "name",
    [
        "report.html",
        "feedback/half2.html",
        "feedback/zero.html",
        "report/student-zero.html",
        "report/item-1a.html",
        "report/item-margin.decision_values.html",
    ],
)
def test_a_page_fits_a_phone_and_runs_no_script_but_the_class_tables(graded, page, name):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((graded.out / name).as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("script").count() == (name == "report.html")


def test_an_item_that_everyone_passed_has_no_discrimination(teacher):
    teacher.grade(teacher.typed("1", "1/") | {"2/answers.txt": teacher.answers("2").split("1b")[0]})
    report = teacher.text("report.html")
    assert re.search(r'id="item-1a".*\n.*100%.*undefined', report)
    assert not re.search(r"(?i)\bnan\b", report)


def test_worked_solutions_only_when_asked_and_only_for_graded_work(teacher):
    options = (teacher.typed("1", "1/"), *teacher.roster("id\n1\n2\n"))
    teacher.grade(*options)
    assert "<math" not in teacher.text("feedback/1.html")
    teacher.grade(*options, "--solutions")
    assert "<math" in teacher.text("feedback/1.html")
    assert "<math" not in teacher.text("feedback/2.html")


def test_names_and_ids_stay_text(teacher, page):
    texts = ["=1+1", "<b>", "../a", "@x", "[red]", "con", "a#b%20"]
    listed = teacher.roster(to_csv([("id", "name"), ("7", "Ada"), *((t, t) for t in texts)]))
    said = teacher.grade({"7/answers.txt": "", "7/\x1b[2J.txt": ""}, *listed)
    assert all(f"{text} {text}" in said for text in texts)
    assert "\x1b" not in said
    safe = ["'=1+1", "<b>", "../a", "'@x", *texts[4:]]
    assert [(r["id"], r["name"]) for r in teacher.table("grades.csv")[1:]] == [(t, t) for t in safe]
    assert len(list((teacher.out / "feedback").iterdir())) == len(texts) + 1
    assert [path.name for path in teacher.out.glob("*.html")] == ["report.html"]
    for text in texts:
        page.goto((teacher.out / "report.html").as_uri())
        page.locator(".students").get_by_role("link", name=f"{text} ({text})").click()
        assert page.inner_text("h1") == text
        page.get_by_role("link", name="What the student sees").click()
        assert page.inner_text("header p") == f"{text} · {text}"
