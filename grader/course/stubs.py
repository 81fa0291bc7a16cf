"""What a student starts from: a topic's solution with the bodies taken out."""

import textwrap
from collections.abc import Callable, Iterable

from grader.i18n import _, say
from grader.records.topic import Exercise, Piece, Topic


def stub_file(topic: Topic) -> str:
    """`exercises/<topic>.py`, in the current language."""
    how = _("Check your work:  pytest exercises/{topic}.py", topic=topic.name)
    footer = "\n".join(filter(None, (library_note(topic), how)))
    intro = "\n\n".join(filter(None, (say(topic.title), say(topic.explanation), footer)))
    head = "\n\n".join(filter(None, (_docstring(intro), topic.imports)))
    return "\n\n\n".join([head, *map(stub_function, topic.exercises)]) + "\n"


def stub_function(exercise: Exercise) -> str:
    """The stub of one function or class, in the current language."""
    return stub_source(exercise.pieces, lambda name: say(exercise.docs[name]))


def stub_source(pieces: Iterable[Piece], docstring: Callable[[str], str]) -> str:
    """Join the pieces that students see. `docstring` gives the text for a name."""
    lines = []
    for kind, text, indent in pieces:
        if kind == "shown":
            lines.append(text)
        elif kind == "docstring":
            lines.append(textwrap.indent(_docstring(docstring(text)), indent))
        elif kind == "solution":
            lines.append(f"{indent}raise NotImplementedError")
    return "\n".join(lines)


def library_note(topic: Topic) -> str:
    """The sentence that names what a topic restricts, or "" if it has none."""
    if not (topic.restricted and topic.exercises):
        return ""
    libraries = ", ".join(topic.restricted)
    return _("Write these yourself: calling {libraries} here earns no marks.", libraries=libraries)


def _docstring(text: str) -> str:
    raw = "r" if "\\" in text and '"""' not in text else ""
    if not raw:
        text = text.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    end = "\n" if "\n" in text or text.endswith(('"', "\\")) else ""
    return f'{raw}"""{text}{end}"""'
