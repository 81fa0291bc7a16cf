"""The page templates, compiled once."""

import re
from functools import cache
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from grader.gradebook.folder import feedback_name
from grader.gradebook.results import points
from grader.i18n import _

_BACKTICKS = re.compile(r"`([^`\n]+)`")


@cache
def page_template(name: str) -> Template:
    return _environment().get_template(name)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("grader.reports", "pages"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["_"] = _
    environment.filters |= {"points": points, "coded": _coded}
    environment.filters["page"] = lambda student: quote(feedback_name(student))
    return environment


def _coded(text: str) -> Markup:
    """Plain text, with what stands between backticks set as code."""
    return Markup(_BACKTICKS.sub(r"<code>\1</code>", str(escape(text))))
