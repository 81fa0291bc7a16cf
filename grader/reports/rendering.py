"""The page templates, compiled once."""

import re
from functools import cache, lru_cache
from urllib.parse import quote

from jinja2 import Template
from markupsafe import Markup, escape

from grader.files import file_stem
from grader.gradebook.folder import feedback_name
from grader.gradebook.results import points
from grader.render.pages import page_environment
from grader.reports.question_view import part_html, text_html

_BACKTICKS = re.compile(r"`([^`\n]+)`")


@cache
def page_template(name: str) -> Template:
    """Load a template from `pages/`, with the filters that the reports use."""
    environment = page_environment("grader.reports")
    environment.filters |= {
        "points": lru_cache(4096)(points),
        "coded": _coded,
        "page": lambda student: quote(feedback_name(student)),
        "student_page": cache(lambda student: quote(page_name("student", student))),
        "item_page": cache(lambda key: quote(page_name("item", key))),
        "question": text_html,
        "part_html": part_html,
    }
    return environment.get_template(name)


def page_name(kind: str, name: object) -> str:
    """The file, within report/, for one student, item or case of likely copies."""
    return f"{kind}-{file_stem(str(name))}.html"


@lru_cache(maxsize=4096)
def _coded(text: str) -> Markup:
    """Plain text, with what stands between backticks set as code."""
    return Markup(_BACKTICKS.sub(r"<code>\1</code>", str(escape(text))))
