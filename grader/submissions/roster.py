"""Who is in the class: from a plain list, or from an LMS's gradebook or grading worksheet."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeVar

from grader.errors import InputError
from grader.records.submission import canonical_id
from grader.submissions.columns import find_columns, headed, header_score, letters_and_digits
from grader.submissions.spreadsheet_ids import ROUNDED_ID, plain_id
from grader.submissions.tables import TOTALS_ROW, Rows, readings

Form = Literal[
    "plain", "canvas", "moodle_worksheet", "moodle_gradebook", "blackboard", "brightspace"
]
T = TypeVar("T")

_HEADER_SEARCH_ROWS = 40
_LANGUAGES = {
    **dict.fromkeys(("en", "eng", "english", "영어"), "en"),
    **dict.fromkeys(("ko", "kr", "kor", "korean", "한국어", "한글", "국어"), "ko"),
}
_PARTICIPANT = re.compile(r"(participant|참가자|참여자)\s*\d+", re.IGNORECASE)
_POINTS_POSSIBLE = re.compile(r"points possible|가능한? ?점수|배점", re.IGNORECASE)
_TEST_STUDENT = {"studenttest", "teststudent", "학생테스트", "테스트학생"}


@dataclass(frozen=True)
class RosterStudent:
    """One student, as the roster describes them."""

    id: str
    name: str = ""
    language: str | None = None
    # False where `id` only stands in for the institution's, which is the one that students type.
    official: bool = True
    lms_id: str = ""  # Canvas's user ID or Moodle's participant number
    username: str = ""
    email: str = ""
    row: tuple[str, ...] = ()  # the roster's own cells
    cells: Mapping[str, str] = field(default_factory=dict, compare=False)  # tidied, by role

    def cell(self, role: str) -> str:
        """Their cell in the column for `role`, or an empty string if there is none."""
        return self.cells.get(role, "")


@dataclass(frozen=True)
class Roster:
    """The students of a class, and the table that they were read from."""

    students: tuple[RosterStudent, ...]
    form: Form
    header: tuple[str, ...]
    columns: Mapping[str, int]  # by role
    points_possible: tuple[str, ...]  # Canvas's row of maximums
    notices: tuple[str, ...] = ()  # for the instructor, about joining it to other lists


def read_roster(path: Path, columns: Mapping[str, str] = {}) -> Roster:
    """Read a roster. `columns` gives the header for any role, such as `id`, that is in doubt."""
    header, numbered = _table(path, columns)
    rows = [row for _line, row in numbered]
    places = find_columns(str(path), header, rows, columns)
    chosen = {role: places[role] for role in columns}
    form = _form(header, rows, places)
    if form != "moodle_worksheet":  # elsewhere, a column called Grade may be any assignment's
        places.pop("grade", None)
    places |= chosen
    if not places.keys() & {"id", "username", "email", "lms_id"}:
        raise InputError(
            f"{path} has no column of student IDs among: {', '.join(filter(None, header))}.",
            "Name it with --column id=HEADER.",
        )
    students: dict[str, tuple[int, RosterStudent]] = {}
    for line, row in numbered:
        if student := _student(f"{path}:{line}", row, places, form):
            earlier, twin = students.setdefault(canonical_id(student.id), (line, student))
            if (twin.name, twin.lms_id) != (student.name, student.lms_id):
                raise InputError(
                    f"{path}:{line}: the ID {student.id} is also on line {earlier}, "
                    f"for another student ({twin.name} and {student.name}).",
                    "Give each student their own ID, or name the right column with --column id=.",
                )
    if not students:
        raise InputError(f"{path} lists no students.", "Add a row for each below the header.")
    # In any language, Canvas's row of maximums is the one that has numbers but no user ID.
    without_id = (row for row in rows if form == "canvas" and not _tidy(row[places["lms_id"]]))
    maximums = next((row for row in without_id if re.search(r"\d", "".join(row))), ())
    return Roster(tuple(s for _line, s in students.values()), form, header, places, maximums)


def has_column(path: Path, header: str) -> bool:
    """Whether the file has this header in any row that could be its header row."""
    tops = (row for _sheet, rows in readings(path) for row in rows[:_HEADER_SEARCH_ROWS])
    return any(headed(row, header) for row in tops)


def _table(
    path: Path, named: Mapping[str, str]
) -> tuple[tuple[str, ...], list[tuple[int, tuple[str, ...]]]]:
    """The header, and the rows below it with their numbers, in the reading that has a header."""
    found: list[tuple[int, str, int, Rows]] = []
    for sheet, rows in readings(path):
        scores = [header_score(row, named) for row in rows[:_HEADER_SEARCH_ROWS]]
        if any(scores):
            found.append((max(scores), sheet, scores.index(max(scores)), rows))
    if not found:
        raise InputError(
            f"{path} has no header row with a column of student IDs.",
            "Start it with a row such as `id,name` or `학번,이름`, or use --column id=HEADER.",
        )
    score, sheet, top, rows = max(found, key=lambda one: (one[0], len(one[3][one[2]])))
    if rivals := [name for s, name, _, other in found if name and s == score and other != rows]:
        raise InputError(
            f"{path} has students on several sheets: {', '.join([sheet, *rivals])}.",
            "Put the whole class on one sheet, or save the right sheet as CSV.",
        )
    header = tuple(cell.strip() for cell in rows[top])
    return header, [
        (line, (*row, *[""] * (len(header) - len(row))))
        for line, row in enumerate(rows[top + 1 :], top + 2)
        if any(map(_tidy, row)) and row != rows[top]
    ]


def _form(header: Sequence[str], rows: Sequence[Sequence[str]], places: dict[str, int]) -> Form:
    """Which LMS wrote the table. Adds the column of its own IDs to `places`."""
    keys = [letters_and_digits(cell) for cell in header]
    sis = any(re.fullmatch(r"sis.+id", key) for key in keys)
    if "id" in keys and (sis or any(_POINTS_POSSIBLE.search(_tidy(row[0])) for row in rows)):
        places["lms_id"] = keys.index("id")
        if places.get("id") == places["lms_id"]:
            del places["id"]
        return "canvas"
    if "endoflineindicator" in keys:
        return "brightspace"
    for index in range(len(header)):
        if any(_PARTICIPANT.fullmatch(row[index].strip()) for row in rows[:3]):
            places.setdefault("lms_id", index)
    if "lms_id" in places and "githubusername" in keys:  # its `identifier` is the institution's
        places.setdefault("id", places.pop("lms_id"))
    if "lms_id" in places:
        if any(re.fullmatch(r"\D+\d+", row[places["lms_id"]].strip()) for row in rows[:3]):
            for role in ("id", "username"):
                if places.get(role) == places["lms_id"]:
                    del places[role]
            return "moodle_worksheet"
        if "canvasuserid" not in keys:
            places.setdefault("id", places["lms_id"])
    if any(re.search(r"\[.*\]\s*\|\s*\d+$|\[Total Pts", cell) for cell in header) or (
        "username" in places and {"availability", "lastaccess", "마지막접속"} & set(keys)
    ):
        return "blackboard"
    if {"idnumber", "id번호"} & set(keys) and {"last_name", "email"} <= places.keys():
        return "moodle_gradebook"
    return "plain"


def _student(
    where: str, row: tuple[str, ...], places: Mapping[str, int], form: Form
) -> RosterStudent | None:
    """Read a row. Return None if it is no student's, such as a total or Points Possible."""
    # A quote left open would swallow the students below it.
    if any("\n" in row[places[role]].strip() for role in places.keys() & {"id", "name"}):
        raise InputError(f"{where}: a cell runs over several lines.", 'Close the open " there.')
    cells = {role: _tidy(row[index]) for role, index in places.items()}
    if form == "brightspace":  # it starts each ID with a # to keep spreadsheets from changing it
        cells = {role: cell.removeprefix("#") for role, cell in cells.items()}
    name, lms_id = _name(cells), _identifier(where, cells.get("lms_id", ""))
    official = _identifier(where, cells.get("id", ""))
    if form == "canvas" and (
        not lms_id or (not official and letters_and_digits(name) in _TEST_STUDENT)
    ):
        return None
    filled = [cell for cell in map(_tidy, row) if cell]
    if TOTALS_ROW.fullmatch(filled[0]) and official in ("", filled[0]):
        return None
    if len(filled) == 1 and (filled[0].startswith("#") or not letters_and_digits(filled[0])):
        return None  # a comment, or a ruled line
    if len(filled) == 1 and len(places) > 1 and (" " in official or not (official or name)):
        return None  # a note under the table
    if form == "moodle_worksheet":
        if not re.search(r"\d", lms_id):
            return None  # Moodle gives every student a participant number
        lms_id = re.sub(r"^\D+", "", lms_id)
    username, email = _identifier(where, cells.get("username", "")), cells.get("email", "")
    if form == "plain" and "id" not in places:
        official = username or email
    identity = official or (form != "plain" and (username or email or lms_id))
    if not identity:
        raise InputError(
            f"{where}: the row `{', '.join(filled)[:80]}` has no student ID.",
            "Fill it in, or remove the row.",
        )
    language = _language(where, cells.get("language", ""))
    return RosterStudent(
        identity, name, language, bool(official), lms_id, username, email, row, cells
    )


def _tidy(cell: str) -> str:
    visible = re.sub("[\u200b\u200e\u200f\u2060\ufeff\x1a]", "", cell)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def _identifier(where: str, cell: str) -> str:
    if ROUNDED_ID.fullmatch(cell):
        raise InputError(
            f"{where}: the ID {cell} has lost its digits to a spreadsheet's rounding.",
            "Download the roster again, and keep that column as text.",
        )
    return plain_id(cell)


def _name(cells: Mapping[str, str]) -> str:
    # Beside a column of family names, 이름 is the given name alone.
    family, given = cells.get("last_name", ""), cells.get("first_name") or cells.get("name", "")
    if cells.get("name") and ("first_name" in cells or not family):
        return cells["name"]
    if re.fullmatch("[가-힣]+", family + given):
        return family + given
    return given if family in given.replace(",", " ").split() else f"{given} {family}".strip()


def index_by(things: Iterable[T], keys: Callable[[T], Iterable[str]]) -> dict[str, list[T]]:
    """The students or groups that have each key. A key that none has gives an empty list."""
    found = defaultdict(list)
    for thing in things:
        for key in sorted(set(keys(thing)) - {""}):
            found[key].append(thing)
    return found


def spellings(name: str) -> list[str]:
    """Every rotation of a name's words, so that the family name may come first or last."""
    words = re.split(r"[\s,_]+", name.strip())
    return [letters_and_digits("".join(words[i:] + words[:i])) for i in range(len(words))]


def _language(where: str, cell: str) -> str | None:
    if not letters_and_digits(cell):
        return None
    if language := _LANGUAGES.get(letters_and_digits(re.split(r"[-_ (]", cell)[0])):
        return language
    raise InputError(
        f"{where}: `{cell}` is not a language of mldrills.",
        "Write en or ko there, or leave it empty for the course's default.",
    )
