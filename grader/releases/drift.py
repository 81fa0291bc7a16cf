"""What has changed in a course since one of its assignments was frozen."""

from collections.abc import Iterator

from grader.course.course import Course
from grader.errors import InputError
from grader.problems.problem import assigned_problems, load_problem
from grader.records.seeds import short_hash
from grader.records.submission import Flag
from grader.releases.editions import current_edition
from grader.releases.release import Edition, Release


def require_templates(course: Course, release: Release) -> None:
    """Raise `InputError` if a frozen problem's template is gone: its key is worked from that."""
    for frozen in release.problems:
        path = course.root / "templates" / frozen.topic / f"{frozen.name}.py"
        if not path.exists():
            raise InputError(
                f"`{release.assignment}` was frozen earlier with the problem "
                f"{frozen}, but {path} has been removed.",
                f'Restore it; `weights = {{ "{frozen.number}" = 0 }}` makes it count for nothing. '
                "Or draw again with --redraw, which changes everyone's numbers.",
            )


def not_taken_in(course: Course, release: Release) -> list[str]:
    """A notice of the topics, problems and parts that were added or dropped after freezing."""
    name = release.assignment
    if name not in course.assignments:
        return []
    frozen = {str(problem): problem for problem in release.problems}
    topics = set(release.topics) ^ set(course.topic_names(name))
    try:
        chosen, faults = assigned_problems(course, name), []
    except InputError as error:  # only a new draw needs the list, so this stops nothing
        chosen, faults = list(frozen), [error.cause]
    problems = [one for one in frozen.keys() ^ set(chosen) if one.split("/")[0] not in topics]
    parts = [
        f"the part `{part.name}` of {one}"
        for one, problem in frozen.items()
        for part in load_problem(course, problem.topic, problem.name).parts
        if part.name not in problem.parts
    ]
    changed = [*sorted(topics), *sorted(problems), *parts]
    if not changed and chosen != list(frozen):
        changed = ["the order of the problems"]
    notice = (
        f"`{name}` was frozen earlier, so the course's change to {', '.join(changed)} is not in "
        "it. Add --redraw when handing it out to take it in, which changes everyone's numbers."
    )
    return [notice, *faults] if changed else faults


def unseen_changes(course: Course, release: Release) -> list[Flag]:
    """One flag for the whole class if the course now asks what some students were not shown.

    The name by which the instructor accepts it is a digest of the changes, so a further change
    is asked about again.
    """
    if not release.editions:
        return []
    now = current_edition(course, release)
    found = sorted({change for seen in release.editions for change in _changes(seen, now)})
    if not found:
        return []
    message = (
        f"The course changed after `{release.assignment}` was handed out: "
        f"{'; '.join(dict.fromkeys(what for what, _state in found))}. Students may be marked on "
        "what they did not see. Undo the change, or accept it if the marks are fair."
    )
    return [Flag("course_changed", message, holds=True, accept=f"changes {short_hash(found)}")]


def _changes(seen: Edition, now: Edition) -> Iterator[tuple[str, str]]:
    """Each difference that could cost a student marks: in words, and what it has become."""
    for name in seen.signatures.keys() | now.signatures.keys():
        before, after = seen.signatures.get(name), now.signatures.get(name)
        if not (before and after):
            yield f"`{name}` was {'added' if after else 'removed or renamed'}", after or ""
        elif before != after:
            yield f"`{before}` is now `{after}`", name
    for topic, libraries in now.restricted.items():
        for library in set(libraries) - set(seen.restricted.get(topic, libraries)):
            yield f"`{topic}` now restricts {library}", ""
    for label, tolerance in now.tolerances.items():
        if tolerance < seen.tolerances.get(label, 0):
            yield f"{label} needs a more precise answer", str(tolerance)
    for old, new in ((seen.docstrings, now.docstrings), (seen.problems, now.problems)):
        for topic, languages in new.items():
            for language, digests in languages.items():
                for name, digest in digests.items():
                    if old.get(topic, {}).get(language, {}).get(name, digest) != digest:
                        yield f"{name.partition(' #')[0]} was changed", f"{language} {digest}"
