"""Chooses which of one student's files to grade, and puts their code and answers together."""

import re
from collections.abc import Collection, Sequence

from grader.i18n import _
from grader.records.calls import Code
from grader.records.submission import Flag, accept_line
from grader.submissions.candidates import (
    ANSWER_LINE,
    File,
    candidates,
    combine,
    imported_by,
    is_earlier,
)
from grader.submissions.entries import EARLIER_ATTEMPT, Fate
from grader.submissions.exercises import defined, worked
from grader.submissions.expected import ANSWERS, ExpectedWork


class Choice:
    """The files that are graded for each target, which is a topic or the typed answers.

    `accepted` holds the paths that the instructor chose among files that disagree.
    """

    def __init__(
        self, files: Sequence[File], expected: ExpectedWork, accepted: Collection[str]
    ) -> None:
        self.files, self.expected = files, expected
        self.chosen: dict[str, list[File]] = {}  # by target
        self.undecided: dict[File, str] = {}  # the files that disagree, each with its target
        self.unreadable: dict[str, str] = {}  # by target, the reason for the student
        self.flags: list[Flag] = []
        for target in expected.targets:
            self._choose(target, accepted)
        main = [file for group in self.chosen.values() for file in group]
        self._helpers = _helpers([f for f in files if f not in self.undecided], main, expected)
        used = {*main, *imported_by(main, self._helpers)}
        self.graded = [file for file in files if file in used]

    def code(self) -> Code:
        """The chosen files and notebooks, with every other module that they might import."""
        modules = {name: file.cells[0] for name, file in self._helpers.items()}
        notebooks: dict[File, list[str]] = {}  # with the exercises that each was chosen for
        for topic, exercises in self.expected.functions.items():
            for file in self.chosen.get(topic, ()):
                if file.kind == "python":
                    modules[topic] = file.cells[0]
                else:
                    notebooks.setdefault(file, []).extend(exercises)
        cells: list[str] = []
        done: set[str] = set()
        for file, names in notebooks.items():
            # They run as one, so a later notebook's stubs must not replace an earlier one's work.
            cells += ["" if defined(c, done) and not defined(c, names) else c for c in file.cells]
            if len(notebooks) > 1:
                done |= worked(file.cells, names)
        return Code(modules, tuple(cells))

    def answers(self, code: Code) -> str:
        """The typed answers as one text, with the stamp of any notebook that is not in `code`."""
        files = self.chosen.get(ANSWERS, [])
        left_out = [cell for file in files for cell in file.cells if cell not in code.cells]
        stamps = [line for cell in left_out for line in re.findall(r"(?m)^# mldrills .*", cell)]
        return "\n".join([*(file.answers for file in files), *stamps])

    def is_complete(self, target: str) -> bool:
        """Whether the chosen files leave no exercise of `target` unwritten, or no answer blank."""
        files = self.chosen.get(target, [])
        if target == ANSWERS:
            typed = {label for file in files for label in file.labels}
            listed = (label for file in files for label in ANSWER_LINE.findall(file.answers))
            return bool(typed) and typed.issuperset(map(str.lower, listed))
        names = self.expected.functions[target]
        return worked((cell for file in files for cell in file.cells), names) == set(names)

    def fate(self, file: File) -> Fate:
        """What became of one of the files."""
        path = file.entry.path
        if targets := [target for target, group in self.chosen.items() if file in group]:
            return Fate(path, "graded", ", ".join(targets))
        if file in self.graded:
            return Fate(path, "graded", "imported by a graded file")
        if target := self.undecided.get(file):
            return Fate(path, "unmatched", f"one of several different files for {target}")
        if file.error:
            return Fate(path, "unmatched", file.error)
        if any(other.saved_by is file.entry for other in self.files):
            return Fate(path, "opened", "the files that it writes are listed")
        for target, (one, *_more) in self.chosen.items():
            if candidates(target, [file], self.expected):
                if is_earlier(file, one):
                    return Fate(path, "ignored", EARLIER_ATTEMPT)
                return Fate(path, "ignored", f"the work is in {one.entry.path}")
        if file.stem in self.expected.other_topics or file.stem == ANSWERS:
            return Fate(path, "ignored", "not asked for")
        return Fate(path, "unmatched", "nothing that the assignment asks for was found in it")

    def _choose(self, target: str, accepted: Collection[str]) -> None:
        found = candidates(target, self.files, self.expected)
        if not found:
            return
        found = (
            [file for file in found if file.entry.path in accepted]
            or [file for file in found if file.saved_by and file.saved_by.path in accepted]
            or found
        )
        together = combine(target, found, self.expected)
        if not together:
            paths = ", ".join(f"`{file.entry.path}`" for file in found)
            line = accept_line(found[-1].entry.path)
            message = f"Different files could be {target}: {paths}. Choose one, as in `{line}`."
            self.flags.append(Flag("which_file", message, holds=True))
            self.unreadable[target] = _(
                "Different files could be your work here: {files}. Your instructor will decide.",
                files=", ".join(file.entry.name for file in found),
            )
            self.undecided |= dict.fromkeys(found, target)
        elif together[0].error:
            self.unreadable[target] = together[0].error
        else:
            self.chosen[target] = together


def _helpers(
    files: Sequence[File], graded: Sequence[File], expected: ExpectedWork
) -> dict[str, File]:
    """The other Python files by import name. If names clash, the latest and nearest wins."""
    beside = {file.entry.folder for file in graded}
    notebooks = {file.entry.name for file in graded if file.kind == "notebook"}
    by_name: dict[str, list[File]] = {}
    for file in files:
        if file.kind == "python" and not file.error and file.stem not in expected.functions:
            spelt = re.match(r"\w*", file.entry.base)
            name = spelt[0] if spelt and spelt[0].lower() == file.stem else file.stem
            by_name.setdefault(name, []).append(file)

    def rank(file: File) -> tuple[float, bool, bool]:
        # Running a notebook overwrites the files that it writes.
        is_rewritten = bool(file.saved_by and file.saved_by.name in notebooks)
        return file.entry.order, is_rewritten, file.entry.folder in beside

    helpers = {}
    for name, same_name in by_name.items():
        best = [file for file in same_name if rank(file) == max(map(rank, same_name))]
        texts = {tuple(file.cells[0].rstrip().splitlines()) for file in best}
        if name.isidentifier() and len(texts) == 1:
            helpers[name] = best[0]
    return helpers
