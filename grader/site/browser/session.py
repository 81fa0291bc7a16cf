"""One Python in a browser's worker: the unpacked handout, and the requests of the page."""

import json
import sys
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

from grader.errors import InputError
from grader.i18n import speaking
from grader.site.browser.clock import BrowserWatchdog
from grader.site.browser.packages import FetchFirst, Packages
from grader.student.workspace.startup import set_libraries_up
from grader.student.workspace.workspace import Handout


class Session:
    """What every command is given. `send` passes JSON text to the page while a command runs."""

    def __init__(self, root: str, language: str, send: Callable[[str], None]) -> None:
        set_libraries_up()
        self.handout = handout = Handout(Path(root), language)
        self.time_limit = BrowserWatchdog(handout.folder, handout.limits)
        self.packages = Packages(handout.packages or ())
        self._send = send
        self.kept = ExitStack()  # what a command leaves open for as long as it is repeated
        self._last_command = ""
        # answers.txt and written.txt, as they are before anything is filled in.
        self.forms = {path.name: path.read_text("utf-8") for path in handout.root.glob("*.txt")}
        sys.meta_path.append(self.packages)

    def answer(self, command: str, arguments: str, tried: str) -> str:
        """Run a command. The JSON reply has its `result`, an `error`, or packages to `fetch`."""
        if command != self._last_command:
            self.kept.close()
        self._last_command = command
        module, _dot, name = command.rpartition(".")
        function = getattr(import_module(f"{__package__}.{module}"), name)
        self.packages.missed, self.packages.tried = set(), set(json.loads(tried))
        try:
            with speaking(self.handout.language):
                result = function(self, **json.loads(arguments))
            self.packages.fetch_missed()
        except FetchFirst as wanted:
            return json.dumps({"fetch": wanted.args})
        except InputError as error:
            return json.dumps({"error": str(error)})
        return json.dumps({"result": result})

    def report(self, progress: object) -> None:
        """Tell the page something before the command has ended."""
        self._send(json.dumps(progress))

    def save_code(self, code: Mapping[str, str]) -> None:
        """Put the text of each topic into the handout's `exercises/`."""
        for topic, text in code.items():
            self.handout.file(topic).write_bytes(text.encode(errors="replace"))
