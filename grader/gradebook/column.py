"""Finds the assignment's column in an LMS's gradebook, and its maximum."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from grader.errors import InputError
from grader.gradebook.results import Results
from grader.submissions.columns import letters_and_digits
from grader.submissions.roster import Roster

# The header of a grade column in each LMS's gradebook. Group 1 is the assignment's title.
_GRADE_COLUMN = {
    "canvas": re.compile(r"(.+?)\s*\(\d+\)"),
    "blackboard": re.compile(r"(.+?)\s*\[(?!.*up to).*\]\s*\|\s*\d+"),
    "brightspace": re.compile(r"(.+?) Points Grade(?: <.*>)?"),
    "moodle_gradebook": re.compile(r"[^:]+:\s*(.+?)\s*\((?i:Real|실수|실제)\)"),
}
_NOT_GRADES = ("", "ex", "na", "needsgrading", "inprogress", "채점필요", "진행중")
_CHOOSE = 'add --column "grade={}".'


@dataclass(frozen=True)
class GradeColumn:
    """What the course says about the assignment's column in an LMS's gradebook."""

    title: str  # for a new column
    names: Sequence[str]  # what an existing one may be called
    out_of: float | None


def find_grade_column(
    roster: Roster, earlier: Results | None, downloaded: Sequence[str], wanted: GradeColumn
) -> tuple[int | None, bool, str]:
    """Return the column (None for a new one), whether it is a guess, and advice to go with it.

    `downloaded` is what the download calls the assignment. A guess is never a column that holds
    grades, unless they are those of the `earlier` run.
    """
    if "grade" in roster.columns:
        return roster.columns["grade"], False, ""
    found = (_GRADE_COLUMN[roster.form].fullmatch(normalize("NFKC", h)) for h in roster.header)
    titles = {index: match[1] for index, match in enumerate(found) if match}
    # The column that was filled last time. If the instructor chose it, it may have any header.
    last = [i for i, h in enumerate(roster.header) if earlier and earlier.column == h]
    last = last or [i for i in titles if earlier and earlier.column == titles[i]]

    def where(sign: Callable[[str], bool]) -> list[int]:
        return [index for index, title in titles.items() if sign(title)]

    def titled(names: Sequence[str]) -> list[int]:
        return where(lambda title: letters_and_digits(title) in map(letters_and_digits, names))

    ours = last
    if earlier and earlier.column_guessed:  # a guess is confirmed once our grades are in it
        ours = [index for index in last if _holds_grades_of(earlier, roster, index, wanted)]
    for matches in (ours, titled(downloaded), titled(wanted.names)):
        if matches:
            return _only(roster, matches), False, ""
    similar = [
        last,
        where(lambda title: any(_has_words(name, title) for name in downloaded)),
        where(lambda title: any(_has_words(title, name) for name in wanted.names)),
    ]
    for matches in (*similar, where(lambda _title: len(titles) == 1)):
        if empty := [i for i in matches if not any(is_grade(s.row[i]) for s in roster.students)]:
            advice = " That empty column is a guess: for another, " + _CHOOSE.format("HEADER")
            return _only(roster, empty), True, advice
    if graded := [roster.header[i] for matches in similar for i in matches]:
        advice = f" `{graded[0]}` already holds grades. If they are to be replaced, "
        return None, False, advice + _CHOOSE.format(graded[0])
    return None, False, " To fill one of the --roster gradebook, " + _CHOOSE.format("HEADER")


def column_maximum(roster: Roster, column: int | None, wanted: GradeColumn) -> float | None:
    """The maximum that the gradebook states for the column, or else the one in course.toml."""
    stated = ""
    if column is not None and roster.points_possible:
        stated = roster.points_possible[column]
    elif column is not None and roster.form == "blackboard":
        stated = roster.header[column].rpartition("[")[2].partition("]")[0]
    elif column is not None and roster.form == "brightspace":
        stated = roster.header[column].partition("MaxPoints:")[2]
    return read_number(stated) or wanted.out_of


def is_grade(cell: str) -> bool:
    """Whether a gradebook's cell holds a grade of any kind, such as 0, B+ or complete."""
    return letters_and_digits(cell) not in _NOT_GRADES


def _holds_grades_of(earlier: Results, roster: Roster, column: int, wanted: GradeColumn) -> bool:
    """Whether the column has grades, and at least half are those that the earlier run gave."""
    out_of = column_maximum(roster, column, wanted) or 0
    given = {
        s.id: out_of * s.grade / (s.max_score or 1) for s in earlier.students if s.grade is not None
    }
    same = [
        abs((read_number(s.row[column]) or 0) - given[s.id]) < 0.01
        for s in roster.students
        if s.id in given and is_grade(s.row[column])
    ]
    return bool(same) and 2 * sum(same) >= len(same)


def _only(roster: Roster, matches: Sequence[int]) -> int:
    if len(matches) > 1:
        headers = [roster.header[index] for index in matches]
        raise InputError(
            f"Several gradebook columns could be this assignment's: {'; '.join(headers)}.",
            f'Say which, as in --column "grade={headers[0]}".',
        )
    return matches[0]


def _has_words(text: str, words: str) -> bool:
    def spaced(phrase: str) -> str:
        return " " + " ".join(re.findall(r"[a-z]+|\d+|[^\W\da-z_]+", phrase.casefold())) + " "

    return spaced(words) in spaced(text)


def read_number(cell: str) -> float | None:
    """Read a number as an LMS or a spreadsheet writes it: 10.00, 10,00, 1,000.00 or 1.00E+01."""
    if not (found := re.search(r"(\d[\d.,]*)([eE][+-]?\d\d?)?", cell)):
        return None
    whole, decimals = re.split(r"[.,](?=\d*$)|$", found[1], maxsplit=1)
    return float(f"{re.sub('[.,]', '', whole)}.{decimals}{found[2] or ''}")
