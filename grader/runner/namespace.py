"""The one loader. A file or a notebook runs statement by statement, and a fault stops only one."""

import __future__

import ast
import re
import time
from collections.abc import Collection, Mapping
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any

from grader.runner.exceptions import failure_from_exception, syntax_failure
from grader.runner.failure import Failure
from grader.runner.journal import Step
from grader.runner.needs import ANY_NAME, DEFINITIONS, IMPORTS, Needs, bound_names
from grader.runner.statements import Unparsable, source_lines, top_level_statements

if TYPE_CHECKING:
    from grader.runner.program import Program

# Finds the names that some lines were meant to define, where those lines cannot be parsed.
_DEFINED_NAME = re.compile(
    r"^[ \t]*(?:def|class)[ \t]+(\w+)|^(?:import|from)\b.*[ \t](\w+)[ \t]*$|^(\w+)[ \t]*=", re.M
)
# The lines by which a released notebook runs its public checks.
_NOTEBOOK_CHECKS = re.compile(
    r"\s*(drills(\.\w+| = Drills)\(|from grader\.student|.*(\"drills\.kit\"|\bdrills_kit))"
)
# A statement that fails sooner is run again after a restart, for what it did before failing.
_COSTLY_SECONDS = 0.25
# Once experiments have computed for this long, the rest of them are skipped.
_EXPERIMENT_SECONDS = 1.0
# A mistyped or missing name in an annotation must not undo a definition.
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag


class Namespace:
    """The global names of one module, or of a whole notebook.

    `wanted` are the names that will be asked for. A statement that none of them needs is an
    experiment: it runs too, but only for a short time.
    """

    def __init__(self, names: dict[str, Any], program: "Program", wanted: Collection[str]) -> None:
        self.names = names
        self._program = program
        self._wanted = wanted
        self._statements: list[ast.stmt] = []
        # For each name that was not defined, why. The key "" has the latest failure of all.
        self._failures: dict[str, Failure] = {}
        # Functions and modules whose names were given other values, each with that statement.
        self._replaced: dict[str, tuple[Any, ast.stmt]] = {}
        self._experiments_took = 0.0

    def load(self, texts: Mapping[str, str]) -> None:
        """Run these texts in order. Each is keyed by its module's name or its cell's number."""
        parsed = [
            (source, one) for source, text in texts.items() for one in self._parse(source, text)
        ]
        self._statements = [one for _source, one in parsed if isinstance(one, ast.stmt)]
        for source, statement in parsed:
            if isinstance(statement, Unparsable):
                failure = syntax_failure(statement.error, source, texts[source])
                self._record(Step(source, failure.line), failure, _intended_names(statement.text))
                self._program.errors[failure] = statement.error
            else:
                self._run(source, statement, texts[source])
        self._restore_replaced()

    def why_undefined(self, name: str) -> Failure | None:
        """The failure of a statement that should have defined this name, or may have."""
        if name in self._failures or name in self.names:
            return self._failures.get(name)
        if not self._statements:  # nothing at all could be read
            return self._failures.get("")
        return self._failures.get(ANY_NAME)

    def is_set_only_as_script(self, name: str) -> bool:
        """Whether a test of `__name__` kept this name from being defined."""
        branches = (one for one in self._statements if isinstance(one, ast.If))
        guarded = (one for one in branches if ast.unparse(one.test) == "__name__ == '__main__'")
        is_script = self.names.get("__name__") == "__main__"
        return not is_script and any(name in bound_names(one) for one in guarded)

    def _parse(self, source: str, text: str) -> list[ast.stmt | Unparsable]:
        step = Step(source)
        if failure := self._program.journal.abandoned.get(step):
            self._failures |= dict.fromkeys(_intended_names(text), failure)
            return []
        with self._program.step(step):
            statements = top_level_statements(text, self._program.file_of(source))
            lines = source_lines(text)
            return [
                one
                for one in statements
                if isinstance(one, Unparsable) or not _NOTEBOOK_CHECKS.match(lines[one.lineno - 1])
            ]

    def _run(self, source: str, statement: ast.stmt, text: str) -> None:
        journal, names = self._program.journal, list(bound_names(statement))
        is_experiment = not (
            source in self._program.code.given
            or _is_declaration(statement)
            or statement in self._needed
        )
        step = Step(source, statement.lineno, statement.col_offset, is_experiment)
        if failure := journal.abandoned.get(step):
            self._failures |= dict.fromkeys(names, failure)
            return
        if is_experiment and (
            journal.skips_experiments or self._experiments_took > _EXPERIMENT_SECONDS
        ):
            return
        before = {name: self.names.get(name, self._program.builtins.get(name)) for name in names}
        started, started_cpu = time.monotonic(), time.process_time()
        with self._program.step(step):
            failure, error = self._execute(source, statement, text)
        failure = journal.abandoned.get(step, failure)  # a time limit knows better why it ended
        if is_experiment:
            self._experiments_took += time.process_time() - started_cpu
        if failure:
            failure = failure._replace(needed=statement in self._needed)
            is_costly = step in journal.abandoned or time.monotonic() - started > _COSTLY_SECONDS
            self._program.errors[failure] = error
            self._record(step, failure, names, run_again=not is_costly)
        for name, earlier in before.items():
            if not failure:
                self._failures.pop(name, None)
            if _is_code(earlier) and not _is_code(self.names.get(name)):
                self._replaced[name] = (earlier, statement)

    def _execute(
        self, source: str, statement: ast.stmt, text: str
    ) -> tuple[Failure, BaseException] | tuple[None, None]:
        """Run one statement. If it fails, return why, and the exception."""
        file, module = self._program.file_of(source), ast.Module([statement], [])
        try:
            compiled = compile(module, file, "exec", _LAZY_ANNOTATIONS, True, 0)
        except Exception as error:
            return syntax_failure(error, source, text), error
        try:
            exec(compiled, self.names)
        except BaseException as error:
            return failure_from_exception(error, self._program.owner, None), error
        return None, None

    def _record(
        self, step: Step, failure: Failure, names: list[str], *, run_again: bool = True
    ) -> None:
        self._program.journal.fail(step, failure, run_again=run_again)
        self._failures |= dict.fromkeys(["", *names], failure)

    def _restore_replaced(self) -> None:
        """Undo an assignment such as `sum = 25`, if an exercise still calls what it replaced."""
        for name, (earlier, by) in self._replaced.items():
            if _is_code(self.names.get(name)):
                continue
            users = self._needs.definitions_behind(self._wanted)
            if isinstance(earlier, ModuleType):
                # A function that is defined after the assignment may well mean the new value.
                before = self._statements[: self._statements.index(by)]
                earlier_users = map(self._needs.names, before)
                is_used = any(name in user.dotted and user in users for user in earlier_users)
            else:
                is_used = name in self._wanted or any(name in user.calls for user in users)
            if is_used:
                self.names[name] = earlier

    @cached_property
    def _needs(self) -> Needs:
        return Needs(self._statements)

    @cached_property
    def _needed(self) -> set[ast.stmt]:
        return self._needs.statements_for(self._wanted)


def _intended_names(text: str) -> list[str]:
    return ["".join(groups) for groups in _DEFINED_NAME.findall(text)]


def _is_declaration(statement: ast.stmt) -> bool:
    """Whether it is a definition, an import or a constant, which is never an experiment.

    Most files hold nothing else, and so their dependencies need not be worked out.
    """
    is_constant = isinstance(getattr(statement, "value", None), ast.Constant)
    return is_constant or isinstance(statement, (*DEFINITIONS, *IMPORTS))


def _is_code(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType)
