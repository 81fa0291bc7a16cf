"""The page templates, compiled once."""

from functools import cache
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from grader.gradebook.folder import feedback_name
from grader.gradebook.results import points
from grader.i18n import _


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
    environment.filters |= {"points": points, "page": lambda id: quote(feedback_name(id))}
    return environment
