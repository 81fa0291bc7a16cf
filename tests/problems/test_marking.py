from dataclasses import replace

import pytest

from grader.course.course import Course
from grader.i18n import speaking
from grader.problems.asking import ask
from grader.problems.marking import mark_answers
from grader.problems.problem import load_problem
from grader.records.questions import Variant
from tests.problems.authored import empty_course, write_problem

PROBLEMS = {
    "near": "@number(tolerance=0.2)\ndef value(x):\n    return x",
    "rounded": "@number(places=2, points=2)\ndef value(x):\n    return x",
    "pair": "@vector(places=2)\ndef value(x):\n    return x",
    "one": '@choice("p", "q", "r")\ndef value():\n    return "q"',
    "some": '@choices("p", "q", "r", "s")\ndef value():\n    return "p", "r"',
    "width": '''
        @number(places=3)
        def norm(w):
            return np.hypot(*w)

        @number(places=3)
        def width(norm):
            return 2 / norm

        @mistake(width)
        def half_width(norm):
            """That is half of it."""
            return 1 / norm

        @mistake(width)
        def upside_down(norm):
            """That is upside down."""
            return norm / 2

        @number(places=3)
        def scaled(width):
            return 100 * width
    ''',
    "shifted": """
        @vector()
        def w(x):
            return x

        @number()
        def b(x):
            return x[0] + x[1]

        @number(places=3)
        def score(w, b):
            return w @ [2, 5] + b

        @number(places=3)
        def width(w):
            return 2 / np.hypot(*w)
    """,
    "sum": """
        @vector()
        def errors(x):
            return x

        @number()
        def total(errors):
            return errors @ [2, 3]

        @mistake(total)
        def sizes(errors):
            return abs(errors) @ [2, 3]

        @mistake(total)
        def unweighted(errors):
            return errors.sum()

        @mistake(total)
        def crossed(errors):
            return errors @ [3, 2]
    """,
    "growth": """
        @number()
        def rate(x):
            return x

        @number(places=3)
        def growth(rate):
            return np.exp(rate)
    """,
    "chance": """
        @number()
        def score(x):
            return x

        @number(places=3)
        def chance(score):
            return 1 / (1 + np.exp(-score))

        @number(places=3)
        def size(score):
            return np.sqrt(score**2)

        @choice("plus", "minus")
        def side(score):
            return "plus" if score > 0 else "minus"

        @number(places=3)
        def logarithm(score):
            return np.log(-score)
    """,
}


@pytest.fixture(scope="module")
def question(tmp_path_factory):
    root = empty_course(tmp_path_factory.mktemp("course"))
    for name, source in PROBLEMS.items():
        write_problem(root, name, source)
        with (root / f"templates/margin/{name}.py").open("a", encoding="utf-8") as file:
            file.write("\ndraw = dict\n")
    course = Course(root)

    def asked(name, options={}, **params):  # noqa: B006
        return ask(load_problem(course, "margin", name), Variant(params, options), "en")

    return asked


def marked(question, *answers):
    text = "\n".join(f"{p.label} = {a}" for p, a in zip(question.parts, answers, strict=False))
    items, flags = mark_answers([question], text, "7")
    assert not flags
    return items


@pytest.mark.parametrize(
    ("problem", "key", "right", "wrong"),
    [
        ("near", 45.8, ["46", "45.6", "45.8"], ["46.001", "45.599"]),
        ("rounded", 0.125, ["0.13", "0.12", "0.125", "1/8"], ["0.1301", "0.11", "-0.125"]),
        ("rounded", -123456.785, ["-123456.78", "-123456.79"], ["-123456.77"]),
        ("pair", [0.125, 2], ["0.13, 2", "(0.12, 2.005)"], ["2, 0.125", "0.125, 2.01"]),
    ],
)
def test_the_tolerance_is_inclusive_and_no_wider(question, problem, key, right, wrong):
    outcomes = [marked(question(problem, x=key), text)[0].outcome for text in right + wrong]
    assert outcomes == ["passed"] * len(right) + ["wrong"] * len(wrong)


def test_an_item_says_what_was_typed_and_how_it_was_read(question):
    [item] = marked(question("rounded", x=0.25), "1/4")
    assert (item.name, item.part, item.detail) == ("1", "rounded.value", "1/4")
    assert (item.score, item.max_score, item.message) == (2, 2, "Read as 0.25.")


def test_blank_unreadable_and_wrong_stay_apart(question):
    items = marked(question("width", w=[3, 4]), "", "1/0", "3")
    assert [item.outcome for item in items] == ["unattempted", "unreadable", "wrong"]
    assert not any(item.score for item in items)


def test_a_megabyte_of_brackets_costs_only_its_own_part(question):
    first, second, _third = marked(question("width", w=[3, 4]), "(" * 2**20, "0.4")
    assert (first.outcome, second.outcome) == ("unreadable", "passed")
    assert "longer than" in first.message and len(first.detail) < 200


@pytest.mark.parametrize(
    ("typed", "mistake"),
    [
        ("3.6", "coarse_rounding"),
        ("3.61", "coarse_rounding"),
        ("3.605", "early_rounding"),
        ("3.5", None),
        ("4", None),
        ("0", None),
    ],
)
def test_too_few_digits_are_wrong_and_named_without_the_key(question, typed, mistake):
    item = marked(question("width", w=[2, 3]), typed)[0]
    assert (item.outcome, item.mistake) == ("wrong", mistake)
    assert ("too coarsely" in item.message) == (mistake == "coarse_rounding")
    assert "3.606" not in item.message


@pytest.mark.parametrize(
    ("norm", "width", "earned"),
    [
        ("7", "0.286", True),
        ("7", "2/7", True),
        ("7", "0.4", True),
        ("", "0.4", True),
        ("1/0", "0.4", True),
        ("", "0.286", False),
        ("7", "0.3", False),
        ("1", "2", False),
        ("-1", "-2", False),
        ("1.0001", "2", False),
        ("0", "1", False),
        ("0", "0", False),
        ("2000", "0.001", False),  # near 0
        ("2", "1", False),  # upside down gives 1 too
        ("1.4142", "1.4142", False),  # copied down
        ("1e-30", "2e30", False),
    ],
)
def test_follow_through(question, norm, width, earned):
    item = marked(question("width", w=[3, 4]), norm, width)[1]
    assert (item.outcome, item.score) == (("passed", 1) if earned else ("wrong", 0))


def test_follow_through_is_explained_when_given_and_when_refused(question):
    asked = question("width", w=[3, 4])
    assert "follows rightly from your answer to 1a" in marked(asked, 7, 0.286)[1].message
    assert "no follow-through" in marked(asked, 1, 2)[1].message


@pytest.mark.parametrize(
    ("answers", "scores"),
    [
        (("3.606", "0.555", "55.5"), [1, 1, 1]),  # from a right answer as it was rounded
        (("7", "0.286", "28.6"), [0, 1, 1]),
        (("7", "0.286", "28.571"), [0, 1, 1]),  # from what the calculator still held
        (("7", "", "28.571"), [0, 0, 1]),
        (("3.606", "0.277", "27.735"), [1, 0, 1]),  # from a known mistake, unrounded
        (("3.606", "0.555", "55.4"), [1, 1, 0]),
    ],
)
def test_follow_through_along_a_chain(question, answers, scores):
    assert [item.score for item in marked(question("width", w=[2, 3]), *answers)] == scores


@pytest.mark.parametrize(("norm", "width"), [("5", "0.2"), ("7", "0.2"), ("7", "0.143")])
def test_a_mistake_is_named_on_the_right_value_or_on_ones_own(question, norm, width):
    item = marked(question("width", w=[3, 4]), norm, width)[1]
    assert (item.outcome, item.mistake, item.signature) == ("wrong", "half_width", None)
    assert "That is half of it." in item.message and "0.4" not in item.message


@pytest.mark.parametrize(
    ("answers", "scores"),
    [
        (("2", "0.881", "2", "a", "0"), [0, 1, 0, 1, 0]),
        (("-3", "0.047", "3", "b", "ln(3)"), [0, 1, 1, 1, 1]),
        (("50", "1", "50", "b", "1"), [0, 0, 0, 1, 0]),  # saturated, copied, right, undefined
        (("1", "0.731", "1", "a", "0"), [0, 1, 0, 1, 0]),
        (("-1e9", "0", "1e9", "a", "ln(1e9)"), [0, 0, 0, 0, 0]),
    ],
)
def test_marks_cannot_be_farmed_from_a_chosen_value(question, answers, scores):
    asked = question("chance", {"side": ["plus", "minus"]}, x=-1.5)
    assert [item.score for item in marked(asked, *answers)] == scores


@pytest.mark.parametrize(
    ("answers", "scores"),
    [
        (("3, 4", "1", "27", "0.4"), [1, 0, 1, 1]),  # a 1 that is added still has to be added
        (("1, -1", "7", "4", "1.414"), [0, 1, 1, 1]),
        (("0, 1", "7", "", "2"), [0, 1, 0, 0]),
        (("0, 0", "7", "7", "0"), [0, 1, 0, 0]),
        (("3, 4", "0", "26", ""), [1, 0, 0, 0]),
    ],
)
def test_a_one_is_trivial_only_where_it_drops_out(question, answers, scores):
    assert [item.score for item in marked(question("shifted", x=[3, 4]), *answers)] == scores


@pytest.mark.parametrize(
    ("typed", "score"),
    [
        ("sqrt(13) = 3.6", 1),
        ("‖w‖ ＝ √13 ≈ 3.61", 1),
        ("3.6 = 3.606", 1),
        ("‖w‖ = 3.6", 0),
        ("sqrt(13) = 5", 0),
        ("3.605 = 3.606 = 3.607 = 3.61", 0),
    ],
)
def test_a_rough_value_after_the_exact_one_costs_nothing_but_is_no_second_guess(
    question, typed, score
):
    assert marked(question("width", w=[2, 3]), typed)[0].score == score


def test_one_wrong_formula_that_agrees_by_chance_costs_no_follow_through(question):
    assert marked(question("sum", x=[-2, -5]), "2, 5", "19")[1].score == 1
    item = marked(question("sum", x=[-2, -5]), "4, 4", "20")[1]  # two of the three agree
    assert (item.score, item.mistake) == (0, None) and "no follow-through" in item.message


@pytest.mark.filterwarnings("ignore:overflow")
def test_an_overflow_in_the_working_does_not_make_every_answer_right(question):
    assert marked(question("growth", x=2), "700", "5")[1].score == 0


@pytest.mark.parametrize(
    ("problem", "first", "second", "signature"),
    [
        ("rounded", (0.37, "-0.37"), (5.2, "-5.2"), "key × -1"),
        ("rounded", (3, "9"), (1.5, "2.25"), "key²"),
        ("rounded", (2, "6"), (7.1, "21.3"), "key × 3"),
        ("pair", ([3, 5], "5, 3"), ([7, 2], "2, 7"), "the key's entries in another order"),
    ],
)
def test_one_slip_has_one_signature_on_any_numbers(question, problem, first, second, signature):
    for key, typed in (first, second):
        assert marked(question(problem, x=key), typed)[0].signature == signature


def test_a_wrong_option_is_named_wherever_it_stood(question):
    for order, letter in ((["p", "q", "r"], "c"), (["r", "p", "q"], "a")):
        [item] = marked(question("one", {"value": order}), letter)
        assert (item.score, item.mistake) == (0, "r")
        assert item.message == f"Read as {letter} (“Option r.”). About r."


@pytest.mark.parametrize(
    ("typed", "score", "mistake", "signature"),
    [("ca", 1, None, None), ("abcd", 0, "q", None), ("a", 0, None, "left out r")],
)
def test_several_options_earn_all_or_nothing(question, typed, score, mistake, signature):
    [item] = marked(question("some", {"value": list("pqrs")}), typed)
    assert (item.score, item.mistake, item.signature) == (score, mistake, signature)


@pytest.mark.parametrize("lines", ["1 = 0.5\n1 = 0.7", "1 = 0.7\n1a = 0.5", "1 = 0.5\n1 = oops"])
def test_two_different_answers_earn_nothing_and_are_flagged(question, lines):
    [item], [flag] = mark_answers([question("rounded", x=0.5)], lines, "7")
    assert (item.outcome, item.score, flag.kind) == ("unreadable", 0, "answered_twice")


def test_one_value_written_two_ways_is_one_answer(question):
    [item], flags = mark_answers([question("rounded", x=0.5)], "1 = 0.5\n1 = 1/2", "7")
    assert (item.outcome, flags) == ("passed", [])


@pytest.mark.parametrize(
    ("head", "flagged"),
    [
        ("", False),
        ("student = Ａ07 ", False),
        ("student = a7", True),
        ("student = a07\nstudent = b08", True),
    ],
)
def test_another_id_is_flagged_and_right_answers_still_count(question, head, flagged):
    text = f"{head}\n1a = 3.606\n1b = 0.555\n1c = 55.5"
    items, flags = mark_answers([question("width", w=[2, 3])], text, "a07")
    assert [item.score for item in items] == [1, 1, 1]
    assert [flag.kind for flag in flags] == ["id_mismatch"] * flagged


def test_a_classmates_file_earns_no_follow_through(question):
    text = "student = 8\n1a = 5\n1b = 0.4\n1c = 40"
    items, [flag] = mark_answers([question("width", w=[2, 3])], text, "7")
    assert [item.score for item in items] == [0, 0, 0]
    assert "`8`" in flag.message and "another ID" in items[0].message


def test_stray_text_is_flagged_only_where_it_may_be_a_missing_answer(question):
    asked = [question("width", w=[3, 4])]
    items, flags = mark_answers(asked, "My homework\n1a = 5\n1d = 0.4", "7")
    assert [flag.kind for flag in flags] == ["unknown_label", "unread_lines"]
    assert items[1].outcome == "unattempted" and "Line 1" in items[1].message
    assert mark_answers(asked, "My homework\n1a = 5\n1b = 0.4\n1c = 40", "7")[1] == []


def test_a_file_with_no_readable_line_is_unreadable_not_blank(question):
    [item], _flags = mark_answers([question("rounded", x=0.5)], r"{\rtf1 1 = 0.5}", "7")
    assert item.outcome == "unreadable"


def test_messages_are_in_the_current_language(question):
    with speaking("ko"):
        assert "이어 풀었습니다" in marked(question("width", w=[3, 4]), 7, 0.286)[1].message


@pytest.mark.parametrize(
    ("key", "typed", "said"),
    [
        ([3, 5], "-3, -5", "Check the sign."),
        ([3, 5], "5, 3", "These are the right numbers in another order."),
        ([3, 5], "1.5, 2.5", "It is off by a simple factor. Look for one lost or added."),
        ([3, 5], "3, -5", "Check the sign of entry 2. The rest is right."),
        ([3, 5], "8, 5", "Only entry 1 is wrong."),
        ([3, 5], "8, 7", ""),
        ([3, 5], "3/ln(2), 5/ln(2)", ""),  # this question has no logarithm
        ([0.3, 0.2], "0, 0", ""),  # a hundredth of it, but only by rounding
    ],
)
def test_a_slip_that_no_mistake_explains_is_described(question, key, typed, said):
    [item] = marked(question("pair", x=key), typed)
    assert (item.score, item.message.partition(").")[2].strip()) == (0, said)


def test_a_wrong_base_is_named_where_the_working_has_a_logarithm(question):
    asked = replace(question("rounded", x=1.386), solution=r"Take $\ln 4$.")
    assert "base of logarithm" in marked(asked, "2")[0].message


def test_another_id_is_mentioned_once(question):
    text = "student = 8\n1a = 5\n1b = 0.4\n1c = 40"
    items, _flags = mark_answers([question("width", w=[2, 3])], text, "7")
    assert ["another ID" in item.message for item in items] == [True, False, False]


def test_an_option_may_be_quoted_from_a_sheet_in_another_language(question):
    asked = question("one", {"value": ["p", "q", "r"]})
    [part] = asked.parts
    options = tuple(replace(o, text=text) for o, text in zip(part.options, "갑을병", strict=True))
    korean = replace(asked, parts=(replace(part, options=options),))
    [item], _flags = mark_answers([asked], "1 = 을", "7", translations=lambda _asked: [korean])
    assert item.outcome == "passed"


@pytest.mark.parametrize(("third", "held"), [("13, 2/13, 200/13", True), ("5, 0.4, 40", False)])
def test_follow_through_on_a_whole_sheet_of_other_numbers_waits(question, third, held):
    one = question("width", w=[3, 4])
    asked = [
        replace(one, number=n, parts=tuple(replace(p, label=f"{n}{p.label[1]}") for p in one.parts))
        for n in (1, 2, 3)
    ]
    labels = [part.label for each in asked for part in each.parts]
    answers = f"7, 2/7, 200/7, 3, 2/3, 200/3, {third}".split(", ")
    text = "\n".join(f"{label} = {answer}" for label, answer in zip(labels, answers, strict=True))
    assert [flag.holds for flag in mark_answers(asked, text, "7")[1]] == [True] * held


@pytest.mark.parametrize(
    ("norm", "different", "held"),
    [
        ("sqrt(101)", 40, True),  # the key of w = (1, 10)
        ("10.5", 40, False),  # nobody's key
        ("sqrt(101)", 10, False),  # where many variants share each key, so do slips
    ],
)
def test_follow_through_on_one_problem_of_another_sheet_waits(question, norm, different, held):
    pool = [question("width", w=[1, 1 + number % different]) for number in range(40)]
    text = f"1a = {norm}\n1b = 2/{norm}"
    items, flags = mark_answers([question("width", w=[3, 4])], text, "7", pool=lambda _one: pool)
    assert [item.score for item in items] == [0, 1, 0]
    assert [flag.holds for flag in flags] == [True] * held
