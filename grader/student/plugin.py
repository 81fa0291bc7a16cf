"""The plugin behind `pytest exercises/`: one test item for each function, and a summary."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from types import TracebackType
from typing import Any

import pytest

from grader.errors import InputError
from grader.i18n import speaking
from grader.records.results import Outcome
from grader.records.topic import Exercise
from grader.runner.watchdog import Watchdog
from grader.student.checking.checker import Checker
from grader.student.checking.crash_reporter import reporting_crashes
from grader.student.checking.results import Result
from grader.student.display.screen import Screen
from grader.student.display.summary import ANSWERS, answers_result, summary
from grader.student.display.terminal import tolerate_console
from grader.student.workspace.workspace import Workspace, find_workspace


class NotPassed(Exception):
    """Fails an item. Its result says why."""


class Drill(pytest.Item):
    """A test item for one function or, if `exercise` is None, for a handout's typed answers."""

    def __init__(self, *, plugin: "Plugin", exercise: Exercise | None, **node: Any) -> None:
        super().__init__(**node)
        self.plugin, self.exercise = plugin, exercise
        self.result: Result | None = None
        self.frames: TracebackType | None = None

    def runtest(self) -> None:
        """Check the function or the answers, and fail unless they pass."""
        checker = self.plugin.checker
        with speaking(checker.workspace.language):
            if self.exercise is None:
                self.result = answers_result(checker.workspace)
                if not self.result.attempted:  # a blank is no error, and may be deliberate
                    pytest.skip(" ".join(self.result.lines))
            else:
                self.result = checker.check(self.exercise)
                if self.config.getoption("usepdb") and self.result.attempted:
                    self.frames = checker.failed_frames()
        self.user_properties.append(("outcome", self.result.outcome.value))  # for --junitxml
        if not self.result.passed:
            raise NotPassed

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        """Describe a failure by its result, in place of a traceback."""
        if self.result is None:
            return super().repr_failure(excinfo, style)
        with speaking(self.plugin.workspace.language):
            return "\n".join(Screen().failure(self.result))

    def reportinfo(self) -> tuple[Path, int, str]:
        """Return the file, line and name that pytest shows for this item."""
        return self.path, 0, self.name


class DrillFile(pytest.File):
    """Stands for a student's file, which pytest itself must never import."""

    def __init__(self, *, plugin: "Plugin", **node: Any) -> None:
        super().__init__(**node)
        self.plugin = plugin

    def collect(self) -> Iterator[Drill]:
        """Yield an item for each of the topic's exercises, or one item for answers.txt."""
        if self.path.suffix != ".py":
            yield Drill.from_parent(self, name=ANSWERS, plugin=self.plugin, exercise=None)
            return
        workspace = self.plugin.workspace
        try:
            with speaking(workspace.language):
                topic = workspace.topic(workspace.topic_named(self.path.name))
        except InputError as error:
            self.plugin.error = self.plugin.error or error
            return
        for exercise in topic.exercises:
            yield Drill.from_parent(self, name=exercise.name, plugin=self.plugin, exercise=exercise)


class Plugin:
    """The pytest hooks that check one `exercises/` folder."""

    def __init__(self, config: pytest.Config, folder: Path) -> None:
        self.config, self.folder = config, folder
        self.error: InputError | None = None
        self.results: list[Result] = []
        self.cleanup = ExitStack()
        self.only_drills = True  # no test other than a drill has failed
        self.show_failures = config.getoption("tbstyle") != "no"
        try:
            self.workspace: Workspace = find_workspace(folder.parent)
            self.workspace.folder = folder  # in a copy of exercises/, check the copy's files
            capturing = config.getoption("capture") != "no"
            self.watchdog = Watchdog(self.workspace.folder, self.workspace.limits)
            self.checker = Checker(self.workspace, self.watchdog, "copy" if capturing else "leave")
            self.cleanup.callback(self.checker.close)
        except InputError as error:
            self.error = error
        if config.getoption("verbose") <= 0:
            config.option.no_header = True

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        """Collect the folder's files as drills, so that pytest does not import them."""
        others = yield
        # A given file is no test, even if it is named like one.
        if not self.error and file_path in self.workspace.given_paths:
            return []
        if file_path.parent != self.folder or file_path.suffix != ".py":
            return others
        if self.error:
            return []
        topics = [self.folder / f"{name}.py" for name in self.workspace.topic_names]
        if file_path.name == "conftest.py":
            # Add what pytest would not find by itself: deleted files, and typed answers.
            paths = [path for path in topics if not path.is_file()]
            if self.workspace.kit and self.workspace.kit.labels:
                paths.append(self.folder.parent / "answers.txt")
        elif file_path in topics:
            paths = [file_path]
        elif any(map(file_path.match, self.config.getini("python_files"))):
            return others  # the student's own tests
        elif parent.session.isinitpath(file_path):
            paths = [file_path]  # a helper module was asked for by name; collecting it refuses it
        else:
            return []
        return [DrillFile.from_parent(parent, path=path, plugin=self) for path in paths]

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """Sort the drills into teaching order, after any other tests."""
        if self.error:
            return
        order = {name: index for index, name in enumerate(self.workspace.topic_names)}
        items.sort(key=lambda i: order.get(i.path.stem, len(order)) if isinstance(i, Drill) else -1)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        """Stop with the error if setting up failed. Otherwise start the crash reporter."""
        tolerate_console()
        terminal = self.config.pluginmanager.get_plugin("terminalreporter")
        if self.error:
            if terminal:
                terminal.write_line(f"Error: {self.error}", red=True)
            raise session.Interrupted("nothing was checked")
        if any(isinstance(item, Drill) for item in session.items):
            with speaking(self.workspace.language):  # pytest is not capturing just now
                self.cleanup.enter_context(reporting_crashes(self.watchdog, self.workspace.program))
        if terminal and all(isinstance(item, Drill) for item in session.items):
            terminal.showfspath = False

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """Attach a drill's result to its report, and choose the traceback for `--pdb`."""
        report = yield
        if isinstance(item, Drill) and item.result and call.when == "call":
            # Attach the result as plain data, which pytest-xdist can pass between processes.
            vars(report)["drill"] = asdict(item.result) | {"outcome": item.result.outcome.value}
            # --pdb opens this traceback, so give it only the student's own frames, if any.
            if report.failed and item.frames:
                error = NotPassed().with_traceback(item.frames)
                call.excinfo = pytest.ExceptionInfo.from_exception(error)
            elif report.failed:
                call.excinfo = None
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Keep each drill's result, and note whether any other test failed."""
        if drill := getattr(report, "drill", None):
            self.results.append(Result(**drill))
        elif report.failed:
            self.only_drills = False

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, Any] | None:
        """Show a function that is not written yet as not attempted, rather than as failed."""
        if report.failed and getattr(report, "drill", {}).get("outcome") == Outcome.UNATTEMPTED:
            return "not attempted", "-", ("NOT ATTEMPTED", {"yellow": True})
        return None

    def pytest_sessionfinish(self) -> None:
        """Turn off pytest's own failure reports, unless a test other than a drill failed."""
        terminal = self.config.pluginmanager.get_plugin("terminalreporter")
        if self.results and self.only_drills and terminal:  # our summary shows the failures
            self.config.option.tbstyle = "no"
            if self.config.getoption("reportchars") == "fE":
                terminal.reportchars = "E"

    def pytest_terminal_summary(self, terminalreporter: Any, exitstatus: int) -> None:
        """Print the failures, the progress and the next step."""
        if not self.results:
            return
        tolerate_console()
        writer = self.config.get_terminal_writer()
        screen = Screen(writer.fullwidth, writer.hasmarkup)
        with speaking(self.workspace.language):
            lines = screen.failures(self.results) if self.show_failures and self.only_drills else []
            if exitstatus != pytest.ExitCode.INTERRUPTED:  # or the totals would be incomplete
                lines += summary(self.workspace, self.results, screen)
            for line in ("", *lines):
                terminalreporter.write_line(line)

    def pytest_unconfigure(self) -> None:
        """Stop the crash reporter and unload the student's code."""
        self.cleanup.close()
