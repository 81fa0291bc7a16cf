import math
import sys
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.i18n import speaking
from grader.problems.typed import Unreadable, read_answer, show_reading
from tests.support import ROOT, run

ROOT2 = math.sqrt(2)
READINGS = {
    3 / ROOT2: ["3/sqrt(2)", "3/√2", "3 ÷ √(2)", "3√2/2", r"$\frac{3}{\sqrt{2}}$", "3/np.sqrt(2)"],
    2 * ROOT2: ["2√2", "2 sqrt 2", "2*2^.5", "2×SQRT(2)", "√2√4", "2(√2)", "2**1.5", "√2³"],
    1 / math.e: ["e^-1", "exp(-1)", "e⁻¹", "1/e", "e^{-1}", "E**(-1)", "math.exp(−1)"],
    0.00012: ["1.2e-4", "1.2E-04", "1,2e-4", "1.2x10^-4", "1.2 × 10⁻⁴", "0.012%"],
    0.5: [".5", "+0.50", "1/2", "½", "0,5", "0.5.", "'0.5'", "≈ 0.5", "~.5", "약 0.5", "1 ⁄ 2"],
    0.4: ["2/5 = 0.4", "d = 2/‖w‖ ≈ 0.4", "f(1, 2) = 0.4", "1 - 0.6 = 0.4", "np.float64(0.4)"],
    -1.5: ["−1.5", "－１．５", "–1.5", "- 1.5", "-1½", "3/-2", "(-1.5)", "\u200b-1.5\u00a0"],
    0.707: ["0,707", "０，７０７"],
    100: ["10²", "10^2", "１０²", "100개", "100."],
    1234.5: ["1,234.5", "1.234,5", "1234,5"],
    1234567: ["1,234,567"],
    -9: ["-3^2", "-3²", "-(3)(3)"],
    20: ["6!/(3!*3!)", "5!/3! = 20", "20/0!"],
    512: ["2^3^2"],
    math.log(2): ["ln 2", "ln(2)", "log(2)", "log2", "-ln(1/2)", "ln(4)/2"],
    3: [
        "log2(8)",
        "log_10(1000)",
        "ln 8/ln 2",
        "abs(-3)",
        "|1 - 7|/|2|",
        "3입니다",
        "12/2/2",
        "6 - 2 - 1",
    ],
    2 * math.pi: ["2pi", "2π", r"2\cdot\pi", "pi*2"],
}


@pytest.mark.parametrize(("text", "value"), [(t, v) for v in READINGS for t in READINGS[v]])
def test_a_number_is_read_as_meant(text, value):
    assert read_answer(text, "number") == pytest.approx(value, rel=1e-12)


CAUSES = {
    "comma .* is ambiguous": ["1,500", "-12,345", "1/2,000", "１，５００"],
    "ambiguous without brackets": ["1/2√2", "1/2pi", "1/-2(3)", "√2π", "e^2π", "ln 2/3", "2ln3/4"],
    "too large": [
        "9^9^9",
        "1e300!",
        "1e999",
        "exp(1000)",
        "1e308*10",
        "1/(1e308+1e308)",
        "9" * 350,
    ],
    "divides by zero": ["1/0", "0/0", "1/(2-2)", "0^-1"],
    "no real value": ["sqrt(-1)", "ln(0)", "2.5!", "(-8)^(1/3)"],
    "brackets do not match": ["(1+2", "sqrt(2))", "(" * 399],
    "Write it like e": ["e^-1/2", "2^1/2", "2**1/3"],
    "several numbers": ["1 2", "1 1/2", "1, 5", "(1, 2)", "1.2.3", "1 000"],
    "not one plain answer": ["3 1b = 4", "sqrt(2), 1b = 4", "x = 3 or x = 4", "x <= 4", "3 != 4"],
    "not a number": ['__import__("os")', "nan", "inf", "0x", "1_000", "1₂", "2ᵉ", "①", "3 or 4"],
    "longer than": ["(" * 2**20, "1+" * 2**19],
    "no answer": ["", " ", "x ="],
}


@pytest.mark.parametrize(
    ("text", "cause"),
    [pytest.param(text, cause, id=text[:20]) for cause in CAUSES for text in CAUSES[cause]],
)
def test_what_cannot_be_read_names_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_answer(text, "number")


def test_the_cause_is_in_the_current_language():
    with speaking("ko"), pytest.raises(Unreadable, match="0으로 나누는"):
        read_answer("1/0", "number")


@pytest.mark.parametrize(
    "text",
    [
        *("0.5, -1.5", "0.5,-1.5", "0.5 -1.5", "(1/2, -3/2)", "[ 0.5 -1.5 ]", "<.5,-1.5>"),
        *("(0,5; -1,5)", "0,5, -1,5", "0,5 -1,5", "（０．５，－１．５）", "[[0.5], [-1.5]]"),
        *("(0.5, -1.5)^T", "(0.5, -1.5)ᵀ", "np.array([0.5, -1.5])", "(0.5, -1.5,)"),
        *("w = (0.5, -1.5)", "w1 = 0.5, w2 = -1.5", "(1, -3)/2 = (0.5, -1.5)"),
        *("(1/(1 + 1), -sqrt(9/4))", "((1/2), (-3/2))"),
    ],
)
def test_a_vector_is_read_as_meant(text):
    assert read_answer(text, "vector", 2) == (0.5, -1.5)


@pytest.mark.parametrize("text", ["1, 2; 3, 4", "[[1, 2], [3, 4]]", "[[1 2] [3 4]]", "[1 2; 3 4]"])
def test_a_matrix_is_read_by_rows(text):
    assert read_answer(text, "vector", 4) == (1, 2, 3, 4)


@pytest.mark.parametrize(
    "text",
    ["1", "1, 2, 3", "1 - 2", "(1, 2", "-(1, 2)", "(1, 2)/3", "2(1, 2)", "1, x", "1,2 1b = 3,4"],
)
def test_a_vector_is_never_guessed(text):
    with pytest.raises(Unreadable):
        read_answer(text, "vector", 2)


@pytest.mark.parametrize("text", ["(1, 2)/3", "-[1 2]", r"\frac15\begin{pmatrix}3\\4\end{pmatrix}"])
def test_a_factor_outside_a_vector_is_not_blamed_on_its_brackets(text):
    with pytest.raises(Unreadable, match="Write out each entry"):
        read_answer(text, "vector", 2)


@pytest.mark.parametrize("text", ["b", "B", "(b)", "b)", "b.", "[b]", "'b'", "ｂ", "ⓑ", "b번"])
def test_one_option(text):
    assert read_answer(text, "choice", 4) == "b"


@pytest.mark.parametrize("text", ["a, c", "ac", "C A", "(a) (c)", "a and c", "a와 c", "c;a;a"])
def test_several_options(text):
    assert read_answer(text, "choices", 4) == ("a", "c")


@pytest.mark.parametrize("text", ["e", "2", "②", "a-c", "add", "a or b", "not a", "a/b", "()"])
def test_options_are_never_guessed(text):
    with pytest.raises(Unreadable, match="letters a to d"):
        read_answer(text, "choices", 4)


def test_hedging_on_one_option_is_unreadable():
    with pytest.raises(Unreadable, match="one is wanted"):
        read_answer("a, b", "choice", 4)


FINITE = st.floats(allow_nan=False, allow_infinity=False)
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
EXPRESSIONS = st.recursive(
    st.floats(0.25, 9).map(lambda x: f"{x:.2f}") | st.sampled_from(["pi", "e", "1e-1"]),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from(["+", " - ", "*", "/", "**"]), inner).map("".join),
        st.tuples(st.sampled_from(["", "-", "sqrt", "exp", "log"]), inner).map("%s(%s)".__mod__),
    ),
    max_leaves=8,
)
PIECES = [*"0123456789.,;()[]^*/+-−=√π²½%!|e abx", "sqrt", "ln", "frac", "\\", "1e308"]


@pytest.mark.slow
@given(FINITE)
def test_any_float_reads_back(value):
    assert read_answer(repr(value), "number") == value
    assert read_answer(show_reading(value), "number") == pytest.approx(value, rel=1e-6)


@given(st.lists(FINITE, min_size=1, max_size=6), st.sampled_from([", ", ",", " ", "; "]))
def test_any_vector_reads_back(values, separator):
    text = separator.join(map(repr, values))
    assert read_answer(f"[{text}]", "vector", len(values)) == tuple(values)


@pytest.mark.slow
@given(EXPRESSIONS)
def test_precedence_agrees_with_python_on_any_keyboard(expression):
    try:
        expected = eval(expression, vars(math).copy())
    except (ArithmeticError, TypeError, ValueError):
        expected = None
    typeset = expression.replace("**", "^").replace("*", "×").replace("sqrt", "√")
    for text in (expression, typeset, expression.upper().translate(WIDE)):
        if isinstance(expected, float) and math.isfinite(expected):
            assert read_answer(text, "number") == pytest.approx(expected)
        else:
            with pytest.raises(Unreadable):
                read_answer(text, "number")


@pytest.mark.slow
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_finite_or_unreadable(text):
    with suppress(Unreadable):
        assert math.isfinite(read_answer(text, "number"))
    with suppress(Unreadable):
        assert [math.isfinite(x) for x in read_answer(text, "vector", 2)] == [True, True]
    with suppress(Unreadable):
        assert set(read_answer(text, "choices", 3)) <= set("abc")


def test_reading_works_from_a_zip_without_numpy(tmp_path):
    with zipfile.ZipFile(tmp_path / "kit.zip", "w") as kit:
        for pattern in ("*.py", "problems/*.*", "records/*.py"):
            for file in (ROOT / "grader").glob(pattern):
                kit.write(file, file.relative_to(ROOT))
    script = (
        "import sys; sys.path.insert(0, 'kit.zip')\n"
        "from grader.problems import answer_file, typed\n"
        "print(typed.read_answer('1/4', 'number'), 'kit.zip' in typed.__file__)\n"
        "print('numpy' in sys.modules)"
    )
    assert run(sys.executable, "-c", script, cwd=tmp_path).stdout.split() == [
        "0.25",
        "True",
        "False",
    ]
