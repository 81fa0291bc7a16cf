"""An assignment's rules for turning marks into a grade, as `course.toml` states them."""

from grader.course.tomlfile import Table


class Policy(Table):
    """The keys of `[assignments.NAME]` besides its title."""
