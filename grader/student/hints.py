"""Hints, one at a time. `.mldrills/hints.json` remembers how many have been shown."""

import json
from contextlib import suppress
from functools import cache

from grader.errors import InputError
from grader.files import write_file
from grader.i18n import _, say
from grader.records.topic import Exercise
from grader.student.checking import checking
from grader.student.results import current
from grader.student.screen import Screen
from grader.student.workspace import Workspace, guess

FORMAT = 1


def hint(workspace: Workspace, screen: Screen, topic: str | None, name: str | None) -> list[str]:
    """The next hint for the function that is named, or else for the current one."""
    if topic and name:
        exercise = _named(workspace, [workspace.topic_named(topic)], name)
    elif topic and not _is_topic(workspace, topic):
        exercise = _named(workspace, workspace.topic_names, topic)
    else:
        topics = [workspace.topic_named(topic)] if topic else workspace.topic_names
        files = {each: workspace.file(each) for each in topics}
        with checking(workspace) as checker:
            step = current(files, cache(checker.check_topic))
        if step is None:
            example = f"{workspace.program} hint {workspace.topic(topics[0]).exercises[0].name}"
            return [_("These all pass. For a hint anyway, name a function: `{how}`", how=example)]
        if step.whole_file:
            return screen.failure(step)
        exercise = _named(workspace, [step.topic], step.name)
    heading = f"{screen.paint(exercise.topic, 'dim')}  {screen.paint(exercise.name, 'bold')}"
    return [heading, *screen.hints(next_hint(workspace, exercise))]


def next_hint(workspace: Workspace, exercise: Exercise) -> list[str]:
    """One hint more than last time, after the earlier ones."""
    hints = say(exercise.hints)
    if not hints:
        return [_("This function has no hints.")]
    path, key = workspace.root / ".mldrills" / "hints.json", f"{exercise.topic}.{exercise.name}"
    counts: dict[str, int] = {}
    with suppress(AttributeError, KeyError, OSError, TypeError, ValueError):  # only counts are lost
        stored = json.loads(path.read_bytes())
        if stored["format"] == FORMAT:
            counts = {name: max(0, int(count)) for name, count in stored["shown"].items()}
    shown = counts[key] = min(counts.get(key, 0) + 1, len(hints))
    write_file(path, json.dumps({"format": FORMAT, "shown": counts}))
    return [
        _("Hint {number}/{total}: {text}", number=number, total=len(hints), text=text)
        for number, text in enumerate(hints[:shown], 1)
    ]


def _is_topic(workspace: Workspace, typed: str) -> bool:
    return typed.lower() in workspace.topic_names or typed.endswith(".py")


def _named(workspace: Workspace, topics: list[str], name: str) -> Exercise:
    known = []
    for topic in topics:
        for exercise in workspace.topic(topic).exercises:
            if exercise.name == name:
                return exercise
            known.append(exercise.name)
    raise InputError(
        _("There is no topic or function `{name}`.", name=name),
        guess(name, [*topics, *known] if len(topics) > 1 else known),
    )
