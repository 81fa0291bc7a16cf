"""A LaTeX formula as Unicode text. It takes one line, unless it is displayed and has rows."""

import re
import unicodedata
from collections import deque
from functools import lru_cache
from itertools import zip_longest
from typing import Any, Literal, NamedTuple

from pylatexenc import latexwalker
from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.macrospec import LatexContextDb, MacroSpec
from rich.cells import cell_len

from grader.render.spelling import LOWERED, RAISED

# An atom's role decides the spaces around it. "open" ends in a script with no closing bracket.
Role = Literal["plain", "sign", "relation", "comma", "word", "open", "fraction", "space"]

_SIGNS = "+−±∓×·∘∪∩"
_RELATIONS = "=≠≈<>≤≥∈∉→←↦⇒⇐⇔⟹⟺∝∼≡⊂⊆∣"
# Commands that pylatexenc's table lacks, or maps to a character that few terminals can draw.
_SYMBOLS = {
    **dict.fromkeys(("lVert", "rVert", "Vert", "|"), "‖"),
    **dict.fromkeys(("lvert", "rvert", "vert"), "|"),
    **dict.fromkeys(("dots", "ldots", "cdots"), "…"),
    **{"cdot": "·", "top": "⊤", "ne": "≠", "le": "≤", "ge": "≥", "lt": "<", "gt": ">"},
    **{"mid": "∣", "iff": "⇔", "implies": "⇒", "gets": "←", "colon": ":", "phi": "φ"},
    **{"epsilon": "ε", "lbrace": "{", "rbrace": "}", "ast": "*", "star": "*", "prime": "′"},
}
_FUNCTION_NAME = re.compile("exp|ln|log|max|min|arg|det|sin|cos|tanh?|lim|Pr")
_SPACES = {",": " ", ";": " ", ":": " ", " ": " ", "quad": "  ", "qquad": "    "}
_IGNORED = re.compile(r"left|right|middle|[bB]igg?[lrm]?|(display|text)style|(no)?limits|!")
_TEXT = re.compile(r"text(rm|bf|it|tt|sf)?|mbox")
_FONT = re.compile(r"math(rm|bf|it|sf|tt|cal)|boldsymbol|bm|boxed|underline")
_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "overline": "\u0304", "tilde": "\u0303"}
_SMALL_FRACTIONS = {"1/2": "½", "1/4": "¼"}
_SCRIPTS = f"[{''.join((*RAISED.values(), *LOWERED.values()))}\u0300-\u036f]*"
_SINGLE_TERM = re.compile(
    rf"√?(?:[0-9.]+|[^\W\d]|(?:[^\W\d]+{_SCRIPTS})?\([^()]*\)|‖[^‖]*‖|\|[^|]*\|){_SCRIPTS}"
)
_LATEX_TO_TEXT = LatexNodes2Text()


class _Atom(NamedTuple):
    text: str
    role: Role = "plain"


@lru_cache(maxsize=20_000)
def formula(latex: str, *, display: bool = False) -> str:
    """Convert a LaTeX formula to Unicode text. An unknown command stays as it was written."""
    # With no command declared, the parser finds groups and environments and leaves the rest flat.
    context = LatexContextDb()
    context.set_unknown_macro_spec(MacroSpec(""))
    nodes = latexwalker.LatexWalker(latex, context).get_latex_nodes()[0]
    return _line(_tokens(nodes), display)


def _tokens(nodes: list[Any]) -> list[Any]:
    """Split text nodes into characters, and keep command, group and environment nodes whole."""
    return [
        token
        for node in nodes
        for token in ("".join(node.chars.split()) if hasattr(node, "chars") else [node])
    ]


def _next_is(rest: deque[Any], characters: str) -> bool:
    return bool(rest) and isinstance(rest[0], str) and rest[0] in characters


def _line(tokens: list[Any], display: bool = False, *, tight: bool = False) -> str:
    """Convert tokens to text. With `tight`, as in a script, operators get no spaces."""
    rest = deque(tokens)
    atoms: list[_Atom] = []
    while rest:
        if _next_is(rest, "^_"):
            base = atoms.pop() if atoms else _Atom("")
            script = _script(rest.popleft(), _argument(rest, tight=True))
            text = f"({base.text})" if base.role == "fraction" else base.text
            # After `x_A` or `e^z`, a space shows where the script ends.
            unclosed = script[:1] in ("^", "_") and not script.endswith(")")
            role: Role = "open" if unclosed else "plain"
            if base.role == "word":
                role = "word"
            atoms.append(_Atom(_side_by_side(text, script, row=0), role))
        else:
            atom = _atom(rest, display)
            if atom.text:
                atoms.append(atom)
    return _joined(atoms, tight)


def _argument(rest: deque[Any], *, tight: bool = False) -> str:
    if rest and isinstance(rest[0], latexwalker.LatexGroupNode):
        return _line(_tokens(rest.popleft().nodelist), tight=tight)
    return _atom(rest, False).text if rest else ""


def _atom(rest: deque[Any], display: bool) -> _Atom:
    token = rest.popleft()
    if isinstance(token, str):
        return _Atom(" ", "space") if token == "~" else _symbol(token.replace("-", "−"))
    if isinstance(token, latexwalker.LatexGroupNode):
        return _Atom(_line(_tokens(token.nodelist), display))
    if isinstance(token, latexwalker.LatexEnvironmentNode):
        return _Atom(_grid(token.environmentname, _tokens(token.nodelist), display))
    if isinstance(token, latexwalker.LatexMacroNode):
        return _command(token.macroname, rest)
    return _Atom(token.latex_verbatim())


def _symbol(text: str) -> _Atom:
    roles: dict[str, Role] = {_SIGNS: "sign", _RELATIONS: "relation", ",;:": "comma", "∑∏": "word"}
    return _Atom(text, next((role for among, role in roles.items() if text in among), "plain"))


def _command(name: str, rest: deque[Any]) -> _Atom:
    if _IGNORED.fullmatch(name):
        if name in ("left", "right") and _next_is(rest, "."):
            rest.popleft()
        return _Atom("")
    if name in _SPACES:
        return _Atom(_SPACES[name], "space")
    if _FUNCTION_NAME.fullmatch(name):
        return _Atom(name, "word")
    if _TEXT.fullmatch(name) and rest and not isinstance(rest[0], str):
        return _Atom(_LATEX_TO_TEXT.latex_to_text(rest.popleft().latex_verbatim()))
    if name == "operatorname":
        if _next_is(rest, "*"):
            rest.popleft()
        return _Atom(_argument(rest), "word")
    if _FONT.fullmatch(name):
        return _Atom(_argument(rest))
    if name == "mathbb":
        return _Atom(_argument(rest).translate(str.maketrans("RNZ", "ℝℕℤ")))
    if accent := _ACCENTS.get(name.removeprefix("wide")):
        return _Atom(unicodedata.normalize("NFC", _bracketed(_argument(rest)) + accent))
    if name in ("frac", "tfrac", "dfrac"):
        top, bottom = _argument(rest), _argument(rest)
        # A product needs no brackets above the line.
        top = _bracketed(top) if re.search("[ /]", top) else top
        return _Atom(f"{top}/{_bracketed(bottom)}", "fraction")
    if name == "binom":
        return _Atom(f"C({_argument(rest)}, {_argument(rest)})")
    if name == "sqrt":
        index = []
        if _next_is(rest, "["):
            while rest and not _next_is(rest, "]"):
                index.append(rest.popleft())
            _argument(rest)
        return _Atom(f"{_script('^', _line(index[1:]))}√{_bracketed(_argument(rest))}", "word")
    return _symbol(_SYMBOLS.get(name) or _LATEX_TO_TEXT.latex_to_text(f"\\{name}") or f"\\{name}")


def _bracketed(text: str) -> str:
    """Put `text` in brackets, unless it is a single term already."""
    flat = text
    while (inner := re.sub(r"\([^()]*\)(?=[^(]*\))", "x", flat)) != flat:
        flat = inner
    return text if _SINGLE_TERM.fullmatch(flat) else f"({text})"


def _script(mark: str, text: str) -> str:
    """Write a superscript or subscript in small characters, or else after `^` or `_`."""
    small = RAISED if mark == "^" else LOWERED
    if set(text) <= small.keys():
        return "".join(small[character] for character in text)
    if mark == "^" and text in ("*", "′", "∘"):
        return text.replace("∘", "°")
    return mark + (text if len(text) == 1 or (mark == "_" and text.isalpha()) else f"({text})")


def _joined(atoms: list[_Atom], tight: bool) -> str:
    """Join atoms with TeX's spacing: around relations and binary signs, but not a leading minus."""
    line = ""
    gap = "" if tight else " "
    edge = _Atom("", "relation")
    for before, (text, role), after in zip([edge, *atoms], atoms, [*atoms[1:], edge], strict=False):
        starts_term = before.role in ("relation", "sign", "comma", "space") or before.text in "([{"
        factor_follows = (
            after.role in ("plain", "word", "open", "fraction") and after.text[0] not in ")]}."
        )
        if role == "relation":
            text = gap + text.replace("∣", "|") + gap
        elif role == "sign" and not starts_term and text != "·":
            text = gap + text + gap
        elif role == "comma":
            text += gap
        elif role == "fraction":
            two_signs = before.role == "sign" and text[0] == "−"
            if (
                factor_follows
                or not starts_term
                or two_signs
                or {before.text, after.text} & {"/", "·"}
            ):
                text = _SMALL_FRACTIONS.get(text, f"({text})")
        elif role in ("word", "open"):
            # `h_θ(x)` is a call, but `p^y (1 − p)` is a product.
            attached = "/" if role == "open" and text[-2:-1] == "^" else "(|‖/"
            if role == "word" and not starts_term and text[0] != "√" and before.text not in "/|‖":
                text = " " + text
            if factor_follows and after.text[0] not in attached:
                text += " "
        line = _side_by_side(
            line, text.lstrip(" ") if _ends_in_space(line) and role != "space" else text
        )
    return line if "\n" in line else line.strip()


def _ends_in_space(line: str) -> bool:
    rows = line.split("\n")
    return rows[(len(rows) - 1) // 2].endswith(" ")


def _grid(environment: str, tokens: list[Any], display: bool) -> str:
    """Convert an environment with rows and columns, such as a matrix or `cases`."""
    rows: list[list[list[Any]]] = [[[]]]
    if environment == "array":
        tokens = tokens[1:]  # the first is the column specification, such as {cc}
    for token in tokens:
        if getattr(token, "macroname", None) == "\\":
            rows.append([[]])
        elif isinstance(token, str) and token == "&":
            rows[-1].append([])
        else:
            rows[-1][-1].append(token)
    rows = [row for row in rows if any(row)]
    if environment.startswith(("align", "gather", "split")):
        lines = [_line([token for cell in row for token in cell], display) for row in rows]
        return ("\n" if display else "; ").join(lines)
    cells = [[_line(cell) for cell in row] for row in rows]
    if environment == "cases":
        return "{" + "; ".join(" ".join(row) for row in cells) + "}"
    if not display or len(cells) < 2:
        column = all(len(row) == 1 for row in cells)
        inside = (", " if column else "; ").join(", ".join(row) for row in cells)
        return f"({inside})ᵀ" if column else f"[{inside}]"
    width = max(cell_len(cell) for row in cells for cell in row)
    lines = ["  ".join(" " * (width - cell_len(cell)) + cell for cell in row) for row in cells]
    edges = ["⎡⎤", *["⎢⎥"] * (len(lines) - 2), "⎣⎦"]
    return "\n".join(f"{e[0]} {line} {e[1]}" for e, line in zip(edges, lines, strict=True))


def _side_by_side(left: str, right: str, row: int | None = None) -> str:
    """Join two blocks of lines, centred vertically unless `row` says where the right one starts."""
    first, second = left.split("\n"), right.split("\n")
    width = max(map(cell_len, first))
    offset = (len(first) - 1) // 2 - (len(second) - 1) // 2
    # The shorter block moves down. A negative count adds no lines.
    first = [""] * -offset + first
    second = [""] * (offset if row is None else row) + second
    pairs = zip_longest(first, second, fillvalue="")
    return "\n".join(a + " " * (width - cell_len(a)) + b for a, b in pairs)
