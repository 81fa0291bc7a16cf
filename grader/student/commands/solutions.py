"""The `solution` command: the model solution of a function that passes, beside the student's."""

import ast
from itertools import zip_longest

from grader.errors import InputError
from grader.i18n import _
from grader.records.topic import Exercise, Topic
from grader.runner.failure import printable
from grader.runner.needs import Needs
from grader.runner.statements import line_numbers, parsable_statements, source_lines
from grader.student.checking.checker import Checker, checking
from grader.student.checking.results import Result, latest_first
from grader.student.commands.hints import exercise_heading, find_exercise, is_topic
from grader.student.display.screen import Screen
from grader.student.display.terminal import width
from grader.student.workspace.workspace import CourseFolder, Workspace

_DIVIDER = "  |  "


def solution(workspace: Workspace, screen: Screen, name: str | None) -> list[str]:
    """The comparison for a function, for those that pass in a topic, or for the latest to pass."""
    if not isinstance(workspace, CourseFolder):
        raise InputError(_("A handout holds no model solutions."))
    lines = []
    with checking(workspace) as checker:
        for result in _passing(checker, name):
            topic = workspace.topic(result.topic)
            exercise = topic.exercise(result.name)
            own = _excerpt(checker.sources(topic.name)[topic.name], topic, exercise)
            model = _excerpt(workspace.solution_source(topic.name), topic, exercise)
            lines += ["", exercise_heading(exercise, screen)]
            lines += _compared(exercise, own, model, screen)
    return lines[1:]


def _passing(checker: Checker, name: str | None) -> list[Result]:
    """The results of the functions to show. They are checked now, and every one of them passes."""
    workspace = checker.workspace
    if name is None:
        for topic in latest_first(workspace, workspace.topic_names):
            if passed := [result for result in checker.check_topic(topic) if result.passed]:
                return passed[-1:]
        cause = _("No function passes yet.")
    else:
        if is_topic(workspace, name):
            results = checker.check_topic(workspace.topic_named(name))
        else:
            results = [checker.check(find_exercise(workspace, workspace.topic_names, name))]
        if passed := [result for result in results if result.passed]:
            return passed
        cause = _("`{name}` does not pass yet.", name=name)
    hint = _("For a hint: `{how}`", how=f"{workspace.program} hint {name or ''}".strip())
    raise InputError(cause, _("A model solution is shown once your own passes.") + " " + hint)


def _excerpt(source: str, topic: Topic, exercise: Exercise) -> list[str]:
    """An exercise's code without docstrings, with the imports, helpers and constants it needs.

    The topic's other exercises are left out, since they may not pass yet.
    """
    others = {other.name for other in topic.exercises} - {exercise.name}
    statements = [s for s in parsable_statements(source) if getattr(s, "name", "") not in others]
    needed = Needs(statements).statements_for([exercise.name])
    texts = source_lines(source)
    imports: list[str] = []
    lines: list[str] = []
    for statement in sorted(statements, key=lambda s: getattr(s, "name", "") != exercise.name):
        if statement not in needed or ast.unparse(statement) in topic.imports.splitlines():
            continue
        if isinstance(statement, ast.Import | ast.ImportFrom):  # its line may name others too
            imports.append(ast.unparse(statement))
        else:
            lines += ["", *(texts[number - 1] for number in _code_lines(statement))]
    lines = [*imports, *lines] if imports else lines[1:]
    return [printable(line.expandtabs(4)).rstrip() for line in lines]


def _code_lines(statement: ast.stmt) -> list[int]:
    """The numbers of a statement's lines, with its decorators but without any docstring."""
    numbers = set(line_numbers(statement))
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            numbers -= set(line_numbers(node.body[0])) - {node.lineno}
    return sorted(numbers)


def _compared(exercise: Exercise, own: list[str], model: list[str], screen: Screen) -> list[str]:
    """The two versions side by side if both fit whole, and otherwise one above the other."""
    titles = [_("Yours"), _("Model solution")]
    # A signature is often the longest line, so one that they share goes above both columns.
    signature, texts = f"{exercise.signature}\n", ["\n".join(own), "\n".join(model)]
    shared = signature if all(signature in text for text in texts) else ""
    left, right = (
        [title, *text.replace(shared, "", 1).splitlines()]
        for title, text in zip(titles, texts, strict=True)
    )
    column = max(map(width, left))
    if column + len(_DIVIDER) + max(map(width, right)) >= screen.columns:
        above, below = (screen.paint(title, "cyan") for title in titles)
        return ["", above, *own, "", below, *model]
    rows = [
        f"{mine}{' ' * (column - width(mine))}{_DIVIDER}{theirs}".rstrip()
        for mine, theirs in zip_longest(left, right, fillvalue="")
    ]
    return [*shared.splitlines(), "", screen.paint(rows[0], "cyan"), *rows[1:]]
