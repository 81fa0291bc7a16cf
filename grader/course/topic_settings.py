"""What a topic's `topic.toml` may say, and what follows from that and the course's settings."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated

from pydantic import Field

from grader.course.settings import Limits
from grader.course.tomlfile import Table, read_toml
from grader.errors import CourseError
from grader.records.calls import TopicLimits

DEFAULT_POINTS = 2.0
# How authors usually abbreviate libraries.
_ALIASES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot"}


class TopicSettings(Table):
    """`topic.toml`, which a topic may leave out."""

    allow: tuple[str, ...] = ()
    restricted: tuple[str, ...] = ()
    points: dict[str, Annotated[float, Field(gt=0)]] = Field(default_factory=dict)
    problems: tuple[str, ...] = ()
    limits: Limits = Limits()

    def restricted_with(self, course: tuple[str, ...]) -> tuple[str, ...]:
        """What the course or the topic restricts, less what the topic allows."""
        named = dict.fromkeys(map(_full_name, (*course, *self.restricted)))
        return tuple(name for name in named if name not in map(_full_name, self.allow))

    def limits_over(self, course: Limits) -> TopicLimits | None:
        """The course's limits with the topic's laid over them, or None if it sets none."""
        changes = self.limits.model_dump(exclude_unset=True)
        if not changes:
            return None
        if "cpu_seconds" in changes:
            changes.setdefault("wall_seconds", max(course.wall_seconds, 3 * changes["cpu_seconds"]))
        return TopicLimits(**course.model_dump(include=set(TopicLimits._fields)) | changes)


def read_settings(path: Path, exercises: Collection[str]) -> TopicSettings:
    """Read and validate a `topic.toml`. Without the file, all is as the course has it."""
    settings = read_toml(path, TopicSettings) if path.is_file() else TopicSettings()
    for name in settings.points.keys() - set(exercises):
        fix = f"Use one of: {', '.join(exercises)}."
        raise CourseError.at(path, None, f"`points.{name}` names no exercise.", fix)
    for key in settings.limits.model_fields_set - set(TopicLimits._fields):
        cause = f"`limits.{key}` holds for a whole course."
        raise CourseError.at(path, None, cause, "Move it to course.toml.")
    return settings


def _full_name(name: str) -> str:
    """The name of a restricted module or function: `np.sort()` gives `numpy.sort`."""
    first, dot, rest = name.strip().removesuffix("()").partition(".")
    return _ALIASES.get(first, first) + dot + rest
