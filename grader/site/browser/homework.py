"""A student's own sheet, the reading of their answers, and the zip that they hand in."""

import base64
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from grader.errors import InputError
from grader.i18n import _
from grader.problems.written_file import ATTACHMENT, PLACEHOLDER, WRITTEN_FILE
from grader.site.browser.session import Session
from grader.student.commands.packing import unwritten_notes, write_zip
from grader.student.commands.sheet import settle_id
from grader.student.workspace.answers import answers_count, read_answer_file

# By label: what the student typed or chose.
Answers = Mapping[str, str]


def sheet(session: Session, student: str) -> dict[str, Any]:
    """The student's questions as HTML, and the ID as it was read."""
    student = _save_answers(session, student, {})
    return {"student": student, "questions": session.handout.kit.questions(student)}


def read(session: Session, student: str, answers: Answers) -> dict[str, Any]:
    """How each answer is `understood`, or else its fault, and a sentence that counts them."""
    handout = session.handout
    _save_answers(session, student, answers)
    reading = read_answer_file(handout.kit, handout.root)
    lines = [answers_count(handout.kit, reading)] if handout.kit.labels else []
    lines += unwritten_notes(handout)
    return {"understood": reading.understood, "faults": reading.faults, "summary": lines}


def pack(
    session: Session,
    student: str,
    answers: Answers,
    code: Mapping[str, str],
    attachments: Sequence[tuple[str, str]],
) -> dict[str, Any]:
    """The `name`, `files` and `data` of the zip that `pack` makes. Bytes travel as base64."""
    session.save_code(code)
    _save_answers(session, student, answers)
    paths: dict[Path, str] = {}
    for name, data in attachments:
        if not ATTACHMENT.search(name):
            raise InputError(_("{file} is not a PDF, a photo or a document.", file=name))
        name = Path(name).name.lstrip(".~")  # `pack` leaves out hidden files
        while session.handout.root / name in paths:  # a phone calls every photo image.jpg
            name = f"{len(paths) + 1}-{name}"
        paths[session.handout.root / name] = data
    try:
        for path, data in paths.items():
            path.write_bytes(base64.b64decode(data))
        archive, entries = write_zip(session.handout, None)
    finally:
        for path in paths:
            path.unlink(missing_ok=True)
    data = base64.b64encode(archive.read_bytes()).decode()
    archive.unlink()
    return {"name": archive.name, "files": list(entries), "data": data}


def _save_answers(session: Session, student: str, answers: Answers) -> str:
    """Fill in the handout's blank answers.txt and written.txt, and return the ID as it is read."""
    root, kit = session.handout.root, session.handout.kit
    if not student.strip():
        raise InputError(_("Enter your ID first."))
    typed = {f"{label} = ": " ".join(answers.get(label, "").split()) for label in kit.labels}
    lines = session.forms["answers.txt"].split("\n")
    _write(root / "answers.txt", "\n".join(line + typed.get(line, "") for line in lines))
    if kit.written:
        texts = iter(answers.get(label, "").strip() or _(PLACEHOLDER) for label in kit.written)
        blank = rf"(?m)^{re.escape(_(PLACEHOLDER))}$"
        form = session.forms[WRITTEN_FILE]
        _write(root / WRITTEN_FILE, re.sub(blank, lambda _found: next(texts), form))
    return settle_id(session.handout, student)


def _write(path: Path, text: str) -> None:
    path.write_bytes(text.encode(errors="replace"))
