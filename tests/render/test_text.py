import re

import pytest

from grader.course.course import Course
from grader.problems.asking import ask
from grader.problems.drawing import draw_variant
from grader.problems.problem import problems_of
from grader.render.spelling import encodable
from grader.render.text import to_plain
from tests.support import ROOT

COURSE = Course(ROOT)


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\frac{1}{2}\lVert w \rVert^2", "½‖w‖²"),
        (r"\frac{a+b}{2c}", "(a + b)/(2c)"),
        (r"\frac{1}{3}x", "(1/3)x"),
        (r"1-\frac{-2}{16}", "1 − (−2/16)"),
        (r"2\frac{1}{3}", "2(1/3)"),
        (r"\frac{1}{\frac{2}{3}}", "1/(2/3)"),
        (r"\frac{\frac12}{3}", "(1/2)/3"),
        (r"\frac{2}{3}^2", "(2/3)²"),
        (r"\frac{1}{(a+b)(c+d)}", "1/((a + b)(c + d))"),
        (r"\frac{3}{\sqrt{13}}", "3/√13"),
        (r"\sqrt{3^2+(-4)^2}", "√(3² + (−4)²)"),
        (r"\sqrt{2}x", "√2 x"),
        (r"\sqrt[3]{8}", "³√8"),
        (r"e^{-0.5 z}", "e^(−0.5z)"),
        (r"x_1^{10}", "x₁¹⁰"),
        (r"(X^\top X)^{-1}", "(XᵀX)⁻¹"),
        (r"p^y(1-p) h_\theta(x)", "p^y (1 − p)h_θ(x)"),
        (r"x_A y", "x_A y"),
        (r"f=\pm 1", "f = ±1"),
        (r"\max\left(0,-y\right)", "max(0, −y)"),
        (r"2\ln 3", "2 ln 3"),
        (r"P(\text{spam mail}\mid x)", "P(spam mail | x)"),
        (r"\hat y\in\{0,1\}", "ŷ ∈ {0, 1}"),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}", "[1, 2; 3, 4]"),
        (r"a*b*c_d", "a*b*c_d"),
    ],
)
def test_a_formula_keeps_its_meaning(latex, plain):
    assert to_plain(f"${latex}$") == plain


def test_a_displayed_matrix_has_rows():
    assert to_plain(r"So $$A=\begin{pmatrix}1&-2\\30&4\end{pmatrix}$$ here.").splitlines() == [
        "So",
        "",
        "    A = ⎡  1  −2 ⎤",
        "        ⎣ 30   4 ⎦",
        "",
        "here.",
    ]


def test_signs_keep_their_spaces_between_matrices():
    column = r"\begin{pmatrix}1\\2\\3\end{pmatrix}"
    assert "⎥, y = ⎢" in to_plain(f"$$x={column}, y={column}$$")


def test_a_table_lines_up_under_wide_letters():
    assert to_plain("| 점수 | $x_1$ |\n|---|---|\n| 1 | $|a|$ |").splitlines() == [
        "    점수   x₁",
        "    ────   ───",
        "    1      |a|",
    ]


def test_markdown_marks_go_and_text_stays():
    markdown = "**1a.** One\nline, `$x$ *y*`, \\$3 and <b>.\n\n- a\n- b"
    assert to_plain(markdown) == "1a. One line, $x$ *y*, $3 and <b>.\n\n- a\n- b"


@pytest.mark.parametrize(
    ("encoding", "spelled"),
    [("cp949", "||x_0||^5 - γ^2 점"), ("ascii", "||x_0||^5 - gamma^2 ?")],
)
def test_an_older_console_gets_the_same_maths(encoding, spelled):
    assert encodable("‖x₀‖⁵ − γ² 점", encoding) == spelled


@pytest.mark.slow
@pytest.mark.parametrize("topic", COURSE.topic_names())
def test_no_latex_is_left_in_any_problem_of_the_course(topic):
    for problem in problems_of(COURSE, topic):
        for seed, language in enumerate(COURSE.languages * 2):
            question = ask(problem, draw_variant(problem, seed), language)
            texts = [question.statement, question.solution]
            notes = [question.title]
            for part in question.parts:
                texts += [part.prompt, *(option.text for option in part.options)]
                notes += [known.explanation for known in (*part.mistakes, *part.options)]
            plain, older = (
                "\n".join(
                    [*(to_plain(text, code) for text in texts), encodable(" ".join(notes), code)]
                )
                for code in ("utf-8", "cp949")
            )
            assert not re.search(r"[\\$\ue000]|[_^]\{|\*\*|\|-", plain), f"{problem}: {plain}"
            assert older.count("?") == plain.count("?"), f"{problem}: {older}"
