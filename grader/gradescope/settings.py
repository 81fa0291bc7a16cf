"""What an export tells its autograder, and the task that both work out from that."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.course.course import Course
from grader.course.jsonfile import read_json
from grader.errors import InputError
from grader.grading.code import widest_limits
from grader.grading.scheme import Scheme
from grader.grading.task import Task, assignment_task

FILE = "autograder.json"
FORMAT = 1
CONTAINER_MB = 768  # Gradescope's default
_GRADER_MB = 384  # what the grader and the warm process are left, with the largest libraries
_MOST_MINUTES = 40


@dataclass(frozen=True)
class Listed:
    """A student of the roster."""

    id: str
    language: str | None = None
    official: bool = True  # whether `id` is the one that picks their numbers


@dataclass(frozen=True)
class Settings:
    """The contents of autograder.json."""

    assignment: str
    language: str | None = None
    roster: dict[str, Listed] = field(default_factory=dict)  # by email, as `canonical_id` has it


def read_settings(source: Path) -> Settings:
    """Read the settings from the folder that the zip was unpacked to."""
    damaged = InputError(f"{source / FILE} is damaged.", "Export the autograder again.")
    return read_json(source / FILE, Settings, FORMAT, damaged)


def has_own_memory_limit(course: Course) -> bool:
    """Whether course.toml sets `memory_mb`. Otherwise it is lowered to fit the container."""
    return "memory_mb" in course.settings.limits.model_fields_set


def autograder_task(root: Path, settings: Settings, kind: type[Course] = Course) -> Task:
    """The assignment without its written questions, which are marked in Gradescope."""
    course = kind(root)
    if not has_own_memory_limit(course):
        limits = course.settings.limits
        fields = {"memory_mb": CONTAINER_MB - _GRADER_MB}
        limits = type(limits).model_construct(limits.model_fields_set, **vars(limits) | fields)
        course.settings = course.settings.model_copy(update={"limits": limits})
    task = assignment_task(course, settings.assignment, settings.language)
    worth = {slot: points for slot, points in task.scheme.worth.items() if slot.kind != "written"}
    return replace(task, scheme=Scheme(worth))


def container_for(task: Task) -> tuple[int, int]:
    """The megabytes and the minutes that Gradescope has to allow one run."""
    exercises = [
        one for name in task.expected.functions for one in task.course.topic(name).exercises
    ]
    limits = widest_limits(task.course.settings.limits, exercises)
    # The code runs twice, first on the public checks alone, and on half a core.
    minutes = 10 * math.ceil((4 * limits.budget_seconds + 120) / 600)
    return max(CONTAINER_MB, limits.memory_mb + _GRADER_MB), min(minutes, _MOST_MINUTES)
