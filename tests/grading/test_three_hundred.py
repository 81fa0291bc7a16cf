"""The real command, confined and on every core, from each LMS's download to its upload."""

import zipfile

import pytest

from tests.gradebook import importers
from tests.grading.made_up import (
    ALL_WRONG,
    HALF_WIDTH,
    LAYOUTS,
    RIGHT,
    Person,
    download,
    notebook,
    zipped,
)

pytestmark = pytest.mark.slow

COLUMNS = {
    "canvas": "Core HW1 (4321)",
    "moodle": "Grade",
    "blackboard": "HW 1 [Total Pts: 10 Score] |8",
}
NAMES = ("김하늘", "Ana María Ruiz", "이 서준", "Sam O'Neil", "Lee Late")


def made_up_class(teacher):
    """The people, and for each what they should earn or else why they have no grade."""
    typed, people, expected = teacher.answer_points, [], {}
    for number in range(300):
        student = f"{number + 1:07}"
        answers = teacher.typed(student)
        cell = f'STUDENT_ID = "{student}"\nANSWERS = """{teacher.answers(student, signed=False)}"""'
        files, earned = {
            0: (answers | {"margin.py": RIGHT}, typed + 6),
            1: (answers | {"margin (1).py": HALF_WIDTH}, typed + 4),
            2: ({f"{student}.zip": zipped(answers | {"x/margin.py": RIGHT})}, typed + 6),
            3: ({"core.ipynb": notebook(RIGHT, cell)}, typed + 6),
            4: ({"margin.py": ALL_WRONG}, 0),
            5: ({}, "did not submit"),
            6: ({"core.ipynb": notebook(RIGHT)[:200]}, "could not be read"),
        }.get(number % 20, (answers, typed))
        late = number % 7 == 0
        people.append(Person(student, NAMES[number % len(NAMES)], files, late))
        expected[student] = earned if isinstance(earned, str) else earned * (0.9 if late else 1)
    return people, expected


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_class_of_300(teacher, layout):
    teacher.set_policy('due = "2026-03-02T23:59+09:00"\nlate_percent_per_day = 10')
    people, expected = made_up_class(teacher)
    submissions, roster = download(teacher.folder, layout, people)
    before = submissions.read_bytes()

    done = teacher.command(submissions, "--roster", roster)

    assert (done.returncode, done.stderr) == (0, "")
    assert "300 students: 270 graded, 15 did not submit, 15 could not be read." in done.stdout
    assert submissions.read_bytes() == before
    results, standings = teacher.results(), teacher.standings()
    assert (results["layout"], results["unmatched"]) == (layout, [])
    found = {id: standings[id] if s is None else s for id, s in teacher.scores().items()}
    assert list(found) == list(expected)
    assert found == pytest.approx(expected)
    assert {page.stem for page in (teacher.out / "feedback").iterdir()} == set(expected)

    listed = [file["path"] for student in results["students"] for file in student["files"]]
    assert len(listed) == len(set(listed))
    assert set(zipfile.ZipFile(submissions).namelist()) <= set(listed)

    if layout == "plain":
        assert not list(teacher.out.glob("upload*"))
        return
    upload = teacher.text(f"upload-{layout}.csv")
    column, grades = getattr(importers, layout)(upload, roster.read_text(encoding="utf-8"))
    most = teacher.answer_points + 6
    scaled = {id: None if isinstance(e, str) else 10 * e / most for id, e in expected.items()}
    if layout != "moodle":  # which says it in the comments instead
        scaled = {id: s for id, s in scaled.items() if expected[id] != "could not be read"}
    assert column == COLUMNS[layout]
    assert grades == pytest.approx(scaled, abs=0.005)
