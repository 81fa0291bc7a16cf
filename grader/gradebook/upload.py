"""The file that an LMS imports: its own rows and headers, with one column of grades filled in."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from grader.errors import InputError
from grader.gradebook.classroom import Classroom
from grader.gradebook.results import STATUSES, StudentResult, points
from grader.gradebook.spreadsheet import to_csv
from grader.i18n import LANGUAGES, _, speaking
from grader.submissions.columns import squash
from grader.submissions.matching import Handed
from grader.submissions.roster import Roster

# For each gradebook: how the header of a column that takes grades ends, with its title before.
_GRADE_COLUMN = {
    "canvas": re.compile(r"(.+?)\s*\(\d+\)"),
    "blackboard": re.compile(r"(.+?)\s*\[(?!.*up to).*\]\s*\|\s*\d+"),
    "moodle_gradebook": re.compile(r"[^:]+:\s*(.+?)\s*\((?:Real|실수|실제)\)"),
}
_NUMBER = r"\d+(?:[.,]\d+)?"
_MOODLE_DEFAULT = 100.0


@dataclass(frozen=True)
class Upload:
    lms: str
    header: list[str]
    rows: list[list[str] | None]  # one for each student; None where the LMS could not tell who
    grade: int  # the column to fill
    out_of: float | None  # None for the assignment's own points
    new: bool = False  # the gradebook has no such column yet
    comments: int | None = None

    @property
    def name(self) -> str:
        return f"upload-{self.lms}.csv"

    @property
    def column(self) -> str:
        return self.header[self.grade]

    def text(self, students: Sequence[StudentResult]) -> str:
        out_of = self.out_of or students[0].max_score
        top = [self.header]
        if self.lms == "canvas":
            top.append(["    Points Possible", *[""] * (self.grade - 1), f"{out_of:.2f}"])
        pairs = zip(self.rows, students, strict=True)
        return to_csv(top + [self._filled(row, student, out_of) for row, student in pairs if row])

    def notice(self, most: float) -> str:
        scale = f"scaled from {points(most)} to " if self.out_of not in (None, most) else "out of "
        place = "a new column" if self.new else "the column"
        hint = ' To fill an existing one, add --column "grade=HEADER".' * self.new
        scale += points(self.out_of or most)
        return f"{self.name} fills {place} `{self.column}`, {scale}.{hint}"

    def _filled(self, cells: list[str], student: StudentResult, out_of: float) -> list[str]:
        row = list(cells)
        before = row[self.grade].strip()
        if before.upper() in ("EX", "N/A"):  # excused, or not assigned: the instructor's decision
            return row
        if student.grade is not None:
            row[self.grade] = f"{out_of * student.grade / (student.max_score or 1):.2f}"
        elif not re.fullmatch(_NUMBER, before):  # an empty cell would erase a grade given by hand
            row[self.grade] = ""
        if self.comments is not None and row[self.comments].strip() in _own_comments():
            with speaking(student.language):
                row[self.comments] = "" if student.status == "graded" else student.standing
        return row


def _own_comments() -> set[str]:
    comments = {""}
    for language in LANGUAGES:
        with speaking(language):
            comments |= {_(words) for words in STATUSES.values()}
    return comments


def plan_upload(classroom: Classroom, earlier_column: str | None) -> Upload | None:
    """None for plain folders with a plain roster, where there is no LMS to import it."""
    roster, task = classroom.roster, classroom.task
    title = task.title(task.language)
    if roster is None or roster.form == "plain":
        return _from_download(classroom, title)
    if roster.form == "moodle_worksheet":
        return _worksheet(roster, task.policy.out_of)
    names = [task.assignment or " ".join(task.topics)]
    names += [task.title(language) for language in task.course.languages if task.assignment]
    column = _grade_column(roster, earlier_column, classroom.download.titles, names)
    roles = ("id", "lms_id", "name", "first_name", "last_name", "username", "email", "section")
    kept = sorted({roster.columns[role] for role in roles if role in roster.columns})
    out_of = task.policy.out_of
    if roster.form == "canvas":
        kept = list(range(kept[-1] + 1))  # Canvas reads these columns by position
        if column is not None and roster.points_possible:
            out_of = _number(roster.points_possible[column]) or out_of
    elif roster.form == "blackboard" and column is not None:
        out_of = _number(roster.header[column].rpartition("[")[2].partition("]")[0]) or out_of
    elif roster.form == "moodle_gradebook":
        out_of = out_of or _MOODLE_DEFAULT
    return Upload(
        lms=roster.form.removesuffix("_gradebook"),
        header=[
            *(roster.header[i] for i in kept),
            title if column is None else roster.header[column],
        ],
        rows=[
            [*(student.row[i] for i in kept), "" if column is None else student.row[column]]
            for student in roster.students
        ],
        grade=len(kept),
        out_of=out_of,
        new=column is None,
    )


def _worksheet(roster: Roster, out_of: float | None) -> Upload:
    """Moodle matches headers and identifiers in its user's language, so all else stays as it is."""
    if "grade" not in roster.columns:
        raise InputError(
            f"The worksheet has no column known to be the grade: {', '.join(roster.header)}.",
            'Name it with --column "grade=HEADER", and the maximum with "max_grade=HEADER".',
        )
    stated = _number(roster.cell(roster.students[0], "max_grade"))
    return Upload(
        lms="moodle",
        header=list(roster.header),
        rows=[list(student.row) for student in roster.students],
        grade=roster.columns["grade"],
        out_of=stated or out_of or _MOODLE_DEFAULT,
        comments=roster.columns.get("comments"),
    )


def _grade_column(
    roster: Roster, earlier: str | None, downloaded: Sequence[str], names: Sequence[str]
) -> int | None:
    """This assignment's column, by the surest sign there is. None asks for a new one."""
    if "grade" in roster.columns:
        return roster.columns["grade"]
    found = (
        (i, _GRADE_COLUMN[roster.form].fullmatch(cell)) for i, cell in enumerate(roster.header)
    )
    titles = {index: match[1] for index, match in found if match}

    def is_sole_and_empty(index: int) -> bool:
        return len(titles) == 1 and not any(_number(s.row[index]) for s in roster.students)

    signs: list[Callable[[int], bool]] = [
        lambda i: earlier in (roster.header[i], titles[i]),
        lambda i: squash(titles[i]) in map(squash, downloaded),
        lambda i: squash(titles[i]) in map(squash, names),
        lambda i: any(_has_words(name, titles[i]) for name in downloaded),
        lambda i: any(_has_words(titles[i], name) for name in names),
        is_sole_and_empty,
    ]
    matches = next(filter(None, ([i for i in titles if sign(i)] for sign in signs)), [])
    if len(matches) > 1:
        headers = [roster.header[index] for index in matches]
        raise InputError(
            f"Several gradebook columns could be this assignment's: {'; '.join(headers)}.",
            f'Say which, as in --column "grade={headers[0]}".',
        )
    return matches[0] if matches else None


def _has_words(text: str, words: str) -> bool:
    def spaced(phrase: str) -> str:
        return " " + " ".join(re.findall(r"[a-z]+|\d+|[^\W\da-z_]+", phrase.casefold())) + " "

    return spaced(words) in spaced(text)


def _from_download(classroom: Classroom, title: str) -> Upload | None:
    """With no gradebook to fill in, the least that each LMS needs to find its students."""
    layout, out_of = classroom.download.layout, classroom.task.policy.out_of

    def upload(header: list[str], cells: Callable[[Handed, str], list[str] | None]) -> Upload:
        rows = [cells(one, one.bundles[0].key if one.bundles else "") for one in classroom.handed]
        grade = header.index("Grade") if "Identifier" in header else len(header) - 1
        scale = out_of or (_MOODLE_DEFAULT if layout == "moodle" else None)
        return Upload(layout, header, rows, grade, scale)

    def canvas(handed: Handed, key: str) -> list[str] | None:
        student = handed.student
        ids = [key * key.isdigit(), student.id * student.official]
        return [student.name, *ids, "", "", ""] if any(ids) else None

    if layout == "canvas":
        return upload(["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title], canvas)
    if layout == "blackboard":
        return upload(["Username", title], lambda _one, key: [key, ""] if key else None)
    if layout == "moodle" and classroom.roster:
        return upload(["ID number", title], lambda one, _key: [one.student.id, ""])
    if layout == "moodle":
        header = ["Identifier", "Full name", "Grade", "Last modified (grade)"]
        return upload(header, lambda one, key: [f"Participant {key}", one.student.name, "", "-"])
    return None


def _number(cell: str) -> float | None:
    """As an LMS writes it: 10.00, 10,00 or 1,000.00."""
    found = re.search(r"\d[\d.,]*", cell)
    whole, decimals = re.split(r"[.,](?=\d*$)|$", found[0], maxsplit=1) if found else ("", "")
    return float(f"{re.sub('[.,]', '', whole)}.{decimals}") if found else None
