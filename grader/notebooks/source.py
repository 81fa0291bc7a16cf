"""An assignment as the source notebook that `nbgrader generate_assignment` releases."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from grader.course.course import Course
from grader.course.maths import formulas
from grader.course.packages import course_packages
from grader.course.settings import WRITTEN, in_language
from grader.course.stubs import library_note
from grader.grading.scheme import Scheme
from grader.i18n import _, say
from grader.notebooks.prose import as_markdown
from grader.notebooks.solved import solved_source
from grader.notebooks.unconfigured import GUARD, NOT_LOADED
from grader.problems.written_file import PLACEHOLDER
from grader.records.topic import Exercise, Topic
from grader.releases.points import Slot, code_topics
from grader.releases.problem_set import ProblemSet
from grader.releases.release import Release
from grader.releases.stamp import stamp_line
from grader.render.question import points_text
from grader.submissions.carried_kit import SET_UP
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
    with_code = code_topics(course, release)
    for whole in course.topics(release.topics):
        topic = whole if whole in with_code else replace(whole, exercises=(), imports="")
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
        points[cell_of(slot)] += worth
    return {name: round(worth, 6) for name, worth in points.items()}


def cell_id(topic: str, function: str | None = None) -> str:
    """The ID of the test cell for a function or a topic's answers. nbgrader allows only ASCII."""
    if function is None:
        return f"answers-{topic}"
    return "test-" + (function if function.isascii() else function.encode("punycode").decode())


def cell_of(slot: Slot) -> str:
    """The ID of the cell that holds an item's score."""
    if slot.kind == "written":
        return written_cell(slot.name)
    return cell_id(slot.topic, slot.name if slot.kind == "code" else None)


def as_notebook(cells: list[Cell], kernel: dict[str, str]) -> dict[str, Any]:
    """Wrap the cells in a notebook document that names the given kernel."""
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def _opening(course: Course, release: Release) -> Iterator[Cell]:
    steps = _(
        "Write each function in its cell, then run the cell below it to check your work. "
        "You may add cells of your own."
    )
    packages = course_packages(course)
    if any(_has_picture(course, topic) for topic in code_topics(course, release)):
        packages = list(dict.fromkeys([*packages, "matplotlib"]))
    needs = _(
        "This one file is all that you need. If a package is missing, run this in a new cell: "
        "`%pip install {packages}`",
        packages=" ".join(packages),
    )
    opening = [steps, needs] if code_topics(course, release) else [needs]
    yield _text("title", "\n\n".join([f"# {course.title(release.assignment)}", *opening]))
    # Colab shows the title in place of the code, and Jupyter shows the first line.
    lines = [f"# @title {_('Run this cell first')}", stamp_line(release), SET_UP]
    set_up = _cell("code", "set-up", "\n".join(lines))
    set_up["metadata"] |= {"cellView": "form", "jupyter": {"source_hidden": True}}
    yield set_up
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
    yield _text(f"about-{topic.name}", f"## {say(topic.title)}\n\n{as_markdown(prose)}")
    if topic.imports:
        yield _editable(f"imports-{topic.name}", topic.imports)
    solution = course.root / "solutions" / topic.name / "solution.py"
    for exercise in topic.exercises:
        name = cell_id(topic.name, exercise.name)
        if statement := _statement(exercise):
            yield _text(name.replace("test", "task", 1), statement)
        stub = solved_source(
            exercise, solution.read_text("utf-8-sig"), topic.imports, markers.solution
        )
        yield _cell("code", name.replace("test", "code", 1), stub, solution=True)
        yield test(name, f'drills.check("{topic.name}", "{exercise.name}")')
    if topic.exercises and _has_picture(course, topic):
        yield _cell("code", f"picture-{topic.name}", f'drills.show("{topic.name}")')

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


def _has_picture(course: Course, topic: Topic) -> bool:
    return (course.root / "solutions" / topic.name / "picture.py").is_file()


def _written(label: str, question: str, points: Mapping[str, float]) -> Iterator[Cell]:
    """A question, and the cell for its answer, which is marked by hand."""
    name = written_cell(label)
    worth = points.get(name, 0)
    yield _text(f"{name}-question", f"{question}\n\n({points_text(worth)})" if worth else question)
    yield _cell("markdown", name, _(PLACEHOLDER), worth, solution=True)


def _statement(exercise: Exercise) -> str:
    """The docstrings of an exercise that hold maths, which only a Markdown cell can typeset."""
    docs = ((name, say(doc)) for name, doc in exercise.docs.items())
    return "\n\n".join(f"### `{name}`\n\n{as_markdown(doc)}" for name, doc in docs if formulas(doc))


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
    metadata = {"nbgrader": nbgrader}
    cell = {"cell_type": kind, "id": name[:64], "metadata": metadata, "source": source}
    return cell | ({"execution_count": None, "outputs": []} if kind == "code" else {})
