"""The value of a typed expression. Nothing is executed, and every step is one float operation."""

import math
import re
import unicodedata
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Literal, NamedTuple

from grader.i18n import _
from grader.problems.typed_text import SUPERSCRIPTS, Unreadable, excerpt

if TYPE_CHECKING:
    from lark import Lark

_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "√": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "abs": abs,
}
_PLAIN = re.compile(r"-?[0-9]{1,20}(\.[0-9]+)?")
_TIMES = re.compile(r"[×·⋅∙•∗]|(?<=[0-9)]) ?x ?(?=[0-9(])")
_NUMPY = re.compile(r"\b(?:np|numpy|math)\.|\b(?:float|int)(?:32|64)")
# What the grammar could work out, but a person may well have meant otherwise. Each pattern has an
# example of how to write either meaning.
_TWO_MEANINGS = {
    r"[0-9.](?: e ?[-+] ?|e [-+] ?|e[-+] )[0-9]": ("4e-2", "4*e - 2"),
    r"(?:[0-9]|^-?\{[0-9]+\}) ?\{? ?frac ?\{[0-9 ]+\} ?\{[0-9 ]+\}": ("2 + 1/2", "2 * 1/2"),
    r"[.,/^][0-9]+ ?[¼-¾⅐-⅞]": ("1.5 + 1/2", "1.5 * 1/2"),
    # Nobody raises to the power 1, so the exponent may be the whole fraction.
    r"(?:\^|\*\*) ?-?1 ?/ ?[0-9]": ("e^(-1/2)", "(e^(-1))/2"),
    # An exponent that came down to the line when it was pasted.
    r"(?:^\W*10|[×·⋅x*] ?10) ?-[0-9]|^\W*[0-9.,]+ ?[×·⋅x] ?10[1-9]\W*$": ("10^-2", "10 - 2 = 8"),
    r"(?<![0-9.a-z])e-[0-9]|(?<![a-z])e ?[({]": ("e^-2", "e - 2"),
    r"[⁰¹²³⁴-⁹]√|\^\{?[0-9]\}? ?(?:√|sqrt)": ("8^(1/3)", "2^3 * √8"),
    # A remark in brackets, a repeating decimal, or LaTeX's braces, which do not multiply.
    r"[0-9)](?<!log_2)(?<!log_10) [(\[]": ("0.4", "0.4 * (2/5)"),
    r"[.,][0-9]*\([0-9]+\)|[0-9](?<!log_2)(?<!log_10) ?\{[0-9]+\}": ("1/3", "0.5 * (3)"),
    r"(?:^|log)[(\[]-?[0-9]+,[0-9]+[)\]]": ("8.2", "ln(8)/ln(2)"),
    r"[/^] ?-?[0-9.,]+ ?%": ("0.5%", "1/(2%)"),
    r"[0-9]\.10[\^⁻]": ("4*10^-2", "4.1^-2"),
    r"^-?[0-9.]+ -[0-9.]+$": ("3", "3 - 1"),
    r"\+-(?!\()|^[({]*--": ("3", "-3"),
    r"(?<![0-9.])0[·x][0-9]": ("0.5", "0 * 5"),
}


def evaluate(text: str) -> float:
    """The value of an expression that has been through `tidy` and is in lower case."""
    if _PLAIN.fullmatch(text):  # most answers, which then never wait for lark to load
        return float(text) + 0.0
    text = re.sub(r"log ?(?:_\{(2|10)\}|(₂|₁₀))", _base_of_logarithm, text)
    for pattern, (one, other) in _TWO_MEANINGS.items():
        if re.search(pattern, text):
            cause = _(
                "It can be read in two ways. Write it like {one} or {other}.", one=one, other=other
            )
            raise Unreadable(cause)
    from lark import UnexpectedInput

    try:
        term: _Term = _parser().parse(_in_grammar_symbols(text))  # type: ignore[assignment]
    except UnexpectedInput:
        raise Unreadable(_syntax_error_text(text)) from None
    except ZeroDivisionError:
        raise Unreadable(_("It divides by zero.")) from None
    except OverflowError:
        raise Unreadable(_("It is too large to work out.")) from None
    except ValueError:
        raise Unreadable(_("It has no real value.")) from None
    return term.value + 0.0


def _base_of_logarithm(found: re.Match[str]) -> str:
    return f"log_{_to_ascii(found[1] or found[2])}"


def _in_grammar_symbols(text: str) -> str:
    text = re.sub(r"(?:sqrt|√) ?(\[[^\]]*\])(?= ?[^-+*/^)} ])", r"root\1", text)
    text = re.sub(r"([∛∜])([0-9.]+$)?", _higher_root, text)
    text = _TIMES.sub("*", text).replace("**", "^").replace("÷", "/")
    text = re.sub(f"[{SUPERSCRIPTS}]+", lambda run: f"^({_to_ascii(run[0])})", text)
    text = re.sub(r"([0-9]*) ?([¼-¾⅐-⅞])", lambda m: f"({m[1] or 0}+{_to_ascii(m[2])})", text)
    return re.sub(r"\|([^|]+)\|", r"abs(\1)", _NUMPY.sub("", text))


def _higher_root(found: re.Match[str]) -> str:
    return f"root({3 if found[1] == '∛' else 4})" + (f"({found[2]})" if found[2] else "")


def _to_ascii(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-").replace("⁄", "/")


def _syntax_error_text(text: str) -> str:
    if sum(map(text.count, "([{")) != sum(map(text.count, ")]}")):
        return _("Its brackets do not match.")
    if re.search(r"[0-9.][ ,;]+[-+]?\.?[0-9]", text) and re.fullmatch(r"[-+0-9.,;/ ()\[\]]+", text):
        return _("It has several numbers, and one is wanted.")
    return _(
        "`{text}` is not a number or an expression such as 0.25, 1/4, 3/sqrt(2) or exp(-1).",
        text=excerpt(text),
    )


def _numeral(text: str) -> float:
    digits, e, exponent = text.partition("e")
    if re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", digits):
        raise Unreadable(
            _(
                "The comma in {text} is ambiguous: write {whole} or {decimal}.",
                text=digits,
                whole=digits.replace(",", ""),
                decimal=digits.replace(",", "."),
            )
        )
    if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?", digits):
        digits = digits.replace(",", "")
    elif re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{3})+,[0-9]+", digits):
        digits = digits.replace(".", "")
    digits = digits.replace(",", ".")
    if digits.count(".") > 1:
        raise Unreadable(_("It has several numbers, and one is wanted."))
    return float(digits + e + exponent)


class _Term(NamedTuple):
    value: float
    # How the term ends, which decides whether what follows is ambiguous. Without brackets, `√2`
    # ends in a root, `ln 2` in a call and `e^2` in a power.
    end: Literal["bracket", "numeral", "root", "call", "power"] = "bracket"
    side_by_side: bool = False  # as in 2√2


_Pair = tuple[_Term, _Term]


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise OverflowError
    return value


def _ambiguous(one: str, other: str) -> Unreadable:
    return Unreadable(
        _("It is ambiguous without brackets: compare {one} with {other}.", one=one, other=other)
    )


class _Arithmetic:
    """The value of each rule of typed.lark, worked as it is parsed, so no tree is ever walked."""

    def numeral(self, parts: tuple[str, ...]) -> _Term:
        digits, *suffix = parts
        value = _finite(_numeral(digits))
        if suffix == ["!"]:
            if not value.is_integer():
                raise ValueError
            return _Term(math.gamma(value + 1), "numeral")
        return _Term(value / (100 if suffix else 1), "numeral")

    def constant(self, name: tuple[str]) -> _Term:
        return _Term(math.e if name[0] == "e" else math.pi, "numeral")

    def group(self, inner: tuple[_Term]) -> _Term:
        return _Term(inner[0].value)

    def negate(self, term: tuple[_Term]) -> _Term:
        return term[0]._replace(value=-term[0].value)

    def add(self, terms: _Pair) -> _Term:
        return _Term(_finite(terms[0].value + terms[1].value))

    def subtract(self, terms: _Pair) -> _Term:
        return _Term(_finite(terms[0].value - terms[1].value))

    def multiply(self, factors: _Pair) -> _Term:
        return _Term(_finite(factors[0].value * factors[1].value), factors[1].end)

    def divide(self, terms: _Pair) -> _Term:
        top, bottom = terms
        if bottom.side_by_side:
            raise _ambiguous("1/(2√2)", "(1/2)√2")
        if top.end == "call" and bottom.end == "numeral":
            raise _ambiguous("ln(2/3)", "ln(2)/3")
        return _Term(_finite(top.value / bottom.value))

    def beside(self, factors: _Pair) -> _Term:
        left, right = factors
        if left.end == "power":
            raise _ambiguous("e^(2π)", "(e^2)π")
        if left.end in ("root", "call") and right.end not in ("root", "call"):
            raise _ambiguous("√(2π)", "(√2)π")
        return self.multiply(factors)._replace(side_by_side=True)

    def power(self, terms: _Pair) -> _Term:
        base, exponent = terms
        if base.value == 0 and exponent.value < 0:
            raise ZeroDivisionError
        value = math.pow(base.value, exponent.value)
        return _Term(value, "bracket" if exponent.end == "bracket" else "power")

    def root(self, terms: _Pair) -> _Term:
        degree, value = terms[0].value, terms[1].value
        sign = -1 if value < 0 and degree % 2 == 1 else 1
        return _Term(sign * math.pow(sign * value, 1 / degree))

    def call(self, parts: tuple[str, _Term]) -> _Term:
        name, argument = parts
        return _Term(_FUNCTIONS[name.replace("_", "")](argument.value))

    def bare_call(self, parts: tuple[str, _Term]) -> _Term:
        return _Term(self.call(parts).value, "root" if parts[0] in ("√", "sqrt") else "call")


@cache
def _parser() -> "Lark":
    from lark import Lark

    grammar = (files("grader.problems") / "typed.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", transformer=_Arithmetic())
