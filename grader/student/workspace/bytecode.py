"""Importing from a kit without compiling it on every run.

Python keeps no bytecode for a zip, and compiles each of its modules twice. A kit cannot bring its
own, because bytecode suits only one version of Python.
"""

import marshal
import os
import sys
from contextlib import suppress
from importlib.util import source_hash
from pathlib import Path
from types import CodeType
from zipimport import zipimporter

import grader


class _Importer(zipimporter):
    def get_filename(self, fullname: str) -> str:
        stem = Path(self.archive, self.prefix, fullname.rpartition(".")[2])
        return str(stem / "__init__.py") if self.is_package(fullname) else f"{stem}.py"

    def get_code(self, fullname: str) -> CodeType:
        file = self.get_filename(fullname)
        source = self.get_data(file)
        # The hash depends on the version of Python too.
        name = source_hash(os.fsencode(file) + source).hex()
        cached = Path(self.archive).parent / ".mldrills" / "bytecode" / name
        with suppress(EOFError, OSError, TypeError, ValueError):
            if isinstance(code := marshal.loads(cached.read_bytes()), CodeType):
                return code
        code = compile(source, file, "exec", dont_inherit=True, optimize=0)
        with suppress(OSError):  # a read-only folder is only slower
            cached.parent.mkdir(parents=True, exist_ok=True)
            cached.write_bytes(marshal.dumps(code))
        return code


def cache_bytecode() -> None:
    """Cache the bytecode of modules imported from the kit, if the engine is running from one."""
    kit = getattr(grader.__spec__ and grader.__spec__.loader, "archive", None)
    if kit is None:
        return

    def hook(path: str) -> _Importer:
        if not Path(path).is_relative_to(kit):
            raise ImportError
        return _Importer(path)

    sys.path_hooks.insert(0, hook)
    for path in [path for path in sys.path_importer_cache if Path(path).is_relative_to(kit)]:
        del sys.path_importer_cache[path]
