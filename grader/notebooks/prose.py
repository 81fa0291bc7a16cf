"""A docstring's text as Markdown for a notebook."""

import re
import textwrap

from grader.course.maths import MATHS, formulas, is_formula

_FORMULA = "\ue000"  # stands in for one while the text around it is escaped


def as_markdown(prose: str) -> str:
    """Keep the formulas, escape `*`, `_` and `<`, and fence other indented lines as displays."""
    in_order = iter(formulas(prose))
    text = MATHS.sub(lambda found: _FORMULA if is_formula(found) else found[0], prose)
    paragraphs = []
    for paragraph in text.split("\n\n"):
        for run in re.findall(r"(?m)(?:^  .*\n?)+|(?:^(?!  ).+\n?)+", paragraph):
            if not run.startswith("  "):
                paragraphs.append(_escaped(run.rstrip()))
            elif _FORMULA in run:  # a fence would show its LaTeX
                paragraphs.append("  \n".join(_escaped(line.strip()) for line in run.splitlines()))
            else:
                paragraphs.append(f"```text\n{textwrap.dedent(run).rstrip()}\n```")
    return re.sub(_FORMULA, lambda _slot: next(in_order, ""), "\n\n".join(paragraphs))


def _escaped(text: str) -> str:
    return re.sub(r"`[^`]*`|\\?(\$)|([*_<>\[\]~])", _escape, text)


def _escape(found: re.Match[str]) -> str:
    if found[1]:  # MathJax pairs even escaped dollar signs, but not across elements
        return "<span>&#36;</span>"
    return f"&#{ord(found[2])};" if found[2] else found[0]
