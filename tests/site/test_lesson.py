import re
from html import unescape
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.site.lesson import typeset
from grader.site.plain_maths import with_maths

FORMULA = re.compile(r"<math.*?<annotation>(.*?)</annotation></semantics></math>")


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("gives a point x the score f(x) = w·x + b, and", ["x", "f(x) = w·x + b"]),
        ("The length ‖w‖ (so w is short).", ["‖w‖", "w"]),
        ("each label is -1 or +1, in 2 well-known cases", ["-1", "+1"]),
        ("I use np.e, a point's x-axis, e.g. A set - or 3", ["x"]),
        ("X의 모양은 (m, n)입니다", ["X", "(m, n)"]),
        ("so ½ αᵀQα - Σ α_i.", ["½ αᵀQα - Σ α_i"]),
    ],
)
def test_only_formulas_are_typeset(text, formulas):
    assert FORMULA.findall(with_maths(text)) == formulas


def test_powers_and_indices_keep_their_meaning():
    html = re.sub(r' (\w+)="[^"]*"', "", with_maths("2 αᵀ + e^(-z) + x_ij"))
    assert "<msup><mi>α</mi><mn>T</mn></msup>" in html
    assert "<msup><mi>e</mi><mrow><mo>−</mo><mi>z</mi></mrow></msup>" in html
    assert "<msub><mi>x</mi><mrow><mi>i</mi><mi>j</mi></mrow></msub>" in html


@given(st.text("xya Aθ1^²()[],_-=<&|Σ.", max_size=20))
def test_any_text_gives_well_formed_html_and_loses_nothing(text):
    html = with_maths(text)
    ElementTree.fromstring(f"<p>{html}</p>")
    assert unescape(FORMULA.sub(r"\1", html)) == text


def test_latex_code_tables_and_prices_are_told_apart():
    text = "`$x$` and $\\bar{x}$. A pen is $5.\n\n    one  two\n    three  four\n\n    import os"
    html = typeset([text])[text]
    assert "<code>$x$</code>" in html and "A pen is $5." in html and "<mover>" in html
    assert "<tr><td>three</td><td>four</td></tr>" in html and ">import os</pre>" in html
