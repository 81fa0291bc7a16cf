"""Running a notebook as "Run All" would, except that it goes on after a statement fails."""

import __future__

import ast
import re
import time
from collections.abc import Callable, Sequence
from typing import Any

from grader.runner.failure import Failure
from grader.runner.program import Program

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
# Finds the names that a cell would have defined, when the cell cannot be parsed.
_DEFINED_NAMES = re.compile(
    r"^[ \t]*(?:def|class)[ \t]+(\w+)|^(?:import|from)\b.*[ \t](\w+)[ \t]*$|^(\w+)[ \t]*=", re.M
)
# A statement that takes longer than this to fail is skipped when a worker restarts. A quicker one
# is run again, because later code may need what it did before it failed.
_SLOW_FAILURE_SECONDS = 0.25


class _Shell:
    """Stands in for IPython's shell: every method does nothing."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *args, **kwargs: None


class Notebook:
    """Runs a notebook's code cells when it is created, and holds the names that they define."""

    def __init__(self, cells: Sequence[str], program: Program) -> None:
        self._program = program
        self._future_flags = 0
        self.failed_names: dict[str, Failure] = {}  # for each name whose definition failed, why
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
                failure = program.syntax_failure(error, cell, text)
        if failure:
            self.failed_names |= {
                "".join(groups): failure for groups in _DEFINED_NAMES.findall(text)
            }
            return
        for statement in statements:
            if program.journal.skip_slow and self._is_skippable(statement):
                continue
            step = f"{cell}:{statement.lineno}:{statement.col_offset}"
            failure = program.journal.failed.get(step)
            if not failure:
                started = time.monotonic()
                with program.step(step):
                    failure = self._run_statement(statement, file, text)
                if failure and time.monotonic() - started > _SLOW_FAILURE_SECONDS:
                    program.journal.fail(step, failure)
            if failure:
                self.failed_names |= dict.fromkeys(_names_bound_by(statement), failure)

    def _run_statement(self, statement: ast.stmt, file: str, text: str) -> Failure | None:
        program = self._program
        try:
            compiled = compile(
                ast.Module([statement], []),
                file,
                "exec",
                self._future_flags,
                dont_inherit=True,
                optimize=0,
            )
        except Exception as error:
            return program.syntax_failure(error, program.files[file], text)
        self._future_flags |= compiled.co_flags & __future__.annotations.compiler_flag
        try:
            exec(compiled, self.names)
        except BaseException as error:
            return program.run_failure(error)
        return None

    def _is_skippable(self, statement: ast.stmt) -> bool:
        """Whether a statement may be slow, and is unlikely to be needed by any function."""
        if isinstance(statement, _DEFINITIONS):
            return False
        if isinstance(statement, ast.Expr | ast.Assert):
            return True
        if isinstance(getattr(statement, "value", None), ast.Lambda):
            return False
        return any(map(self._may_be_slow, ast.walk(statement)))

    def _may_be_slow(self, node: ast.AST) -> bool:
        """Whether the node is a loop, or a call of one of the notebook's own functions."""
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            return getattr(self.names.get(node.func.id), "__globals__", None) is self.names
        return isinstance(node, ast.For | ast.While)


def _names_bound_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name.split(".")[0] for alias in statement.names]
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]
