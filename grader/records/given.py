"""The files that lie beside a topic's file wherever a student's code runs."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, chdir, contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from types import ModuleType


class Given:
    """The contents of a topic's `given/` folder. Most topics have none."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder if folder and folder.is_dir() else None
        self._imported: dict[str, ModuleType] = {}

    @cached_property
    def paths(self) -> dict[str, Path]:
        """Where each file is, by its path within the folder."""
        if self.folder is None:
            return {}
        inside = (path.relative_to(self.folder) for path in sorted(self.folder.rglob("*")))
        return {
            path.as_posix(): self.folder / path
            for path in inside
            if (self.folder / path).is_file()
            and not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
        }

    @cached_property
    def files(self) -> dict[str, bytes]:
        """Each file's bytes, by its path within the folder."""
        return {name: path.read_bytes() for name, path in self.paths.items()}

    @cached_property
    def importable(self) -> set[str]:
        """The names of the modules and packages at the top of the folder."""
        return {n.removesuffix(".py").partition("/")[0] for n in self.paths if n.endswith(".py")}

    @cached_property
    def modules(self) -> dict[str, str]:
        """The text of each Python file at the top of the folder, by the name that imports it."""
        return {
            name.removesuffix(".py"): data.decode("utf-8-sig", "replace")
            for name, data in self.files.items()
            if name.endswith(".py") and name.removesuffix(".py").isidentifier()
        }

    def in_reach(self) -> AbstractContextManager[None]:
        """Within the block, the course's own code can open and import these files by name."""
        return self._in_reach(self.folder) if self.folder else nullcontext()

    @contextmanager
    def _in_reach(self, folder: Path) -> Iterator[None]:
        # Another course or topic, or a student, may have a module of the same name.
        others = self._take_modules()
        sys.modules.update(self._imported)
        sys.path.insert(0, str(folder))
        cached, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            with chdir(folder):
                yield
        finally:
            sys.dont_write_bytecode = cached
            sys.path.remove(str(folder))
            self._imported = self._take_modules() | self._imported
            sys.modules.update(others)

    def _take_modules(self) -> dict[str, ModuleType]:
        if self.importable.isdisjoint(sys.modules):
            return {}
        names = [name for name in sys.modules if name.partition(".")[0] in self.importable]
        return {name: sys.modules.pop(name) for name in names}


NOTHING_GIVEN = Given()
