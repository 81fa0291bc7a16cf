"""The screen that ends a pytest run, and the steps that it shares with `watch`."""

from collections.abc import Sequence

from grader.i18n import _
from grader.records.results import Outcome
from grader.student.checking.results import Result, current, latest_first
from grader.student.display.screen import Screen
from grader.student.workspace.workspace import Workspace

ANSWERS = "answers"  # no topic may have this name


def summary(workspace: Workspace, results: Sequence[Result], screen: Screen) -> list[str]:
    """Return the lines that end a pytest run: progress by topic, and what to do next."""
    # With `--ff`, results come in any order, so put them back in teaching order.
    ran = {(result.topic, result.name): result for result in results}
    topics = {
        name: [ran[name, e.name] for e in workspace.topic(name).exercises if (name, e.name) in ran]
        for name in workspace.topic_names
        if any(result.topic == name for result in results)
    }
    answers = next((result for result in results if result.topic == ANSWERS), None)
    # `-k`, `-x`, `--lf` or a file's name may have left some out.
    ran_all = len(topics) == len(workspace.topic_names) and all(
        len(found) == len(workspace.topic(name).exercises) for name, found in topics.items()
    )
    lines = [screen.total(topics), *screen.progress(topics)] if any(topics.values()) else []
    lines += screen.notes(results)
    lines += handout_notes(workspace, answers, screen)
    oldest_first = reversed(latest_first(workspace, list(topics)))
    passed = [result.name for name in oldest_first for result in topics[name] if result.passed]
    lines += [*solution_offer(workspace, passed, screen), ""]
    if step := current(workspace, list(topics), topics.__getitem__):
        hint = f"{workspace.program} hint" + ("" if ran_all else f" {step.topic} {step.name}")
        how = [] if step.whole_file else [_("For a hint: `{how}`", how=hint)]
        how.append(_("To recheck on every save: `{how}`", how=f"{workspace.program} watch"))
        return [*lines, *screen.next_step(step), *screen.text(how, "dim")]
    if not ran_all:
        return [*lines, _("To check everything: `pytest exercises/`")]
    return [*lines, *last_step(workspace, answers, screen)]


def handout_notes(workspace: Workspace, answers: Result | None, screen: Screen) -> list[str]:
    """Return a handout's notes on its typed answers and hidden checks. A course has none."""
    if workspace.kit is None:
        return []
    hidden = _("These are the public checks. Hidden checks follow when your work is graded.")
    state = [answers.summary] if answers else []
    return screen.text(state) + screen.text([hidden] if workspace.topic_names else [], "dim")


def solution_offer(workspace: Workspace, passed: Sequence[str], screen: Screen) -> list[str]:
    """Return how to see the model solution of the last function in `passed`. A handout has none."""
    if workspace.kit or not passed:
        return []
    how = f"{workspace.program} solution {passed[-1]}"
    return screen.text([_("To compare with the model solution: `{how}`", how=how)], "dim")


def last_step(workspace: Workspace, answers: Result | None, screen: Screen) -> list[str]:
    """Return the lines that say what is left to do once every function passes."""
    if workspace.kit is None:
        done = _("Every function passes. Well done!")
        return [screen.paint(done, "green"), _("For practice with numbers: `mldrills quiz`")]
    done = _("Every function passes its public checks.")
    lines = [screen.paint(done, "green")] if workspace.topic_names else []
    if answers and not answers.attempted:
        lines.append(_("Now fill in answers.txt. For your own questions: `python drills.py sheet`"))
    elif answers and not answers.passed:
        lines.append(_("Now mend answers.txt."))
    return [*lines, _("To make the file to hand in: `python drills.py pack`")]


def answers_result(workspace: Workspace) -> Result:
    """Return the state of answers.txt as a result.

    It passes if every answer is there and can be read. That never means that they are right.
    """
    from grader.student.workspace import answers  # its parser is slow to import

    assert workspace.kit
    reading = answers.read_answer_file(workspace.kit, workspace.root)
    if reading.faults:
        outcome, lines = Outcome.UNREADABLE, reading.faults[:20]
    elif reading.blank:
        outcome, lines = Outcome.UNATTEMPTED, [answers.blanks_left(reading)]
    else:
        outcome, lines = Outcome.PASSED, []
    path = answers.answers_path(workspace.root)
    count = answers.answers_count(workspace.kit, reading)
    return Result(ANSWERS, ANSWERS, outcome, str(path), summary=count, lines=lines, whole_file=True)
