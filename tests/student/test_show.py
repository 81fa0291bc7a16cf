import numpy as np
import pytest
from matplotlib.image import imread

from grader.course.course import Course
from grader.handout.pictures import reference_values
from tests.student.desk import HALF, flat, with_width
from tests.support import ROOT, solution


def panels(command, place):
    status, said = command(place.root, "show", "margin")
    assert status == 0 and "Saved the picture as pictures/margin.png" in said, said
    return flat(said), *np.array_split(imread(place.root / "pictures" / "margin.png"), 2, axis=1)


@pytest.mark.slow
def test_only_the_students_half_follows_their_code(own_course, desk, command):
    for place in (own_course, desk):
        place.write("margin", solution("margin"))
    _said, own, reference = panels(command, own_course)
    # The handout has no solution to call, and draws the same.
    assert np.array_equal(panels(command, desk)[1:], [own, reference])
    desk.write("margin", with_width(HALF))
    _said, wrong, unchanged = panels(command, desk)
    assert not np.array_equal(wrong, own) and np.array_equal(unchanged, reference)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("raise NotImplementedError", "`margin_width` is not written yet"),
        ("while True: pass", "did not finish in time"),
        ("raise ValueError('$\\\\frac{$')", "ValueError: $\\frac{$"),
        ("return 'wide'", "Your results cannot be drawn"),
    ],
)
def test_picture_says_why_it_is_unfinished(desk, command, body, why):
    desk.write("margin", with_width(body))
    assert why in panels(command, desk)[0]


@pytest.mark.slow
def test_topic_without_a_picture_says_so(own_course, command):
    (own_course.root / "solutions" / "margin" / "picture.py").unlink()
    assert command(own_course.root, "show", "margin") == (
        2,
        "Error: The topic `margin` has no picture.\n",
    )


def test_handout_keeps_back_a_picture_that_is_itself_an_answer():
    course = Course(ROOT)
    assert reference_values(course, course.topic("vc_dimension")) == {}
