"""The autograded notebook: the student's own cells, the instructor's restored, and our verdicts.

Nothing but the text of a student's cells is kept. Their outputs, tags and metadata are dropped.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.i18n import _
from grader.notebooks.recording import CellScore, TrustedCell
from grader.notebooks.source import Cell, as_notebook
from grader.notebooks.unconfigured import PYTHON

MOST_CELLS = 2000
_PICTURES = ("image/png", "image/jpeg")


@dataclass(frozen=True)
class OwnCell:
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
    """`read_notebook` has accepted these bytes, but has looked only at the code."""
    cells = []
    for cell in json.loads(notebook, strict=False)["cells"][:MOST_CELLS]:
        source = cell.get("source")
        text = "".join(map(str, source)) if isinstance(source, list | str) else ""
        name = _dict(_dict(cell.get("metadata")).get("nbgrader")).get("grade_id")
        pictures = {
            file: {kind: data}
            for file, forms in _dict(cell.get("attachments")).items()
            for kind, data in _dict(forms).items()
            if kind in _PICTURES and isinstance(data, str) and re.fullmatch(r"[\w+/=\n]+", data)
        }
        kind = "code" if cell.get("cell_type") == "code" else "markdown"
        cells.append(OwnCell(kind, text, name if isinstance(name, str) else None, pictures))
    return cells


def graded_notebook(
    own: Sequence[OwnCell], trusted: Mapping[str, TrustedCell], reports: Mapping[str, Report]
) -> tuple[bytes, dict[str, CellScore]]:
    """The notebook, and the score or comment for each of the instructor's cells."""
    cells, scores = [], {}
    for index, (mine, model) in enumerate(_merged(own, trusted)):
        cell: Cell = {"id": f"cell-{index}", "metadata": {}}
        if mine and (model is None or model.solution):
            kind, source = mine.cell_type if model is None else model.cell_type, mine.source
            if kind == "markdown":
                # A space after `<` keeps a tag from being one, and means nothing in a formula.
                source = re.sub(r"<(?=[A-Za-z/!?])", "< ", source)
                cell |= {"attachments": mine.pictures} if mine.pictures else {}
        else:
            assert model
            kind, source = model.cell_type, model.source
        cell |= {"cell_type": kind, "source": source}
        if kind == "code":
            cell |= {"execution_count": None, "outputs": []}
        if model:
            cell["metadata"]["nbgrader"] = _metadata(model)
            report = reports.get(model.name)
            scores[model.name] = _score(mine, model, report, handed_in=bool(own))
            if report and kind == "code":
                cell["outputs"] = _outputs(report, scores[model.name].score)
        cells.append(cell)
    return json.dumps(as_notebook(cells, PYTHON), indent=1).encode(), scores


def _merged(
    own: Sequence[OwnCell], trusted: Mapping[str, TrustedCell]
) -> Iterator[tuple[OwnCell | None, TrustedCell | None]]:
    """Each of the instructor's cells exactly once: in place of its last copy, or where it was."""
    places: dict[str, int] = {}
    for index, cell in enumerate(own):
        model = trusted.get(cell.name or "")
        if model and (model.name not in places or not _untouched(cell, model)):
            places[model.name] = index
    missing: dict[int, list[TrustedCell]] = {}
    after = -1
    for name, model in trusted.items():
        after = places.get(name, after)
        if name not in places:
            missing.setdefault(after, []).append(model)
    yield from ((None, model) for model in missing.get(-1, ()))
    for index, cell in enumerate(own):
        model = trusted[cell.name] if cell.name and places.get(cell.name) == index else None
        # What a student added to a locked cell was run with the rest, so it is shown too.
        if (
            model
            and not model.solution
            and cell.cell_type == "code"
            and not _untouched(cell, model)
        ):
            yield cell, None
        yield cell, model
        yield from ((None, model) for model in missing.get(index, ()))


def _untouched(cell: OwnCell, model: TrustedCell) -> bool:
    return cell.source.strip() == model.source.strip()


def _score(
    mine: OwnCell | None, model: TrustedCell, report: Report | None, *, handed_in: bool
) -> CellScore:
    if report and model.points is not None:
        if report.share is None:
            return CellScore(None, review=True)
        return CellScore(min(round(report.share * model.points, 6), model.points), report.review)
    if model.solution and mine and _untouched(mine, model):
        return CellScore(0, comment=_("No response."))
    # For a person: a written answer, which may be in another cell, or a cell that is not ours.
    return CellScore(None if handed_in else 0, review=True)


def _outputs(report: Report, score: float | None) -> list[dict[str, Any]]:
    """In the form that nbgrader itself would give this score for."""
    if not score:
        return [{"output_type": "stream", "name": "stderr", "text": report.text}]
    result = {"data": {"text/plain": repr(score)}, "metadata": {}, "execution_count": None}
    text = {"output_type": "stream", "name": "stdout", "text": report.text}
    return [text] if report.share == 1 else [text, {"output_type": "execute_result", **result}]


def _metadata(model: TrustedCell) -> dict[str, Any]:
    return {
        "schema_version": 3,
        "grade_id": model.name,
        "cell_type": model.cell_type,
        "checksum": model.checksum,
        "grade": model.points is not None and not model.task,
        "solution": model.solution,
        "locked": model.locked,
        "task": model.task,
    } | ({} if model.points is None else {"points": model.points})


def _dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
