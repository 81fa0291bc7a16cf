import pytest

from grader.authoring.verify.problems import survey
from tests.problems.authored import authored

VALUE = """
    def draw(rng):
        return {{"n": rng.integers(1, 1000), "one": 1, "c": -2}}

    @{tag}
    def value(n):
        return {formula}
"""


def causes(found):
    return " ".join(fault.cause for fault in found.faults)


@pytest.mark.parametrize(
    ("tag", "formula", "guessable"),
    [
        ("number(tolerance=0.2)", "45 + n / 5000", True),
        ("vector(tolerance=0.2)", "[45 + n / 5000, 3]", True),
        ("number(places=2)", "1 - np.exp(-n)", True),
        ("number(tolerance=0.2)", "45 + n / 50", False),
    ],
)
def test_keys_that_one_answer_passes_are_a_fault(tmp_path, tag, formula, guessable):
    found = survey(authored(tmp_path, VALUE.format(tag=tag, formula=formula)), 40)
    assert (found.best_guess > 0.9) == ("the key of `value` is" in causes(found)) == guessable


@pytest.mark.parametrize(
    ("maths", "slip"),
    [
        ("x + << c >>", "+ -2"),
        ("<< one >>x", "1x"),
        (r"3 \cdot << c >>", r"\cdot -2"),
        ("-<< 0 * c >>", "-0"),
        ("<< [value + n / 2] | string >>", "np.float64("),
    ],
)
def test_maths_that_no_textbook_would_print_is_a_fault(tmp_path, maths, slip):
    source = VALUE.format(tag="number()", formula="np.float64(n)")
    wording = f"# T\n${maths}$\n## value\nFind it.\n## solution\nSo."
    assert slip in causes(survey(authored(tmp_path, source, wording), 10))


def test_the_survey_counts_variants_and_rejections(tmp_path):
    found = survey(authored(tmp_path, VALUE.format(tag="number()", formula="n % 2 * n")), 200)
    assert not found.faults
    assert 150 < found.distinct < 200
    assert found.rejection_rate == pytest.approx(0.5, abs=0.1)


def test_numeric_options_need_as_many_variants_as_typed_numbers(tmp_path):
    source = """
        def draw(rng):
            return {"n": rng.choice([2, -3, 5, -7])}

        @choice(places=1)
        def value(n):
            return n

        @mistake(value)
        def negated(n):
            "The sign."
            return -n
    """
    assert "only 4 distinct variants" in causes(survey(authored(tmp_path, source), 40))
