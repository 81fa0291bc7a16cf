import json

import pytest

from grader.errors import InputError
from grader.quiz.schedule import Schedule

PROBLEMS = [f"{topic}/{number}" for topic in "abc" for number in range(4)]
DAY = 24 * 3600


def practise(schedule, turns, missing=(), now=0):
    asked = []
    for _turn in range(turns):
        asked.append(schedule.next(PROBLEMS, now))
        schedule.record(asked[-1], asked[-1] not in missing, now)
    return asked


def test_a_beginner_starts_at_the_beginning_and_a_miss_comes_back_after_two_others():
    assert practise(Schedule(), 5, missing={"a/0"}) == ["a/0", "a/1", "a/2", "a/0", "a/3"]


def test_right_twice_masters_a_problem_and_one_miss_undoes_it():
    schedule = Schedule()
    assert sorted(practise(schedule, 24)) == sorted(2 * PROBLEMS)
    assert set(map(schedule.status, PROBLEMS)) == {"mastered"}
    schedule.record("b/1", False, 0)
    assert schedule.status("b/1") == "missed"
    schedule.record("b/1", True, 0)
    assert schedule.status("b/1") == "learning"


def test_problems_that_are_always_missed_do_not_shut_out_the_rest():
    assert set(practise(Schedule(), 60, missing=PROBLEMS[:4])) == set(PROBLEMS)


def test_a_miss_comes_first_the_next_day_and_a_mastered_problem_after_a_week():
    schedule = Schedule()
    for problem, is_right in ("a/0", True), ("a/0", True), ("a/1", True), ("c/3", False):
        schedule.record(problem, is_right, 0)
    later = Schedule(json.loads(json.dumps(schedule.to_stored())))
    assert practise(later, 3, now=DAY) == ["c/3", "a/1", "a/2"]
    assert [later.is_due("a/0", days * DAY) for days in (6, 7)] == [False, True]


def test_a_topic_that_the_learner_jumped_to_is_finished_first():
    schedule = Schedule()
    schedule.record("c/1", True, 0)
    assert practise(schedule, 4) == ["c/0", "c/2", "c/3", "a/0"]


@pytest.mark.parametrize(
    "stored", [{"format": 2, "problems": {}}, [], {"format": 1, "problems": {"a/0": {"asked": 1}}}]
)
def test_a_damaged_or_newer_record_is_refused(stored):
    with pytest.raises(InputError, match="damaged, or was saved by a newer"):
        Schedule(stored)
