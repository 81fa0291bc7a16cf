"""Where a student works: a course folder, with every check, or a handout, with the public ones."""

import difflib
from abc import ABC, abstractmethod
from pathlib import Path
from types import ModuleType

from grader.course.decorators import Function
from grader.course.modules import Modules
from grader.errors import InputError
from grader.i18n import _, asked_language
from grader.records.topic import Topic
from grader.student.workspace.kit import Kit
from grader.student.workspace.startup import KIT


class Workspace(ABC):
    language: str
    topic_names: list[str]
    cpu_seconds: float
    wall_seconds: float
    memory_mb: int
    program: str  # what the student types before `hint`
    modules: Modules  # the course's own files
    kit: Kit | None = None

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / "exercises"

    def file(self, topic: str) -> Path:
        return self.folder / f"{topic}.py"

    def topic_named(self, typed: str) -> str:
        """A topic's name, also when a shell completed it to `exercises/margin.py`."""
        name = Path(typed).name.lower().removesuffix(".py")
        if name not in self.topic_names:
            cause = _("There is no topic `{name}`.", name=typed)
            raise InputError(cause, guess(name, self.topic_names))
        return name

    @property
    @abstractmethod
    def seed(self) -> str: ...

    @abstractmethod
    def topic(self, name: str) -> Topic: ...

    @abstractmethod
    def picture(self, topic: str) -> ModuleType | None: ...

    @abstractmethod
    def references(self, topic: str) -> dict[str, Function]:
        """The right functions for a topic's picture, or none where they may not be shown."""

    @abstractmethod
    def how_to_restore(self) -> str:
        """What to do about an exercise file that is gone."""


class Handout(Workspace):
    program = "python drills.py"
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
        self.topic_names = self.kit.topic_names
        self.cpu_seconds, self.wall_seconds = self.kit.cpu_seconds, self.kit.wall_seconds
        self.memory_mb, self.modules = self.kit.memory_mb, self.kit.modules

    @property
    def seed(self) -> str:
        return ""

    def topic(self, name: str) -> Topic:
        return self.kit.topic(name)

    def picture(self, topic: str) -> ModuleType | None:
        return self.kit.picture(topic)

    def references(self, topic: str) -> dict[str, Function]:
        return self.kit.replayed(topic)

    def how_to_restore(self) -> str:
        return _("Copy it again from the handout that you downloaded.")


class CourseFolder(Workspace):
    program = "mldrills"

    def __init__(self, root: Path, language: str | None = None) -> None:
        from grader.course.course import Course  # a kit does not carry this

        super().__init__(root)
        self.course = Course(root)
        self.language = self.course.language(language)
        self.topic_names = self.course.topic_names()
        limits = self.course.settings.limits
        self.cpu_seconds, self.wall_seconds = limits.cpu_seconds, limits.wall_seconds
        self.memory_mb, self.modules = limits.memory_mb, self.course.modules

    @property
    def seed(self) -> str:
        return self.course.secret

    def topic(self, name: str) -> Topic:
        return self.course.topic(name)

    def picture(self, topic: str) -> ModuleType | None:
        path = self.root / "solutions" / topic / "picture.py"
        return self.modules.load(path) if path.is_file() else None

    def references(self, topic: str) -> dict[str, Function]:
        return {e.name: e.reference for e in self.topic(topic).exercises if e.reference}

    def how_to_restore(self) -> str:
        return _("Run `mldrills stubs` to get a fresh one.")


def find_workspace(start: Path | None = None, language: str | None = None) -> Workspace:
    start = (start or Path.cwd()).resolve()
    for folder in (start, *start.parents):
        if (folder / KIT).is_file():
            return Handout(folder, language)
        if (folder / "course.toml").is_file():
            return CourseFolder(folder, language)
        if (folder / "drills.py").is_file() and (folder / "exercises").is_dir():
            raise InputError(
                _("{file} is missing.", file=folder / KIT),
                _("Copy it again from the handout that you downloaded."),
            )
    raise InputError(
        f"There is no course.toml or {KIT} in {start} or above it.",
        "Run this in a course folder or a handout, or make a course with `mldrills init DIR`.",
    )


def guess(typed: str, names: list[str]) -> str:
    if close := difflib.get_close_matches(typed, names, n=1):
        return _("Did you mean `{name}`?", name=close[0])
    return _("Use one of: {names}.", names=", ".join(names))
