"""A built site, in Chromium. The tests that need Python share one tab, as it is slow to start."""

import io
import json
import re
import zipfile
from contextlib import closing

import pytest
from playwright.sync_api import expect

from grader.course.course import Course
from grader.i18n import speaking
from grader.runner.watchdog import Watchdog
from grader.site.runtime import DISTRIBUTION
from grader.student.checking.checker import Checker
from grader.student.workspace.workspace import Handout
from tests.authoring.topics import PLANTED, SHOP
from tests.site.conftest import mldrills
from tests.site.hosting import Learner, serve
from tests.support import copy_course, edit, run, solution

pytestmark = pytest.mark.slow
expect.set_options(timeout=120_000)


def margin(values="return X @ w + b", distance="raise NotImplementedError", width="return 1"):
    return (
        f"import numpy as np\n\ndef decision_values(X, w, b):\n    {values}\n\n"
        f"def distance_to_boundary(X, w, b):\n    {distance}\n\ndef margin_width(w):\n    {width}\n"
    )


@pytest.fixture(scope="module")
def shared_tab(browser, homework):
    with browser.new_context() as context:
        yield Learner(context, homework.address)


@pytest.fixture
def learner(shared_tab):
    yield shared_tab
    assert shared_tab.outside == [] and shared_tab.errors == []


@pytest.fixture
def no_python(browser):
    """A browser that cannot load Pyodide."""
    with browser.new_context() as context:
        context.route("**/pyodide-*/*", lambda route: route.abort())
        yield context


@pytest.fixture
def handout(homework, tmp_path):
    """The handout that `release` makes of the same assignment."""
    out = tmp_path / "handout"
    assert mldrills("release", "week", "--out", out, cwd=homework.course).exit_code == 0
    return out


def unpacked(name, data):
    """A file, or each file in it if it is a zip."""
    if not data.startswith(b"PK\3\4"):
        yield name, data
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for inner in archive.namelist():
            yield from unpacked(inner, archive.read(inner))


def test_the_site_holds_no_more_than_the_handout(homework, handout):
    ours = [
        p for p in homework.folder.rglob("*") if p.is_file() and "pyodide-" not in str(p.parent)
    ]
    files = [file for path in ours for file in unpacked(path.name, path.read_bytes())]
    assert "topics/shop.json" in dict(files)
    secrets = (PLANTED, "987654", "X @ w + b", Course(homework.course).secret)
    assert [(name, s) for name, data in files for s in secrets if s.encode() in data] == []
    with zipfile.ZipFile(next(homework.folder.glob("assets-*/en.zip"))) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            path.relative_to(handout).as_posix(): path.read_bytes()
            for path in handout.rglob("*")
            if path.is_file()
        }
    release = json.loads((homework.course / "releases" / "week.json").read_bytes())
    assert release["languages"] == ["en", "ko"]


def test_verdicts_are_those_of_pytests_checker(learner, handout):
    cases = [
        ("margin", solution("margin")),
        ("margin", margin(distance="print('<b>', w)\n    return np.abs(X @ w + b)")),
        ("margin", margin(values="return X @ w +", width="return w[7]")),
        ("margin", margin(values="return X * w + b", width="return margin_width(w)")),
        ("margin", margin(distance="return np.abs(X @ w + b) / np.linalg.norm(w) * 3")),
        ("margin", margin(values="return input()", distance="exit()", width="import pandos")),
        ("margin", margin(values="breakpoint()", width="import pdb; pdb.set_trace()")),
        ("shop", SHOP["solution.py"]),
        ("shop", SHOP["solution.py"].replace("math.floor(value)", "value")),
        ("shop", SHOP["solution.py"].replace("math.fsum(prices)", "sum(sorted(prices))")),
    ]
    workspace, seen = Handout(handout, "en"), []
    for topic, code in cases:
        workspace.file(topic).write_text(code, encoding="utf-8")
        with (
            closing(Checker(workspace, Watchdog(workspace.folder, workspace.limits))) as checker,
            speaking("en"),
        ):
            results = checker.check_topic(topic)
        learner.open(f"code/{topic}")
        learner.write(code)
        assert learner.check() == {result.name: result.outcome for result in results}
        for result in results:
            told = [*result.lines, *filter(None, [result.advice]), *result.notes]
            assert learner.told(result.name) == told
            printed = learner.find(f"[data-exercise={result.name}] .verdict > pre")
            assert "".join(printed.all_text_contents()) == result.printed
        seen += results
    assert {"passed", "wrong", "crashed", "unreadable", "unattempted"} <= {r.outcome for r in seen}
    assert sum("A breakpoint was skipped" in result.printed for result in seen) == 2
    assert all(any(getattr(r, field) for r in seen) for field in ("advice", "notes", "printed"))


def test_the_failed_line_is_marked_and_a_missing_function_can_be_added(learner):
    learner.open("code/margin")
    learner.write("def decision_values(X, w, b):\n    print('seen')\n    return 1 / 0\n")
    learner.check()
    expect(learner.find(".failed-line")).to_have_text("    return 1 / 0")
    expect(learner.find(".verdict pre")).to_have_text("seen")
    learner.find("[data-exercise=margin_width] summary").click()
    learner.find("[data-exercise=margin_width] >> text=Add its starting code").click()
    expect(learner.find(".cm-content")).to_contain_text("def margin_width(w: np.ndarray)")
    learner.outcomes()


def test_long_prints_and_those_of_passing_code_can_be_read(learner):
    learner.open("code/margin")
    learner.write(margin("print('fine')\n    return X @ w + b", "for n in range(30): print(n)"))
    learner.check()
    passing, failing = learner.find(".verdict details pre").all_text_contents()
    assert passing.startswith("fine\n") and failing.split() == list(map(str, range(30)))


def test_the_standard_library_is_compiled_once_and_keeps_its_file_names(learner):
    learner.open("code/margin")
    shown = "zipimport.zipimporter.get_filename.__module__, json.__file__, json.decoder.__file__"
    learner.write(margin(f"import json, zipimport; print({shown})"))
    learner.check()
    names = r"^sitecustomize \S+\.zip/json/__init__\.py \S+\.zip/json/decoder\.py"
    expect(learner.find(".verdict pre").first).to_have_text(re.compile(names))


def test_packages_load_when_imported_and_a_missing_one_is_never_called_wrong(learner, homework):
    assert "lacks scipy" in homework.said
    requests = []
    learner.page.context.on("request", lambda request: requests.append(request.url))
    learner.open("code/margin")
    learner.write(margin())
    learner.check()
    assert requests == []
    width = "import tinylib\n    return tinylib.TWO / np.linalg.norm(w)"
    code = margin(values="return 0", distance="return norm(w)", width=width)
    learner.write(f"from scipy.linalg import norm\n{code}")
    assert list(learner.check().values()) == ["wrong", "unchecked", "passed"]
    assert [url.rpartition("/")[2] for url in requests] == ["tinylib-1.0-py3-none-any.whl"]
    for topic, name, line in (
        ("late", "two", "import scipy"),
        ("late", "two", ""),
        ("early", "pair", ""),
    ):
        learner.open(f"code/{topic}")
        learner.write(f"def {name}():\n    {line}\n    return 2\n")
        assert learner.check() == {name: "unchecked"}
        (told,) = learner.told(name)
        assert told.startswith("This needs scipy, which this page could not")


def test_homework_is_packed_as_pack_does_it(learner, handout, tmp_path):
    page = learner.page
    code = {"margin": solution("margin") + "# 한글\n", "shop": SHOP["solution.py"]}
    for topic, text in (code | {"late": "", "early": "x = ("}).items():
        learner.open(f"code/{topic}")
        learner.write(text or " ")
        (handout / "exercises" / f"{topic}.py").write_text(text or " ", encoding="utf-8")
    learner.open("sheet")
    page.fill("#student", " 007 ")
    page.keyboard.press("Enter")
    (number,) = re.findall(r"twice (\d+)", Handout(handout).kit.questions("007")[0])
    expect(learner.find("[data-label='1a']")).to_contain_text(f"twice {number}?")
    page.get_by_label("Your answer to 1a").fill("2 +* 3")
    expect(learner.find("[data-label='1a'] .echo.fault")).to_have_text(re.compile(r"^2 \+\* 3 is"))
    page.get_by_label("Your answer to 1a").fill("sqrt(16)/2")
    expect(learner.find("[data-label='1a'] .echo")).to_have_text("Read as 2")
    page.get_by_label("Your answer to 1b").fill("1, -2")
    for label, index in (("1c", 1), ("1d", 2), ("1d", 0)):
        learner.find(f"[data-label='{label}'] label").nth(index).click()
    expect(learner.find("[data-label='1d'] .echo")).to_have_text("Read as a, c")
    learner.find("textarea").fill("Because \\1 <b>\n\n마진")
    learner.open("hand-in")
    expect(learner.find("#answers-summary")).to_contain_text("4 of 4 typed answers can be read")
    expect(learner.find("[data-card=margin] .count")).to_have_text("3/3")
    (tmp_path / "notes.exe").write_bytes(b"MZ")
    page.set_input_files("#attachments", tmp_path / "notes.exe")
    page.click("#pack button")
    expect(learner.find("#pack .fault")).to_contain_text("notes.exe is not a PDF")
    (handout / "photo.png").write_bytes(bytes(range(256)))
    page.set_input_files("#attachments", handout / "photo.png")
    packed = learner.download("#pack button")

    for label, typed in {"1a": "sqrt(16)/2", "1b": "1, -2", "1c": "b", "1d": "a, c"}.items():
        edit(handout / "answers.txt", f"\n{label} = \n", f"\n{label} = {typed}\n")
    edit(handout / "written.txt", "Write your answer here.", "Because \\1 <b>\n\n마진")
    assert run("python", "drills.py", "pack", "007", cwd=handout).returncode == 0
    assert packed.suggested_filename == "007.zip"
    ours, theirs = packed.path().read_bytes(), (handout / "007.zip").read_bytes()
    assert list(unpacked("", ours)) == list(unpacked("", theirs))

    learner.open("sheet")
    page.fill("#student", "008")
    page.keyboard.press("Enter")
    expect(learner.find("#changed")).to_be_visible()
    expect(page.get_by_label("Your answer to 1b")).to_have_value("1, -2")


def test_the_page_goes_on_after_endless_loops_and_crashes(learner):
    learner.open("code/margin")
    stubborn = "while True:\n        try:\n            while True: pass\n        except: pass"
    learner.write(margin(values=stubborn, width="return 2 / np.linalg.norm(w)"))
    assert list(learner.check().values()) == ["timed_out", "unattempted", "passed"]
    expect(learner.find(".failed-line")).to_contain_text("while True: pass")

    # Nothing can interrupt a loop inside C, so the page has to end the worker.
    learner.write(margin(distance="import itertools\n    sum(itertools.count())"))
    learner.page.keyboard.press("Control+Enter")
    expect(learner.find("[data-do=stop]")).to_be_visible()
    learner.write(solution("margin"))
    assert list(learner.outcomes().values()) == ["passed", "unchecked", "unchecked"]
    assert learner.told("distance_to_boundary")[0].startswith("It did not finish in time.")
    assert set(learner.check().values()) == {"passed"}

    ask = "async ([url, command]) => (await import(url)).ask(command).catch(error => error.kind)"
    script = learner.page.evaluate("document.querySelector('script[src$=\"python.js\"]').src")
    assert learner.page.evaluate(ask, [script, "code.no_such_command"]) == "broke"

    learner.write(margin(values="import os; os.abort()"))
    learner.check()
    assert learner.told("decision_values") == ["It crashed Python itself."]
    learner.write(margin(values="import itertools\n    sum(itertools.count())"))
    learner.page.keyboard.press("Control+Enter")
    learner.find("[data-do=stop]").click()
    learner.outcomes()
    assert learner.told("decision_values") == ["You stopped it."]
    learner.page.close()  # the last test that needs Python, which would be starting again


def test_work_survives_a_second_tab_a_reload_and_a_move(no_python, homework, tmp_path):
    first, second = (Learner(no_python, f"{homework.address}#/code/margin") for _tab in range(2))
    first.write("mine = 1")
    expect(second.find(".cm-content")).to_have_text("mine = 1")
    second.open("code/shop")
    second.write("other = 2")
    first.find("[data-do=hint]").first.click()
    first.page.click("a[hreflang=ko]")
    expect(first.find("h1")).to_have_text("선형 분류기의 마진")
    expect(first.find(".cm-content")).to_have_text("mine = 1")
    expect(first.find(".hints li:visible")).to_have_count(1)

    page = second.page
    page.click("#open-work")
    second.download("#download-work").save_as(tmp_path / "work.json")
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.click("#erase-work")
    expect(first.find(".cm-content")).to_contain_text("def decision_values")
    page.click("#open-work")
    (tmp_path / "other.json").write_text('{"work": {"code:shop": "lost"}}', encoding="ascii")
    page.set_input_files("#work-file", tmp_path / "other.json")
    expect(page.locator("#work-fault")).to_contain_text("other.json is not work")
    page.set_input_files("#work-file", tmp_path / "work.json")
    expect(second.find(".cm-content")).to_have_text("other = 2")
    expect(first.find(".cm-content")).to_have_text("mine = 1")
    assert first.errors == second.errors == []


def test_a_browser_that_cannot_save_says_so(no_python, homework):
    no_python.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    learner = Learner(no_python, f"{homework.address}#/code/margin")
    learner.write("mine = 1")
    expect(learner.page.locator("#unsaved")).to_be_visible()
    learner.page.click("#open-work")
    copy = json.loads(learner.download("#download-work").path().read_bytes())
    assert copy["work"]["code:margin"] == "mine = 1"


def test_a_phone_and_a_keyboard_are_enough(no_python, homework):
    learner = Learner(no_python, homework.address)
    page = learner.page
    page.set_viewport_size({"width": 320, "height": 640})
    for view in ("", "sheet", "hand-in", "code/late", "code/shop", "code/margin"):
        learner.open(view)
        assert page.evaluate("document.documentElement.scrollWidth") == 320, view
    expect(learner.find("h1")).to_be_focused()
    expect(page.locator("[data-exercise=two] .purpose")).to_contain_text("<script>alert(1)")
    for _control in range(3):  # Start again, Check, the editor
        page.keyboard.press("Tab")
    expect(learner.find(".cm-content")).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(learner.find(".exercise > summary").first).to_be_focused()


def test_a_rebuilt_site_keeps_the_work_and_is_readable_without_pyodides_host(no_python, tmp_path):
    course, out = copy_course(tmp_path / "course", ["rbf"], variants=1), tmp_path / "out"
    edit(course / "course.toml", '["en", "ko"]', '["en"]')
    for unused in (course / "templates" / "rbf").glob("*"):
        unused.unlink()
    for unused in ("topic.toml", "picture.py", "live.py"):
        (course / "solutions" / "rbf" / unused).unlink()
    assert mldrills("site", "--out", out, cwd=course).exit_code == 0
    assert not (course / "releases").exists()
    with serve(out) as address:
        learner = Learner(no_python, f"{address}#/code/rbf")
        expect(learner.page.locator("#no-python")).to_be_visible()
        assert learner.outside == [f"{DISTRIBUTION}pyodide.mjs"]
        expect(learner.find(".display math").first).to_be_visible()
        learner.write("mine = 1")
        assert set(learner.check().values()) == {"unchecked"}

        edit(course / "solutions" / "rbf" / "solution.py", "how alike", "how similar")
        assert mldrills("site", "--out", out, cwd=course).exit_code == 0
        learner.page.route("**/", lambda route: route.fulfill(path=out / "index.html"))
        learner.page.reload()
        expect(learner.find(".prose")).to_contain_text("how similar")
        expect(learner.find(".cm-content")).to_have_text("mine = 1")
