"""The imports and constants that a topic's stubs need. The others would give the method away."""

import ast
import symtable
from collections.abc import Collection, Iterator
from copy import copy

from grader.course.solution_file import Definition, SolutionFile, bound_names, last_line
from grader.course.stubs import stub_source

_Import = ast.Import | ast.ImportFrom


def preamble(file: SolutionFile, given_modules: Collection[str]) -> str:
    """The source that goes above the stubs. Raises `CourseError` if they need something private."""
    others = [node for node in file.tree.body if node not in file.exercises.values()]
    for node in others:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            for name in bound_names(node) & file.exercises.keys():
                cause = f"`{name}` is also a variable."
                raise file.error(node.lineno, cause, "Rename one of them.")
    wanted = [(node, name) for node in file.exercises.values() for name in _mentions(file, node)]
    constants: list[ast.stmt] = []
    for user, name in wanted:
        for node in (node for node in others if name in bound_names(node)):
            if isinstance(node, _Import) or node in constants:
                continue
            needs = global_names(ast.unparse(node))
            if name[0] == "_" or file.region_of(node.lineno):
                fix = "Make it a public constant, move it to a module in given/, or leave it out."
            elif not _is_constant(node) or needs & file.exercises.keys():
                fix = f"Define it by one plain `{name} = ...` that uses no exercise, or in given/."
            else:
                constants.append(node)
                wanted += [(user, needed) for needed in sorted(needs)]
                continue
            cause = f"the stub of `{user.name}` uses `{name}`, and students do not get that."
            raise file.error(user.lineno, cause, fix)
    used = {name for _user, name in wanted}
    if any(isinstance(node, ast.ClassDef) for node in file.exercises.values()):
        used.add("annotations")  # from __future__, which lets a method name its own class
    values = [ast.get_source_segment(file.source, n) or "" for n in others if n in constants]
    parts = ("\n".join(_imports(file, used, given_modules)).strip(), "\n".join(values))
    return "\n\n".join(filter(None, parts))


def global_names(source: str) -> set[str]:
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
        names = global_names(stub)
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
        cause = f"the stub of `{node.name}` uses `{name}`, and students do not get that."
        raise file.error(node.lineno, cause, "Give it too, or put its use between the markers.")
    if file.has_starter_code(node):
        # A local variable that only the solution assigns looks global in the stub.
        names &= global_names(ast.unparse(node))
    return sorted(names)


def _is_constant(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign | ast.AnnAssign) and len(bound_names(node)) == 1


def _imports(file: SolutionFile, used: set[str], given: Collection[str]) -> Iterator[str]:
    last = 0
    for node in file.tree.body:
        if isinstance(node, _Import):
            origin = getattr(node, "module", None)
            names = [
                alias
                for alias in node.names
                if bound_names(alias) & used
                or (
                    (origin or alias.name).split(".")[0] in given
                    and not file.region_of(node.lineno)
                )
            ]
            if names:
                if node.lineno > last + 1:  # keep the blank line between groups of imports
                    yield ""
                needed = copy(node)
                needed.names = names
                yield ast.unparse(needed)
            last = last_line(node)
