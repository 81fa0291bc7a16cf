"""Practice and live pictures in the real browser. The tests share a tab."""

import json
import re
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.svm import SVC

from grader.quiz.schedule import Schedule
from tests.problems.authored import write_problem
from tests.site.conftest import mldrills
from tests.site.hosting import Learner, serve
from tests.support import copy_course, edit, solution

pytestmark = pytest.mark.slow

CHAIN = '''
    def draw(rng):
        return {"n": rng.integers(20, 9000)}

    @number(places=3)
    def root(n):
        return n**0.5

    @mistake(root)
    def halved(n):
        """You halved it."""
        return n / 2

    @number(places=3)
    def triple(root):
        return 3 * root
'''
WORDING = "# {}\n\nTake << n >>.\n\n## root\nRoot?\n\n## triple\nTriple?\n\n## solution\nLike so."
CONCEPT = 'draw = lambda rng: {}\n@choice("p", "r", shuffle=False)\ndef side():\n    return "r"'


@pytest.fixture(scope="module")
def learner(tmp_path_factory, runtime, browser):
    root = copy_course(tmp_path_factory.mktemp("practice") / "course", ["hinge"])
    edit(root / "course.toml", '["en", "ko"]', '["en"]')
    (root / "solutions" / "hinge" / "topic.toml").unlink()
    shutil.rmtree(root / "templates" / "hinge")
    (root / "templates" / "margin").mkdir()
    for name in "abc":
        write_problem(root, name, CHAIN, WORDING.format(name.upper()))
    write_problem(root, "d", CONCEPT)
    (root / "templates" / "margin").rename(root / "templates" / "hinge")
    done = mldrills("site", "--out", root / "www", "--runtime", runtime, "--concepts", cwd=root)
    assert done.exit_code == 0, done.output
    with serve(root / "www") as address, browser.new_context() as context:
        learner = Learner(context, f"{address}#/practice")
        yield learner
        assert not (learner.errors or learner.outside)


def eventually(locator, text):
    expect(locator).to_contain_text(text, timeout=180_000)


def number_shown(learner, title):
    eventually(learner.find("h1"), re.compile(f"^{title}$"))
    return int(re.search(r"Take (\d+)", learner.find(".statement").inner_text())[1])


def answer(learner, *typed):
    """Type into each box and press Enter. Returns what is said of each."""
    for index, text in enumerate(typed):
        learner.find("input").nth(index).fill(text)
    learner.page.keyboard.press("Enter")
    learner.page.wait_for_selector("#attempt[aria-busy]", state="detached")
    return learner.find(".echo").all_inner_texts()


def test_a_miss_is_explained_followed_through_and_brought_back_with_new_numbers(learner):
    page = learner.page
    page.click("#practice-next")
    n = number_shown(learner, "A")
    assert answer(learner, "1,500")[0].startswith("Not marked.")
    first, second = answer(learner, f"{n}/2", f"3 * {n}/2")
    assert first.startswith("Not right.") and first.endswith("You halved it.")
    assert second.startswith("Right.") and "follows rightly from your answer to 1a" in second
    assert learner.find(".working").count() == 0
    answer(learner, f"sqrt({n})", f"3√{n}")
    eventually(learner.find(".working"), "Like so.")
    for title in "BC":
        eventually(learner.find("#standing"), "come back" if title == "B" else "once more")
        page.keyboard.press("Enter")  # on Next problem
        other = number_shown(learner, title)
        answer(learner, f"sqrt({other})", f"3√{other}")
    page.keyboard.press("Enter")
    assert number_shown(learner, "A") != n
    learner.open("practice")
    eventually(learner.find('[data-problem="hinge/a"]'), "Up next")
    statuses = learner.find("[data-problem]").evaluate_all("all => all.map(b => b.dataset.status)")
    assert statuses == ["missed", "learning", "learning", "new"]


def test_giving_up_shows_the_true_option(learner):
    learner.open("practice")
    page = learner.page
    page.click('[data-problem="hinge/d"]')
    learner.find(".options label").first.click()
    page.click("#give-up")
    eventually(learner.find(".true"), "Option r.")
    eventually(learner.find(".echo"), "Not right.")
    eventually(learner.find("#standing"), "come back")


def picture_of(learner, code):
    learner.open("code/hinge")
    learner.write(code)
    learner.check()
    return readings(learner)


def readings(learner):
    learner.page.wait_for_selector("[data-drawing]", state="detached")
    return dict(zip(*(learner.find(tag).all_inner_texts() for tag in ("dt", "dd")), strict=True))


def test_the_picture_follows_a_slider_the_keys_and_a_drag_as_an_svm_does(learner):
    def assert_optimal(C):
        objective = float(readings(learner)["Objective"])
        # Where the points are drawn, in the units of hinge/live.py.
        places = learner.find(".point").evaluate_all(
            "all => all.map(p => p.getAttribute('transform'))"
        )
        X = np.array([re.findall(r"[\d.]+", place) for place in places], float) * 6 / 400
        y = np.repeat([-1, 1], 6)
        svm = SVC(kernel="linear", C=C, tol=1e-6).fit(X, y)
        losses = np.maximum(0, 1 - y * svm.decision_function(X))
        assert objective == pytest.approx(np.sum(svm.coef_**2) / 2 + C * losses.sum(), rel=0.006)
        assert learner.find(".ring").count() == len(svm.support_)
        return objective, learner.find(".boundary").get_attribute("d")

    page = learner.page
    picture_of(learner, solution("hinge"))
    seen = [assert_optimal(1)]
    learner.find("[name=C]").press("End")
    seen.append(assert_optimal(100))
    for key in [*5 * ["Space"], *6 * ["ArrowLeft"]]:
        learner.find(".plot").press(key)
    seen.append(assert_optimal(100))
    learner.find(".point").nth(6).hover()
    frame = learner.find(".plot").bounding_box()
    page.mouse.down()
    page.mouse.move(frame["x"] + 0.9 * frame["width"], frame["y"] + 0.7 * frame["height"], steps=3)
    page.mouse.up()
    seen.append(assert_optimal(100))
    assert len(set(seen)) == 4 and not learner.find(".trouble").inner_text()


@pytest.mark.parametrize(
    ("old", "new", "said", "is_drawn"),
    [
        ("losses = hinge", "raise NotImplementedError\n    _ = hinge", "Write soft_margin", True),
        ("np.maximum(0, 1 - y", "np.maximum(0, 2 - y", "may be wrong until these pass", True),
        ("np.maximum(0, 1 - y * scores)", "1 / 0", "ZeroDivisionError", False),
        ("np.maximum(0, 1 - y * scores)", "'loss'", "cannot be drawn", True),
    ],
)
def test_an_unwritten_or_wrong_function_is_named(learner, old, new, said, is_drawn):
    picture_of(learner, solution("hinge").replace(old, new))
    assert said in learner.find(".trouble").inner_text()
    assert learner.find(".boundary").count() == is_drawn


def test_a_reload_keeps_the_record_and_a_marked_answer(learner):
    # This comes last, so that nothing waits for Python to start again.
    learner.open("practice")
    learner.page.click('[data-problem="hinge/c"]')
    n = number_shown(learner, "C")
    answer(learner, f"{n}/2")
    learner.page.reload()
    assert number_shown(learner, "C") == n
    expect(learner.find("input").first).to_have_value(f"{n}/2")
    eventually(learner.find(".echo").first, "You halved it.")
    stored = learner.page.evaluate("Object.entries(localStorage)")
    (schedule,) = (json.loads(text) for key, text in stored if key.endswith("practice:schedule"))
    assert Schedule(schedule).status("hinge/c") == "missed"
