"""Reading answers.txt: who it says it is from, and what was typed for each label."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from grader.problems.typed import MOST_CHARACTERS, unclosed
from grader.problems.typed_text import tidy

MOST_LINES = 5000

_STUDENT = re.compile(
    r"(?:student(?:[ _-]?(?:id|number|no\.?))?|id|학번|학생(?: ?(?:번호|id))?)"
    r"(?: ?[=:,;] ?| (?=\S*[0-9]\S*$)|$)(.*)",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?:(?:student )?name|이름|성명) ?[=:]", re.IGNORECASE)
_NUMBER = r"(?:[-*•] )?(?:q|question|problem|문제|문항)?[ .]*\(?(?P<number>[0-9]{1,3})번?"
_LABELS = [
    re.compile(_NUMBER + form + " ?(?P<answer>.*)", re.IGNORECASE)
    for form in (
        # 1a =, 1A:, 1(a) =, 1-a =, 4 =
        r"[-._) ]*(?:\(?(?P<letter>[a-z])\)?)?[.)]? ?(?:=>|->|[=:≈→])",
        # 4.b, 4.a,c and 4(b), with nothing after them
        r"(?P<letter>)(?:\.(?=[a-z](?:, ?[a-z])*$)|(?=\([a-z]\)(?:, ?\([a-z]\))*$))",
        # 1a) 3, 1(a) 3, 1a. 3, 1a 3, 1a,3
        r"[-._]?\(?(?P<letter>[a-z])(?:\)\.?|\.(?![0-9])|[,;]| |$)",
        # 1 (a) 3
        r"\.? \((?P<letter>[a-z])\) (?!\(?[a-z]\b)",
        # 4) b, 4. b, 4 b and 4,b, but not 4.5, 4,5 or 4 / 5
        r"(?P<letter>)(?:\)|\.(?![0-9]|$)|[,;](?=[a-z])| (?![*/+^]|- ))",
    )
]


@dataclass(frozen=True)
class AnswerFile:
    """The student IDs and the answers that were read from an answers.txt."""

    ids: tuple[str, ...]  # each different ID that it gives
    answers: Mapping[str, str]  # by label, such as `1a`; blank ones are left out
    repeated: Mapping[str, tuple[str, ...]]  # labels with several texts, which `answers` leaves out
    unread: Mapping[int, str]  # the lines that were not understood, by number

    @property
    def student(self) -> str | None:
        """The first ID that the file gives, if any."""
        return self.ids[0] if self.ids else None

    def typed(self, label: str) -> tuple[str, ...]:
        """Everything typed for a label. `4a` also answers a problem 4 that has one part."""
        found: list[str] = []
        for name in (label, f"{label}a"):
            found += [self.answers[name]] if name in self.answers else self.repeated.get(name, ())
        return tuple(dict.fromkeys(found))


def read_answers(text: str) -> AnswerFile:
    """Sort the lines of an answers.txt into IDs, labelled answers and lines not understood."""
    ids: list[str] = []
    typed: dict[str, dict[str, None]] = {}
    unread: dict[int, str] = {}
    waiting = None  # a label left blank on the line above, whose answer may be on this one
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    for number, line in _logical_lines(lines[:MOST_LINES]).items():
        label, answer = waiting, line
        waiting = None
        if student := _STUDENT.fullmatch(line):
            ids.append(student[1].strip("\"' "))
        elif found := _labelled(line):
            label = f"{int(found['number'])}{(found['letter'] or '').lower()}"
            answer = found["answer"]
        if student or _NAME.match(line):
            continue
        if not answer.strip("_?.-=\"' "):  # nothing, a placeholder or a ruled line
            waiting = label
        elif label:
            typed.setdefault(label, {})[answer] = None
        else:
            unread[number] = line
    unread |= {number: raw[:MOST_CHARACTERS] for number, raw in lines[MOST_LINES : MOST_LINES + 1]}
    return AnswerFile(
        ids=tuple(dict.fromkeys(filter(None, ids))),
        answers={label: next(iter(texts)) for label, texts in typed.items() if len(texts) == 1},
        repeated={label: tuple(texts) for label, texts in typed.items() if len(texts) > 1},
        unread=unread,
    )


def _labelled(line: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(line) for form in _LABELS)), None)


def _logical_lines(lines: list[tuple[int, str]]) -> dict[int, str]:
    """Strip comments, and join a line inside brackets, such as a matrix row, to the one above."""
    whole: dict[int, str] = {}
    above = 0
    for number, raw in lines:
        # The line is cut well past the limit, so that a too long answer is still refused.
        line = tidy(" ".join(raw.split())[: 2 * MOST_CHARACTERS]).partition("#")[0].strip()
        start = whole.get(above, "")
        inside = len(start) <= MOST_CHARACTERS and unclosed(start) > 0
        if inside and re.match(r"[-(\[0-9.)\]]", line) and not _labelled(line):
            whole[above] = f"{start} {line}"
        elif line:
            whole[number] = line
            above = number
    return whole
