"""Which modules a student's code imports, found without running it."""

import ast
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain

from grader.runner.needs import Needs, without_expressions
from grader.runner.statements import parsable_statements

PACKAGE = "exercises"  # students may also import their files through their folder's name
_WHOLE_IMPORT = re.compile(r"(?m)^[ \t]*((?:from [\w.]+ )?import [\w., *]+)\r?$")
_IMPORT_BY_CALL = re.compile(r"""\b(?:import_module|__import__)\(\s*['"](\w[\w.]*)['"]""")


def is_from_package(module: str) -> bool:
    """Whether a module that has been imported belongs to an installed package."""
    return is_among_packages(getattr(sys.modules.get(module), "__file__", None) or "")


def is_among_packages(file: str) -> bool:
    """Whether a path lies where packages are installed."""
    return "site-packages" in file or "dist-packages" in file


def imported_names(source: str) -> Iterator[str]:
    """The dotted names that a file or a cell imports, as far as they may be modules."""
    lines = _WHOLE_IMPORT.findall(source)
    if len(lines) == source.count("import"):  # the usual case, which needs no more parsing
        return chain.from_iterable(map(_imports_of_line, lines))
    return chain(_imports_in(parsable_statements(source)), _IMPORT_BY_CALL.findall(source))


@lru_cache(maxsize=1024)
def _imports_of_line(line: str) -> tuple[str, ...]:
    return tuple(_imports_in(parsable_statements(line)))


def _imports_in(statements: Iterable[ast.stmt]) -> Iterator[str]:
    for node in without_expressions(statements):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = node.module or PACKAGE
            names = [base, *(f"{base}.{alias.name}" for alias in node.names)]
        else:
            continue
        yield from (name.removeprefix(f"{PACKAGE}.") for name in names)


def imported_files(sources: Iterable[str], read: Callable[[str], str | None]) -> list[str]:
    """The student's own modules that `sources` import, directly or through each other.

    `read` gives the text of the student's module of that name, or None if they have none.
    """
    found: list[str] = []
    waiting = list(sources)
    for source in waiting:
        for name in imported_names(source):
            if name not in found and (text := read(name)) is not None:
                found.append(name)
                waiting.append(text)
    return found


def needed_imports(modules: Mapping[str, str], topic: str, function: str) -> set[str]:
    """The outside modules that a function needs, in its own file or in the student's others."""
    outside: set[str] = set()
    waiting = [(topic, {function})]
    for name, wanted in waiting:
        needed = Needs.of([modules[name]]).statements_for(wanted)
        text = " ".join(map(ast.unparse, needed))
        words = set(re.findall(r"\w+", text))
        imported = chain(_imports_in(needed), _IMPORT_BY_CALL.findall(text))
        for top in {name.partition(".")[0] for name in imported}:
            if top not in modules:
                outside.add(top)
            elif all(top != earlier for earlier, _wanted in waiting):
                waiting.append((top, words))
    return outside - {PACKAGE}
