"""The autograded notebook: the student's own cells, the instructor's restored, and our verdicts.

Only the text and pasted pictures of a student's cells are kept, not outputs, tags or metadata.
"""

import json
import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from grader.i18n import _
from grader.notebooks.recording import CellScore, TrustedCell
from grader.notebooks.source import as_notebook
from grader.notebooks.unconfigured import PYTHON
from grader.submissions.ipynb import Cell

MAX_CELLS = 2000


@dataclass(frozen=True)
class Report:
    """What a test cell shows."""

    share: float | None  # of its points; None after a grader error
    text: str
    review: bool = False


def graded_notebook(
    own: Sequence[Cell], trusted: Mapping[str, TrustedCell], reports: Mapping[str, Report]
) -> tuple[bytes, dict[str, CellScore]]:
    """The notebook, and the score or comment for each of the instructor's cells."""
    cells, scores = [], {}
    for index, (own_cell, original) in enumerate(_merged(own[:MAX_CELLS], trusted)):
        cell = _content(own_cell, original)
        cell |= {"id": f"cell-{index}", "metadata": {}}
        if cell["cell_type"] == "code":
            cell |= {"execution_count": None, "outputs": []}
        if original:
            cell["metadata"]["nbgrader"] = _metadata(original)
            report = reports.get(original.name)
            scores[original.name] = _score(own_cell, original, report, handed_in=bool(own))
            if report and cell["cell_type"] == "code":
                cell["outputs"] = _outputs(report, scores[original.name].score)
        cells.append(cell)
    return json.dumps(as_notebook(cells, PYTHON)).encode(), scores


def _content(own: Cell | None, original: TrustedCell | None) -> dict[str, Any]:
    """A cell's type and text: the instructor's where it is locked, and otherwise the student's."""
    if original and not (own and original.solution):
        return {"cell_type": original.cell_type, "source": original.source}
    assert own
    kind = original.cell_type if original else "code" if own.is_code else "markdown"
    if kind != "markdown":
        return {"cell_type": kind, "source": own.source}
    # A space after `<` keeps a tag from being one, and means nothing in a formula.
    content = {"cell_type": kind, "source": re.sub(r"<(?=[A-Za-z/!?])", "< ", own.source)}
    pictures = {n: {p.media_type: b64encode(p.content).decode()} for n, p in own.pasted.items()}
    return content | {"attachments": pictures} if pictures else content


def _merged(
    own: Sequence[Cell], trusted: Mapping[str, TrustedCell]
) -> Iterator[tuple[Cell | None, TrustedCell | None]]:
    """Pair the student's cells with the instructor's, each of which appears exactly once.

    An instructor's cell goes with the student's last edited copy, or else their first copy. If it
    was deleted, it goes back to its original place.
    """
    places: dict[str, int] = {}
    for index, cell in enumerate(own):
        original = trusted.get(cell.grade_id)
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
        original = trusted[cell.grade_id] if places.get(cell.grade_id) == index else None
        # What a student added to a locked cell was run with the rest, so it is shown too.
        if original and not original.solution and cell.is_code and not _untouched(cell, original):
            yield cell, None
        yield cell, original
        yield from ((None, original) for original in missing.get(index, ()))


def _untouched(cell: Cell, original: TrustedCell) -> bool:
    return cell.source.strip() == original.source.strip()


def _score(
    own_cell: Cell | None, original: TrustedCell, report: Report | None, *, handed_in: bool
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
