"""What an assignment asks, without drawing its pools or freezing anything."""

from grader.course.course import Course
from grader.problems.drawing import draw_variant
from grader.problems.problem import assigned_problems, load_problem, problems_of
from grader.releases.freezing import freeze_problems
from grader.releases.problem_set import ProblemSet
from grader.releases.release import Release
from grader.releases.store import read_release, release_path


def preview(course: Course, assignment: str | None) -> ProblemSet:
    """The release, or before there is one, a variant of each problem. None is the whole course."""
    if assignment and release_path(course, assignment).exists():
        return ProblemSet(course, read_release(release_path(course, assignment)))
    topics = course.topic_names(assignment)
    if assignment:
        names = assigned_problems(course, assignment)
        problems = [load_problem(course, *name.split("/")) for name in names]
    else:
        problems = [problem for topic in topics for problem in problems_of(course, topic)]
    frozen = freeze_problems(problems, [(draw_variant(one, "preview"),) for one in problems])
    return ProblemSet(course, Release(assignment or "", "", tuple(topics), frozen))
