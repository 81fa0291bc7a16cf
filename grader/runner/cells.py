"""Running a notebook as "Run All" would, except that a statement's fault stops only itself."""

import __future__

import ast
import re
import time
from collections.abc import Callable, Sequence
from typing import Any

from grader.runner.exceptions import diagnose, unreadable
from grader.runner.failure import Failure
from grader.runner.program import Program

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
# What a cell that cannot be parsed was meant to define.
_MEANT = re.compile(
    r"^[ \t]*(?:def|class)[ \t]+(\w+)|^(?:import|from)\b.*[ \t](\w+)[ \t]*$|^(\w+)[ \t]*=", re.M
)
# A statement that fails sooner is run again after a restart, for what it did before failing.
_COSTLY_SECONDS = 0.25


class _Shell:
    """Stands in for IPython's shell: every method does nothing."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *args, **kwargs: None


class Notebook:
    def __init__(self, cells: Sequence[str], program: Program) -> None:
        self._program = program
        self._flags = 0
        self.blame: dict[str, Failure] = {}  # for each name whose definition failed, why
        self.names: dict[str, Any] = {
            "__name__": "__main__",
            "__builtins__": program.builtins,
            "__writefile__": program.sources.__setitem__,
            "display": lambda *values, **options: print(*values, sep="\n"),
            "get_ipython": _Shell,
        }
        for number, text in enumerate(cells, 1):
            self._run_cell(str(number), text)

    def _run_cell(self, cell: str, text: str) -> None:
        program, file = self._program, f"<cell {cell}>"
        program.files[file] = cell
        step = f"{cell}:0:0"
        failure = program.journal.failed.get(step)
        if not failure:
            try:
                with program.step(step):
                    statements = ast.parse(text, file).body
            except Exception as error:
                failure = program.keep(unreadable(error, cell, text), error)
        if failure:
            self.blame |= {"".join(groups): failure for groups in _MEANT.findall(text)}
            return
        for statement in statements:
            if program.journal.hurry and self._is_experiment(statement):
                continue
            step = f"{cell}:{statement.lineno}:{statement.col_offset}"
            failure = program.journal.failed.get(step)
            if not failure:
                started = time.monotonic()
                with program.step(step):
                    failure = self._run_statement(statement, file, text)
                if failure and time.monotonic() - started > _COSTLY_SECONDS:
                    program.journal.fail(step, failure)
            if failure:
                self.blame |= dict.fromkeys(_bound(statement), failure)

    def _run_statement(self, statement: ast.stmt, file: str, text: str) -> Failure | None:
        program = self._program
        try:
            compiled = compile(ast.Module([statement], []), file, "exec", self._flags, True, 0)
        except Exception as error:
            return program.keep(unreadable(error, program.files[file], text), error)
        self._flags |= compiled.co_flags & __future__.annotations.compiler_flag
        try:
            exec(compiled, self.names)
        except BaseException as error:
            return program.keep(diagnose(error, program.owner, None), error)
        return None

    def _is_experiment(self, statement: ast.stmt) -> bool:
        """Whether a statement may be slow, and is unlikely to be needed by any function."""
        if isinstance(statement, _DEFINITIONS):
            return False
        if isinstance(statement, ast.Expr | ast.Assert):
            return True
        if isinstance(getattr(statement, "value", None), ast.Lambda):
            return False
        return any(map(self._may_be_slow, ast.walk(statement)))

    def _may_be_slow(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            return getattr(self.names.get(node.func.id), "__globals__", None) is self.names
        return isinstance(node, ast.For | ast.While)


def _bound(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name.split(".")[0] for alias in statement.names]
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]
