import re
from dataclasses import replace
from itertools import product

import pytest

from grader.banks.vectors import weighted_sum
from grader.records.questions import WrongAnswer
from tests.banks import canvas, moodle
from tests.sheets.courses import contents, mldrills, released, small_course
from tests.support import copy_course, run

pytestmark = pytest.mark.slow

EITHER = pytest.mark.parametrize("lms", [moodle, canvas], ids=["moodle", "canvas"])


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = small_course(tmp_path_factory.mktemp("course"))
    for lms in ("moodle", "canvas"):
        mldrills(root, "export", "core", "--to", lms, "--out", lms)
    return root


def ours(root, name):
    problems = released(root)
    frozen = next(frozen for frozen in problems.release.problems if frozen.name == name)
    return problems.question(frozen, 0, "en")


def in_moodle(root, question):
    return list(moodle.read(root / "moodle").values())[question.number - 1][0]


def in_canvas(root, label):
    labels = [part.label for q in released(root).questions("any", "en") for part in q.parts]
    return canvas.read(root / "canvas")[1][labels.index(label)].items[0]


@EITHER
def test_right_answers_pass_and_wrong_ones_fail(root, lms):
    lms.assert_marks_as_we_do(root / lms.NAME, released(root), "en")


def test_moodle_has_a_category_for_each_problem(root):
    bank = moodle.read(root / "moodle")
    first = r"\$course\$/top/core \[\w{6}\]/01 A point and a boundary \(3 points\)"
    assert re.fullmatch(first, next(iter(bank)))
    assert any(name.endswith("#signs // $ (4.5 points)") for name in bank)
    forms = [{question.form for question in pool} for pool in bank.values()]
    assert forms == [{"cloze"}] * 2 + [{"multichoice"}] * 2 + [{"cloze"}, {"numerical"}]


def test_awkward_text_survives_a_cloze_gap(root):
    question = ours(root, "awkward")
    imported = in_moodle(root, question)
    *entries, _number, one, _several = imported.gaps
    assert [gap.weight for gap in imported.gaps] == [2, 1, 1, 1, 2, 2]
    assert {moodle.shown(text) for _percent, text, _feedback in one.alternatives} == {
        r"\(\{\frac{1}{2}\}\) when \(a < b\)",
        "about ~3 # &",
        "=%50% \\",
    }
    assert "neither {#1} nor {1:SA:=x} is a gap" in moodle.shown(imported.text)
    assert "commas" not in imported.text
    assert "WORKING" in imported.solution and "WORKING" not in imported.text
    (wrong,) = question.parts[0].mistakes
    marked = moodle.marks(entries, question.parts[0], wrong.value)
    assert [(share, moodle.shown(text)) for share, text in marked] == [
        (1, ""),
        (1, ""),
        (0, "Mind the sign: {x} ~ #1 & a < b, not &lt; or \\"),
    ]


def test_moodle_finds_no_emoticon_in_a_formula_or_in_feedback(root):
    imported = in_moodle(root, ours(root, "awkward"))
    assert r"\(P(y)\)" in moodle.shown(imported.text)
    assert "WHYTRUE b(n)" in [moodle.shown(why) for *_, why in imported.gaps[4].alternatives]
    assert not re.search(r"\([yn]\)", (root / "moodle").read_text(encoding="utf-8"))


def test_a_new_draw_is_a_new_bank_and_practice_is_not_graded(tmp_path):
    root = copy_course(tmp_path, ["margin"], 1)

    def export(lms, *options):
        mldrills(root, "export", "core", "--to", lms.NAME, "--out", lms.NAME, *options)
        return lms.read(root / lms.NAME)

    assert export(moodle).keys() == export(moodle).keys()
    assert export(moodle).keys().isdisjoint(export(moodle, "--redraw"))
    graded, practice = export(canvas)[0], export(canvas, "--seed", 1)[0]
    assert (graded["quiz_type"], graded["available"]) == ("assignment", "false")
    assert (practice["quiz_type"], practice["allowed_attempts"]) == ("practice_quiz", "-1")
    assert "hide_results" not in practice and "assignment" not in practice


def test_the_ends_of_a_tolerance_pass(root):
    awkward, only = ours(root, "awkward"), ours(root, "only_number")
    a, b = awkward.variant.params["a"], only.variant.params["a"]
    for gap, item, ends in (
        (in_moodle(root, awkward).gaps[3], awkward.parts[1], (f"{a}.12", f"{a}.13")),
        (in_moodle(root, only).gaps[0], only.parts[0], (f"{b}.6", f"{b + 1}")),
    ):
        assert [gap.mark(float(end))[0] for end in ends] == [1, 1]
        assert [in_canvas(root, item.label).mark(end) for end in ends] == [1, 1]


def test_a_canvas_item_stands_alone(root):
    question = ours(root, "point_and_boundary")
    text = in_canvas(root, "1b").text
    assert "w = ({}, {})".format(*question.variant.params["w"]) in text
    assert re.findall(r"<strong>(\w+)\.", text) == ["1a", "1b"]
    assert "Do not enter their answers" in text
    assert "Do not enter" not in in_canvas(root, "1a").text
    settings, _groups = canvas.read(root / "canvas")
    assert (settings["hide_results"], settings["allowed_attempts"]) == ("always", "1")


def test_a_weighted_sum_avoids_zero_and_known_mistakes(root):
    part = replace(ours(root, "awkward").parts[0], mistakes=())
    assert weighted_sum(replace(part, answer=(2.0, -1.0))).weights == (2, 1)
    twin = WrongAnswer("twin", (3.0, 1.0), "")
    assert weighted_sum(replace(part, answer=(1.0, 2.0), mistakes=(twin,))).weights == (2, 1)
    near = WrongAnswer("near", (1.025, 2.0), "")
    assert weighted_sum(replace(part, answer=(1.0, 2.0), mistakes=(near,))).weights == (2, 1)
    assert weighted_sum(replace(part, answer=(0.021, -0.007, -0.002))) is None


def test_a_weighted_sum_tells_all_labellings_apart(root):
    part = replace(ours(root, "awkward").parts[0], mistakes=(), places=None, tolerance=0.0005)
    sums = [weighted_sum(replace(part, answer=labels)) for labels in product((-1, 1), repeat=4)]
    assert len({total.weights for total in sums}) == 1
    assert len({total.key for total in sums}) == 16


@EITHER
def test_other_processes_build_the_same_bytes(root, lms):
    options = ("--to", lms.NAME, "--out", f"{lms.NAME}-again", "--jobs", 2)
    done = run("mldrills", "export", "core", *options, cwd=root, env={"PYTHONHASHSEED": "7"})
    assert (done.returncode, done.stderr) == (0, "")
    assert (root / f"{lms.NAME}-again").read_bytes() == (root / lms.NAME).read_bytes()


@EITHER
def test_only_an_unchanged_export_is_replaced(tmp_path, lms):
    root = copy_course(tmp_path, ["margin"], 2)
    export = ("export", "core", "--to", lms.NAME, "--out", "bank", "--concepts", "--seed", 1)
    assert "8 variants" in mldrills(root, *export)
    assert "4 variants" in mldrills(root, *export, "--variants", 1)
    pools = moodle.read(root / "bank").values() if lms is moodle else canvas.read(root / "bank")[1]
    assert {len(getattr(pool, "items", pool)) for pool in pools} == {1}
    assert not (root / "releases").exists() and not (root / ".mldrills").exists()
    for own in (b"edited" + (root / "bank").read_bytes(), b"<quiz/>", b""):
        (root / "bank").write_bytes(own)
        before = contents(root)
        assert "left alone" in mldrills(root, *export[:-3], status=2)
        assert contents(root) == before
    assert "is a folder" in mldrills(root, *export, "--out", ".", status=2)
