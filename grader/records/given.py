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
    def files(self) -> dict[str, bytes]:
        """Each file's bytes, by its path within the folder."""
        if self.folder is None:
            return {}
        paths = (path.relative_to(self.folder) for path in sorted(self.folder.rglob("*")))
        return {
            path.as_posix(): (self.folder / path).read_bytes()
            for path in paths
            if (self.folder / path).is_file()
            and not any(part.startswith(".") or part == "__pycache__" for part in path.parts)
        }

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
        others = {name: sys.modules.pop(name) for name in self.modules if name in sys.modules}
        sys.modules.update(self._imported)
        sys.path.insert(0, str(folder))
        cached, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            with chdir(folder):
                yield
        finally:
            sys.dont_write_bytecode = cached
            sys.path.remove(str(folder))
            for name in self.modules.keys() & sys.modules.keys():
                self._imported.setdefault(name, sys.modules.pop(name))
            sys.modules.update(others)


NOTHING_GIVEN = Given()
