"""What a roster's headers mean, in English and Korean."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from grader.errors import InputError

# For each role, the headers that stand for it. An earlier group wins over a later one.
_HEADERS = {
    "id": (
        "SIS User ID, SIS 사용자 ID, student ID, student number, student no, student ID number,"
        "OrgDefinedId, ID number, ID no, SID, matriculation number, 학번, 학생 번호, 학생 ID,"
        "ID 번호",
        "ID",
    ),
    "name": (
        "name, full name, student name, 이름, 전체 이름, 성명, 학생 이름, 학생명",
        "student, 학생",
    ),
    "first_name": ("first name, given name",),
    "last_name": ("last name, surname, family name, 성",),
    "language": ("language, lang, locale, 언어",),
    "username": (
        "SIS Login ID, SIS 로그인 ID, username, login, login ID, user ID, 사용자 이름, 사용자명,"
        "사용자 ID, 사용자 아이디, 아이디, GitHub username",
    ),
    "email": ("email, email address, 이메일, 이메일 주소, 전자 우편",),
    "lms_id": ("identifier, Canvas user ID, 식별자",),
    "group": ("group, group name, team, team name, 모둠, 조, 팀, 그룹, 조 이름, 팀명",),
    "section": ("section, 섹션, 분반",),
    "submitted": (
        "last modified (submission), submitted at, submission time, 최종 수정 (제출),"
        "마지막 수정 (제출), 마지막 수정됨 (제출), 최종 수정 (제출물), 제출 시각, 제출 일시",
    ),
    "due": ("due date, 마감 일시, 마감일, 제출 마감일, 종료 일시",),
    "status": ("status, 상태",),
    "grade": ("grade, 성적, 점수",),
    "max_grade": ("maximum grade, 최고 성적, 최대 성적, 최고 점수, 최대 점수, 만점",),
    "comments": ("feedback comments, 피드백, 피드백 댓글, 피드백 코멘트",),
}
ROLES = tuple(_HEADERS)
# A wrong pick among these would give one student another's marks, name or language.
_NEVER_GUESSED = ("id", "name", "language", "submitted", "lms_id")


def letters_and_digits(text: str) -> str:
    """Reduce text to letters and digits, ignoring case, width and Unicode form."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


_MEANINGS = {
    letters_and_digits(header): (role, rank)
    for role, groups in _HEADERS.items()
    for rank, group in enumerate(groups)
    for header in group.split(",")
}

# The headers of a column of student IDs in a table that people fill in, the best first.
ID_HEADERS = (*(key for key, (role, _rank) in _MEANINGS.items() if role == "id"), "student")
NAME_HEADERS = tuple(key for key, meaning in _MEANINGS.items() if meaning == ("name", 0))


def _meaning(header: str) -> tuple[str, int] | None:
    """The role that a header stands for and its rank, where a lower rank is a better match."""
    # `학번 (Student ID)` is read by its first half, but `Name quiz (4321)` is an assignment.
    meaning = _MEANINGS.get(letters_and_digits(header))
    if meaning or re.search(r"\d", header):
        return meaning
    return _MEANINGS.get(letters_and_digits(re.split(r"[(/\n]", header)[0]))


def header_score(row: Sequence[str], named: Mapping[str, str]) -> int:
    """Count the roles that the row would fill if it were the header."""
    known = {meaning[0] for cell in row if (meaning := _meaning(cell))}
    return len(known | {role for role, header in named.items() if headed(row, header)})


def find_columns(
    where: str, header: Sequence[str], rows: Sequence[Sequence[str]], named: Mapping[str, str]
) -> dict[str, int]:
    """The column that fills each role. `named` are the instructor's own choices."""
    columns = {role: _named(where, header, role, wanted) for role, wanted in named.items()}
    found: dict[str, list[tuple[int, int]]] = {}
    for index, cell in enumerate(header):
        if (meaning := _meaning(cell)) and meaning[0] not in named:
            found.setdefault(meaning[0], []).append((meaning[1], index))
    for role, places in found.items():
        best = [index for rank, index in places if rank == min(places)[0]]
        filled = [index for index in best if any(row[index].strip() for row in rows)] or best[:1]
        contents = {tuple(row[index].strip() for row in rows) for index in filled}
        if len(contents) > 1 and role in _NEVER_GUESSED:
            headers = " and ".join(f"`{header[index]}`" for index in filled)
            raise InputError(
                f"{where}: the columns {headers} could each be the {role}.",
                f'Say which with --column "{role}={header[filled[0]]}", or remove the other.',
            )
        columns[role] = filled[0]
    return columns


def headed(header: Sequence[str], wanted: str) -> list[int]:
    """The columns that have the wanted header."""
    key, numbered = letters_and_digits(wanted), list(enumerate(header))
    exact = [i for i, cell in numbered if letters_and_digits(cell) == key]
    # An LMS adds to an assignment's title: `HW1 (4321)`, `HW1 [Total Pts: 10 Score] |77`.
    titles = [(i, re.split(r"[(\[]", cell)[0]) for i, cell in numbered]
    return exact or [i for i, title in titles if letters_and_digits(title) == key]


def _named(where: str, header: Sequence[str], role: str, wanted: str) -> int:
    if len(matches := headed(header, wanted)) != 1:
        raise InputError(
            f"{where} has {'several columns' if matches else 'no column'} `{wanted}`.",
            f"Give --column {role}=HEADER one of: {', '.join(filter(None, header))}.",
        )
    return matches[0]
