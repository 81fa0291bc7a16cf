"""The copy of its kit that a released notebook carries, so that it runs with no file beside it."""

import re
from base64 import b64encode

# The set-up cell, after its stamp. `runner/namespace.py` skips each statement that names the kit.
SET_UP = """import base64, pathlib, sys, tempfile

drills_kit = pathlib.Path("drills.kit").resolve()  # checks run in other folders too
drills_kit_data = ""
if drills_kit_data:  # a released notebook carries its own copy
    drills_kit = pathlib.Path(tempfile.mkdtemp(prefix="mldrills-"), "drills.kit")
    drills_kit.write_bytes(base64.b64decode(drills_kit_data))
sys.path.insert(0, str(drills_kit))
from grader.student.notebook import Drills

drills = Drills(drills_kit, globals())"""
_EMPTY = 'drills_kit_data = ""'
# A zip in base64 starts with UEsDB. In a notebook saved as HTML, tags come between it and its name.
_CARRIED = re.compile(r"(?s)(drills_kit_data.{1,200}?)UEsDB")
_AFTER_THE_KIT = "\"'\\&<\n"


def with_kit(source: str, kit: bytes) -> str:
    """The set-up cell's text with this kit in it. Any other text is returned as it is."""
    return source.replace(_EMPTY, f'drills_kit_data = "{b64encode(kit).decode()}"')


def without_kit(text: str) -> str:
    """The text as it was before `with_kit`. The kit is not the student's work."""
    kept, start = [], 0
    while found := _CARRIED.search(text, start):
        kept.append(text[start : found.end(1)])
        # On a megabyte, `find` is fifty times as fast as a regular expression.
        ends = (text.find(character, found.end()) for character in _AFTER_THE_KIT)
        start = min((end for end in ends if end >= 0), default=len(text))
    return "".join(kept) + text[start:]
