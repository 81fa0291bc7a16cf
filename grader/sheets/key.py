"""`keys/key.json`: every student's questions with their answers, for programs to read."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from grader.records.questions import Part, Question
from grader.submissions.roster import RosterStudent

FORMAT = 1


def key_entry(question: Question) -> str:
    """Return a question as JSON, for the `problems` list of a student in the key."""
    return _json(
        {
            "topic": question.topic,
            "name": question.name,
            "number": question.number,
            "title": question.title,
            "statement": question.statement,
            "params": question.variant.params,
            "parts": [_part(part) for part in question.asked],
        }
    )


def _part(part: Part) -> dict[str, Any]:
    entry = {
        "label": part.label,
        "name": part.name,
        "kind": part.kind,
        "prompt": part.prompt,
        "points": part.points,
        "answer": part.answer,
        "tolerance": part.tolerance,
        "mistakes": {wrong.name: wrong.value for wrong in part.mistakes},
    }
    options = {option.letter: option.text for option in part.options}
    return entry | {"options": options} if options else entry


def write_key(
    path: Path, assignment: str, students: Iterable[tuple[RosterStudent, Sequence[str]]]
) -> None:
    """Write the key one student at a time, with a line for each problem."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f'{{"format": {FORMAT}, "assignment": {_json(assignment)}, "students": [')
        for index, (student, entries) in enumerate(students):
            who = _json({"id": student.id, "name": student.name, "language": student.language})
            problems = ",\n  ".join(entries)
            file.write(f'{"," if index else ""}\n {who[:-1]}, "problems": [\n  {problems}]}}')
        file.write("]}\n")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
