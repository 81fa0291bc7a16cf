"""Which packages a course lets its students import."""

from collections.abc import Sequence
from pathlib import Path

from grader.course.course import Course
from grader.packages import is_installed, third_party
from grader.records.topic import Topic
from grader.runner.imports import imported_names


def course_packages(course: Course) -> list[str]:
    """Those of `packages` in course.toml or, without it, those that the course itself uses.

    numpy is always among them, because the checks need it.
    """
    listed = course.settings.packages
    if listed is None:
        patterns = ("solution.py", "public.py", "given/**/*.py")
        paths = (path for name in patterns for path in course.root.glob(f"solutions/*/{name}"))
        sources = (path.read_text("utf-8-sig", errors="replace") for path in paths)
        used = third_party(name for source in sources for name in imported_names(source))
        listed = tuple(name for name in used if name != "grader" and is_installed(name))
    return list(dict.fromkeys(["numpy", *listed]))


def packages_to_install(course: Course, topics: Sequence[Topic]) -> list[str]:
    """The course's packages, less any that all these topics forbid and do not import themselves."""
    restricted = [set(topic.restricted) for topic in topics] or [set()]
    forbidden = third_party(name for name in set.intersection(*restricted) if "." not in name)
    # A topic may import a shared file or another topic's, which may need the package in turn.
    reached = [topic.name for topic in topics]
    for name in reached:
        place = course.folder(name)
        for path in filter(Path.is_file, [place.parent / f"{name}.py", *place.glob("**/*.py")]):
            imported = imported_names(path.read_text("utf-8-sig", errors="replace"))
            reached += {module.partition(".")[0] for module in imported} - set(reached)
    unneeded = set(forbidden) - {"numpy", *third_party(reached)}
    return [package for package in course_packages(course) if package not in unneeded]
