"""A wrong helper costs its own marks, and the reference's answers earn nobody anything else."""

import pytest

from tests.runner.samples import HEAD, WIDTH, files, notebook, outcomes, scores

DISTANCE = "def distance_to_boundary(X, w, b):\n    return abs({}) / np.linalg.norm(w)\n"
CALLS_HELPER = DISTANCE.format("decision_values(X, w, b)")
WRONG = scores("return X @ w - b")


@pytest.mark.parametrize(
    ("helper", "outcome"),
    [
        (WRONG, "wrong"),
        (scores("return X @ b"), "crashed"),
        (scores("return (X @ w"), "unreadable"),
    ],
)
@pytest.mark.parametrize("hand_in", [lambda *cells: files(margin="".join(cells)), notebook])
def test_function_that_calls_a_wrong_helper_earns_its_marks(mark, hand_in, helper, outcome):
    marks = mark(hand_in(HEAD, helper, CALLS_HELPER, WIDTH))
    assert outcomes(marks) == [outcome, "passed", "passed"]
    assert [item.score for item in marks.items] == [0, 2, 2]
    assert "marked with a right `decision_values`" in marks.items[1].message


def test_a_classmates_right_answers_change_nothing(mark):
    right = mark(files(margin=HEAD + scores("return X @ w + b") + CALLS_HELPER + WIDTH))
    assert [item.score for item in right.items][1:] == [2, 2]
    marks = mark(files(margin=HEAD + WRONG + CALLS_HELPER + WIDTH))
    assert [item.score for item in marks.items] == [0, 2, 2]


def test_helper_is_found_under_another_name_and_in_another_file(mark):
    other = "from margin import decision_values as f\ndef g(*a): return f(*a)"
    margin = HEAD + WRONG + "import other\n" + DISTANCE.format("other.g(X, w, b)") + WIDTH
    assert outcomes(mark(files(margin=margin, other=other))) == ["wrong", "passed", "passed"]


def test_function_with_a_mistake_of_its_own_earns_nothing(mark):
    marks = mark(files(margin=HEAD + WRONG + CALLS_HELPER.replace("abs", "") + WIDTH))
    assert outcomes(marks) == ["wrong", "wrong", "passed"]
    assert "marked with" not in marks.items[1].message


@pytest.mark.parametrize(
    "text",
    [
        # A helper that was not attempted.
        scores("raise NotImplementedError") + CALLS_HELPER,
        scores("return 0") + CALLS_HELPER,
        scores("pass") + CALLS_HELPER,
        # The judged function under the helper's name, or asking for itself.
        WRONG + "distance_to_boundary = decision_values\n",
        WRONG + DISTANCE.format("decision_values(X, w, b) * 0 + distance_to_boundary(X, w, b)"),
        # An earlier function that leans on a later one.
        scores("return np.sign(X @ w + b) * distance_to_boundary(X, w, b) * np.linalg.norm(w)")
        + DISTANCE.format("X @ w"),
        # A callback's number that was never handed over.
        WRONG + DISTANCE.format("decision_values._ask(1, (X, w, b), {})"),
    ],
)
def test_reference_earns_nobody_a_function(mark, text):
    assert [item.score for item in mark(files(margin=HEAD + text + WIDTH)).items] == [0, 0, 2]
