import os

import pytest

from tests.student.desk import HALF, flat, with_width
from tests.support import solution

pytestmark = pytest.mark.slow


@pytest.fixture(params=["desk", "own_course"])
def place(request):
    return request.getfixturevalue(request.param)


def test_each_call_gives_one_more_hint(place, command):
    shown = [command(place.root, "hint")[1] for _call in range(4)]
    assert all(said.startswith("margin  decision_values\n") for said in shown)
    assert [said.count("Hint ") for said in shown] == [1, 2, 3, 3]
    assert "힌트 3/3" in command(place.root / "exercises", "hint", "--lang", "ko")[1]


def test_hint_is_for_the_function_that_was_worked_on_last(desk, command):
    desk.write("margin", with_width(HALF))
    assert "margin_width Hint 1/3" in flat(command(desk.root, "hint")[1])
    os.utime(desk.root / "exercises" / "margin.py", (1, 1))
    desk.write("hinge", solution("hinge").replace("w @ w / 2", "w @ w"))
    assert "soft_margin_objective Hint 1/3" in flat(command(desk.root, "hint")[1])
    desk.write("hinge", solution("hinge"))
    assert "margin_width Hint 1/3" in flat(command(desk.root, "hint")[1])
    desk.write("margin", solution("margin"))
    assert "These all pass" in command(desk.root, "hint")[1]


@pytest.mark.parametrize(
    "names", [["hinge"], ["exercises/hinge.py"], ["hinge_loss"], ["Hinge", "hinge_loss"]]
)
def test_hint_by_name(desk, command, names):
    assert command(desk.root, "hint", *names)[1].startswith("hinge  hinge_loss\n")


def test_file_that_does_not_load_is_explained_and_costs_no_hint(desk, command):
    desk.write("margin", with_width("return (w"))
    said = command(desk.root, "hint")[1]
    assert "SyntaxError" in said and "Hint" not in said


@pytest.mark.parametrize(
    "stored", ["", "[]", '{"format": 1, "shown": {"margin.margin_width": []}}']
)
def test_damaged_count_starts_again(desk, command, stored):
    (desk.root / ".mldrills").mkdir(exist_ok=True)
    (desk.root / ".mldrills" / "hints.json").write_text(stored, encoding="ascii")
    assert command(desk.root, "hint", "margin_width")[1].count("Hint ") == 1


def test_wrong_name_or_folder_gets_one_message(desk, command, tmp_path):
    status, said = command(desk.root, "hint", "margin_wdth")
    assert status == 2 and "Did you mean `margin_width`?" in said
    status, said = command(tmp_path, "hint")
    assert status == 2 and "Run this in a course folder or a handout" in said
