"""What a diagnosis comes to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from grader.i18n import _
from grader.records.calls import Place
from grader.records.results import Diagnosis

WHERE = "{place}"  # stands in a sentence for the finding's places
EVIDENCE = "{evidence}"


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
        return [
            sentence.replace(WHERE, where).replace(EVIDENCE, evidence)
            for sentence in self.sentences
        ]


@dataclass(frozen=True)
class Explanation:
    """What is added to the feedback on one failed exercise."""

    findings: Sequence[Finding] = ()  # the most useful first
    home: Place | None = None  # where the exercise is defined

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
        findings = [
            replace(
                f,
                places=[to.get(p, p) for p in f.places],
                evidence=f.evidence and to.get(f.evidence, f.evidence),
            )
            for f in self.findings
        ]
        return Explanation(findings, self.home and to.get(self.home, self.home))


def _in_words(place: Place) -> str:
    if place.source.isidentifier() or place.source.isdecimal():
        return str(place)
    return _(
        "line {line} of its cell", line=place.line
    )  # a running notebook's cells have no number
