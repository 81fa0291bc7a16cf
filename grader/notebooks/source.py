"""An assignment as the source notebook that `nbgrader generate_assignment` releases."""

import ast
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from grader.course.course import Course
from grader.course.settings import WRITTEN, in_language
from grader.course.stubs import library_note, stub_function
from grader.grading.scheme import Scheme
from grader.i18n import _, say
from grader.notebooks.registry import cell_id
from grader.notebooks.unconfigured import GUARD, NOT_LOADED
from grader.problems.written_file import PLACEHOLDER
from grader.records.topic import Topic
from grader.releases.problem_set import ProblemSet
from grader.releases.release import Release
from grader.releases.stamp import stamp_line
from grader.render.question import points_text
from grader.student.workspace.startup import KIT
from grader.submissions.written import written_cell

Cell = dict[str, Any]

# Students never get these lines, and our grader runs no test cell. They are for a stock nbgrader
# that starts another kernel than ours. Our kernel and triggers know the notebook by their `MARK`.
_RAISE = "\n".join(
    [
        'if __import__("os").environ.get("NBGRADER_EXECUTION") == "autograde":',
        "    raise RuntimeError(",
        *(f'        "{line} "' for line in NOT_LOADED),
        "    )",
    ]
)


@dataclass(frozen=True)
class Markers:
    """The lines that this nbgrader course puts around what students must not get."""

    solution: tuple[str, str]
    hidden: tuple[str, str]


def source_notebook(
    course: Course, release: Release, points: Mapping[str, float], markers: Markers
) -> dict[str, Any]:
    """Build the notebook in the current language. `points` gives each cell's points."""
    cells, problems = list(_opening(course, release)), ProblemSet(course, release)
    for topic in course.topics(release.topics):
        cells += _topic(problems, topic, points, markers)
    settings = problems.settings
    asked = {name: (one.title, one.text) for name, one in settings.marked_by_hand.items()}
    if settings.written:  # the notebook asks this one even if it has no points
        asked = {WRITTEN: ({}, settings.written)} | asked
    for name, (title, text) in asked.items():
        heading = in_language(title) or _("In your own words")
        cells += _written(name, f"## {heading}\n\n{in_language(text)}", points)
    return as_notebook(cells, GUARD)


def cell_points(scheme: Scheme) -> dict[str, float]:
    """The points of each test cell and written answer, by cell ID."""
    points: dict[str, float] = defaultdict(float)
    for slot, worth in scheme.worth.items():
        if slot.kind == "written":
            points[written_cell(slot.name)] = worth
        else:
            points[cell_id(slot.topic, slot.name if slot.kind == "code" else None)] += worth
    return {name: round(worth, 6) for name, worth in points.items()}


def as_notebook(cells: list[Cell], kernel: dict[str, str]) -> dict[str, Any]:
    """Wrap the cells in a notebook document that names the given kernel."""
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def _opening(course: Course, release: Release) -> Iterator[Cell]:
    steps = _(
        "Write each function in its cell, then run the cell below it to check your work. "
        "You may add cells of your own. Keep `{kit}` beside this notebook.",
        kit=KIT,
    )
    yield _text("title", f"# {course.title(release.assignment)}\n\n{steps}")
    set_up = f'import sys\n\nsys.path.insert(0, "{KIT}")\n'
    set_up += f'from grader.student.notebook import Drills\n\ndrills = Drills("{KIT}", globals())'
    yield _cell("code", "set-up", f"{stamp_line(release)}\n{set_up}")
    if release.problems:
        why = _(
            "The numbers in your problems depend on your student ID. Put it between the quotes."
        )
        yield _text("why-id", why)
        yield _editable("student-id", 'STUDENT_ID = ""')


def _topic(
    asked: ProblemSet, topic: Topic, points: Mapping[str, float], markers: Markers
) -> Iterator[Cell]:
    course, release = asked.course, asked.release

    def test(name: str, call: str) -> Cell:
        source = "\n".join([markers.hidden[0], _RAISE, markers.hidden[1], call])
        cell = _cell("code", name, source, points[name])
        cell["metadata"]["tags"] = ["raises-exception"]  # so that Run All goes on past it
        return cell

    prose = "\n\n".join(filter(None, (say(topic.explanation), library_note(topic))))
    yield _text(f"about-{topic.name}", f"## {say(topic.title)}\n\n{_as_markdown(prose)}")
    if topic.imports:
        yield _editable(f"imports-{topic.name}", topic.imports)
    source = (course.root / "solutions" / topic.name / "solution.py").read_text("utf-8-sig")
    for exercise in topic.exercises:
        name = cell_id(topic.name, exercise.name)
        body = _solution_body(source, exercise.name, topic.imports)
        stub = stub_function(exercise, "\n".join([markers.solution[0], body, markers.solution[1]]))
        yield _cell("code", name.replace("test", "code", 1), stub, solution=True)
        yield test(name, f'drills.check("{topic.name}", "{exercise.name}")')

    problems = [problem for problem in release.problems if problem.topic == topic.name]
    if problems:
        how = _(
            "Run the next cell to see your problems. Type each answer after its `=` below them."
        )
        yield _text(f"how-{topic.name}", f"### {_('Your problems')}\n\n{how}")
        numbers = [problem.number for problem in problems]
        yield _cell("code", f"problems-{topic.name}", f"drills.problems({numbers})")
    if blanks := [label for p in problems for label in asked.labels("answer", p)]:
        lines = "".join(f"{label} = \n" for label in blanks)
        yield _editable(f"typed-{topic.name}", f'ANSWERS_{topic.name} = """\n{lines}"""')
        yield test(cell_id(topic.name), f"drills.read(ANSWERS_{topic.name})")
    for label in (label for p in problems for label in asked.labels("written", p)):
        yield from _written(label, f"**{label}** {_('Answer in your own words.')}", points)


def _written(label: str, question: str, points: Mapping[str, float]) -> Iterator[Cell]:
    """A question, and the cell for its answer, which is marked by hand."""
    name = written_cell(label)
    worth = points.get(name, 0)
    yield _text(f"{name}-question", f"{question}\n\n({points_text(worth)})" if worth else question)
    yield _cell("markdown", name, _(PLACEHOLDER), worth, solution=True)


def _solution_body(source: str, function: str, imports: str) -> str:
    """A function's body, led by the imports and helpers that it needs and students do not get."""
    lines, tree = source.splitlines(), ast.parse(source)
    (target,) = (n for n in tree.body if isinstance(n, ast.FunctionDef) and n.name == function)
    private = [
        node
        for node in tree.body
        if not (isinstance(node, ast.FunctionDef) and not node.name.startswith("_"))
        and ast.unparse(node) not in imports.splitlines()
    ]
    needed: list[ast.stmt] = [target]
    for user in needed:
        used = {node.id for node in ast.walk(user) if isinstance(node, ast.Name)}
        needed += [node for node in private if node not in needed and used & _defines(node)]

    def text(node: ast.stmt) -> str:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
        return "\n".join(lines[first - 1 : node.end_lineno])

    start = target.body[0].end_lineno if ast.get_docstring(target) else target.body[0].lineno - 1
    body = textwrap.dedent("\n".join(lines[start : target.end_lineno]))
    return "\n".join([*(text(node) for node in private if node in needed), body])


def _defines(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.split(".")[0] for alias in node.names}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    names = (name for name in ast.walk(node) if isinstance(name, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _as_markdown(prose: str) -> str:
    """Convert docstring text: escape `*`, `_` and `<`, and fence indented lines as displays."""
    paragraphs = []
    for paragraph in prose.split("\n\n"):
        for run in re.findall(r"(?m)(?:^  .*\n?)+|(?:^(?!  ).+\n?)+", paragraph):
            if run.startswith("  "):
                paragraphs.append(f"```text\n{textwrap.dedent(run).rstrip()}\n```")
            else:
                escaped = re.sub(r"`[^`]*`|([*_<>\[\]$~])", _escape, run.rstrip())
                paragraphs.append(escaped)
    return "\n\n".join(paragraphs)


def _escape(found: re.Match[str]) -> str:
    return f"&#{ord(found[1])};" if found[1] else found[0]


def _text(name: str, source: str) -> Cell:
    return _cell("markdown", name, source)


def _editable(name: str, source: str) -> Cell:
    """A cell that the student edits and nbgrader releases as it is."""
    return _cell("code", name, source) | {"metadata": {"deletable": False}}


def _cell(
    kind: str, name: str, source: str, points: float | None = None, *, solution: bool = False
) -> Cell:
    nbgrader: dict[str, Any] = {"schema_version": 3, "grade_id": name, "task": False}
    nbgrader |= {"grade": points is not None, "solution": solution, "locked": not solution}
    if points is not None:
        nbgrader["points"] = points
    cell = {
        "cell_type": kind,
        "id": name[:64],
        "metadata": {"nbgrader": nbgrader},
        "source": source,
    }
    return cell | ({"execution_count": None, "outputs": []} if kind == "code" else {})
