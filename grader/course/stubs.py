"""What a student starts from: a topic's solution with the bodies taken out."""

import textwrap

from grader.i18n import _, say
from grader.records.topic import Exercise, Topic


def stub_file(topic: Topic) -> str:
    """`exercises/<topic>.py`, in the current language."""
    how = _("Check your work:  pytest exercises/{topic}.py", topic=topic.name)
    footer = "\n".join(filter(None, (library_note(topic), how)))
    intro = "\n\n".join(filter(None, (say(topic.title), say(topic.explanation), footer)))
    head = "\n\n".join(filter(None, (_docstring(intro), topic.imports)))
    return "\n\n\n".join([head, *map(stub_function, topic.exercises)]) + "\n"


def stub_function(exercise: Exercise, body: str = "raise NotImplementedError") -> str:
    """The source of an exercise's signature and docstring, followed by `body`."""
    inside = f"{_docstring(say(exercise.doc))}\n{body}"
    return f"{exercise.signature}\n{textwrap.indent(inside, '    ')}"


def library_note(topic: Topic) -> str:
    """The sentence that names a topic's restricted libraries, or "" if it has none."""
    if not topic.restricted:
        return ""
    libraries = ", ".join(topic.restricted)
    return _("Write these yourself: calling {libraries} here earns no marks.", libraries=libraries)


def _docstring(text: str) -> str:
    text = text.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    return f'"""{text}\n"""' if "\n" in text or text.endswith('"') else f'"""{text}"""'
