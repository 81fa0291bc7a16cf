"""A course folder: its settings, its topics and its secret."""

import difflib
import secrets
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path

from grader.course.locks import locked
from grader.course.modules import Modules
from grader.course.reads import note_reads
from grader.course.settings import AssignmentSettings, Settings, in_language
from grader.course.tomlfile import read_toml
from grader.course.topics import load_topic
from grader.errors import CourseError, InputError
from grader.files import write_file
from grader.i18n import asked_language
from grader.records.seeds import short_hash
from grader.records.topic import Topic


def builtin_root() -> Path:
    """The built-in course: inside the package when installed, around it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "builtin" if (package / "builtin").is_dir() else package.parent


class Course:
    """A course folder. Its settings are read at once, and each topic on first use."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.settings = read_toml(self.root / "course.toml", Settings)
        self.languages: tuple[str, ...] = self.settings.languages or (self.settings.language,)
        self.modules = Modules(self.root)
        note_reads(self.modules.package.__name__, self.root)
        self._topics: dict[str, Topic] = {}
        for name in self.settings.assignments.keys() - set(self.assignments):
            cause = f"no topic belongs to the assignment `{name}`."
            fix = "Add it to a topic's list under [topics], or name its `problems`."
            raise CourseError.at(self.root / "course.toml", None, cause, fix)

    @classmethod
    def find(cls, start: Path | None = None) -> "Course":
        """Open the course in `start` (by default the working directory) or the nearest above it."""
        start = (start or Path.cwd()).resolve()
        for folder in (start, *start.parents):
            if (folder / "course.toml").is_file():
                return cls(folder)
        raise InputError(
            f"There is no course.toml in {start} or above it.",
            "Run this in a course folder, or make one with `mldrills init DIR`.",
        )

    def language(self, asked: str | None = None) -> str:
        """The language to use: `asked`, else MLDRILLS_LANG, else the course's default."""
        language = asked or asked_language() or self.settings.language
        if language not in self.languages:
            raise InputError(
                f"This course is not written in `{language}`.",
                f"Set --lang or MLDRILLS_LANG to one of: {', '.join(self.languages)}.",
            )
        return language

    def title(self, assignment: str | None = None) -> str:
        """The course's title, or an assignment's, in the current language."""
        titles = self.assignment(assignment).title if assignment else self.settings.title
        return in_language(titles) or assignment or ""

    @property
    def assignments(self) -> list[str]:
        """The names of the assignments, in the order that course.toml first mentions them."""
        listed = (name for names in self.settings.topics.values() for name in names)
        named = (name for name, table in self.settings.assignments.items() if table.problems)
        return list(dict.fromkeys([*listed, *named]))

    def assignment(self, name: str) -> AssignmentSettings:
        """An assignment's settings. Raises `InputError` if there is no such assignment."""
        require_known("assignment", name, self.assignments)
        return self.settings.assignments.get(name, AssignmentSettings())

    def topic_names(self, assignment: str | None = None) -> list[str]:
        """The names of an assignment's topics, or of all topics, in teaching order."""
        if assignment is None:
            return list(self.settings.topics)
        problems, topics = self.assignment(assignment).problems or (), self.settings.topics
        if listed := [name for name, names in topics.items() if assignment in names]:
            return listed
        named = [problem.partition("/")[0] for problem in problems]
        for name in named:
            require_known("topic", name, topics)
        return [name for name in topics if name in named]

    def folder(self, topic: str) -> Path:
        """Where a topic's solution and checks are."""
        return self.root / "solutions" / topic

    def topic(self, name: str) -> Topic:
        """The topic with this name. Raises `InputError` if there is none."""
        if name not in self._topics:
            require_known("topic", name, self.settings.topics)
            self._topics[name] = load_topic(self.modules, name, self.languages, self.settings)
        return self._topics[name]

    def topics(self, names: Iterable[str] = ()) -> list[Topic]:
        """The named topics, or all of them, in teaching order."""
        chosen = {name: self.topic(name) for name in names or self.settings.topics}
        return [chosen[name] for name in self.settings.topics if name in chosen]

    @property
    def secret_path(self) -> Path:
        """Where the secret is kept, once it has been made."""
        return self.root / ".mldrills" / "secret"

    @property
    def secret_digest(self) -> str:
        """Tells this secret from another, and gives nothing of it away."""
        return short_hash("secret", self.secret)

    @cached_property
    def secret(self) -> str:
        """What pools and hidden inputs are drawn from. Made on first use; never handed out."""
        path = self.secret_path
        if not path.exists():
            path.parent.mkdir(mode=0o700, exist_ok=True)
            with locked(path.parent, "secret"):
                if not path.exists():  # another run may have made it meanwhile
                    write_file(path.with_name(".gitignore"), "*\n")
                    write_file(path, f"1:{secrets.token_hex(32)}\n")
        version, _, secret = path.read_text("ascii", errors="replace").strip().partition(":")
        if version != "1" or len(secret) < 32:
            fix = "Restore it from a backup, or delete it to have a new one made."
            raise CourseError.at(path, None, "the course's secret is damaged.", fix)
        return secret


def require_known(kind: str, name: str, known: Collection[str]) -> None:
    """Raise `InputError`, suggesting the closest name, unless `name` is in `known`."""
    if name not in known:
        close = difflib.get_close_matches(name.lower(), known, n=1)
        guess = f"Did you mean `{close[0]}`? " if close else ""
        raise InputError(
            f"There is no {kind} `{name}`.",
            f"{guess}The course has: {', '.join(known) or 'none yet'}.",
        )
