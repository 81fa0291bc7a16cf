"""An assignment's rules for turning marks into a grade, as `course.toml` states them."""

from datetime import date, datetime, time, tzinfo
from typing import Annotated, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from grader.course.tomlfile import Table
from grader.times import read_year_first


def _deadline(value: object) -> datetime:
    if isinstance(value, str):
        value = read_year_first(value)
    if isinstance(value, datetime):
        return value
    if isinstance(value, date):  # "due on the 2nd" includes the whole of that day
        return datetime.combine(value, time(23, 59, 59))
    raise ValueError('write a date and time as "2026-03-02 23:59" or "2026-03-02T23:59+09:00"')


def _zone_name(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, OSError, ValueError):
        raise ValueError('name a time zone such as "Asia/Seoul" or "America/Chicago"') from None
    return name


def _flatten_weights(weights: object) -> object:
    """Flatten nested weights: TOML reads an unquoted `margin.margin_width` as two tables."""
    if not isinstance(weights, dict):
        return weights
    flat: dict[str, object] = {}
    for key, value in weights.items():
        inner = {f"{key}.{name}": v for name, v in value.items()} if isinstance(value, dict) else {}
        flat |= inner or {key: value}
    return flat


Deadline = Annotated[datetime, BeforeValidator(_deadline)]
Weights = Annotated[dict[str, Annotated[float, Field(ge=0)]], BeforeValidator(_flatten_weights)]


class Policy(Table):
    """The keys of `[assignments.NAME]` besides its title."""

    due: Deadline | None = None
    timezone: Annotated[str, AfterValidator(_zone_name)] | None = None
    grace_minutes: float = Field(default=0, ge=0)
    late_percent_per_day: float = Field(default=0, ge=0, le=100)  # of the points earned
    late_percent_max: float = Field(default=100, ge=0, le=100)
    # Multipliers for `code`, `answers`, `written`, a topic, a problem's number or one item.
    weights: Weights = Field(default_factory=dict)
    out_of: float | None = Field(default=None, gt=0)  # in the LMS, where its file does not say

    @model_validator(mode="after")
    def _due_has_a_zone(self) -> Self:
        if self.due and not self.zone:
            raise ValueError('`due` needs a time zone: add timezone = "Asia/Seoul", or +09:00')
        return self

    @property
    def zone(self) -> tzinfo | None:
        """The time zone that is assumed for a time that names none."""
        if self.timezone:
            return ZoneInfo(self.timezone)
        return self.due.tzinfo if self.due else None
