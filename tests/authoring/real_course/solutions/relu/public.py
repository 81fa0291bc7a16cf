from grader import assert_close, check


@check("relu")
def both_sides(student):
    """Works on both sides of 0."""
    assert_close([student(-2), student(3)], [0, 3])
