"""A problem's Python file: its draw, its parts and their wrong formulas."""

from dataclasses import dataclass
from functools import cache

from grader.course.course import Course, require_known
from grader.course.decorators import Function, MistakeTag, error_at_function, tagged
from grader.errors import CourseError
from grader.problems.formulas import Formula, Formulas, formulas_in

_RESERVED = ("solution", "mistakes", "label", "solved", "ax")
_MOST_PARTS = 26  # one for each letter


@dataclass(frozen=True, eq=False)
class Problem(Formulas):
    """A problem's loaded Python file, from which variants are drawn and solved."""

    course: Course
    topic: str
    name: str
    draw: Function
    steps: Function | None
    figure: Function | None

    def __str__(self) -> str:
        return f"{self.topic}/{self.name}"

    @property
    def is_numeric(self) -> bool:
        """Whether any part's key is a number or a vector rather than a named option."""
        return any(not part.tag.options for part in self.typed)

    @property
    def typed(self) -> tuple[Formula, ...]:
        """The parts that have a key, which are all but those that a person marks."""
        return tuple(part for part in self.parts if part.tag.kind != "written")


def problem_names(course: Course, topic: str) -> list[str]:
    """A topic's problems: those that topic.toml lists, in order, then the rest alphabetically."""
    files = (course.root / "templates" / topic).glob("[!_.]*.py")
    found = sorted(file.stem for file in files)
    order = course.topic(topic).problem_order
    for name in order:
        if name not in found:
            path = course.root / "solutions" / topic / "topic.toml"
            fix = f"Add templates/{topic}/{name}.py, or take it off the list."
            raise CourseError.at(path, None, f"`problems` lists `{name}`, which is missing.", fix)
    return list(dict.fromkeys([*order, *found]))


def assigned_problems(course: Course, assignment: str) -> list[str]:
    """The problems that a draw would take now, in order, each as `topic/name`."""
    topics = course.topic_names(assignment)
    known = [f"{topic}/{name}" for topic in topics for name in problem_names(course, topic)]
    chosen = course.assignment(assignment).problems
    for name in chosen or ():
        require_known(f"{assignment} problem", name, known)
    return known if chosen is None else list(dict.fromkeys(chosen))


def problems_of(course: Course, topic: str) -> list[Problem]:
    """Load a topic's problems, in order."""
    return [load_problem(course, topic, name) for name in problem_names(course, topic)]


@cache
def load_problem(course: Course, topic: str, name: str) -> Problem:
    """Import and validate `templates/<topic>/<name>.py`."""
    require_known(f"{topic} problem", name, problem_names(course, topic))
    path = course.root / "templates" / topic / f"{name}.py"
    module = course.modules.load(path)
    parts = formulas_in(module)
    if not hasattr(module, "draw"):
        fix = "Define draw(rng), which returns a dict of the problem's numbers."
        raise CourseError.at(path, None, "there is no `draw`.", fix)
    if not 0 < len(parts) <= _MOST_PARTS:
        fix = f"Mark 1 to {_MOST_PARTS} functions with @number(), @vector(), @choice() or the like."
        raise CourseError.at(path, None, f"there are {len(parts)} parts.", fix)
    names = [part.name for part in parts]
    for part in parts:
        if part.name in _RESERVED:
            raise error_at_function(part.function, "is a reserved name.", "Rename the part.")
    for function, tag in tagged(module, MistakeTag):
        if tag.target not in names:
            raise error_at_function(function, "is for no part.", f"Use one of: {', '.join(names)}.")
    steps, figure = getattr(module, "steps", None), getattr(module, "figure", None)
    return Problem(course.modules, path, parts, course, topic, name, module.draw, steps, figure)
