"""The imports and constants that a topic's stubs need. The others would give the method away."""

import ast
import symtable
from collections.abc import Collection, Iterator
from copy import copy

from grader.course.solution_file import Definition, SolutionFile, last_line, written_names
from grader.course.stubs import stub_source
from grader.errors import CourseError
from grader.runner.needs import IMPORTS, bound_names

_Assignment = ast.Assign | ast.AnnAssign


def preamble(file: SolutionFile, given_modules: Collection[str]) -> str:
    """The source that goes above the stubs. Raises `CourseError` if they need something private."""
    exercises = file.exercises
    others = {
        node: written_names(node) for node in file.tree.body if node not in exercises.values()
    }
    # Each name that students need, with the statement that needs it.
    wanted: list[tuple[ast.stmt, str]] = [
        (node, name) for node in exercises.values() for name in _mentions(file, node)
    ]
    for node, names in others.items():
        for name in names & exercises.keys() if isinstance(node, _Assignment) else ():
            raise file.error(node.lineno, f"`{name}` is also a variable.", "Rename one of them.")
        if isinstance(node, (_Assignment, *IMPORTS)) and file.is_marked_given(node):
            wanted += [(node, name) for name in names]
    constants: list[ast.stmt] = []
    for user, name in wanted:  # which grows, since one constant may need another
        for node, names in others.items():
            if name not in names or isinstance(node, IMPORTS) or node in constants:
                continue
            needs = _global_names(ast.unparse(node))
            if name[0] == "_" or file.region_of(node.lineno):
                fix = "Make it a public constant, move it to a module in given/, or leave it out."
            elif not isinstance(node, _Assignment) or len(names) > 1 or needs & exercises.keys():
                fix = f"Define it by one plain `{name} = ...` that uses no exercise, or in given/."
            else:
                constants.append(node)
                wanted += [(user, needed) for needed in sorted(needs)]
                continue
            raise _withheld(file, user, name, fix)
    used = {name for _user, name in wanted}
    if any(isinstance(node, ast.ClassDef) for node in exercises.values()):
        used.add("annotations")  # from __future__, which lets a method name its own class
    values = [ast.get_source_segment(file.source, n) or "" for n in others if n in constants]
    parts = ("\n".join(_imports(file, used, given_modules)).strip(), "\n".join(values))
    return "\n\n".join(filter(None, parts))


def _withheld(file: SolutionFile, user: ast.stmt, name: str, fix: str) -> CourseError:
    who = f"the stub of `{user.name}`" if isinstance(user, Definition) else "this given line"
    return file.error(user.lineno, f"{who} uses `{name}`, and students do not get that.", fix)


def _global_names(source: str) -> set[str]:
    """The top-level names that some code reads. Its parameters and local variables are not."""
    tables = [symtable.symtable(source, "solution.py", "exec")]
    for table in tables:
        tables += table.get_children()
    symbols = (symbol for table in tables for symbol in table.get_symbols())
    return {s.get_name() for s in symbols if s.is_global() and s.is_referenced()}


def _mentions(file: SolutionFile, node: Definition) -> list[str]:
    """The top-level names that an exercise's stub reads."""
    pieces = file.pieces(node)
    stub = stub_source(pieces, lambda _name: "")
    try:
        names = _global_names(stub)
    except SyntaxError:
        cause = f"`{node.name}` is not valid Python without its solution."
        raise file.error(node.lineno, cause, "Put the markers around whole statements.") from None
    helpers = {
        name
        for piece in pieces
        if piece.kind == "helper"
        for name in bound_names(ast.parse(f"if 1:\n{piece.text}"))
    }
    attributes = {
        part.attr for part in ast.walk(ast.parse(stub)) if isinstance(part, ast.Attribute)
    }
    for name in sorted(helpers & (attributes | names)):
        raise _withheld(file, node, name, "Give it too, or put its use between the markers.")
    if file.has_starter_code(node):
        # A local variable that only the solution assigns looks global in the stub.
        names &= _global_names(ast.unparse(node))
    return sorted(names)


def _imports(file: SolutionFile, used: set[str], given: Collection[str]) -> Iterator[str]:
    last = 0
    for node in (node for node in file.tree.body if isinstance(node, IMPORTS)):
        origin, is_shown = getattr(node, "module", None), not file.region_of(node.lineno)
        needed = copy(node)
        needed.names = [
            alias
            for alias in node.names
            if used.intersection(bound_names(alias))
            or (is_shown and (origin or alias.name).partition(".")[0] in given)
        ]
        if needed.names:
            # A blank line between groups of imports is kept.
            yield "\n" * (node.lineno > last + 1) + ast.unparse(needed)
        last = last_line(node)
