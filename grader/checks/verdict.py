"""What a student is told about one exercise."""

import traceback
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.checks.compare import Mismatch
from grader.checks.describe import show, show_call
from grader.checks.handles import MissingAttribute
from grader.checks.trial import Trial
from grader.i18n import N_, _, current_language, say
from grader.records.calls import Call, Fault, Place
from grader.records.results import Item, Outcome
from grader.records.topic import Exercise, Mistake


@dataclass(frozen=True)
class Verdict:
    """The outcome of all the checks of one exercise, and the feedback on it."""

    exercise: Exercise
    outcome: Outcome
    trial: Trial | None = None  # the first that did not pass
    mistake: Mistake | None = None
    signature: str | None = None
    trials: Sequence[Trial] = ()  # all that were run
    helpers: Sequence[str] = ()  # earlier exercises that the reference answered for

    @classmethod
    def of(cls, exercise: Exercise, trials: Sequence[Trial]) -> "Verdict":
        """What these trials come to, before any mistake is named."""
        failed = [trial for trial in trials if trial.outcome is not Outcome.PASSED]
        if not failed:
            return cls(exercise, Outcome.PASSED if trials else Outcome.GRADER_ERROR, trials=trials)
        if any(check.points for check in exercise.checks):
            # A check that broke leaves the score unknown, and one with no points costs them all.
            failed.sort(key=lambda t: (t.outcome is not Outcome.GRADER_ERROR, t.check.points > 0))
        verdict = cls(exercise, failed[0].outcome, failed[0], trials=trials)
        if verdict.score and verdict.outcome is Outcome.UNATTEMPTED:
            return replace(verdict, outcome=Outcome.WRONG)
        return verdict

    @property
    def score(self) -> float:
        """The points earned. Checks with points earn theirs only if all the others pass."""
        if self.outcome is Outcome.PASSED:
            return self.exercise.points
        required = (trial for trial in self.trials if not trial.check.points)
        if any(trial.outcome is not Outcome.PASSED for trial in required):
            return 0.0
        return float(sum(trial.earned for trial in self.trials))

    @property
    def scores(self) -> list[str]:
        """A line for each check that measured a figure or lost points of its own."""
        if self.trial and (not self.trial.check.points or self.outcome is Outcome.UNATTEMPTED):
            return []
        return [self._score_line(t) for t in self.trials if t.measured or t.earned < t.check.points]

    def lines(self, *, reveal: bool) -> list[str]:
        """What went wrong, and then the advice."""
        return [*self.findings(reveal=reveal), *filter(None, [self.advice])]

    @property
    def advice(self) -> str:
        """The explanation of the known mistake that was recognised, if one was."""
        return say(self.mistake.explanation) if self.mistake else ""

    def findings(self, *, reveal: bool) -> list[str]:
        """What went wrong. Without `reveal`, a hidden check's inputs and results stay hidden."""
        trial = self.trial
        if trial is None:
            return []
        if self.outcome is Outcome.GRADER_ERROR:
            apology = _("The grader failed here. This says nothing about your code.")
            return [apology, _grader_error_text(trial)] if reveal else [apology]
        if trial.fault and self.outcome in (Outcome.UNATTEMPTED, Outcome.UNREADABLE):
            return [trial.fault.cause, *_quote(trial, reveal)]
        if trial.measured:  # `scores` says it all
            return []
        label = say(trial.check.label)
        if trial.check.public or reveal:
            lines = [_("Check: {label}", label=label), *self._full_failure(trial)]
        else:
            lines = [_("Hidden check: {label}", label=label), *self._hidden_failure(trial)]
        return [line for line in lines if line]

    @property
    def place(self) -> Place | None:
        """The line of the student's code where the failed call stopped, if it is known."""
        return self.trial.fault.place if self.trial and self.trial.fault else None

    @property
    def call(self) -> Call | None:
        """The call that `lines` quotes."""
        trial = self.trial
        if trial is None or not trial.calls:
            return None
        return trial.calls[trial.quoted[-1]]

    def item(self) -> Item:
        """The verdict for a gradebook."""
        lines = [*self.scores, *self.lines(reveal=False)]
        if self.helpers:
            names = ", ".join(f"`{name}`" for name in self.helpers)
            note = N_("It was marked with a right {names}, so that mistake costs you only once.")
            lines.insert(0, _(note, names=names))
        if self.place and self.trial and self.trial.check.public:
            lines.append(_("At {place}.", place=self.place))
        is_hidden = self.trial is not None and not self.trial.check.public
        has_detail = is_hidden or self.outcome is Outcome.GRADER_ERROR
        return Item(
            topic=self.exercise.topic,
            name=self.exercise.name,
            kind="code",
            outcome=self.outcome,
            score=self.score,
            max_score=self.exercise.points,
            mistake=self.mistake.name if self.mistake else None,
            message="\n".join(lines),
            detail="\n".join(self.lines(reveal=True)) if has_detail else "",
            signature=self.signature,
        )

    def _score_line(self, trial: Trial) -> str:
        earned, most = f"{trial.earned:g}", f"{trial.check.points:g}"
        points = _("{earned} of {points} points", earned=earned, points=most)
        measured = trial.measured
        if measured is None:
            return f"{points}: {say(trial.check.label)}"
        line = f"{points}: {self._translated(measured.name)} = {measured.figure:.4g}."
        if measured.next_tier:
            figure, more = (f"{number:g}" for number in measured.next_tier)
            line += " " + _("{figure} would earn {points}.", figure=figure, points=more)
        return line

    def _translated(self, message: str) -> str:
        return self.exercise.messages.get(current_language(), {}).get(message, message)

    def _full_failure(self, trial: Trial) -> list[str]:
        """Describe a failure in full: the call, its result and what was expected."""
        if not trial.calls:
            return [self._message(trial, reveal=True)]
        if trial.fault:
            lead = _loading_note(trial.fault) or show_call(trial.calls[-1])
            return [lead, trial.fault.cause, *_quote(trial, True)]
        error, message = trial.error, self._message(trial, reveal=True)
        # The value at fault may come from any of the calls, or be worked out from several.
        lines = [*(_result_line(trial, index) for index in trial.quoted), message]
        if isinstance(error, MissingAttribute) and error.actual is not None:
            return [show_call(trial.calls[trial.quoted[-1]]), error.reason]
        if not isinstance(error, Mismatch):
            return lines
        if error.has_expected:
            wanted = show(error.expected)
            if trial.source is None:
                found = _("Found {got}, expected {wanted}", got=show(error.actual), wanted=wanted)
                lines.append(found)
            else:
                lines[0] = _("{result}, expected {wanted}", result=lines[0], wanted=wanted)
        return [*lines, f"{error.reason} {error.specifics}".strip()]

    def _hidden_failure(self, trial: Trial) -> list[str]:
        """Describe a hidden check's failure without its inputs or results."""
        if trial.fault:
            return [_loading_note(trial.fault), trial.fault.cause]
        reason = trial.error.reason if isinstance(trial.error, Mismatch) else ""
        if self.call and self.call.operation == "arguments_after":
            reason = _("It leaves its arguments with other values than they should have.")
        return [self._message(trial, reveal=False), reason]

    def _message(self, trial: Trial, *, reveal: bool) -> str:
        error = trial.error
        message = str(error.args[0]) if error and error.args else ""
        # A message built at run time may quote hidden inputs; one written out in the check cannot.
        frames = traceback.walk_tb(error.__traceback__ if error else None)
        if not reveal and not any(message in frame.f_code.co_consts for frame, _line in frames):
            return ""
        return self._translated(message)


def _result_line(trial: Trial, index: int) -> str:
    """One call of a trial, with what came of it."""
    call, got = show_call(trial.calls[index]), show(trial.replies[index].value)
    if trial.calls[index].operation == "arguments_after":
        return _("{call} left its arguments as {got}", call=call, got=got)
    return _("{call} returned {got}", call=call, got=got)


def _quote(trial: Trial, reveal: bool) -> list[str]:
    if trial.fault and trial.fault.quote and (reveal or trial.check.public):
        return [trial.fault.quote]
    return []


def _loading_note(fault: Fault) -> str:
    return _("It needs a statement outside your functions, which failed.") if fault.loading else ""


def _grader_error_text(trial: Trial) -> str:
    if trial.fault:
        return f"{trial.fault.cause} {trial.fault.quote}".strip()
    code = trial.check.run.__code__
    if trial.error is None:
        return f"{code.co_filename}:{code.co_firstlineno}: the check never calls `student`."
    frames = traceback.extract_tb(trial.error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == code.co_filename]
    line = lines[-1] if lines else code.co_firstlineno
    return f"{code.co_filename}:{line}: {type(trial.error).__name__}: {trial.error}"
