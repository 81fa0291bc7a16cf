"""What `watch` shows: how every function stands, and the one that the student is on."""

from grader.i18n import _
from grader.student.checking.results import Result, current
from grader.student.display.screen import Screen
from grader.student.display.summary import answers_result, handout_notes, last_step, solution_offer
from grader.student.workspace.hints import next_hint
from grader.student.workspace.workspace import Workspace

Key = tuple[str, str]  # a topic and a function


class Board:
    """The state behind the `watch` screen: each topic's results, and the current function."""

    def __init__(self, workspace: Workspace, start: str | None) -> None:
        self.workspace = workspace
        self.results: dict[str, list[Result]] = {name: [] for name in workspace.topic_names}
        self.focus = start  # the topic that was saved last
        self._edited: Key | None = None
        self._skipped: set[Key] = set()
        self._newly_passed: list[str] = []
        self._hints: dict[Key, list[str]] = {}
        self.read_answers()

    def read_answers(self) -> None:
        """Read answers.txt again, if this is a handout with typed answers."""
        kit = self.workspace.kit
        self._answers = answers_result(self.workspace) if kit and kit.labels else None

    def saved(self, topic: str | None) -> None:
        """Note that a file was saved, and move the focus to its topic if it has one."""
        self._newly_passed = []
        if topic and topic != self.focus:
            self.focus, self._edited = topic, None

    def record(self, topic: str, results: list[Result]) -> None:
        """Store a topic's new results, and note which functions were edited or now pass."""
        pairs = list(zip(self.results[topic], results, strict=False))
        self.results[topic] = results
        # A function that passes only because its file now loads is not announced as newly passing.
        self._newly_passed += [
            new.name
            for old, new in pairs
            if new.passed and not old.passed and (new.digest != old.digest or not old.whole_file)
        ]
        edited = [new for old, new in pairs if new.digest != old.digest and not new.passed]
        if edited and topic == self.focus:
            self._edited = _key(edited[0])
            self._skipped.discard(self._edited)

    def step(self) -> Result | None:
        """Return the unfinished function that was last edited, or else the next one not skipped."""
        unfinished = [r for results in self.results.values() for r in results if not r.passed]
        if self._skipped.issuperset(map(_key, unfinished)):
            self._skipped.clear()
        wanted = [result for result in unfinished if _key(result) not in self._skipped]
        if edited := next((result for result in wanted if _key(result) == self._edited), None):
            return edited
        return current(
            self.workspace,
            self.workspace.topic_names,
            lambda name: [r for r in self.results[name] if _key(r) not in self._skipped],
            self.focus,
        )

    def skip(self) -> None:
        """Put off the current function, or its whole file if that does not load."""
        if step := self.step():
            self.focus, self._edited, self._newly_passed = step.topic, None, []
            self._skipped.update(map(_key, self.results[step.topic] if step.whole_file else [step]))

    def hint(self) -> None:
        """Reveal one more hint for the current function."""
        step = self.step()
        if step and not step.whole_file:
            exercise = self.workspace.topic(step.topic).exercise(step.name)
            self._hints[_key(step)] = next_hint(self.workspace, exercise)

    def lines(self, screen: Screen, waiting: list[str], under_way: str | None) -> list[str]:
        """Return the whole screen.

        `waiting` lists the topics still to be checked, and `under_way` is the function that is
        being checked now, if that is known.
        """
        total = screen.total(self.results) if all(self.results.values()) else ""
        table = screen.progress(self.results)
        table += screen.notes(self.results.get(self.focus or "", ()))
        table += handout_notes(self.workspace, self._answers, screen)
        step = self.step()
        if waiting and (step is None or step.topic in waiting or self.focus in (None, *waiting)):
            work = [_("Checking {name} ...", name=under_way or waiting[0])]
        elif step is None:
            work = last_step(self.workspace, self._answers, screen)
        else:
            work = screen.failures([step])[:-1] or screen.next_step(step)
            if not step.whole_file and (hints := self._hints.get(_key(step))):
                work += ["", *screen.hints(hints)]
        news = screen.failures([self._answers]) if self._answers else []
        if self._newly_passed:
            passed = _("Now passing: {names}", names=", ".join(self._newly_passed))
            offer = solution_offer(self.workspace, self._newly_passed, screen)
            news = [screen.paint(f"✓ {passed}", "green"), *offer, "", *news]
        keys = _("Save a file to recheck it.   h: hint   n: next   q: quit")
        rest = ["", *news, *work, "", screen.paint(keys, "dim")]
        # On a short screen, drop the table so that the current function stays visible.
        if len(table) + len(rest) >= screen.rows - 1:
            table = []
        return [total, *table, *rest]


def _key(result: Result) -> Key:
    return result.topic, result.name
