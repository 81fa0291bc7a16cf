"""The `hint` command."""

from functools import cache

from grader.errors import InputError
from grader.i18n import _
from grader.records.results import Outcome
from grader.records.topic import Exercise
from grader.student.checking.checker import checking
from grader.student.checking.results import current
from grader.student.display.screen import Screen
from grader.student.workspace.hints import next_hint
from grader.student.workspace.workspace import Workspace, suggestion


def hint(workspace: Workspace, screen: Screen, topic: str | None, name: str | None) -> list[str]:
    """The next hint for the function that is named, or else for the current one."""
    if not workspace.topic_names:
        return [_("There is no code to write here.")]
    if topic and name:
        exercise = find_exercise(workspace, [workspace.topic_named(topic)], name)
    elif topic and not is_topic(workspace, topic):
        exercise = find_exercise(workspace, workspace.topic_names, topic)
    else:
        topics = [workspace.topic_named(topic)] if topic else workspace.topic_names
        with checking(workspace) as checker:
            step = current(workspace, topics, cache(checker.check_topic))
        if step is None:
            example = f"{workspace.program} hint {workspace.topic(topics[0]).exercises[0].name}"
            return [_("These all pass. For a hint anyway, name a function: `{how}`", how=example)]
        if step.whole_file or step.outcome == Outcome.UNREADABLE:
            return screen.failure(step)
        exercise = workspace.topic(step.topic).exercise(step.name)
    return [exercise_heading(exercise, screen), *screen.hints(next_hint(workspace, exercise))]


def exercise_heading(exercise: Exercise, screen: Screen) -> str:
    """The line that names an exercise and its topic."""
    return f"{screen.paint(exercise.topic, 'dim')}  {screen.paint(exercise.name, 'bold')}"


def is_topic(workspace: Workspace, typed: str) -> bool:
    """Whether what was typed names a topic rather than a function."""
    topics = (*workspace.topic_names, *workspace.without_code)
    return typed.lower() in topics or typed.endswith(".py")


def find_exercise(workspace: Workspace, topics: list[str], name: str) -> Exercise:
    """The exercise of this name in one of these topics."""
    known = []
    for topic in topics:
        for exercise in workspace.topic(topic).exercises:
            if exercise.name == name:
                return exercise
            known.append(exercise.name)
    raise InputError(
        _("There is no topic or function `{name}`.", name=name),
        suggestion(name, [*topics, *known] if len(topics) > 1 else known),
    )
