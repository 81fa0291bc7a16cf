from dataclasses import replace

import numpy as np
import pytest

from grader import assert_close
from grader.checks.judge import Judge
from grader.checks.trial import TrustedFunction
from grader.course.course import Course
from grader.i18n import speaking
from grader.records.topic import Check, Mistake
from tests.support import ROOT

MARGIN = Course(ROOT).topic("margin")
WIDTH = MARGIN.exercises[2]


def item(function, exercise=WIDTH):
    return Judge("seed").verdict(exercise, TrustedFunction(function)).item()


def with_check(run):
    return replace(WIDTH, checks=(Check("only", {"en": "Label."}, False, run),), mistakes=())


def right_in_public(otherwise):
    return lambda w: WIDTH.reference(w) if w[0] in (2, 3) else otherwise(w)


def test_a_known_mistake_is_named_with_the_call():
    found = item(lambda w: 1 / np.sqrt(sum(w * w)))
    assert (found.outcome, found.score, found.mistake) == ("wrong", 0, "half_width")
    assert "margin_width([3., 4.]) returned 0.2, expected 0.4" in found.message
    assert "The margin spans both." in found.message


def test_the_explanation_is_in_the_students_language():
    with speaking("ko"):
        assert "한쪽 가장자리" in item(lambda w: 1 / np.linalg.norm(w)).message


def test_one_coinciding_value_does_not_name_a_mistake():
    assert item(lambda w: 0.2).mistake is None


def test_the_same_unknown_mistake_has_the_same_signature():
    first, second = item(lambda w: 3 / np.linalg.norm(w)), item(lambda w: 3 * (w @ w) ** -0.5)
    assert first.signature == second.signature != item(lambda w: 7.0).signature


def test_a_table_of_the_public_answers_earns_nothing_and_learns_nothing():
    found = item(right_in_public(lambda w: 0.4))
    assert (found.outcome, found.score) == ("wrong", 0)
    assert found.message == "Hidden check: Works for a weight vector of any length and size."
    assert "margin_width([" in found.detail


def test_an_exception_cannot_carry_hidden_inputs_out():
    def tell(w):
        raise type(f"Leak{w}", (ValueError,), {})(f"the input is {w}")

    found = item(right_in_public(tell))
    assert found.outcome == "crashed"
    assert "ValueError" in found.message
    assert not any(character.isdigit() for character in found.message)


def test_every_public_check_runs_before_any_hidden_one():
    class Recorder:
        calls = ()

        def answer(self, call):
            self.calls += ((call.function, call.arguments),)
            (exercise,) = (e for e in MARGIN.exercises if e.name == call.function)
            return TrustedFunction(exercise.reference).answer(call)

    public = [replace(e, checks=tuple(c for c in e.checks if c.public)) for e in MARGIN.exercises]
    whole, only_public = Recorder(), Recorder()
    Judge("seed").verdicts(MARGIN.exercises, whole)
    Judge("another").verdicts(public, only_public)
    assert whole.calls[: len(only_public.calls)] == only_public.calls


def test_a_message_built_from_hidden_inputs_is_withheld():
    def built(student, rng):
        w = rng.normal(size=2)
        assert_close(student(w), -1.0, f"wrong for {w}")

    def written(student):
        assert_close(student(np.ones(2)), -1.0, "It should be negative.")

    assert "wrong for" not in item(WIDTH.reference, with_check(built)).message
    assert "It should be negative." in item(WIDTH.reference, with_check(written)).message


def test_the_call_at_fault_is_quoted_among_equal_results():
    def all_calls_first(student):
        results = [student(n) for n in (1, 2, 3)]
        for result, wanted in zip(results, (True, False, True), strict=True):
            assert_close(result, wanted)

    detail = item(lambda n: True, with_check(all_calls_first)).detail
    assert "margin_width(2) returned True, expected False" in detail


def crashing(student):
    return student(np.ones(2)) + undefined  # noqa: F821


def idle(student):
    pass


@pytest.mark.parametrize("run", [crashing, idle])
def test_a_faulty_check_is_the_graders_error(run):
    found = item(WIDTH.reference, with_check(run))
    assert (found.outcome, found.score) == ("grader_error", 0)
    assert "test_judge.py" in found.detail
    assert "test_judge.py" not in found.message


def test_a_check_that_swallows_exceptions_cannot_pass_a_crash():
    def lenient(student):
        try:
            student(np.ones(2))
        except Exception:
            return

    assert item(lambda w: 1 / 0, with_check(lenient)).outcome == "crashed"


def test_a_check_gets_truth_values_and_integers_as_they_are():
    def run(student):
        assert student(True) is True
        assert isinstance(student(3), int)
        assert student(3) in {3, 4}
        assert_close(student(10**30), 10**30)

    assert item(lambda x: x, with_check(run)).outcome == "passed"


@pytest.mark.parametrize(("same", "other"), [(True, False), ("", "b"), (None, "b")])
def test_a_repeated_result_is_blamed_on_the_call_that_failed(same, other):
    def run(student):
        assert_close(student("first"), same)
        assert_close(student("second"), other)

    assert "('second') returned" in item(lambda text: same, with_check(run)).detail


def test_tiny_wrong_values_are_told_apart():
    exercise = replace(
        with_check(lambda student: assert_close(student(), 4e-19, atol=0)),
        mistakes=(Mistake("half", {"en": "Half."}, lambda: 2e-19),),
    )
    assert item(lambda: 2e-19, exercise).mistake == "half"
    assert item(lambda: 9e-19, exercise).mistake is None


def test_remembered_passes_change_no_verdict_and_no_call():
    class Counting(TrustedFunction):
        calls = 0

        def answer(self, call):
            self.calls += 1
            return super().answer(call)

    judge = Judge("seed", reuse=True)
    for exercise in MARGIN.exercises:
        right = exercise.reference

        def late_slip(*arguments, right=right):
            return right(*arguments) + (np.size(arguments[0]) > 4)

        functions = [right, right, late_slip, lambda *a: object(), lambda *a: 1 / 0]
        for function in [*functions, *(one.behaviour for one in exercise.mistakes), right]:
            reused, fresh = Counting(function), Counting(function)
            item = judge.verdicts([exercise], reused)[0].item()
            assert item == Judge("seed").verdict(exercise, fresh).item()
            assert reused.calls == fresh.calls
        assert item.outcome == "passed"
