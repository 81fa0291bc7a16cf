"""Gradescope's results.json: what a student sees at once, later, or never."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from grader.gradebook.results import ScoredItem, StudentResult
from grader.i18n import _
from grader.records.results import Outcome
from grader.records.submission import accept_line

Test = dict[str, Any]
# Not `after_due_date`: a classmate with an extension may still be working then.
_LATER = "after_published"


def visible(name: str, lines: Iterable[str], *, passed: bool) -> Test:
    """A test that the student sees at once. It carries no points."""
    return _test(name, lines, "visible", passed)


def not_graded() -> str:
    """The results that stand until the public checks have run."""
    return _document(0, _placeholders("visible"))


def unfinished(shown: Sequence[Test]) -> str:
    """The results that stand while the hidden checks run.

    Until grades are published they look like finished ones. Otherwise code could leak a hidden
    input to its author by choosing whether to crash the run.
    """
    return _document(0, [*shown, *_placeholders(_LATER)])


def finished(shown: Sequence[Test], result: StudentResult) -> str:
    """The results of a run that ended. A grade that waits has the marks so far, and says so."""
    earned = sum(item.score or 0 for item in result.items)
    penalty = result.lateness.penalty(earned)
    score = earned - penalty if result.score is None else result.score
    later = []
    if result.grade is None:
        why = _("This score is not final. Your instructor has to look at your submission.")
        later.append(_test(_("Not final"), [why, result.standing], _LATER, False))
    later += map(_item, result.items)
    if result.override:
        lines = [_("Your instructor set your total."), result.comment]
        later.append(_test(_("Your total"), lines, _LATER, True))
    elif penalty:
        later.append(_test(_("Your total"), [result.lateness.penalty_note(earned)], _LATER, False))
    return _document(round(score, 4), [*shown, *later, _for_staff(result)])


def _item(item: ScoredItem) -> Test:
    lines = [item.outcome.label, item.message, item.comment]
    if item.override:
        lines.append(_("Your instructor set this score."))
    test = _test(item.key, lines, _LATER, item.outcome is Outcome.PASSED)
    return test if item.score is None else test | {"score": item.score, "max_score": item.max_score}


def _for_staff(result: StudentResult) -> Test:
    lines = [f"{result.id}: {result.status}, on the numbers of {result.variant_id}"]
    lines += result.remarks
    for flag in result.flags:
        lines.append(flag.message)
        if flag.holds and flag.accept:
            lines.append(f"To accept it: {accept_line(f'{flag.accept} {result.id}')}")
    lines += [f"{item.key}: {item.detail}" for item in result.items if item.detail]
    return _staff_test(result.status, lines)


def _staff_test(status: str, lines: Iterable[str]) -> Test:
    mark = "" if status == "graded" else "TO SETTLE"  # for a search of the exported submissions
    test = _test("For staff", [mark, *lines], "hidden", not mark)
    return test | {"extra_data": {"status": status}}


def _placeholders(visibility: str) -> list[Test]:
    why = _(
        "The grader did not finish, so the score of 0 is not your grade. Your submission is "
        "kept. Tell your instructor."
    )
    cause = "The run failed or was stopped. The autograder's output says why."
    return [_test(_("Not graded"), [why], visibility, False), _staff_test("not_graded", [cause])]


def _test(name: str, lines: Iterable[str], visibility: str, passed: bool) -> Test:
    return {
        "name": name,
        "status": "passed" if passed else "failed",
        "output": "\n".join(filter(None, lines)),
        "visibility": visibility,
    }


def _document(score: float, tests: Sequence[Test]) -> str:
    # Gradescope shows no total while any test is out of sight.
    note = _("Your score appears when grades are published. Hidden checks count towards it too.")
    document = {
        "score": score,
        "output": note,
        **dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text"),
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    return json.dumps(document, allow_nan=False, indent=1)
