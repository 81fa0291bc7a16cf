from collections import Counter

import pytest

from grader.errors import CourseError
from grader.problems.asking import ask
from grader.problems.drawing import draw_pool, draw_variant, kept_for_practice
from tests.problems.authored import authored

WIDTH = '''
    def draw(rng):
        return {{"w": rng.choice({choices})}}

    @number(places=3)
    def width(w):
        return 2 / np.hypot(*w)

    @mistake(width)
    def squared_norm(w):
        """You squared it."""
        return 2 / (w @ w)
'''


def drawn(problem, name, seeds=30):
    return {str(draw_variant(problem, seed).params[name]) for seed in range(seeds)}


def test_a_draw_that_a_wrong_formula_would_pass_is_redrawn(tmp_path):
    # At (1, 0.03) the two differ, but by less than rounding can make up.
    problem = authored(tmp_path, WIDTH.format(choices=[[0.6, 0.8], [1, 0.03], [3, 4]]))
    rejected = Counter()
    for seed in range(10):
        assert draw_variant(problem, seed, rejected=rejected).params == {"w": [3, 4]}
    assert list(rejected) == ["`squared_norm` would pass `width`"]


def test_redraws_are_capped_and_the_error_names_the_problem(tmp_path):
    problem = authored(tmp_path, WIDTH.format(choices=[[0.6, 0.8]]))
    with pytest.raises(CourseError, match=r"margin/sample gave no fair variant.*squared_norm"):
        draw_variant(problem, 0)


@pytest.mark.parametrize(("arguments", "sides"), [("", {"3"}), ("may_repeat=True", {"3", "4"})])
def test_two_parts_share_a_key_only_where_the_author_means_it(tmp_path, arguments, sides):
    source = f"""
        def draw(rng):
            return {{"side": rng.choice([3, 4])}}

        @number()
        def perimeter(side):
            return 4 * side

        @number({arguments})
        def area(side):
            return side**2
    """
    assert drawn(authored(tmp_path, source), "side") == sides


def test_numeric_options_that_look_alike_are_redrawn(tmp_path):
    source = '''
        def draw(rng):
            return {"other": rng.choice([1.4024, 1.4016, 2.5])}

        @choice(places=3)
        def value():
            return 1.4016

        @mistake(value)
        def slip(other):
            """A slip."""
            return other
    '''
    assert drawn(authored(tmp_path, source), "other") == {"2.5"}


def test_worded_options_that_read_alike_are_redrawn(tmp_path):
    source = """
        def draw(rng):
            return {"n": rng.choice([2, 3])}

        @choice("twice", "square")
        def value():
            return "twice"
    """
    wording = "# T\n## value\nPick.\n- twice: << 2 * n >>\n- square: << n * n >>\n## solution\nSo."
    assert drawn(authored(tmp_path, source, wording), "n") == {"3"}


def test_two_mistakes_that_feedback_could_not_tell_apart_are_redrawn(tmp_path):
    source = '''
        def draw(rng):
            return {"d": rng.choice([2, 3])}

        @number()
        def value(d):
            return 10 * d

        @mistake(value)
        def doubled(d):
            """Doubled."""
            return 2 * d

        @mistake(value)
        def squared(d):
            """Squared."""
            return d * d
    '''
    assert drawn(authored(tmp_path, source), "d") == {"3"}


@pytest.mark.parametrize(
    ("tag", "formula"),
    [
        ("number(places=3)", "np.exp(-d)"),
        ("vector(places=3)", "[np.exp(-d), 0]"),
        ("number(places=3)", "np.log(12 - d)"),
        ("number()", "1 / d"),
    ],
    ids=["6e-6", "a vector near 0", "no value", "no exact decimal"],
)
def test_a_key_that_cannot_be_asked_for_is_redrawn(tmp_path, tag, formula):
    source = f"""
        def draw(rng):
            return {{"d": rng.choice([1, 12])}}

        @{tag}
        def value(d):
            return {formula}
    """
    assert drawn(authored(tmp_path, source), "d") == {"1"}


@pytest.mark.parametrize("number", [1 / 3, 1e-9, -3 * 1e-10, 2.5e-30])
def test_a_number_with_more_decimals_than_are_shown_is_refused(tmp_path, number):
    problem = authored(tmp_path, WIDTH.format(choices=[[number, 2]]))
    with pytest.raises(CourseError, match="at most 4 decimals"):
        draw_variant(problem, 0)


def test_a_rounding_error_is_drawn_as_zero(tmp_path):
    problem = authored(tmp_path, WIDTH.format(choices=[[0.1 + 0.2 - 0.3, 3]]))
    assert draw_variant(problem, 0).params == {"w": [0, 3]}


def test_several_options_are_never_all_true_or_all_false(tmp_path):
    source = """
        def draw(rng):
            return {}

        @choices("p", "q", "r", "s", show=2)
        def true():
            return ("p", "q")
    """
    problem = authored(tmp_path, source)
    keys = {ask(problem, draw_variant(problem, seed), "en").parts[0].answer for seed in range(30)}
    assert keys == {("a",), ("b",)}


def test_a_pool_is_distinct_and_leaves_the_practice_numbers_alone(tmp_path):
    problem = authored(tmp_path, WIDTH.format(choices=[[n, 2] for n in range(1, 61)]))
    pool = draw_pool(problem, 25, "seed")
    assert len({str(variant.params) for variant in pool}) == 25
    assert not any(kept_for_practice(problem, variant) for variant in pool)
    assert any(kept_for_practice(problem, draw_variant(problem, seed)) for seed in range(40))


def test_a_part_that_returns_a_list_reaches_the_next_as_an_array(tmp_path):
    source = """
        def draw(rng):
            return {"n": 3}

        @vector()
        def pair(n):
            return [n, 1]

        @vector()
        def twice(pair):
            return 2 * pair
    """
    problem = authored(tmp_path, source)
    assert ask(problem, draw_variant(problem, 0), "en").parts[1].answer == (6, 2)
