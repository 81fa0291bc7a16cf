"""The HTML templates, styles and scripts in a package's `pages/` folder."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from grader.i18n import _


@cache
def page_environment(package: str) -> Environment:
    """Return the Jinja environment for the templates in a package's `pages/` folder."""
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
    """Return the text of a file in a package's `pages/` folder."""
    return (files(package) / "pages" / name).read_text(encoding="utf-8")
