"""The cells of an .ipynb file. A student can edit all of it, so any field may hold anything."""

import json
from base64 import b64decode
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.errors import InputError
from grader.files import to_text
from grader.i18n import _
from grader.submissions.carried_kit import without_kit
from grader.submissions.python_text import unix_lines

_PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif")


class Picture(NamedTuple):
    """A picture in a cell."""

    media_type: str
    content: bytes


@dataclass(frozen=True)
class Cell:
    """One cell of a student's notebook."""

    is_code: bool
    source: str
    stored: Mapping[str, Any] = field(default_factory=dict)  # the cell as its file has it

    @property
    def grade_id(self) -> str:
        """The name of the instructor's cell that this claims to be, or an empty string."""
        name = _dict(_dict(self.stored.get("metadata")).get("nbgrader")).get("grade_id")
        return name if isinstance(name, str) else ""

    @property
    def pasted(self) -> dict[str, Picture]:
        """The pictures that were pasted into the cell, by the names that its text uses."""
        attachments = _dict(self.stored.get("attachments")).items()
        return {name: picture for name, forms in attachments for picture in _pictures(forms)}

    @property
    def drawn(self) -> list[Picture]:
        """The pictures among the cell's outputs."""
        outputs = self.stored.get("outputs")
        shown = map(_dict, outputs if isinstance(outputs, list) else ())
        return [picture for output in shown for picture in _pictures(output.get("data"))]


def parse_ipynb(data: bytes) -> list[Cell]:
    """Return the cells, or raise `InputError` with a message for the student."""
    fix = _("Save it again from Jupyter, and hand in that file.")
    if not data.strip():
        raise InputError(_("The notebook is an empty file."), fix)
    try:
        return [
            Cell(cell.get("cell_type") == "code", _source(cell), cell)
            for cell in json.loads(to_text(data) or "", strict=False)["cells"]
        ]
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        cause = _("The notebook is cut short or damaged, or is not a Jupyter notebook.")
        raise InputError(cause, fix) from None


def _source(cell: Mapping[str, Any]) -> str:
    source = cell.get("source") or ""  # one string, or a list of lines
    return unix_lines(without_kit(source if isinstance(source, str) else "".join(source)))


def _pictures(by_media_type: object) -> Iterator[Picture]:
    for media_type, encoded in _dict(by_media_type).items():
        if media_type in _PICTURE_TYPES:
            with suppress(TypeError, ValueError):  # a damaged picture costs only itself
                yield Picture(media_type, b64decode("".join(encoded)))


def _dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
