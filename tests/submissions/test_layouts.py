"""Whose files are whose in each kind of download."""

import pytest

from grader.errors import InputError
from grader.problems.answer_file import read_answers
from grader.submissions.download import open_download
from grader.submissions.work import read_work
from tests.grading.made_up import zipped
from tests.submissions.handed import EXPECTED, OTHER, WORK, width


@pytest.fixture
def opened(tmp_path):
    def layout_and_work(files, known=()):
        (tmp_path / "all.zip").write_bytes(zipped(files))
        with open_download(tmp_path / "all.zip", set(known), {"margin"}, "core") as download:
            return download.layout, {
                b.key: read_work(b.entries, EXPECTED) for b in download.bundles
            }

    return layout_and_work


def test_canvas_quiz(opened):
    names = ["kim_ada41_question_7_88_margin.py", "lee202600242_question_7_89_margin.py"]
    names.append("park_43_90_hw1_question_1_2_margin.py")
    layout, work = opened(dict.fromkeys(names, WORK), ["41", "42", "43", "2026002"])
    assert (layout, {key: width(one) for key, one in work.items()}) == (
        "canvas",
        {"41": 2, "42": 2, "43": 2},
    )


@pytest.mark.parametrize("separator", ["/", " - "])
def test_brightspace_counts_the_later_attempt(opened, separator):
    files = {
        f"31-52 - Ada Kim-Lee - Mar 9, 2026 915 PM{separator}margin.py": OTHER,
        f"31-52 - Ada Kim-Lee - Mar 10, 2026 1005 AM{separator}final - 2026.py": WORK,
    }
    layout, work = opened(files | {"index.html": ""})
    assert (layout, width(work["31"])) == ("brightspace", 2)
    assert work["31"].graded[0].time == "Mar 10, 2026 10:05 AM"


def test_gradescope(opened):
    metadata = (
        "submission_1:\n  :submitters:\n  - :name: Ada\n    :sid: 007\n"
        "  - :name: Ben\n    :sid:\n    :email: b@example.edu\n"
        "  :created_at: 2026-03-01 14:00:00.000000000 -08:00\n"
    )
    files = {f"export/submission_{number}/margin.py": WORK for number in (1, 2)}
    layout, work = opened(files | {"export/submission_metadata.yml": metadata})
    assert (layout, list(work)) == ("gradescope", ["007", "b@example.edu", "submission_2"])
    assert work["007"].graded[0].order == 1772402400
    with pytest.raises(InputError, match="is damaged"):
        opened(files | {"export/submission_metadata.yml": "a: ["})


def test_github_classroom(opened):
    files = {
        f"hw-1-submissions/hw-1-{handle}/margin.py": WORK for handle in ("ada", "bo", "kim-bo")
    }
    assert list(opened(files, ["ada", "bo"])[1]) == ["ada", "bo", "kim-bo"]


def test_blackboards_text_box(opened):
    receipt = (
        "Name: Ada (ada)\r\nAssignment: HW\r\n\r\n"
        "Submission Field:\r\n<p>1a = 3</p><p>2 =</p>\r\n\r\n"
        "Comments:\r\nThere are no student comments for this assignment.\r\n\r\n"
        "Files:\r\n\tOriginal filename: margin.py\r\n"
    )
    stem = "HW_ada_attempt_2026-03-02-10-00-00"
    work = opened({f"{stem}.txt": receipt, f"{stem}_margin.py": WORK})[1]["ada"]
    typed = read_answers(work.answers)
    assert (width(work), typed.answers, typed.unread) == (2, {"1a": "3"}, {})


def test_a_tar_for_each_student(opened):
    assert list(opened({"2026001.tar.gz": "", "2026002.tgz": ""})[1]) == ["2026001", "2026002"]
