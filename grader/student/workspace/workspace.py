"""Where a student works: a course folder, with every check, or a handout, with the public ones."""

import difflib
from abc import ABC, abstractmethod
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from types import ModuleType

from grader.course.decorators import Function
from grader.course.modules import Modules
from grader.errors import InputError
from grader.i18n import N_, _, asked_language
from grader.records.calls import TopicLimits
from grader.records.topic import Topic
from grader.student.workspace.kit import Kit
from grader.student.workspace.startup import KIT


class Workspace(ABC):
    """The folder that a student works in, with its topics, language and limits."""

    language: str
    topic_names: list[str]  # those with code to write
    without_code: Collection[str] = ()  # the course's other topics
    limits: TopicLimits  # for a topic that sets none of its own
    packages: list[str] | None  # what may be imported; None in a kit that does not say
    program: str  # what the student types before `hint`
    how_to_restore: str  # what to do about an exercise file that is gone, untranslated
    modules: Modules  # the course's own files
    kit: Kit | None = None
    diagnosis: bool

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / "exercises"

    def file(self, topic: str) -> Path:
        """Return the path of the student's file for a topic or a helper module."""
        return self.folder / f"{topic}.py"

    @cached_property
    def given_paths(self) -> set[Path]:
        """Where the student's copies of the topics' given files belong."""
        given = map(self.modules.given, self.topic_names)
        return {self.folder / name for files in given for name in files.paths}

    def topic_named(self, typed: str) -> str:
        """Return the typed topic, even if a shell completed it to `exercises/margin.py`."""
        name = Path(typed).name.lower().removesuffix(".py")
        if name not in self.topic_names:
            cause = _("There is no topic `{name}`.", name=typed)
            if name in self.without_code:
                cause = _("The topic `{name}` has problems only, and no code.", name=name)
            raise InputError(cause, suggestion(name, self.topic_names))
        return name

    @property
    def seed(self) -> str:
        """The seed for hidden checks' random inputs. A handout has no such checks."""
        return ""

    @abstractmethod
    def topic(self, name: str) -> Topic:
        """Return a topic, with the checks that may be run here."""

    @abstractmethod
    def picture(self, topic: str) -> ModuleType | None:
        """Return the module that draws a topic's picture, or None if it has none."""

    @abstractmethod
    def references(self, topic: str) -> dict[str, Function]:
        """The right functions for a topic's picture, or none where they may not be shown."""


class Handout(Workspace):
    """A downloaded handout, whose topics and public checks come from its kit."""

    program = "python drills.py"
    how_to_restore = N_("Copy it again from the handout that you downloaded.")
    kit: Kit

    def __init__(self, root: Path, language: str | None = None) -> None:
        super().__init__(root)
        self.kit = Kit(root / KIT)
        self.language = language or asked_language() or self.kit.language
        if self.language not in self.kit.languages:
            raise InputError(
                f"This handout is not written in `{self.language}`.",
                f"Set --lang or MLDRILLS_LANG to one of: {', '.join(self.kit.languages)}.",
            )
        self.topic_names, self.packages = self.kit.topic_names, self.kit.packages
        self.limits, self.modules = self.kit.limits, self.kit.modules
        self.diagnosis = self.kit.diagnosis

    def topic(self, name: str) -> Topic:
        """Return a topic with its public checks only."""
        return self.kit.topic(name)

    def picture(self, topic: str) -> ModuleType | None:
        """Return the kit's picture module for a topic, if it has one."""
        return self.kit.picture(topic)

    def references(self, topic: str) -> dict[str, Function]:
        """Return stand-ins that replay the reference's recorded results."""
        return self.kit.references(topic)


class CourseFolder(Workspace):
    """A whole course, with its hidden checks and reference solutions."""

    program = "mldrills"
    how_to_restore = N_("Run `mldrills stubs` to get a fresh one.")

    def __init__(self, root: Path, language: str | None = None) -> None:
        from grader.course.course import Course  # a kit does not carry these
        from grader.course.packages import course_packages
        from grader.course.topics import has_code

        super().__init__(root)
        self.course = Course(root)
        self.language = self.course.language(language)
        self.topic_names = [name for name in self.course.topic_names() if has_code(root, name)]
        self.without_code = set(self.course.topic_names()) - set(self.topic_names)
        self._topics: dict[str, Topic] = {}
        self.packages = course_packages(self.course)
        self.diagnosis = self.course.settings.diagnosis
        limits = self.course.settings.limits
        self.limits = TopicLimits(limits.cpu_seconds, limits.wall_seconds, limits.memory_mb)
        self.modules = self.course.modules

    @property
    def seed(self) -> str:
        """The course's secret."""
        return self.course.secret

    def topic(self, name: str) -> Topic:
        """Return a topic with all of its checks."""
        from grader.render.topic_text import for_terminal

        if name not in self._topics:
            self._topics[name] = for_terminal(self.course.topic(name))
        return self._topics[name]

    def picture(self, topic: str) -> ModuleType | None:
        """Load the topic's picture.py, if it has one."""
        path = self.root / "solutions" / topic / "picture.py"
        return self.modules.load(path) if path.is_file() else None

    def references(self, topic: str) -> dict[str, Function]:
        """Return the topic's reference solutions by name."""
        return {e.name: e.reference for e in self.topic(topic).exercises if e.reference}

    def solution_source(self, topic: str) -> str:
        """Return the text of a topic's solution."""
        from grader.course.topics import solution_text

        return solution_text(self.root, topic)


def find_workspace(start: Path | None = None, language: str | None = None) -> Workspace:
    """Return the nearest handout or course at or above `start`, or the working directory."""
    start = (start or Path.cwd()).resolve()
    for folder in (start, *start.parents):
        if (folder / KIT).is_file():
            return Handout(folder, language)
        if (folder / "course.toml").is_file():
            return CourseFolder(folder, language)
        if (folder / "drills.py").is_file() and (folder / "exercises").is_dir():
            raise InputError(_("{file} is missing.", file=folder / KIT), _(Handout.how_to_restore))
    raise InputError(
        f"There is no course.toml or {KIT} in {start} or above it.",
        "Run this in a course folder or a handout, or make a course with `mldrills init DIR`.",
    )


def suggestion(typed: str, names: list[str]) -> str:
    """Return advice for a mistyped name: the closest of `names`, or else all of them."""
    if close := difflib.get_close_matches(typed, names, n=1):
        return _("Did you mean `{name}`?", name=close[0])
    if not names:
        return _("There is no code to write here.")
    return _("Use one of: {names}.", names=", ".join(names))
