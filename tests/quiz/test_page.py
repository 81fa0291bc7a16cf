import base64
import gzip
import json
import re
import shutil

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from grader.cli.main import cli
from grader.course.course import Course
from grader.releases.freezing import releasing
from tests.problems.authored import write_problem
from tests.support import copy_course, edit

pytestmark = pytest.mark.slow

CONCEPT = """
    def draw(rng):
        return {}

    @choices("p", "q", "r", shuffle=False)
    def true():
        return "p", "r"
"""


@pytest.fixture
def write(monkeypatch):
    monkeypatch.delenv("MLDRILLS_LANG", raising=False)

    def written(root, *options, status=0):
        monkeypatch.chdir(root)
        result = CliRunner().invoke(cli, ["quiz", "--html", "page.html", "--seed", "1", *options])
        assert result.exit_code == status, result.output
        return result.output

    return written


def visit(page, root):
    page.goto((root / "page.html").as_uri())
    expect(page.locator("form")).to_be_visible()


def shown(page):
    return int(page.locator(".statement mn").text_content())


def bank(root):
    packed = re.search(r'id="bank"[^>]*>([^<]*)', (root / "page.html").read_text("utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def page_numbers(root):
    return {int(re.search(r"<mn>(\d+)", variant["statement"])[1]) for variant in bank(root)[0]}


def titles(root):
    return [variants[0]["title"] for variants in bank(root)]


def freeze(root, redraw=False):
    with releasing(Course(root), "core", redraw=redraw) as release:
        return {variant.params.get("n") for variant in release.problems[0].variants}


def test_the_whole_round_by_keyboard_and_offline(root, write, page):
    write(root)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    visit(page, root)
    n, keys = shown(page), page.keyboard
    for text in ("", str(2 * n), f"{n}/8, -{n}"):
        keys.press("Tab")
        keys.type(text)
    keys.press("Enter")
    expect(page.get_by_role("status")).to_have_text(
        [f"✗ Not right. Read as {2 * n}. You doubled it.", f"✓ Right. Read as {n / 8:g}, -{n}."]
    )
    expect(page.get_by_text("Multiply it by itself.")).to_be_hidden()
    for key in ("Tab", "Tab", "Enter"):
        keys.press(key)
    expect(page.get_by_role("region", name="How it is worked")).to_be_focused()
    expect(page.get_by_text(f"The answer is {n * n}.")).to_be_visible()
    for key in ("Shift+Tab", "Shift+Tab", "Enter"):
        keys.press(key)
    assert shown(page) != n
    expect(page.get_by_role("textbox", name="Give the exact value.")).to_be_empty()
    expect(page.get_by_text("The answer is").first).to_be_hidden()
    assert [url for url in fetched if not url.startswith("data:")] == [page.url]


def test_numbers_are_read_as_the_grader_reads_them_or_not_at_all(root, write, page):
    write(root)
    visit(page, root)
    n = shown(page)
    for field, typed, verdict in [
        (0, f"{2 * n * n} / 2", "✓"),
        (0, f"{n * n},0", "✓"),
        (0, f"{n * n}.001", "✗"),
        (0, "－１．５", "Read as -1.5."),
        (0, "1/1,500", "The comma in 1,500 is ambiguous: write 1500 or 1.500."),
        *((0, text, "plain numbers") for text in ("10²", "1/0", "1 2", "0x10", "<b>")),
        (0, " ", "Not answered"),
        (1, f"({n / 8 + 0.005:.3f}; −{n})", "✓"),
        (1, f"[{n / 8 - 0.005:.3f} -{n}]", "✓"),
        (1, f"{n / 8 + 0.006:.3f}, -{n}", "✗"),
        (1, f"{n / 8:.1f}, -{n}", "too coarsely"),
        (1, "1, 2, 3", "should have 2 numbers"),
    ]:
        page.get_by_role("textbox").nth(field).fill(typed)
        page.keyboard.press("Enter")
        assert verdict in page.get_by_role("status").nth(field).text_content(), typed


def test_several_options_must_be_exactly_right(root, write, page):
    write_problem(root, "concept", CONCEPT)
    write(root, "--concepts")
    visit(page, root)
    for option, verdict in (("p", "so does more"), ("r", "✓"), ("q", "About q.")):
        page.get_by_role("checkbox", name=f"Option {option}.").check()
        page.get_by_role("button", name="Check answers").click()
        expect(page.get_by_role("status")).to_contain_text(verdict)
    expect(page.get_by_role("button", name="New numbers")).to_be_disabled()


def test_a_real_topic_fits_a_phone_in_korean(tmp_path, write, page):
    copy_course(tmp_path, ["margin"])
    edit(tmp_path / "course.toml", "Test course", "</script><b>")
    write(tmp_path, "--concepts", "--lang", "ko", "--count", "1")
    page.set_viewport_size({"width": 320, "height": 640})
    visit(page, tmp_path)
    expect(page.get_by_role("heading", level=1)).to_have_text("</script><b> (연습용)")
    asked = page.get_by_role("img").get_attribute("src")
    for index in range(len(bank(tmp_path))):
        page.get_by_role("button", name="풀이 보기").click()
        assert index or page.get_by_role("img").get_attribute("src") != asked
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        page.get_by_role("button", name="다음 문제").click()


def test_no_later_release_draws_the_pages_numbers(root, write):
    edit(root / "course.toml", "variants = 12", "variants = 100")
    write(root)
    assert not (root / ".mldrills").exists() and not (root / "releases").exists()
    graded = freeze(root) | freeze(root, redraw=True)
    assert len(page_numbers(root)) == 8 and len(graded) > 50
    assert page_numbers(root).isdisjoint(graded)


def test_numbers_in_any_kept_release_are_dropped(root, write):
    write(root)
    taken = min(page_numbers(root))
    freeze(root)
    text = (root / "releases/core.json").read_text("utf-8")
    (root / "releases/core.1.json").write_text(re.sub(r'"n": \d+', f'"n": {taken}', text), "utf-8")
    write(root)
    assert taken not in page_numbers(root)


def test_a_released_concept_question_is_left_out(root, write):
    write_problem(root, "concept", CONCEPT.replace("{}", '{"n": rng.integers(1000)}'))
    freeze(root)
    assert "graded work: margin/concept." in write(root, "--concepts")
    assert titles(root) == ["Squares"]


def test_a_concept_question_is_left_out_while_an_assignment_could_release_it(root, write):
    write_problem(root, "concept", CONCEPT)
    assert "add --concepts" in write(root)
    assert titles(root) == ["Squares"]
    graded = '[assignments.core]\nproblems = ["margin/squares"]\n[topics]'
    edit(root / "course.toml", "[topics]", graded)
    assert "Left out" not in write(root)
    assert titles(root) == ["Title", "Squares"]
    exam = '[assignments.exam]\nproblems = ["margin/concept"]\n[topics]'  # which no topic lists
    edit(root / "course.toml", "[topics]", exam)
    assert "graded work: margin/concept." in write(root)
    assert titles(root) == ["Squares"]


def test_only_an_earlier_page_is_written_over(root, write):
    write(root)
    first = (root / "page.html").read_bytes()
    write(root)
    assert (root / "page.html").read_bytes() == first
    shutil.copy(root / "course.toml", root / "page.html")
    assert "is not a practice page" in write(root, status=2)
    assert (root / "page.html").read_bytes() == (root / "course.toml").read_bytes()
