"""Due dates, penalties, weights, extensions and overrides."""

import os
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from grader.course.policy import Policy
from grader.gradebook.adjustments import Extension
from grader.grading.lateness import lateness
from grader.grading.lms_records import LmsRecord
from grader.times import read_time
from tests.grading.made_up import LAYOUTS, Person, write_files

DUE = 'due = "2026-03-02T23:59+09:00"\nlate_percent_per_day = 10\n'
SEOUL = ZoneInfo("Asia/Seoul")


def late(time, *, status="", extension=None, **rules):
    policy = Policy(**{"due": "2026-03-02T23:59+09:00", "late_percent_per_day": 10} | rules)
    found, flags = lateness(policy, [time], False, LmsRecord(status=status), extension)
    assert not flags
    return found.seconds, found.percent


@pytest.mark.parametrize(
    ("time", "rules", "expected"),
    [
        ("2026-03-02T14:58Z", {}, (0, 0)),
        ("2026-03-02T14:59Z", {}, (0, 0)),
        ("2026-03-02T15:00Z", {}, (60, 10)),
        ("2026-03-02T15:00Z", {"grace_minutes": 1}, (60, 0)),
        ("2026-03-03T14:59Z", {}, (86400, 10)),
        ("2026-03-03T15:00Z", {}, (86460, 20)),
        ("2026-04-01T14:59Z", {}, (30 * 86400, 100)),
        ("2026-04-01T14:59Z", {"late_percent_max": 30}, (30 * 86400, 30)),
        ("2026-03-02 23:59:30", {"due": "2026-03-02", "timezone": "Asia/Seoul"}, (0, 0)),
        ("2026-03-02T15:01Z", {"due": "2026-03-02 24:00+09:00"}, (60, 10)),
        # The clocks go forward in between.
        (
            "2026-03-08 03:30",
            {"due": "2026-03-08 01:30", "timezone": "America/Chicago"},
            (3600, 10),
        ),
    ],
)
def test_the_penalty(time, rules, expected):
    assert late(time, **rules) == expected


@pytest.mark.parametrize(
    "due", ["2026/3/2 9:05", "2026. 3. 2. 09:05", "2026-03-02 09:05 +09:00", "2026-03-02T00:05Z"]
)
def test_a_due_date_as_it_is_typed(due):
    assert late("2026-03-02T00:06Z", due=due, timezone="Asia/Seoul") == (60, 10)


def test_lateness_counts_from_an_extension():
    extension = Extension(student="1", due="2026-03-04 23:59")
    assert late("2026-03-02T15:00Z", extension=extension) == (0, 0)
    assert late("2026-03-04T15:00Z", extension=extension) == (60, 10)
    granted = "Submitted for grading - Extension granted until: Wednesday, 4 March 2026, 11:59 PM"
    assert late("2026-03-04T14:00Z", status=granted) == (0, 0)


@pytest.mark.parametrize(
    "text",
    [
        "Tuesday, 3 March 2026, 12:30 AM",
        "March 3, 2026 00:30",
        "2026년 3월 3일 화요일 오전 12:30",
        "2026. 3. 3. (화) 00:30",
        "2026년 3월 03일, 화요일, 오전 12:30",
        "2026년 3월 03일, 화요일, AM 12:30",
        "화요일, 3 3월 2026, 12:30 오전",
        "2026/03/03 00:30 KST",
        "3 March 2026 00:30 UTC+9",
        "2026-03-02 15:30:00.000000 UTC",
    ],
)
def test_times_as_they_are_recorded(text):
    assert read_time(text, SEOUL) == datetime(2026, 3, 3, 0, 30, tzinfo=SEOUL)


@pytest.mark.parametrize(
    "text", ["02/03/2026 10:00", "2026-03-02", "3 March 2026 10:00 CST", "soon"]
)
def test_a_time_in_doubt_waits(text):
    policy = Policy(due="2026-01-01T00:00+09:00", late_percent_per_day=10)
    found, flags = lateness(policy, [text], False, LmsRecord(), None)
    assert (found.percent, [(flag.kind, flag.holds) for flag in flags]) == (
        0,
        [("unread_time", True)],
    )


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_late_and_then_extended(teacher, layout):
    teacher.set_policy(DUE)
    people, full = [teacher.person("1"), teacher.person("2", late=True)], teacher.answer_points
    said = teacher.grade_class(layout, people)
    assert teacher.scores() == pytest.approx({"1": full, "2": 0.9 * full})
    assert ("comes from the LMS's late marker" in said) == (layout == "canvas")
    assert "Late penalty" in teacher.text("feedback/2.html")

    teacher.adjust('[[extension]]\nstudent = "2"\ndue = 2026-03-04\nreason = "Illness"')
    assert "late penalty 10% to 0% (extension)" in teacher.grade_class(layout, people)
    assert teacher.scores() == {"1": full, "2": full}


def test_neither_the_clock_nor_a_files_date_makes_work_late(teacher):
    teacher.set_policy(DUE.replace("2026", "2001"))
    folder = write_files(teacher.folder / "class", teacher.typed("1", "1/"))
    os.utime(folder / "1" / "answers.txt", (2e9, 2e9))
    assert "no time or late marker for 1 submission" in teacher.grade(folder)
    assert teacher.scores() == {"1": teacher.answer_points}


def test_a_students_own_stamp_does_not_beat_the_recorded_time(teacher):
    teacher.set_policy(DUE)
    files = teacher.typed("1", "1/") | {"1/timestamp.txt": "2026-03-01 10:00"}
    teacher.grade(files, *teacher.roster("id,submitted at\n1,2026-03-03 10:00\n"))
    assert teacher.students()["1"]["lateness"]["percent"] == 10


def test_weights_multiply(teacher):
    teacher.set_policy("weights = { code = 0.5, margin.margin_width = 3, 1 = 2, 1a = 5, 2b = 0 }")
    teacher.grade(teacher.typed("1", "1/"))
    items = teacher.items("1")
    worth = {"decision_values": 1, "margin_width": 3, "1a": 10, "1b": 2, "2a": 1, "2b": 0}
    assert {name: items[name]["max_score"] for name in worth} == worth
    assert teacher.scores()["1"] == teacher.answer_points + 9 + 1 + 1 - 1


def test_an_items_override_bears_the_penalty_and_a_totals_does_not(teacher):
    teacher.set_policy(DUE)
    teacher.adjust(
        """override = [
          { student = "1", item = "MARGIN_WIDTH", score = 2, reason = "Shown on paper" },
          { student = "2", score = 5, reason = "Agreed" },
          { student = "3", score = 0, reason = "Never came" },
        ]"""
    )
    people = [teacher.person("1", late=True), teacher.person("2", late=True), Person("3", "Ada")]
    assert "total overridden: Agreed" in teacher.grade_class("blackboard", people)
    expected = {"1": 0.9 * (teacher.answer_points + 2), "2": 5, "3": 0}
    assert teacher.scores() == pytest.approx(expected)
    page = teacher.text("feedback/1.html")
    assert "Your instructor set this score." in page
    assert "Shown on paper" not in page


def test_a_draft_is_graded_once_it_is_accepted(teacher):
    files = teacher.typed("1", "1/")
    listed = teacher.roster("id,status\n1,Draft (not submitted)\n")
    assert "never submitted" in teacher.grade(files, *listed)
    assert teacher.scores() == {"1": None}
    teacher.adjust("[accept.draft]")
    teacher.grade(files, *listed)
    assert teacher.scores() == {"1": teacher.answer_points}
