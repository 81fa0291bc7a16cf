"""The file that an LMS imports: its own rows and headers, with one column of grades filled in."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.errors import InputError, counted
from grader.gradebook.column import (
    GradeColumn,
    column_maximum,
    find_grade_column,
    is_grade,
    read_number,
)
from grader.gradebook.results import STATUSES, Results, StudentResult, points
from grader.gradebook.spreadsheet import to_csv
from grader.i18n import in_every_language, speaking
from grader.submissions.columns import letters_and_digits
from grader.submissions.download import Download
from grader.submissions.matching import MatchedStudent
from grader.submissions.roster import Roster

_NO = ("no", "아니오", "아니요")
# The columns by which each LMS finds a student, where no gradebook gives them.
_IDENTITY = {
    "canvas": ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"],
    "blackboard": ["Username"],
    "moodle": ["ID number"],
}
_MOODLE_SKIPS = (
    " When you upload it, tick `Allow updating records that have been modified more recently`, or"
    " Moodle silently skips anyone graded since the worksheet was downloaded, as in a regrade."
    " If you have since marked anyone in Moodle, first download it and run this again."
)
_NO_MAXIMUM = (
    "Nothing gives the assignment's maximum in the LMS. Set `out_of` in course.toml, or give "
    "Moodle's grading worksheet as --roster."
)


class NoUpload(Exception):
    """Why no upload can be written, and the remedy."""


@dataclass(frozen=True)
class Upload:
    """The layout of the file for an LMS, ready to be filled with grades."""

    lms: str
    header: list[str]
    rows: list[list[str] | None]  # one for each student; None where the LMS could not tell who
    grade: int  # the column to fill
    out_of: float | None  # None for a new column, which takes the assignment's own points
    new: bool = False  # the gradebook has no such column yet
    comments: int | None = None
    guessed: bool = False  # nothing has confirmed that the column is this assignment's
    advice: str = ""  # what to know before importing it

    @property
    def name(self) -> str:
        """The file's name."""
        return f"upload-{self.lms}.csv"

    @property
    def column(self) -> str:
        """The header of the column that gets the grades."""
        return self.header[self.grade]

    def text(self, students: Sequence[StudentResult]) -> str:
        """The file as CSV. `students` are in the same order as `rows`."""
        out_of = self._scale(students)
        top = [self.header]
        if self.lms == "canvas":
            top.append(["    Points Possible", *[""] * (self.grade - 1), f"{out_of:.2f}"])
        rows = [
            self._filled(row, student, out_of)
            for row, student in zip(self.rows, students, strict=True)
            if row and not self._leaves_out(student)
        ]
        if self.lms == "brightspace":
            top, rows = [[*self.header, "End-of-Line Indicator"]], [[*row, "#"] for row in rows]
        return to_csv(top + rows)

    def notice(self, students: Sequence[StudentResult]) -> str:
        """Tell the instructor which column the file fills, on what scale, and whom it omits."""
        maximum, out_of = students[0].max_score, self._scale(students)
        scale = "out of" if out_of == maximum else f"scaled from {points(maximum)} to"
        place, hint = "a new column" if self.new else "the column", self.advice
        if above := sum((s.grade or 0) > s.max_score for s in students if self.lms == "moodle"):
            hint += (
                f" Moodle refuses {counted(above, 'grade')} above the maximum: lower them first."
            )
        if out := sum(map(self._leaves_out, students)):
            hint += f" It has no row yet for {counted(out, 'student')} whose work needs a person."
        unknown = sum(
            not row and student.grade is not None
            for row, student in zip(self.rows, students, strict=True)
        )
        if unknown:
            hint += f" It lacks {counted(unknown, 'grade')}: use the LMS's gradebook as --roster."
        return f"{self.name} fills {place} `{self.column}`, {scale} {points(out_of)}.{hint}"

    def _scale(self, students: Sequence[StudentResult]) -> float:
        return self.out_of or students[0].max_score

    def _leaves_out(self, student: StudentResult) -> bool:
        """Whether to omit the student's row, so that the LMS keeps their work as ungraded.

        An empty cell would mean that they did not submit.
        """
        return student.status not in ("graded", "missing") and self.comments is None

    def _filled(self, cells: list[str], student: StudentResult, out_of: float) -> list[str]:
        row = list(cells)
        before = row[self.grade].strip()
        if before.upper() in ("EX", "N/A"):  # excused, or not assigned: the instructor's decision
            return row
        if student.grade is not None:
            row[self.grade] = f"{out_of * student.grade / (student.max_score or 1):.2f}"
        elif not is_grade(before):  # an empty cell would erase a grade given by hand
            row[self.grade] = ""
        ours = {"", *in_every_language(STATUSES.values())}  # what an earlier upload may have said
        if self.comments is not None and row[self.comments].strip() in ours:
            with speaking(student.language):
                row[self.comments] = "" if student.status == "graded" else student.standing
        return row


def plan_upload(
    wanted: GradeColumn,
    download: Download,
    roster: Roster | None,
    handed: Sequence[MatchedStudent],
    earlier: Results | None,
) -> Upload | None:
    """Lay out the file for the LMS. Return None if the download and roster are from no LMS."""
    if roster is None or roster.form == "plain":
        return _from_download(wanted, download.layout, handed, has_roster=roster is not None)
    if roster.form == "moodle_worksheet":
        return _worksheet(roster, wanted.out_of)
    column, guessed, advice = find_grade_column(roster, earlier, download.titles, wanted)
    kept, out_of = _identity_columns(roster), column_maximum(roster, column, wanted)
    title = f"{wanted.title} Points Grade" if roster.form == "brightspace" else wanted.title
    title = title if column is None else roster.header[column]
    # Moodle gives a new column a maximum of its own.
    if not out_of and (column is not None or roster.form == "moodle_gradebook"):
        raise NoUpload(_NO_MAXIMUM)
    return Upload(
        lms=roster.form.removesuffix("_gradebook"),
        header=[*(roster.header[i] for i in kept), title],
        rows=[
            [*(student.row[i] for i in kept), "" if column is None else student.row[column]]
            for student in roster.students
        ],
        grade=len(kept),
        out_of=out_of,
        new=column is None,
        guessed=guessed,
        advice=advice,
    )


def _identity_columns(roster: Roster) -> list[int]:
    def places(*roles: str) -> list[int]:
        return list(dict.fromkeys(roster.columns[r] for r in roles if r in roster.columns))

    names = places("last_name", "first_name") or places("name")
    if roster.form != "canvas":
        return sorted({*names, *places("name", "id", "username", "email")})
    # Canvas reads these by position.
    sis = [i for i in places("id", "username") if "sis" in letters_and_digits(roster.header[i])]
    return names + places("lms_id") + sis + places("section")


def _worksheet(roster: Roster, out_of: float | None) -> Upload:
    """Lay out Moodle's grading worksheet, changing only the grades and comments.

    Moodle matches headers and identifiers in its user's language, so they must stay as they are.
    """
    if "grade" not in roster.columns:
        raise InputError(
            f"The worksheet has no column known to be the grade: {', '.join(roster.header)}.",
            'Name it with --column "grade=HEADER", and the maximum with "max_grade=HEADER".',
        )
    stated = (read_number(student.cell("max_grade")) for student in roster.students)
    if not (out_of := next(filter(None, stated), out_of)):
        raise InputError(
            "The worksheet gives no maximum grade, so the scores cannot be scaled to it.",
            'Name its column with --column "max_grade=HEADER", or set `out_of` in course.toml.',
        )
    advice = _MOODLE_SKIPS
    # `Grade can be changed` is the one column of Yes and No, whatever its header's language.
    others = set(range(len(roster.header))) - set(roster.columns.values())
    if locked := sum(any(s.row[i].strip().lower() in _NO for i in others) for s in roster.students):
        advice += (
            f" Moodle will skip {counted(locked, 'student')} even so, whose grade is overridden or"
            " locked in its gradebook. First clear that there, under Grades, Single view."
        )
    return Upload(
        lms="moodle",
        header=list(roster.header),
        rows=[list(student.row) for student in roster.students],
        grade=roster.columns["grade"],
        out_of=out_of,
        comments=roster.columns.get("comments"),
        advice=advice,
    )


def _from_download(
    wanted: GradeColumn, layout: str, students: Sequence[MatchedStudent], *, has_roster: bool
) -> Upload | None:
    """Lay out an upload with no gradebook to fill: only what the LMS needs to find students."""
    if layout == "moodle" and not has_roster:
        raise NoUpload(
            "Moodle numbers a group's folder as it does a student's, so the download alone does "
            "not say whose a grade is. Give its grading worksheet as --roster."
        )
    if layout == "moodle" and not wanted.out_of:
        raise NoUpload(_NO_MAXIMUM)
    if layout not in _IDENTITY:
        return None

    def row(handed: MatchedStudent) -> list[str] | None:
        student, key = handed.student, handed.bundles[0].key if handed.bundles else ""
        if layout == "canvas":
            ids = [key if key.isdigit() else "", student.id if student.official else ""]
            return [student.name, *ids, "", "", ""] if any(ids) else None
        key = student.id if layout == "moodle" else key
        return [key, ""] if key else None

    header, new = [*_IDENTITY[layout], wanted.title], layout != "moodle"
    advice = " To fill an existing one, give the LMS's gradebook as --roster." if new else ""
    rows = list(map(row, students))
    return Upload(layout, header, rows, len(header) - 1, wanted.out_of, new=new, advice=advice)
