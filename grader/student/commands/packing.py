"""Packing the files to hand in."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from grader.files import file_stem, to_text, write_file
from grader.i18n import _
from grader.problems.written_file import ATTACHMENT, WRITTEN_NAME, split_written
from grader.student.checking.checker import checking
from grader.student.commands.sheet import settle_id
from grader.student.display.screen import Screen
from grader.student.display.terminal import nearby
from grader.student.workspace.answers import answers_count, answers_path, read_answer_file
from grader.student.workspace.files import topic_modules
from grader.student.workspace.workspace import Handout
from grader.zipping import zipped


def write_zip(handout: Handout, asked: str | None) -> tuple[Path, dict[str, bytes]]:
    """Write `<ID>.zip`, and return its path and the files in it. No student code runs."""
    student = settle_id(handout, asked)
    names = {name for topic in handout.topic_names for name in topic_modules(handout.folder, topic)}
    # Grading uses the course's own copy of a given module.
    names = {name for name in names if handout.file(name) not in handout.given_paths}
    entries = {f"{name}.py": handout.file(name).read_bytes() for name in sorted(names)}
    entries["answers.txt"] = answers_path(handout.root).read_bytes()
    entries |= _written_work(handout)
    path = handout.root / f"{file_stem(student)}.zip"
    write_file(path, zipped(entries))
    return path, entries


def pack(handout: Handout, screen: Screen, asked: str | None) -> Iterator[str]:
    """Write `<ID>.zip`. Unfinished work is packed too, and the student is told what it lacks."""
    # Write the zip before any student code runs, so that the code cannot prevent handing in.
    path, entries = write_zip(handout, asked)
    reading = read_answer_file(handout.kit, handout.root)
    yield _("Packed into {file}:", file=nearby(path))
    yield from screen.text([", ".join(entries)], "dim")
    yield ""

    with checking(handout) as checker:
        topics = {name: checker.check_topic(name) for name in handout.topic_names}
    missing = [f"{name}.py" for name in topics if f"{name}.py" not in entries]
    faults = [_("{file} is missing.", file=file) for file in missing] + reading.faults
    yield screen.total(topics)
    yield from screen.progress(topics)
    yield from screen.notes(chain(*topics.values()))
    if handout.kit.labels:
        yield from screen.text([answers_count(handout.kit, reading)])
    yield from screen.text(unwritten_notes(handout))
    yield from screen.text(faults[:20], "red")
    yield ""
    yield screen.paint(_("Hand in this file: {file}", file=nearby(path)), "green")
    yield from screen.text([_("If you change anything, pack again.")], "dim")


def _written_work(handout: Handout) -> dict[str, bytes]:
    """written.txt, and any document or photo that lies beside it or among the exercises."""
    if not handout.kit.written:
        return {}
    beside = (*handout.root.iterdir(), *handout.folder.glob("*"))
    return {
        path.relative_to(handout.root).as_posix(): path.read_bytes()
        for path in beside
        if path.is_file() and path not in handout.given_paths
        if not path.name.startswith((".", "~$"))
        if WRITTEN_NAME.fullmatch(path.name) or ATTACHMENT.search(path.name)
    }


def unwritten_notes(handout: Handout) -> list[str]:
    """A sentence on the written questions that the student's files cannot answer, or none."""
    files = _written_work(handout)
    if any(map(ATTACHMENT.search, files)):
        return []
    prompts = handout.kit.written
    text = "\n".join(to_text(data) or "" for data in files.values())
    sections = split_written(text, prompts, prompts.values()) if prompts else {}
    blank = [label for label in prompts if not (sections.get(label) or sections[""])]
    if not blank:
        return []
    if len(prompts) == 1:
        return [_("The written question has no answer yet.")]
    return [_("These written questions have no answer yet: {labels}", labels=", ".join(blank))]
