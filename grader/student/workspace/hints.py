"""Hints, one at a time. `.mldrills/hints.json` remembers how many have been shown."""

import json
from contextlib import suppress

from grader.files import write_file
from grader.i18n import _, say
from grader.records.topic import Exercise
from grader.student.workspace.workspace import Workspace

FORMAT = 1


def next_hint(workspace: Workspace, exercise: Exercise) -> list[str]:
    """Return the hints shown so far and one more, and store the new count."""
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
