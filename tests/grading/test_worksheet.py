"""Lateness from Moodle's grading worksheet, whatever its language and time zone."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from grader.course.policy import Policy
from grader.gradebook.adjustments import Extension
from grader.grading.lateness import lateness
from grader.grading.lms_records import roster_records
from grader.submissions.roster import read_roster
from tests.grading.made_up import to_csv

DUE = datetime(2026, 3, 2, 23, 59, tzinfo=ZoneInfo("Asia/Seoul"))
ENGLISH = {
    "header": ["Identifier", "Status", "Last modified (submission)", "Due date"],
    "time": "%A, %d %B %Y, %I:%M %p",
    "sent": "Submitted for grading",
    "late": " - {} late",
    "extended": " - Extension granted until: {}",
    "units": ("days", "hours", "mins", "secs"),
}
KOREAN = {
    "header": ["식별자", "상태", "마지막 수정됨(제출)", "마감 일시"],
    "time": "%Y년 %m월 %d일, %p %I:%M",
    "sent": "채점을 위해 제출되었습니다.",
    "late": " - {} 늦음",
    "extended": " - {} 까지 연장되었습니다.",
    "units": ("일", "시간", "분", "초"),
}


def row(hours, *, own=0, extended=0, zone="Asia/Seoul", words=ENGLISH):
    """Status, time and due date of work handed in so many hours after the class's due date."""

    def clock(after):
        return (DUE + timedelta(hours=after)).astimezone(ZoneInfo(zone)).strftime(words["time"])

    status, late = words["sent"], round((hours - (extended or own)) * 3600)
    if late > 0:
        amounts = (late // 86400, late // 3600 % 24, late // 60 % 60, late % 60)
        first = next(index for index, amount in enumerate(amounts) if amount)
        shown = list(zip(amounts, words["units"], strict=True))[first : first + 2]
        status += words["late"].format(" ".join(f"{n} {unit}" for n, unit in shown if n))
    status += words["extended"].format(clock(extended)) if extended else ""
    return [status + " -  - ", clock(hours), clock(own)]


@pytest.fixture
def outcomes(tmp_path):
    """Each row's penalty, followed by the kinds of the flags that hold it."""

    def outcomes(rows, header=ENGLISH["header"], extension=None, **rules):
        table = [[f"Participant {n}", *cells][: len(header)] for n, cells in enumerate(rows, 1)]
        (tmp_path / "sheet.csv").write_text(to_csv([header, *table]), encoding="utf-8-sig")
        usual = {"due": "2026-03-02 23:59", "timezone": "Asia/Seoul", "late_percent_per_day": 10}
        policy = Policy(**usual | rules)
        records = roster_records(read_roster(tmp_path / "sheet.csv"), policy).values()
        found = [lateness(policy, [], False, record, extension) for record in records]
        return [(late.percent, *(f.kind for f in flags if f.holds)) for late, flags in found]

    return outcomes


@pytest.mark.parametrize("words", [ENGLISH, KOREAN], ids=["en", "ko"])
@pytest.mark.parametrize(
    "zone", ["Asia/Seoul", "America/Los_Angeles", "Asia/Kathmandu", "Pacific/Auckland"]
)
@pytest.mark.parametrize("overrides", [False, True])
def test_the_penalty_is_the_same_in_any_zone(outcomes, words, zone, overrides):
    cases = [(-1, {}, 0), (0, {}, 0), (0.005, {}, 10), (1, {}, 10), (24.5, {}, 20)]
    cases += [(47, {"extended": 48}, 0), (49, {"extended": 48}, 10)]
    cases += [(71, {"own": 72}, 0), (73, {"own": 72}, 10)] * overrides
    rows = [row(hours, zone=zone, words=words, **more) for hours, more, _percent in cases]
    found = outcomes(rows, words["header"][: 3 + overrides])
    assert [percent for percent, *_kinds in found] == [case[2] for case in cases]
    # West of the course, the same rows could mean that Moodle's due date is the earlier one.
    is_west = zone in ("America/Los_Angeles", "Asia/Kathmandu")
    assert list({kind for _percent, *kinds in found for kind in kinds}) == ["time_zone"] * is_west


def test_a_due_date_that_was_moved_by_whole_hours_is_not_quietly_taken_for_a_zone(outcomes):
    rows = [row(-1), row(1), row(5)]
    assert outcomes(rows, due="2026-03-03 01:59") == [(0,), (10, "time_zone"), (10,)]


def test_our_own_extension_counts_in_the_assignments_zone(outcomes):
    rows = [row(hours, zone="America/Los_Angeles") for hours in (23, 25)]
    extension = Extension(student="1", due="2026-03-03 23:59")
    assert outcomes(rows, ENGLISH["header"][:3], extension) == [(0,), (10, "time_zone")]


def test_where_no_row_shows_the_zone_nobody_on_time_is_penalised(outcomes):
    rows = [row(hours, zone="Pacific/Auckland") for hours in (-9, -1)]
    assert outcomes(rows, ENGLISH["header"][:3]) == [(0,), (0, "lateness")]


def test_two_due_dates_that_no_zone_explains(outcomes):
    rows = [row(-1), row(5)]
    assert outcomes(rows, due="2026-03-04 23:59") == [(0,), (0, "lateness")]


def test_status_stands_in_for_a_time_that_cannot_be_read(outcomes):
    rows = [[row(hours)[0], "lundi 2 mars"] for hours in (-1, 0.05, 50)] + [["Remis", "lundi"]]
    found = outcomes(rows, ENGLISH["header"][:3], grace_minutes=5)
    assert found == [(0,), (0,), (30,), (0, "unread_time")]


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["Draft (not submitted) -  - ", row(-1)[1]], "draft"),
        (["초안(제출 되지 않았음) -  - ", row(-1)[1]], "draft"),
        (["No submission - Assignment is overdue by: 2 days -  - ", "-"], "unrecorded_time"),
    ],
)
def test_work_that_moodle_does_not_call_submitted_waits(outcomes, cells, kind):
    assert outcomes([cells], ENGLISH["header"][:3]) == [(0, kind)]


def test_one_date_shows_the_order_of_day_and_month_for_all(outcomes):
    rows = [["", "04/03/2026 10:00"], ["", "27/02/2026 10:00"]]
    assert outcomes(rows, ENGLISH["header"][:3]) == [(20,), (0,)]


def test_a_worksheet_in_another_language_waits_rather_than_lose_its_penalties(outcomes):
    rows = [["Remis pour évaluation - 2 jours en retard", "mercredi 4 mars 2026, 23:59"]]
    assert outcomes(rows, ["Identifier", "Statut", "Dernière modification"]) == [(0, "unread_time")]
