"""An answer is read as meant or refused, and never as another, wherever it was pasted from."""

import math
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.problems.answer_file import read_answers
from grader.problems.typed import Unreadable, read_answer
from grader.render.text import to_plain

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
DIGIT = st.integers(2, 9)


def written(a, b, c):
    """Forms of numbers made from three digits, by the value that the writer means."""
    raised = f"-{c}".translate(RAISED)
    return {
        float(f"{a}.{b}e-{c}"): [
            f"{a}.{b}{tail}"
            for tail in (
                *(f"{x}{e}{y}-{z}0{c}" for e in "eEᴇ" for x, y, z in ("   ", (" ", "", ""))),
                *(f"e -{c}", f"e- {c}", rf"\times 10^{{-{c}}}", rf"\,\cdot\,10^{{-{c}}}"),
                *(f" × 10{raised}", f" × 10−{c}", f"x10-{c}", f"×〖10〗^(-{c})", f"*10^-{c}"),
                *(rf"\mathrm{{e}}{{-{c}}}", rf"\text{{E-}}{c}", f"e(-{c})", f"⏨-{c}"),
            )
        ],
        a + 1 / b: [
            *(
                rf"{a}{gap}\{frac}{{1}}{{{b}}}"
                for gap in ("", " ", r"\,")
                for frac in ("frac", "tfrac")
            ),
            *(rf"{a}\frac1{b}", rf"{a}{{\frac {{1}}{{{b}}}}}", f"{a} 1/{b}", f"{a} (1/{b})"),
            *(f"{a}\u20641⁄{b}", f"{a}\u200b1⁄{b}", f"{a}¹⁄{chr(0x2080 + b)}"),
        ],
        a / b: [rf"\frac{a}{b}", rf"{{{a} \over {b}}}", f"{a / b} ({a}/{b})", f"{a}⁄{b}"],
        a * 1000 + b: [f"{a}{gap}00{b}" for gap in (*" \u2009\u202f\xa0,'", "{,}", r"\,", r",\!")],
        a + b / 10: [
            f"{a}{{,}}{b}",
            f"{a}{{.}}{b}",
            f"{a}.{b} cm",
            f"{a}.{b} ± 0.{c}",
            f"{a}.{b}+-1",
        ],
        -a: [f"{minus}{a}" for minus in ("−", "\xad", "--", "⁻", r"-\!", "$-$")],
        a ** (1 / 3): [rf"\sqrt[3]{{{a}}}", rf"\sqrt[3]{a}", f"∛{a}", f"³√{a}", f"√(3&{a})"],
        a / b / 100: [f"{a}/{b}%", rf"\frac{a}{b}\%", f"{a / b} %"],
        math.sqrt(10 * a + b): [rf"\sqrt{a}{b}", f"√{a}{b}"],
        math.log10(a): [f"=LOG({a})", rf"\log_{{10}}{{{a}}}"],
        a / 10**b: [f"{a}.10^-{b}", f"{a}E^-{b}", f"{a}*10-{b}"],
        a / 9: [f"0.({a})", rf"0.\overline{{{a}}}", f"0.{a}\u0307"],
        math.log2(a): [rf"\log_2 {a}", rf"\log_{{2}}{{{a}}}", f"log₂{a}", f"log({a},2)"],
        math.exp(-a): [f"e−{a}", rf"\mathrm{{e}}^{{-{a}}}", f"exp\u2061(-{a})"],
    }


@given(DIGIT, DIGIT, DIGIT, st.sampled_from(["%s", "$%s$", r"\(%s\)", r"\boxed{%s}", "x = %s."]))
def test_a_pasted_number_is_never_read_as_another(a, b, c, wrapping):
    for meant, texts in written(a, b, c).items():
        for text in texts:
            with suppress(Unreadable):
                [typed] = read_answers(f"1a = {wrapping % text}").typed("1a")
                assert read_answer(typed, "number") == pytest.approx(meant), text


def combined(inner):
    forms = [
        (r"\frac{%s}{%s}", lambda x, y: x / y),
        (r"\left(%s + %s\right)", lambda x, y: x + y),
        (r"{%s \cdot %s}", lambda x, y: x * y),
        (r"\sqrt[3]{%s \times %s}", lambda x, y: (x * y) ** (1 / 3)),
        (r"\sqrt{\dfrac{%s}{%s}}", lambda x, y: math.sqrt(x / y)),
    ]
    return st.builds(
        lambda form, x, y: (form[0] % (x[0], y[0]), form[1](x[1], y[1])),
        *(st.sampled_from(forms), inner, inner),
    )


LEAVES = [("2", 2), ("0{,}5", 0.5), (r"\frac34", 0.75), (r"\pi", math.pi), ("10^{-2}", 0.01)]


@given(st.recursive(st.sampled_from([*LEAVES, (r"1\,250", 1250)]), combined, max_leaves=5))
def test_latex_is_read_as_it_is_typeset(formula):
    assert read_answer(f"${formula[0]}$", "number") == pytest.approx(formula[1])


def answer(text, label, *how):
    file = read_answers(text)
    [typed] = file.typed(label)
    return read_answer(typed, *how, below=file.lines_below(label))


@pytest.mark.parametrize(
    "rows",
    [
        *("\n4 7\n7 21", "4 7\n7 21", "4, 7\n7 21", "\n4\t7\n\n7\t21", "\n4\n7\n7\n21"),
        *("\n(4 7)\n(7 21)", "(4 7\n7 21)", "4, 7,\n7, 21", "[[ 4.  7.]\n [ 7. 21.]]"),
        *("\n4. 7.\n7. 21.", "(4,\n7,\n7,\n21)", "array([[4, 7],\n [7, 21]], dtype=int32)"),
        *("\\begin{pmatrix}\n4 & 7 \\\\\n7 & 21\n\\end{pmatrix}", "(■(4&7@7&21))"),
        *(
            "\nμ0 = (4, 7)\nμ1 = (7, 21)",
            "μ_1 = (7, 21), μ_0 = (4, 7)",
            "[2 3; 1 1]*2\n= [4 7; 7 21]",
        ),
    ],
)
def test_an_answer_over_several_lines_is_read_whole_and_touches_no_other(rows):
    text = f"4 = b\n7 = 0.5\n14a = {rows}\n15 c"
    assert answer(text, "14a", "vector", 4, []) == (4, 7, 7, 21)
    file = read_answers(text)
    assert (set(file.answers), file.repeated, file.unread) == ({"4", "7", "14a", "15"}, {}, {})


@pytest.mark.parametrize("lines", ["3\n4", "3\n+ 2", "3\n- 2", "\n1\n2", "\n3\n5*3\n= 15"])
def test_a_number_is_never_read_from_some_of_its_lines(lines):
    with pytest.raises(Unreadable):
        answer(f"1 = {lines}", "1", "number")


@pytest.mark.parametrize(
    "below", ["see my paper", "1 point is on it", "2 0.25", "lb = 7", "5*3 = 15", "\n2026001"]
)
def test_another_line_does_not_void_the_answer_above(below):
    assert answer(f"1 = 3\n{below}", "1", "number") == 3


POINTS = ["$P_1$", "$P_2$", "It is $\\mu^2$, or less.", "$P_4$", "무한대", "$0.250$"]


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        *((text, "bd") for text in ("b\nd", "b,\nd", "b\n\nd", "P2, P4", "p₄ and P_2", "P2\nP4")),
        *(("무한대", "e"), ("(e) 무한대", "e"), ("b\n무한대", "be"), ("1/4", "f")),
        *(("it is μ², or less", "c"), ("b\nthank you", "b")),
    ],
)
def test_options_by_their_text_and_over_several_lines(text, letters):
    assert answer(f"8 = {text}", "8", "choices", 6, POINTS) == tuple(letters)


@pytest.mark.parametrize("text", ["P3", "not P2", "P2 or P4", "(a) P2", "2", "P2-P4", "P21"])
def test_text_that_is_not_an_options_own_is_refused(text):
    with pytest.raises(Unreadable):
        read_answer(text, "choices", 6, POINTS)


def test_a_capital_that_is_another_options_text_is_refused():
    assert read_answer("a", "choice", 2, ["B", "A"]) == "a"
    with pytest.raises(Unreadable, match="small letters"):
        read_answer("A", "choice", 2, ["B", "A"])


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        *(("Find those of P and Q.", t) for t in ("P: 1, Q: 2", "Q=2 P=1", "{P: 1; Q: 4/2 = 2}")),
        ("Q가 먼저, P가 다음", "P: 2, Q: 1"),
        ("B is known to be above zero. Give A and B.", "B = 2, A = 1"),
        (r"Find $(\theta_1, \theta_0)$.", "θ₀ = 2, theta1 = 1"),
        ("Find $w$.", "w2 = 2, w1 = 1"),
        *(("Find those of P and Q.", t) for t in ("(Q, P) = (2, 1)", "ζ_Q = 2 and ζ_P = 1")),
        ("Find it for U and V.", "P(y=1|V) = 2, P(y=1|U) = 1"),
        ("Find $w$.", "w[1] = 2, w[0] = 1"),
        ("Find $w$.", "x = 1, y = 2"),
        ("Find the lowest and the highest.", "L = 1, H = 2"),
    ],
)
def test_named_entries_are_put_in_the_order_asked(prompt, text):
    assert read_answer(text, "vector", 2, [prompt]) == (1, 2)


@pytest.mark.parametrize(
    "text",
    ["H = 2, L = 1", "y: 2, x: 1", "w1 = 1, w1 = 2", "1,000", "1 000", "f(Q) = 2, f(P) = 1"],
)
def test_entries_in_doubt_are_refused(text):
    with pytest.raises(Unreadable):
        read_answer(text, "vector", 2, ["Find the lowest and the highest."])


@pytest.mark.parametrize("text", ["[[1, 2], [3, 4]]^T", "1, 2, 3 1/2"])
def test_a_matrix_in_doubt_is_refused(text):
    with pytest.raises(Unreadable):
        read_answer(text, "vector", 4)


@pytest.mark.parametrize(
    "option",
    [
        r"$\frac{1}{2} \lVert w \rVert^2$",
        r"$X^T X$ and $\sqrt{2} y_i$",
        r"$P(y \mid x) \le 1$이다.",
    ],
)
def test_an_option_is_known_as_the_terminal_shows_it(option):
    assert read_answer(to_plain(option), "choice", 2, ["Neither.", option]) == "b"
