"""A class of 300 with the usual accidents gets the right scores, and leaves little to settle."""

import csv
import io
import re

import pytest

from tests.grading.made_up import HALF_WIDTH, RIGHT, Person, download, notebook, to_csv

WAITS, UNREADABLE, MISSING = "waits for the instructor", "could not be read", "did not submit"
DRAFTS = ("2026031", "2026131", "2026231")


def hand_in(teacher, number, student):
    """A student's files, and what they should earn or else why they have no grade."""
    typed, full = teacher.typed(student), teacher.answer_points + 6
    cell = f'STUDENT_ID = "{student}"\nANSWERS = """{teacher.answers(student, signed=False)}"""'
    common = {
        1: (typed | {"margin.py": "import pandas as pd\n" + RIGHT}, full),
        2: (typed | {"margin.py": RIGHT + "\ndata = np.loadtxt('data.csv')\n"}, full),
        3: (typed | {"margin.py": RIGHT + "\ninput()\n"}, full),
        4: (teacher.typed(student + "9") | {"margin.py": RIGHT}, full),  # a mistyped ID's sheet
        5: (typed | {"homework (2).py": RIGHT}, full),
        6: ({"core.ipynb.txt": notebook(RIGHT, cell)}, full),
        7: (typed | {"margin.py": RIGHT, "notes.pdf": b"%PDF-1.4\n\0"}, full),
        8: (typed | {"margin.py": HALF_WIDTH}, full - 2),
        9: ({}, MISSING),
    }
    rare = {
        20: (typed | {"margin.py": HALF_WIDTH, "margin_final.py": RIGHT}, WAITS),
        120: ({"homework.pdf": b"%PDF-1.4\n\0"}, UNREADABLE),
        220: ({"core.ipynb": notebook(RIGHT, cell)[:200]}, UNREADABLE),
    }
    return rare.get(number) or common.get(number % 50) or (typed | {"margin.py": RIGHT}, full)


@pytest.mark.slow
def test_an_ordinary_class(teacher):
    teacher.set_policy('due = "2026-03-02T23:59+09:00"\nlate_percent_per_day = 10')
    people, expected = [], {}
    for number in range(300):
        student, late = str(2026000 + number), number % 7 == 0
        files, earned = hand_in(teacher, number, student)
        people.append(Person(student, f"Sam S{number}", files, late))
        expected[student] = (
            earned if isinstance(earned, str) else round(earned * (1 - late / 10), 2)
        )
    submissions, worksheet = download(teacher.folder, "moodle", people)
    rows = list(csv.reader(io.StringIO(worksheet.read_text(encoding="utf-8"))))
    for row in rows:
        if row[2] in DRAFTS:
            row[3] = row[3].replace("Submitted for grading", "Draft (not submitted)")
            expected[row[2]] = WAITS

    done = teacher.command(submissions, *teacher.roster(to_csv(rows)))

    assert (done.returncode, done.stderr) == (0, "")
    standings = teacher.standings()
    found = {id: standings[id] if s is None else s for id, s in teacher.scores().items()}
    assert {id: (found[id], right) for id, right in expected.items() if found[id] != right} == {}
    assert int(re.search(r"Needs a person \((\d+)\)", done.stdout)[1]) < 10
