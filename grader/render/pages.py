"""The HTML templates, styles and scripts in a package's `pages/` folder."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from grader.i18n import _


def page_environment(package: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(package, "pages"),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["_"] = _
    return environment


@cache
def page_text(package: str, name: str) -> str:
    return (files(package) / "pages" / name).read_text(encoding="utf-8")
