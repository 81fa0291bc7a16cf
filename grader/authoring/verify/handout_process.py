"""The script that `verify` runs to check handouts. It has only a kit's copy of the engine.

Its arguments are that engine's zip, a file for one line of JSON on each topic, and the topics.
Each topic's handout is a folder of that name in the working directory.
"""

import json
import sys
from contextlib import chdir
from pathlib import Path


def _failure(topic: str) -> str:
    """Why the work in a topic's handout does not pass, or "" if it does."""
    from grader.errors import InputError
    from grader.student.checking.checker import Checker, watchdog_for
    from grader.student.workspace.workspace import Handout

    try:
        with chdir(topic):
            handout = Handout(Path.cwd())
            checker = Checker(handout, watchdog_for(handout))
            results = checker.check_topic(topic)
            checker.close()
    except InputError as error:
        return error.cause
    return next(("\n".join([f"`{r.name}`:", *r.lines]) for r in results if not r.passed), "")


def _main(engine: str, report: str, *topics: str) -> None:
    sys.path.insert(0, engine)
    from grader.student.workspace.bytecode import cache_bytecode
    from grader.student.workspace.startup import set_libraries_up

    cache_bytecode()
    set_libraries_up()
    with Path(report).open("a", encoding="ascii") as lines:
        for topic in topics:
            print(json.dumps(_failure(topic)), file=lines, flush=True)


if __name__ == "__main__":
    _main(*sys.argv[1:])
