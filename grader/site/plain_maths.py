"""Typesetting the formulas that a docstring writes as plain text, such as `f(x) = w·x + b`.

Only what cannot be an English word is taken for maths. Whatever is in doubt stays text.
"""

import re
from collections.abc import Iterator
from html import escape

_GREEK = "α-ωΑ-ΡΤ-Ωℓ"  # without Σ, which is as often a sum
_LETTER = r"(?<![A-Za-z_'’])(?<![A-Za-z]\.)"  # starts neither within a word nor after `np.`
_WORD_ENDS = r"(?![A-Za-z]|\.[A-Za-z]|_)"
_INDEX = r"(?:_[a-z0-9]{1,2}|[0-9])"
_SYMBOL = re.compile(
    rf"""
      (?P<name> {_LETTER} (?:exp|ln|log|max|min) (?=\(|\ [a-z{_GREEK}]\b)
              | {_LETTER} [a-z]{{3,}} (?:[0-9]\b|(?=·)) | (?<=\^) [a-z]{{3,}} )
    | (?P<variable> (?: {_LETTER} [w-z] | [{_GREEK}] ) [ijkn] {_WORD_ENDS}
                  | [{_GREEK}] {_INDEX}? (?!_)
                  | {_LETTER} (?![aAI](?:\ (?![=<>+])|[,.\n]|$)) [A-Za-z] {_INDEX}? {_WORD_ENDS}
                  | (?<=[ᵀ(])A | {_LETTER} [x-z] (?=[x-z]\b) | (?<=\b[x-z]) [x-z] \b )
    | (?P<number> (?<![A-Za-z_0-9]) [0-9]+ (?:\.[0-9]+)? (?![A-Za-z0-9]) | ½ )
    | (?P<raised> [²³ᵀ] | ⁻¹ )
    | (?P<operator> >= | <= | \.\.\. | [-+=<>≤≥≠≈±×·/|‖^←∇√Σ!] )
    | (?P<bracket> [][()] )
    | (?P<comma> [,;] )
    """,
    re.VERBOSE,
)
_SIGNS = {"-": "−", ">=": "≥", "<=": "≤", "·": "⋅", "...": "…"}
_RAISED = {"²": "2", "³": "3", "ᵀ": "T", "⁻¹": "−1"}
_MAY_START = set("-+±‖|∇√Σ")
_MAY_END = set("‖|!Σ")

Symbols = list[re.Match[str]]


def with_maths(text: str) -> str:
    """A line of plain text as HTML, with each formula in it as MathML."""
    pieces, done = [], 0
    for formula in (formula for run in _runs(text) for formula in _formulas(run)):
        start, end = formula[0].start(), formula[-1].end()
        pieces += [
            escape(text[done:start], quote=False),
            f'<math display="inline"><semantics><mrow>{_mathml(formula)}</mrow>',
            f"<annotation>{escape(text[start:end])}</annotation></semantics></math>",
        ]
        done = end
    return "".join(pieces) + escape(text[done:], quote=False)


def _runs(text: str) -> Iterator[Symbols]:
    """The stretches of symbols that no word interrupts."""
    run: Symbols = []
    for symbol in _SYMBOL.finditer(text):
        if run and text[run[-1].end() : symbol.start()] not in ("", " "):
            yield run
            run = []
        run.append(symbol)
    yield run


def _formulas(run: Symbols) -> Iterator[Symbols]:
    """Split a run at the sentence's own commas and brackets, and keep what is maths."""
    opened: list[int] = []
    cuts: list[int] = []
    for index, symbol in enumerate(run):
        if symbol[0] in "([":
            opened.append(index)
        elif symbol[0] in ")]" and opened:
            opened.pop()
        elif symbol[0] in ")]" or (symbol["comma"] and not opened):
            cuts.append(index)
    if cut := [*cuts, *opened]:
        yield from _formulas(run[: cut[0]])
        yield from _formulas(run[cut[0] + 1 :])
    elif run and run[0]["operator"] and not _may_start(run[0]):
        yield from _formulas(run[1:])
    elif run and run[-1]["operator"] and run[-1][0] not in _MAY_END:
        yield from _formulas(run[:-1])
    elif any(symbol["variable"] or symbol[0] in ("Σ", "=") for symbol in run) or (
        len(run) == 2 and run[0][0] in "-+±" and run[1]["number"]
    ):
        yield run


def _may_start(symbol: re.Match[str]) -> bool:
    """Whether an operator is a sign, and not a hyphen, a dash or a bullet."""
    before, after = symbol.string[: symbol.start()][-1:], symbol.string[symbol.end() :][:1]
    return symbol[0] in _MAY_START and not before.isalnum() and (after != " " or symbol[0] == "Σ")


def _mathml(symbols: Symbols) -> str:
    """A formula's MathML, in which `²` and `^` raise the term before them."""
    terms: list[str] = []
    index = 0
    while index < len(symbols):
        symbol, end = symbols[index], index + 1
        if symbol["raised"] and terms:
            terms[-1] = f"<msup>{terms[-1]}<mn>{_RAISED[symbol[0]]}</mn></msup>"
        elif symbol[0] == "^" and terms and end < len(symbols):
            end = _end_of_group(symbols, end)
            power = symbols[index + 1 : end]
            inside = power[1:-1] if power[0][0] == "(" else power
            terms[-1] = f"<msup>{terms[-1]}<mrow>{_mathml(inside)}</mrow></msup>"
        else:
            before = symbols[index - 1] if index else None
            if before and _needs_a_gap(before, symbol):
                terms.append('<mspace width="0.2em"></mspace>')
            terms.append(_operand(symbol) if _is_operand(symbol) else _operator(before, symbol))
        index = end
    return "".join(terms)


def _end_of_group(symbols: Symbols, start: int) -> int:
    """Where the symbol at `start` ends or, if it opens a bracket, where that closes."""
    depth = 0
    for index in range(start, len(symbols)):
        depth += (symbols[index][0] in "([") - (symbols[index][0] in ")]")
        if depth <= 0:
            return index + 1
    return len(symbols)


def _is_operand(symbol: re.Match[str]) -> bool:
    return symbol.lastgroup in ("variable", "name", "number") or symbol[0] == "Σ"


def _needs_a_gap(before: re.Match[str], symbol: re.Match[str]) -> bool:
    """Whether a space was typed where no operator brings its own, as in `ln p`."""
    has_none = _is_operand(before) or before.lastgroup in ("bracket", "raised")
    return before.end() < symbol.start() and _is_operand(symbol) and has_none


def _operator(before: re.Match[str] | None, symbol: re.Match[str]) -> str:
    text = symbol[0]
    is_spaced = before is not None and before.end() < symbol.start()
    sign = escape(_SIGNS.get(text, text))
    if symbol["bracket"]:
        form = "prefix" if text in "([" else "postfix"
        return f'<mo stretchy="false" form="{form}">{sign}</mo>'
    is_sign = text in "-+±" and (before is None or before["comma"] or before[0] in "([=<>≤≥^")
    if is_sign or text in "‖/∇√!" or (text == "|" and not is_spaced):
        return f'<mo stretchy="false" lspace="0" rspace="0">{sign}</mo>'
    return f'<mo stretchy="false">{sign}</mo>'


def _operand(symbol: re.Match[str]) -> str:
    text = symbol[0]
    if symbol["number"]:
        return f"<mn>{text}</mn>"
    if text == "Σ":
        return '<mi mathvariant="normal">Σ</mi>'
    if symbol["name"] or len(text) == 1:
        return f"<mi>{text}</mi>"
    index = (f"<mn>{c}</mn>" if c.isdigit() else f"<mi>{c}</mi>" for c in text[1:].lstrip("_"))
    return f"<msub><mi>{text[0]}</mi><mrow>{''.join(index)}</mrow></msub>"
