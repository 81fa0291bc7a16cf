"""A problem's Jinja file, filled in and cut into its sections."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import StrictUndefined, Template, TemplateSyntaxError, Undefined
from jinja2.sandbox import SandboxedEnvironment

from grader.course.decorators import error_at_function
from grader.course.topic_words import one_line
from grader.errors import CourseError
from grader.files import to_text
from grader.problems import numbers
from grader.problems.problem import Problem

# A list item, `- name: text`, with its indented further lines.
_ENTRY = re.compile(r"^- (\w+):(.*(?:\n[ \t]+\S.*)*)\n?", re.MULTILINE)
# Jinja's usual tags, other than in code, or as a LaTeX argument such as x^{{n}}.
_BRACES = re.compile(r"`[^`]+`|(\{\{ [^{}\n]+ \}\}|(?<![\w^{}])\{\{\w[^{}\n]*\}\}|\{%.+?%\})")
_DELIMITERS = "Values go in << >>, and statements in <% %>."


@dataclass(frozen=True)
class Wording:
    """A problem's filled-in template, divided into its title, statement and sections."""

    path: Path
    title: str
    statement: str
    sections: Mapping[str, str]  # by `## heading`

    def section(self, name: str) -> str:
        """The text under `## name`. Raises `CourseError` if there is no such heading."""
        if name not in self.sections:
            cause = f"there is no section for `{name}`."
            raise CourseError.at(self.path, None, cause, f"Add a line `## {name}` and its text.")
        return self.sections[name]

    def options(self, part: str, names: tuple[str, ...]) -> tuple[str, dict[str, tuple[str, str]]]:
        """A part's prompt, and each `- name: text` under it with its `> explanation`."""
        section = self.section(part)
        options = {}
        for name, entry in _ENTRY.findall(section):
            text, *why = re.split(r"\n[ \t]+>", entry)
            options[name] = (one_line(text), one_line(" ".join(why)))
        prompt = _ENTRY.sub(lambda entry: "" if entry[1] in names else entry[0], section)
        return prompt.strip(), options

    @property
    def mistakes(self) -> dict[str, str]:
        """The explanations under `## mistakes`, by the mistake's name."""
        entries = _ENTRY.findall(self.sections.get("mistakes", ""))
        return {name: one_line(text) for name, text in entries}


def template_path(problem: Problem, language: str) -> Path:
    """Where a problem's template for this language is kept."""
    return problem.path.with_name(f"{problem.name}.{language}.md.j2")


def render(problem: Problem, values: Mapping[str, Any], language: str) -> Wording:
    """Fill in a problem's template with `values` and with what its `steps` returns."""
    path = template_path(problem, language)
    template = _compile(problem, path)
    steps = problem.apply(problem.steps, values) if problem.steps else {}
    if problem.steps and not isinstance(steps, Mapping):
        raise error_at_function(
            problem.steps, f"returned {steps!r}.", "Return a dict of values by name."
        )
    with problem.modules.reporting_errors(path):
        text = template.render({**values, **steps})
    head, *rest = re.split(r"^## +(\w+) *$", text, flags=re.MULTILINE)
    title, _, statement = head.strip().partition("\n")
    if not title.startswith("# "):
        raise CourseError.at(path, 1, "there is no title.", "Begin with a line `# Title`.")
    sections = {name: body.strip() for name, body in zip(rest[::2], rest[1::2], strict=True)}
    _require_no_lost_text(problem, path, rest[::2])
    return Wording(path, title[2:].strip(), statement.strip(), sections)


def _require_no_lost_text(problem: Problem, path: Path, headings: list[str]) -> None:
    needed = [*(part.name for part in problem.parts), "solution"]
    for name in headings:
        if headings.count(name) > 1:
            raise CourseError.at(path, None, f"`## {name}` stands twice.", "Join the two sections.")
        # A misspelt heading is better reported as the section that is missing.
        if name not in (*needed, "mistakes") and set(needed) <= set(headings):
            cause = f"`## {name}` names no part, so its text would be lost."
            raise CourseError.at(path, None, cause, f"Remove it, or write **{name}** instead.")


def _shown(value: Any) -> Any:
    """What `<< value >>` prints."""
    if isinstance(value, str | Undefined):
        return value
    if value is None or np.asarray(value).dtype.kind not in "iuf":
        raise TypeError(f"{value!r} is neither text nor numbers. For words, add | join(', ')")
    return numbers.short(value)


def _base(value: Any) -> Any:
    """What it prints before a `^`, where a negative number needs brackets."""
    shown = _shown(value)
    return f"({shown})" if re.fullmatch(r"-[0-9.]+", str(shown)) else shown


# Jinja's own braces collide with LaTeX's.
_ENVIRONMENT = SandboxedEnvironment(
    block_start_string="<%",
    block_end_string="%>",
    variable_start_string="<<",
    variable_end_string=">>",
    comment_start_string="<#",
    comment_end_string="#>",
    undefined=StrictUndefined,
    finalize=_shown,
)
_ENVIRONMENT.filters |= {
    function.__name__: function
    for function in (numbers.fixed, numbers.paren, numbers.signed, numbers.total, numbers.matrix)
}
_ENVIRONMENT.globals |= {f.__name__: f for f in (numbers.linear, numbers.products, zip, _base)}


@cache
def _compile(problem: Problem, path: Path) -> Template:
    source = to_text(path.read_bytes()) if path.is_file() else None
    if source is None:
        fix = "Write it, or take that language out of `languages` in course.toml."
        raise CourseError.at(path, None, f"{problem} has no readable template here.", fix)
    for tag in _BRACES.finditer(source):
        if tag[1]:
            line = source.count("\n", 0, tag.start()) + 1
            raise CourseError.at(path, line, f"`{tag[1]}` would be printed as it is.", _DELIMITERS)
    # A tag alone on its line leaves no blank line, which would end a table. Jinja's trim_blocks
    # would also join two lines where a tag merely ends the first.
    source = re.sub(r"(?m)^[ \t]*(<%(?:(?!%>).)*?[^-])%>[ \t]*\r?\n", "\\1\n%>", source)
    source = re.sub(r"<< ((?:(?!>>).)+) >>(?=\^)", r"<< _base(\1) >>", source)
    try:
        code = _ENVIRONMENT.compile(source, filename=str(path))
    except TemplateSyntaxError as error:
        raise CourseError.at(path, error.lineno, f"{error.message}", _DELIMITERS) from None
    return Template.from_code(_ENVIRONMENT, code, _ENVIRONMENT.make_globals(None))
