"""Preparing sheets for printing: checking the fonts, and merging the PDFs into one."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.course.course import Course
from grader.errors import InputError
from grader.i18n import speaking
from grader.render.pdf import unprintable
from grader.submissions.roster import RosterStudent

_KOREAN_FONT = (
    "Install Noto Sans CJK KR or Nanum: `sudo apt install fonts-noto-cjk` on Debian or Ubuntu, "
    "`sudo dnf install google-noto-sans-cjk-fonts` on Fedora. HTML sheets need no font here."
)


def require_fonts(course: Course, assignment: str, students: Sequence[RosterStudent]) -> None:
    """Raise `InputError`, before any work is done, if a title or name would print as boxes."""
    texts = {}
    for language in sorted({student.language or "" for student in students}):
        with speaking(language):
            texts[f"the title in `{language}`"] = course.title() + course.title(assignment)
        if language == "ko":
            texts = {"a Korean sheet": "한글"} | texts
    for student in students:
        texts[f"the name or ID of student {student.id}"] = student.name + student.id
    if character := unprintable("".join(texts.values())):
        place = next(place for place, text in texts.items() if character in text)
        if "가" <= character <= "힣":
            raise InputError(f"No Korean font is installed, and {place} needs one.", _KOREAN_FONT)
        raise InputError(
            f"No installed font has the character {character!r}, which is in {place}.",
            "Install a font that has it (the Noto family has most), or spell it another way.",
        )


def merge(sheets: Iterable[Path], merged: Path) -> None:
    """Merge the sheets into one PDF.

    Each is padded to an even number of pages, so that two students never share a leaf of paper.
    """
    import pikepdf

    with pikepdf.new() as whole:
        # `whole.pages.append` slows down with every page, so the page list is built directly.
        pages = []
        for path in sheets:
            with pikepdf.open(path) as sheet:
                if len(sheet.pages) % 2:
                    size = pikepdf.Rectangle(sheet.pages[0].mediabox)
                    sheet.add_blank_page(page_size=(size.width, size.height))
                pages += [whole.copy_foreign(page.obj) for page in sheet.pages]
        tree = whole.Root.Pages
        for page in pages:
            page.Parent = tree
        tree.Kids, tree.Count = pikepdf.Array(pages), len(pages)
        whole.save(merged, deterministic_id=True)
