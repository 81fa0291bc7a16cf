"""Canvas's download, whose files are named NAME_[LATE_]USER_UPLOAD_FILE."""

import re
from collections.abc import Collection
from dataclasses import replace

from grader.submissions.entries import Entry
from grader.submissions.layouts.bundle import Bundle, Owned

# A lookahead, because a name may end in digits and a file's own name may start with them.
_NUMBERS = re.compile(r"(?=_(\d+)_(?:(\d{1,18})_([^/]+)|((?:text|link)\.html))$)")
_ANONYMOUS = re.compile(r"(LATE_)?anon_([A-Za-z0-9]{5})_(\d{1,18})_([^/]+)")
# A quiz's uploads, with no underscore between the name and the user's number.
_QUIZ = re.compile(r"((?:(?!_\d+_\d+_)[^/])*?)(\d+)_question_\d+_(\d{1,18})_([^/]+)")


def is_name(name: str) -> bool:
    """Whether Canvas gave this name."""
    return bool(_NUMBERS.search(name) or _ANONYMOUS.fullmatch(name) or _QUIZ.fullmatch(name))


def owners(entries: list[Entry], known: Collection[str]) -> Owned:
    """Pair each entry with its owner. `known` are the roster's IDs of every kind."""
    for entry in entries:
        splits = list(_NUMBERS.finditer(entry.name))
        if found := _ANONYMOUS.fullmatch(entry.name):
            upload = replace(entry, name=found[4], order=int(found[3]), late=bool(found[1]))
            yield Bundle(f"anon_{found[2]}", f"anon_{found[2]}"), upload
        elif found := _QUIZ.fullmatch(entry.name):
            digits = found[2]
            # A name may end in the student's ID, which then runs into the user's number.
            cuts = (i for i in range(len(digits)) if digits[:i] in known and digits[i:] in known)
            cut = 0 if digits in known else next(cuts, 0)
            name, user = found[1] + digits[:cut], digits[cut:]
            upload = replace(entry, name=found[4], order=int(found[3]))
            yield Bundle(f"{name}_{user}", user, name), upload
        elif splits:
            found = max(
                splits, key=lambda one: (one[1] in known, _is_late(entry.name, one.start()))
            )
            late = _is_late(entry.name, found.start())
            name = entry.name[: found.start() - len("_LATE") if late else found.start()]
            upload = replace(entry, name=found[3] or found[4], order=int(found[2] or 0), late=late)
            yield Bundle(f"{name}_{found[1]}", found[1], name), upload
        else:
            yield None, entry


def _is_late(name: str, end: int) -> bool:
    return name[:end].endswith(("_LATE", "_late"))
