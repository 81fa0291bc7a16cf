"""`mldrills sheets core` in HTML and PDF, against a serial baseline that writes the same files.

The baseline draws each student's figures and calls pandoc once a document. It is spared the
start-up and the merged file, and keeps one Typst compiler. Both use a release drawn beforehand.
"""

import argparse
import os
import shutil
import tempfile
import time
from pathlib import Path

from benchmarks.common import ROOT, print_table, timed
from grader.course.course import Course
from grader.releases.freezing import draw_release
from grader.releases.problem_set import ProblemSet
from grader.releases.store import release_path, write_release
from grader.render.figures import draw_figure
from grader.render.html import to_html
from grader.render.pdf import to_typst
from grader.render.question import fragment, markdown_of
from grader.sheets.build import KEY, file_name
from grader.sheets.documents import for_print, head_of, html_document, pdf_document
from grader.sheets.key import key_entry, write_key
from grader.submissions.roster import RosterStudent


def serial_baseline(problems: ProblemSet, count: int, out: Path) -> None:
    keys = []
    for folder in ("sheets", "keys"):
        (out / folder).mkdir(parents=True)
    for student in (RosterStudent(str(number), language="en") for number in range(1, count + 1)):
        questions = problems.questions(student.id, "en")
        keys.append((student, [key_entry(question) for question in questions]))
        for solved in (False, True):
            head = head_of(problems, student, solved=solved, practice=False)
            drawn = [(q, draw_figure(q, solved=solved) if q.figure else None) for q in questions]
            texts = [text for q in questions for text in markdown_of(q, solved=solved)]
            html, markup = to_html(texts), to_typst(texts)
            page = html_document(head, [fragment(q, html, svg, solved=solved) for q, svg in drawn])
            printed = [for_print(q, markup, svg, solved=solved) for q, svg in drawn]
            for kind, data in (("html", page.encode()), ("pdf", pdf_document(head, printed, "a4"))):
                (out / file_name(student, kind, solved=solved)).write_bytes(data)
    write_key(out / KEY, "core", keys)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--quick", action="store_true", help="5 and 50 students: too few to compare"
    )
    count = 5 if parser.parse_args().quick else 200
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        shutil.copy(ROOT / "course.toml", root)
        for folder in ("solutions", "templates"):
            shutil.copytree(ROOT / folder, root / folder)
        course = Course(root)
        release = draw_release(course, "core", "benchmark")
        write_release(release, release_path(course, "core"))

        start, spent = time.perf_counter(), sum(os.times()[:4])
        serial_baseline(ProblemSet(course, release), count, root / "serial")
        serial, serial_cpu = time.perf_counter() - start, sum(os.times()[:4]) - spent
        command = ("mldrills", "sheets", "core", "--format", "html,pdf")
        few, many = (
            timed(*command, "--count", size, "--out", size, cwd=root, memory=True)
            for size in (count, 10 * count)
        )
        for path in (root / "serial").glob("*/*"):
            ours = root / str(count) / path.relative_to(root / "serial")
            assert ours.read_bytes() == path.read_bytes(), f"{ours} is not the baseline's"

    rows = [("serial baseline", count, f"{serial:.1f}", f"{serial_cpu:.1f}", "", "")]
    for size, run, ratio in (
        (count, few, f"{serial / few.wall:.1f}x as fast as the baseline (target: 3x)"),
        (10 * count, many, f"{many.wall / few.wall:.1f}x the time of {count} (at most 11x)"),
    ):
        figures = (f"{run.wall:.1f}", f"{run.cpu:.1f}", f"{run.memory:.0f}")
        rows.append(("mldrills sheets", size, *figures, ratio))
    print_table(("", "students", "seconds", "CPU s", "peak MB", ""), rows)


if __name__ == "__main__":
    main()
