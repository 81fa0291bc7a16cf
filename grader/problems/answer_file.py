"""Reading answers.txt: who it says it is from, and what was typed for each label."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from grader.problems.typed import MOST_CHARACTERS, unclosed
from grader.problems.typed_text import tidy

MOST_LINES = 5000
_MOST_BELOW = 26  # lines under an answer that may name more options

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
# Lines that look labelled, but may be a row of a matrix: `4 7`, `(4 7)`, `4. 7.`, `21)`, `2 pi`.
_MAYBE_ROW = re.compile(r"\(?[0-9]+(?: (?![=:≈→]|->|\(?[a-zA-Z]\b(?!-))\S.*|\. .*\.[\])]*|\)+)")
_MATHS_WORDS = re.compile(r"\\(?:begin|end)\{\w+\}|\\[a-z]+|np\.\w+|array|sqrt|exp|log|ln|pi|abs")
_NAMED_ENTRY = re.compile(r"[^\W\d][\w{}()]* ?[=:]")
_UNFINISHED = tuple(",;=≈+-*/×·^&([{")


@dataclass(frozen=True)
class AnswerFile:
    """The student IDs and the answers that were read from an answers.txt."""

    ids: tuple[str, ...]  # each different ID that it gives
    answers: Mapping[str, str]  # by label, such as `1a`; blank ones are left out
    repeated: Mapping[str, tuple[str, ...]]  # labels with several texts, which `answers` leaves out
    unread: Mapping[int, str]  # the lines that were not understood, by number
    below: Mapping[str, list[str]]  # by label, those of them that stand under its answer

    @property
    def student(self) -> str | None:
        """The first ID that the file gives, if any."""
        return self.ids[0] if self.ids else None

    @property
    def labels(self) -> list[str]:
        """Every label that has an answer."""
        return [*self.answers, *self.repeated]

    def typed(self, label: str) -> tuple[str, ...]:
        """Everything typed for a label. `4a` also answers a problem 4 that has one part."""
        found: list[str] = []
        for name in (label, f"{label}a"):
            found += [self.answers[name]] if name in self.answers else self.repeated.get(name, ())
        return tuple(dict.fromkeys(found))

    def lines_below(self, label: str) -> list[str]:
        """The lines under a label's answer that were not taken as part of it."""
        return [*self.below.get(label, ()), *self.below.get(f"{label}a", ())][:_MOST_BELOW]


@dataclass
class _Entry:
    """One label with its answer, which may go on over the lines below."""

    label: str
    has_sign: bool  # written `4 = b`, rather than `4 b`
    text: str = ""
    last_row: str = ""
    starts_below: bool = False
    below: list[str] = field(default_factory=list)

    def add(self, line: str) -> None:
        """Append a line. Unless it carries on a formula, a semicolon keeps it apart as a row."""
        if len(self.text) <= MOST_CHARACTERS:  # past that, it is refused anyway
            carries_on = self.text.endswith(_UNFINISHED) or line[0] in "=≈*/×·^)]},"
            self.text += (" " if carries_on else "; ") + line if self.text else line
        self.last_row = line

    def goes_on_with(self, line: str, after_gap: bool, numbers: Collection[int]) -> bool:
        """Whether a line is more of this answer. `numbers` are those seen in lines like `3 =`."""
        is_open = unclosed(self.text) > 0 or self.text.count(r"\begin") > self.text.count(r"\end")
        wants_more = is_open or not self.text or self.text.endswith(_UNFINISHED)
        width = len(line.split())
        same_width = width == len(self.last_row.split()) > 1 and _is_maths(self.last_row)
        if self.below:
            return False
        if found := _labelled(line):  # a new answer, unless it is the next row of a matrix
            if not (_MAYBE_ROW.fullmatch(line) and _is_maths(line)):
                return False
            if not found["answer"]:
                return is_open
            if is_open or (self.has_sign and (wants_more or (self.starts_below and same_width))):
                return True
            plain_row = re.fullmatch(r"[^,;()\[\]=]*", self.last_row) and " - " not in self.last_row
            return (
                self.has_sign and same_width and bool(plain_row or int(found["number"]) in numbers)
            )
        if not self.text:
            return True
        if _NAMED_ENTRY.match(line):  # `Q: 2` goes on with `P: 1`
            return bool(_NAMED_ENTRY.search(self.text)) and bool(re.search("[0-9]", line))
        if re.search("[=:≈]", line[1:]) and line[0] not in "=≈":  # working, or a mistyped label
            return is_open
        return _is_maths(line) and (wants_more or same_width or self.starts_below or not after_gap)


def read_answers(text: str) -> AnswerFile:
    """Sort the lines of an answers.txt into IDs, labelled answers and lines not understood."""
    raw = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip()]
    lines = {number: line for number, whole in raw[:MOST_LINES] if (line := _cleaned(whole))}
    signed = filter(None, map(_LABELS[0].fullmatch, lines.values()))
    numbers = {int(found["number"]) for found in signed}
    ids: list[str] = []
    entries: list[_Entry] = []
    unread: dict[int, str] = {}
    entry = None  # the answer that this line may belong to
    for number, line in lines.items():
        if student := _STUDENT.fullmatch(line):
            ids.append(student[1].strip("\"' "))
        if student or _NAME.match(line) or _is_blank(line):
            entry = None
        elif entry and entry.goes_on_with(line, number - 1 not in lines, numbers):
            entry.add(line)
        elif (found := _labelled(line)) and not _is_sentence(found, numbers):
            label = f"{int(found['number'])}{(found['letter'] or '').lower()}"
            entry = _Entry(label, has_sign=found.re is _LABELS[0] or bool(found["letter"]))
            entry.starts_below = _is_blank(found["answer"])
            if not entry.starts_below:
                entry.add(found["answer"])
            entries.append(entry)
        else:
            unread[number] = line
            if entry:
                entry.below.append(line)
    unread |= {number: line[:MOST_CHARACTERS] for number, line in raw[MOST_LINES : MOST_LINES + 1]}
    typed: dict[str, dict[str, None]] = {}
    for entry in entries:
        if entry.text:
            typed.setdefault(entry.label, {})[entry.text] = None
    return AnswerFile(
        ids=tuple(dict.fromkeys(filter(None, ids))),
        answers={label: next(iter(texts)) for label, texts in typed.items() if len(texts) == 1},
        repeated={label: tuple(texts) for label, texts in typed.items() if len(texts) > 1},
        unread=unread,
        below={entry.label: entry.below for entry in entries if entry.below},
    )


def _cleaned(line: str) -> str:
    # The line is cut well past the limit, so that a too long answer is still refused.
    short = re.sub(r"[ \t]+", " ", line)[: 2 * MOST_CHARACTERS]
    return tidy(short).partition("#")[0].strip()


def _is_blank(text: str) -> bool:
    """Whether it is nothing, a placeholder or a ruled line."""
    return not text.strip("_?.-=\"' ")


def _is_maths(line: str) -> bool:
    """Whether a line has no words, other than the names of functions."""
    return not re.search(r"[^\W\d_]{2}|[가-힣]", _MATHS_WORDS.sub(" ", line))


def _is_sentence(found: re.Match[str], numbers: Collection[int]) -> bool:
    """Whether it is text such as `3 points lie on it`, in a file that has a line `3 =`."""
    line = found[0]
    return int(found["number"]) in numbers and bool(re.match(r"[0-9]+ [^\W\d]{2,} [^\W\d]", line))


def _labelled(line: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(line) for form in _LABELS)), None)
