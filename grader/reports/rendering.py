"""The page templates, compiled once."""

import re
from functools import cache
from urllib.parse import quote

from jinja2 import Template
from markupsafe import Markup, escape

from grader.gradebook.folder import feedback_name
from grader.gradebook.results import points
from grader.render.pages import page_environment

_BACKTICKS = re.compile(r"`([^`\n]+)`")


@cache
def page_template(name: str) -> Template:
    """Load a template from `pages/`, with the filters that the reports use."""
    environment = page_environment("grader.reports")
    environment.filters |= {"points": points, "coded": _coded}
    environment.filters["page"] = lambda student: quote(feedback_name(student))
    return environment.get_template(name)


def _coded(text: str) -> Markup:
    """Plain text, with what stands between backticks set as code."""
    return Markup(_BACKTICKS.sub(r"<code>\1</code>", str(escape(text))))
