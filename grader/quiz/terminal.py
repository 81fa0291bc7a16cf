"""The quiz in a terminal.

Each part allows two tries, then the worked solution is shown. A missed problem is asked again.
"""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from grader.i18n import _, current_language
from grader.problems.asking import ask
from grader.problems.following import Earlier
from grader.problems.numbers import show_answer
from grader.problems.part_marks import feedback, mark_part, read_part
from grader.problems.problem import Problem
from grader.problems.typed import Unreadable
from grader.quiz.choosing import fresh_variant
from grader.quiz.record import read_record, write_record
from grader.quiz.schedule import Schedule
from grader.quiz.screen import QuizScreen
from grader.records.questions import Answer, Part, Question, Variant
from grader.render.text import to_plain

_MAX_REPEATS = 2
Result = Literal["first", "second", "missed"]


@dataclass
class Quiz:
    """One run of the terminal quiz, which keeps the score and what has been asked."""

    screen: QuizScreen
    seed: str
    record: Path | None = None  # where the learner's schedule is kept between quizzes
    _results: Counter[Result] = field(default_factory=Counter)
    _asked: dict[Problem, list[Variant]] = field(default_factory=dict)
    # The title of each problem that was missed when it was last asked.
    _missed: dict[Problem, str] = field(default_factory=dict)

    def run(self, problems: Sequence[Problem], count: int) -> None:
        """Ask `count` problems and repeat missed ones. Show the score, even after an early stop."""
        schedule = read_record(self.record) if self.record else Schedule()
        by_name = {str(problem): problem for problem in problems}
        to_repeat: dict[str, int] = {}  # with how often each has been repeated
        self.screen.say(
            _("Type a number, an expression such as 3/sqrt(2), or the letters of options."), "dim"
        )
        self.screen.say(_("Type ? to see the answer, or q to stop."), "dim")
        number = 0
        try:
            while count or to_repeat:
                name = schedule.next(list(by_name if count else to_repeat), time.time())
                problem, repeats = by_name[name], to_repeat.pop(name, 0)
                if not repeats:
                    count -= 1
                number += 1
                asked = self._asked.setdefault(problem, [])
                asked.append(fresh_variant(problem, asked, self.seed, number))
                question = ask(problem, asked[-1], current_language(), number)
                again = " (" + _("again") + ")" if schedule.status(name) == "missed" else ""
                self.screen.statement(
                    question, f"{number}/{number + count + len(to_repeat)}{again}"
                )
                results = self._ask_problem(problem, question)
                schedule.record(name, results == {"first"}, time.time())
                self._save(schedule)
                if "missed" in results and repeats < _MAX_REPEATS:
                    to_repeat[name] = repeats + 1
                    self.screen.say()
                    self.screen.say(_("This one will come back, drawn anew."), "yellow")
        except (EOFError, KeyboardInterrupt):
            self.screen.say()
        self._show_score()
        if self.record and self._results:
            mastered = sum(schedule.status(name) == "mastered" for name in by_name)
            self.screen.say(_("{count} of {total} mastered", count=mastered, total=len(by_name)))

    def _save(self, schedule: Schedule) -> None:
        try:
            if self.record:
                write_record(self.record, schedule)
        except OSError:  # a course on a shared drive may be read-only, and is still good to use
            self.screen.say(_("Progress cannot be saved in {file}", file=self.record), "yellow")
            self.record = None

    def _ask_problem(self, problem: Problem, question: Question) -> set[Result]:
        """Ask every part, show the solution, and return how the parts went."""
        earlier: dict[str, Earlier] = {}
        results = set()
        for part in question.parts:
            result = self._ask_part(question, part, earlier)
            results.add(result)
            self._results[result] += 1
            if result == "missed":
                self._missed[problem] = question.title
        if len(earlier) == len(question.parts):
            self._missed.pop(problem, None)
        self.screen.say()
        self.screen.say(_("How it is worked"), "bold")
        self.screen.markdown(question.solution)
        return results

    def _ask_part(self, question: Question, part: Part, earlier: dict[str, Earlier]) -> Result:
        """Ask one part, and return which try was right, or "missed".

        A missed part's key is shown, so only right answers are carried into later parts.
        """
        self.screen.part(part)
        # With only two options, a second try would always be right.
        tries: list[Result] = ["first"] if len(part.options) == 2 else ["first", "second"]
        for attempt in tries:
            given = self._read_answer(part)
            if given is None:
                break
            mark = mark_part(question, part, given, earlier)
            detail = feedback(part, given, mark, to_plain)
            if mark.earned:
                self.screen.verdict("✓", _("Right."), "bold green", detail)
                earlier[part.name] = Earlier(part, given, mark.unrounded)
                return attempt
            if attempt != tries[-1]:
                detail += " " + _("Try once more.")
            self.screen.verdict("✗", _("Not right."), "bold red", detail)
        self.screen.verdict("=", _("The answer is {answer}.", answer=show_answer(part)), "bold")
        for option in part.options:
            if option.explanation and option.letter in show_answer(part):
                self.screen.verdict(" ", f"({option.letter})", "blue", option.explanation)
        return "missed"

    def _read_answer(self, part: Part) -> Answer | None:
        """Prompt until an answer is readable. Return None if the student asks to see the key."""
        while True:
            typed = self.screen.line(f"{part.label} = ")
            try:
                return read_part(part, typed)
            except Unreadable as error:
                word = typed.lower()
                if word in ("q", "quit", "exit", "ㅂ", "종료"):  # ㅂ is q on a Korean keyboard
                    raise EOFError from None
                if word in ("?", "？"):
                    return None
                if word:
                    self.screen.verdict("?", error.cause, "yellow", _("That cost no try."))
                else:
                    self.screen.say(_("Type ? to see the answer, or q to stop."), "dim")

    def _show_score(self) -> None:
        if not self._results:
            return
        self.screen.heading(_("Your score"))
        self.screen.say(
            _(
                "Parts right: {right} of {total} ({second} on the second try).",
                right=self._results.total() - self._results["missed"],
                total=self._results.total(),
                second=self._results["second"],
            )
        )
        if self._missed:
            topics = " ".join(dict.fromkeys(problem.topic for problem in self._missed))
            titles = "; ".join(self._missed.values())
            self.screen.say(_("Still to master: {titles}", titles=titles))
            self.screen.say(f"  mldrills quiz {topics} --lang {current_language()}", "bold")
