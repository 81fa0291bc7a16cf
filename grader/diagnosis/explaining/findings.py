"""The outcome of a diagnosis: its sentences, and the places that they name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from grader.checks.verdict import Verdict
from grader.i18n import _
from grader.records.calls import Place, is_cell
from grader.records.results import Diagnosis

WHERE = "{place}"  # stands in a sentence for the finding's places
EVIDENCE = "{evidence}"  # and this for its `evidence`


@dataclass(frozen=True)
class Finding:
    """Something that a run of the student's code has shown, in the current language."""

    kind: str
    sentences: Sequence[str]
    places: Sequence[Place] = ()
    is_fault: bool = True  # the fault lies at those places
    evidence: Place | None = None  # another place, where the evidence is

    @property
    def lines(self) -> list[str]:
        """The sentences, with the places written out."""
        where = ", ".join(map(_in_words, self.places))
        evidence = _in_words(self.evidence) if self.evidence else ""
        return [one.replace(WHERE, where).replace(EVIDENCE, evidence) for one in self.sentences]


@dataclass(frozen=True)
class Explanation:
    """What is added to the feedback on one failed exercise."""

    findings: Sequence[Finding] = ()  # the most useful first
    home: Place | None = None  # where the exercise is defined
    refutes_mistake: bool = False  # the verdict's known mistake fitted its few calls by chance

    def corrected(self, verdict: Verdict) -> Verdict:
        """The verdict, without a known mistake that further calls have ruled out."""
        return replace(verdict, mistake=None) if self.refutes_mistake else verdict

    @property
    def lines(self) -> list[str]:
        """What the student reads."""
        return [line for finding in self.findings for line in finding.lines]

    @property
    def record(self) -> Diagnosis | None:
        """What results.json keeps. It has a line if one line of the exercise's source is blamed."""
        if not self.findings:
            return None
        blamed = next((one.places for one in self.findings if one.places and one.is_fault), ())
        is_here = self.home and [place.source for place in blamed] == [self.home.source]
        return Diagnosis(self.findings[0].kind, blamed[0].line if is_here else None)

    def moved(self, to: Mapping[Place, Place]) -> "Explanation":
        """The same explanation, for the same code on other lines."""
        findings = []
        for one in self.findings:
            places = [to.get(place, place) for place in one.places]
            evidence = one.evidence and to.get(one.evidence, one.evidence)
            findings.append(replace(one, places=places, evidence=evidence))
        return replace(self, findings=findings, home=self.home and to.get(self.home, self.home))


def _in_words(place: Place) -> str:
    if place.source.isidentifier() or is_cell(place.source):
        return str(place)
    # The cells of a running notebook have no numbers.
    return _("line {line} of its cell", line=place.line)
