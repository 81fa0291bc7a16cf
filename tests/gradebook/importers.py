"""Each LMS's rules for importing grades, written apart from the code that makes the file.

Each takes the upload and the LMS's own export, and returns the grade cells by student ID.
"""

import csv
import io
import re


def rows(text):
    table = list(csv.reader(io.StringIO(text)))
    assert {len(row) for row in table} == {len(table[0])}
    return table


def grade(cell, most):
    """None for an empty cell."""
    if cell:
        assert re.fullmatch(r"\d+(\.\d+)?", cell)
        assert float(cell) <= most
    return float(cell) if cell else None


def canvas(upload, export):
    (header, *body), (own_header, *own) = rows(upload), rows(export)
    assert header[:2] == ["Student", "ID"]
    (title,) = header[header.index("Section") + 1 :]
    assert not re.search("(Current|Final) (Score|Points|Grade)", title)
    number = re.search(r"\(\d+\)$", title)[0]
    (column,) = (i for i, cell in enumerate(own_header) if cell.endswith(number))
    most = next(row[column] for row in own if "Points Possible" in row[0])
    grades = {}
    for row in body:
        if "Points Possible" in row[0]:
            assert float(row[-1]) == float(most), "importing this would change the maximum"
        else:
            (student,) = (one for one in own if one[1] == row[1])
            grades[student[2]] = grade(row[-1], float(most))
    return own_header[column], grades


def moodle(upload, export):
    """The offline grading worksheet."""
    own = {row["Identifier"]: row for row in csv.DictReader(io.StringIO(export))}
    header, *body = rows(upload)
    grades = {}
    for row in (dict(zip(header, cells, strict=True)) for cells in body):
        student = own[row["Identifier"]]
        # Moodle skips a grade that it has changed since this time.
        assert row["Last modified (grade)"] == student["Last modified (grade)"]
        grades[student["ID number"]] = grade(row["Grade"], float(student["Maximum Grade"]))
    return "Grade", grades


def blackboard(upload, export):
    (header, *body), (own_header, *own) = rows(upload), rows(export)
    (title,) = (cell for cell in header if "|" in cell)
    assert title in own_header
    most = float(re.search(r"Total Pts: (\d+)", title)[1])
    ids = {row[own_header.index("Username")]: row[own_header.index("Student ID")] for row in own}
    user, column = header.index("Username"), header.index(title)
    return title, {ids[row[user]]: grade(row[column], most) for row in body}
