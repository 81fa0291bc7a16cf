"""Writing a class's sheets, worked solutions and answer key to a folder."""

from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from grader.course.course import Course
from grader.course.locks import locked
from grader.errors import CourseError, InputError
from grader.files import file_stem
from grader.i18n import speaking
from grader.records.seeds import short_hash
from grader.releases.problem_set import ProblemSet
from grader.releases.source import problem_set
from grader.render.batches import Pick, errors_at_template, typeset_all
from grader.render.cache import render_cache
from grader.render.pdf import installed_fonts
from grader.render.workers import Track, Workers
from grader.sheets.blanks import BLANKS, blank_files
from grader.sheets.documents import Head, head_of, html_document, pdf_document
from grader.sheets.folder import replacing
from grader.sheets.grid import grid_file, marking_grid
from grader.sheets.key import write_key
from grader.sheets.printing import merge, require_fonts
from grader.sheets.variants import Typeset, typeset_batch
from grader.submissions.roster import RosterStudent

KEY = "keys/key.json"
MERGED = "print.pdf"
GRID = "keys/marking-grid"
Sheet = tuple[RosterStudent, list[Typeset]]


@dataclass(frozen=True)
class SheetOptions:
    """The options that the instructor gave to `mldrills sheets`."""

    assignment: str
    formats: tuple[str, ...] = ("html",)
    language: str | None = None  # for students who have none of their own
    paper: str = "a4"
    seed: str | None = None
    redraw: bool = False
    concepts: bool = False


def write_sheets(
    course: Course,
    options: SheetOptions,
    students: Sequence[RosterStudent],
    out: Path,
    *,
    jobs: int | None,
    track: Track,
) -> ProblemSet:
    """Write every student's sheet and solutions to `out`, and return the problem set used.

    A run that fails freezes no release, and leaves `out` as it was.
    """
    course.assignment(options.assignment)
    language = course.language(options.language)
    students = _with_languages(course, students, language)
    names = [KEY] + [
        file_name(student, kind, solved=solved)
        for student in students
        for kind in options.formats
        for solved in (False, True)
    ]
    is_graded = options.seed is None
    if is_graded:
        names += [*BLANKS, *(f"{GRID}.{kind}" for kind in options.formats)]
    if "pdf" in options.formats:
        require_fonts(course, options.assignment, students)
        names.append(MERGED)
    with (
        locked(out, "sheets"),
        replacing(out, names) as draft,
        problem_set(
            course,
            options.assignment,
            seed=options.seed,
            redraw=options.redraw,
            concepts=options.concepts,
            language=language,
        ) as problems,
    ):
        picks = [_picks(problems, student) for student in students]
        with Workers(problems, 1 if len(students) == 1 else jobs) as workers:
            in_formats = partial(typeset_batch, formats=options.formats)
            typeset = typeset_all(workers, chain(*picks), in_formats, options.formats, track)
            sheets = [
                (student, [typeset[pick] for pick in own])
                for student, own in zip(students, picks, strict=True)
            ]
            if "pdf" in options.formats:
                _write_pdfs(workers, sheets, options, draft, track)
        for student, own in sheets if "html" in options.formats else ():
            for solved, head in _heads(problems, student, options).items():
                page = html_document(head, [question.html[solved] for question in own])
                (draft / file_name(student, "html", solved=solved)).write_bytes(page.encode())
        keys = ((student, [question.key for question in own]) for student, own in sheets)
        write_key(draft / KEY, options.assignment, keys)
        if is_graded:
            with speaking(language):
                _write_for_markers(problems, sheets, options, draft)
        if MERGED in names:
            paths = (draft / file_name(student, "pdf", solved=False) for student in students)
            merge(track(paths, "Merging for print", len(students)), draft / MERGED)
    return problems


def file_name(student: RosterStudent, kind: str, *, solved: bool) -> str:
    """Return the path of a student's sheet or solutions, relative to the output folder."""
    return f"{'keys' if solved else 'sheets'}/{file_stem(student.id)}.{kind}"


def _with_languages(
    course: Course, students: Sequence[RosterStudent], default: str
) -> list[RosterStudent]:
    for student in students:
        if student.language and student.language not in course.languages:
            raise InputError(
                f"The roster gives {student.id} the language `{student.language}`, "
                "which this course is not written in.",
                f"Leave it empty, or use one of: {', '.join(course.languages)}.",
            )
    return [replace(student, language=student.language or default) for student in students]


def _picks(problems: ProblemSet, student: RosterStudent) -> list[Pick]:
    release = problems.release
    return [
        (place, release.pick(frozen, student.id), student.language or "")
        for place, frozen in enumerate(problems.on_sheet)
    ]


def _write_for_markers(
    problems: ProblemSet, sheets: Sequence[Sheet], options: SheetOptions, folder: Path
) -> None:
    keys = [(student, ChainMap(*(one.answers for one in own))) for student, own in sheets]
    grid = marking_grid(problems, keys)
    files = {f"{GRID}.{kind}": grid_file(grid, kind, options.paper) for kind in options.formats}
    for name, content in (files | blank_files(problems, [one for one, _own in sheets])).items():
        (folder / name).write_bytes(content)


def _heads(problems: ProblemSet, student: RosterStudent, options: SheetOptions) -> dict[bool, Head]:
    """The headings of a student's sheet and, under the key True, of its solutions."""
    with speaking(student.language or ""):
        return {
            solved: head_of(problems, student, solved=solved, practice=options.seed is not None)
            for solved in (False, True)
        }


def _write_pdfs(
    workers: Workers, sheets: Sequence[Sheet], options: SheetOptions, folder: Path, track: Track
) -> None:
    """Copy each PDF from the cache, or else have a worker make it."""
    cache, fonts = render_cache(workers.problems), short_hash(installed_fonts())
    missing = {}
    for student, own in sheets:
        for solved, head in _heads(workers.problems, student, options).items():
            path = folder / file_name(student, "pdf", solved=solved)
            key = "pdf", student.id, head, options.paper, fonts
            if pdf := cache.get(key):
                path.write_bytes(pdf)
            else:
                missing[path] = key, (head, [question.printed[solved] for question in own])
    made = workers.map(partial(_pdf, options.paper), (task for _key, task in missing.values()))
    for path, pdf in zip(missing, track(made, "Writing PDFs", len(missing)), strict=True):
        path.write_bytes(pdf)
        cache.put(missing[path][0], pdf)


def _pdf(paper: str, problems: ProblemSet, task: tuple[Head, list[dict[str, Any]]]) -> bytes:
    head, questions = task
    try:
        return pdf_document(head, questions, paper)
    except CourseError:
        # Typeset the heading and then each problem alone, to name the one that fails.
        pdf_document(head, [], paper)
        for frozen, alone in zip(problems.on_sheet, questions, strict=True):
            with errors_at_template(frozen):
                pdf_document(head, [alone], paper)
        raise
