"""The autograded notebook: the student's own cells, the instructor's restored, and our verdicts.

Nothing but the text of a student's cells is kept. Their outputs, tags and metadata are dropped.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.files import to_text
from grader.i18n import _
from grader.notebooks.recording import CellScore, TrustedCell
from grader.notebooks.source import Cell, as_notebook
from grader.notebooks.unconfigured import PYTHON
from grader.submissions.notebook import cell_text

MAX_CELLS = 2000
_PICTURES = ("image/png", "image/jpeg")


@dataclass(frozen=True)
class OwnCell:
    """A cell of the notebook that a student handed in."""

    cell_type: str
    source: str
    name: str | None = None  # the instructor's cell that it claims to be
    pictures: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Report:
    """What a test cell shows."""

    share: float | None  # of its points; None after a grader error
    text: str
    review: bool = False


def own_cells(notebook: bytes) -> list[OwnCell]:
    """Read the cells of a notebook that `read_notebook` has accepted. Metadata may be anything."""
    cells = []
    for cell in json.loads(to_text(notebook) or "", strict=False)["cells"][:MAX_CELLS]:
        name = _dict(_dict(cell.get("metadata")).get("nbgrader")).get("grade_id")
        pictures = {
            file: {kind: data}
            for file, forms in _dict(cell.get("attachments")).items()
            for kind, data in _dict(forms).items()
            if kind in _PICTURES and isinstance(data, str) and re.fullmatch(r"[\w+/=\n]+", data)
        }
        kind = "code" if cell.get("cell_type") == "code" else "markdown"
        cells.append(
            OwnCell(kind, cell_text(cell), name if isinstance(name, str) else None, pictures)
        )
    return cells


def graded_notebook(
    own: Sequence[OwnCell], trusted: Mapping[str, TrustedCell], reports: Mapping[str, Report]
) -> tuple[bytes, dict[str, CellScore]]:
    """The notebook, and the score or comment for each of the instructor's cells."""
    cells, scores = [], {}
    for index, (own_cell, original) in enumerate(_merged(own, trusted)):
        cell: Cell = {"id": f"cell-{index}", "metadata": {}}
        if own_cell and (original is None or original.solution):
            kind, source = (original or own_cell).cell_type, own_cell.source
            if kind == "markdown":
                # A space after `<` keeps a tag from being one, and means nothing in a formula.
                source = re.sub(r"<(?=[A-Za-z/!?])", "< ", source)
                if own_cell.pictures:
                    cell["attachments"] = own_cell.pictures
        else:
            assert original
            kind, source = original.cell_type, original.source
        cell |= {"cell_type": kind, "source": source}
        if kind == "code":
            cell |= {"execution_count": None, "outputs": []}
        if original:
            cell["metadata"]["nbgrader"] = _metadata(original)
            report = reports.get(original.name)
            scores[original.name] = _score(own_cell, original, report, handed_in=bool(own))
            if report and kind == "code":
                cell["outputs"] = _outputs(report, scores[original.name].score)
        cells.append(cell)
    return json.dumps(as_notebook(cells, PYTHON)).encode(), scores


def _merged(
    own: Sequence[OwnCell], trusted: Mapping[str, TrustedCell]
) -> Iterator[tuple[OwnCell | None, TrustedCell | None]]:
    """Pair the student's cells with the instructor's, each of which appears exactly once.

    An instructor's cell goes with the student's last edited copy, or else their first copy. If it
    was deleted, it goes back to its original place.
    """
    places: dict[str, int] = {}
    for index, cell in enumerate(own):
        original = trusted.get(cell.name or "")
        if original and (original.name not in places or not _untouched(cell, original)):
            places[original.name] = index
    missing: dict[int, list[TrustedCell]] = {}
    after = -1
    for name, original in trusted.items():
        after = places.get(name, after)
        if name not in places:
            missing.setdefault(after, []).append(original)
    yield from ((None, original) for original in missing.get(-1, ()))
    for index, cell in enumerate(own):
        original = trusted[cell.name] if cell.name and places.get(cell.name) == index else None
        # What a student added to a locked cell was run with the rest, so it is shown too.
        if (
            original
            and not original.solution
            and cell.cell_type == "code"
            and not _untouched(cell, original)
        ):
            yield cell, None
        yield cell, original
        yield from ((None, original) for original in missing.get(index, ()))


def _untouched(cell: OwnCell, original: TrustedCell) -> bool:
    return cell.source.strip() == original.source.strip()


def _score(
    own_cell: OwnCell | None, original: TrustedCell, report: Report | None, *, handed_in: bool
) -> CellScore:
    if report and original.points is not None:
        if report.share is None:
            return CellScore(None, review=True)
        return CellScore(
            min(round(report.share * original.points, 6), original.points), report.review
        )
    if original.solution and own_cell and _untouched(own_cell, original):
        return CellScore(0, comment=_("No response."))
    # A person must score this: a written answer, maybe in another cell, or a cell that is not ours.
    return CellScore(None if handed_in else 0, review=True)


def _outputs(report: Report, score: float | None) -> list[dict[str, Any]]:
    """The cell's outputs, in a form for which nbgrader itself would give this score."""
    if not score:
        return [{"output_type": "stream", "name": "stderr", "text": report.text}]
    result = {"data": {"text/plain": repr(score)}, "metadata": {}, "execution_count": None}
    text = {"output_type": "stream", "name": "stdout", "text": report.text}
    return [text] if report.share == 1 else [text, {"output_type": "execute_result", **result}]


def _metadata(original: TrustedCell) -> dict[str, Any]:
    return {
        "schema_version": 3,
        "grade_id": original.name,
        "cell_type": original.cell_type,
        "checksum": original.checksum,
        "grade": original.points is not None and not original.task,
        "solution": original.solution,
        "locked": original.locked,
        "task": original.task,
    } | ({} if original.points is None else {"points": original.points})


def _dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
