"""Which packages a course lets its students import."""

from grader.course.course import Course
from grader.packages import is_installed, third_party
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
