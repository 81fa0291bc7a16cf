"""LaTeX and Word's equations, rewritten as one would type them.

A command that is not listed here keeps its backslash, so the answer is refused rather than misread.
"""

import re

from grader.problems.typed_text import THIN_SPACE, tidy

_SIGNS = {
    **dict.fromkeys(("(", ")", "[", "]", "!", "displaystyle", "textstyle"), ""),
    **dict.fromkeys((" ", ";", ":", "quad", "qquad"), " "),
    **dict.fromkeys(("frac", "dfrac", "tfrac", "cfrac", "nicefrac", "sfrac"), "frac"),
    **dict.fromkeys(("lvert", "rvert", "vert", "mid"), "|"),
    **dict.fromkeys(("approx", "simeq", "fallingdotseq"), "≈"),
    **{name: name for name in ("sqrt", "exp", "ln", "log", "%", "{", "}")},
    **{",": THIN_SPACE, "\\": ";", "times": "×", "cdot": "·", "div": "÷", "pi": "π"},
    **{"langle": "⟨", "rangle": "⟩", "top": "⊤", "infty": "∞", "ldots": "...", "dots": "..."},
    # These have no value, but an option's text may hold them.
    **dict.fromkeys(("lVert", "rVert", "|"), "‖"),
    **{"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "pm": "±", "sum": "∑"},
}
_FONT = re.compile(r"\\(?:text|textbf|math(?:rm|bf|it|sf)|operatorname|boldsymbol) ?\{([^{}]*)\}")
# An argument is in braces, or else is a single character or command, as in `\frac12`.
_ARGUMENT = r" ?(\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|\\[a-z]+|[0-9a-z])"
_FRACTION = re.compile(rf"(\\[dtc]?frac){_ARGUMENT}{_ARGUMENT}")
_MATRIX = re.compile(r"\\begin\{(?:[pb]?matrix|array\}\{[clr]+)\}(.*?)\\end\{\w+\}|■\((.*?)\)")


def without_latex(text: str) -> str:
    r"""`\frac12 \cdot 1{,}5` as `frac{1}{2} · 1,5`. The text has been through `tidy`."""
    text = _MATRIX.sub(_matrix, text.replace("$", ""))
    text = re.sub(r"\{([,.])\}", r"\1", _FONT.sub(r"\1", text))
    text = re.sub(r" ?\\(?:left|right|[Bb]igg?[lr]?|boxed)(?![a-z]) ?", "", text)
    # LaTeX sets `\sqrt23` as √2 times 3, which its writer may not know. That is then refused.
    text = re.sub(r"(\\sqrt(?:\[[^\]]*\])?) ?([0-9])", r"\1{\2}", text)
    text = re.sub(r"\\([A-Za-z]+|.)", lambda m: _SIGNS.get(m[1], m[0]), _with_braces(text))
    return tidy(text)


def _with_braces(text: str) -> str:
    def braced(fraction: re.Match[str]) -> str:
        command, *arguments = fraction.groups()
        inner = (each[1:-1] if each[0] == "{" else each for each in arguments)
        return command + "".join(f"{{{_with_braces(each)}}}" for each in inner)

    return _FRACTION.sub(braced, text)


def _matrix(found: re.Match[str]) -> str:
    rows = (row.strip("; ") for row in re.split(r"\\\\|@", found[1] or found[2] or ""))
    return "[" + "; ".join(re.sub(" ?& ?", ", ", row) for row in rows if row) + "]"
