"""A private copy of a function and its helpers, which can be watched and edited as it runs."""

import __future__

import ast
import copy
import inspect
import linecache
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any, NamedTuple, Self

import numpy as np

from grader.diagnosis.cases.case import Case
from grader.diagnosis.examining.flow import Flow
from grader.diagnosis.examining.moves import Move, moves
from grader.diagnosis.examining.outline import Outline
from grader.diagnosis.examining.sites import HOOKS, TAKE_STEPS, Hook, Rewriter, Site, unchanged
from grader.diagnosis.steps import OutOfSteps, Steps
from grader.records.calls import Place
from grader.runner.program import source_of
from grader.runner.statements import source_lines, top_level_statements

Edit = Mapping[Site, Hook]
_STEPS_TO_START = 8  # what a run costs besides the code's own operations
READ_THEIR_CALLER = ("super", "eval", "exec", "locals", "vars")  # so no watcher may come between
_STEPS_TO_COMPILE = 10  # for each site
_MOST_EVENTS = 3000
_MOST_STEPS = 30_000


class Failed(NamedTuple):
    """Takes the place of the result of a run that raised an exception or did not end."""

    error: BaseException


def is_unfinished(result: Any) -> bool:
    """Whether this is the result of a run that used up its steps."""
    return isinstance(result, Failed) and isinstance(result.error, OutOfSteps)


def is_move(edit: Edit) -> bool:
    """Whether an edit moves statements."""
    return any(site.kind == "function" for site in edit)


class Event(NamedTuple):
    """One time that a site ran."""

    site: Site
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    result: Any


@dataclass
class Observation:
    """What happened in one run."""

    edit: Edit  # that was in place
    result: Any = None
    events: list[Event] = field(default_factory=list)
    first: dict[Site, Event] = field(default_factory=dict)  # each site's first event
    counts: Counter[Site] = field(default_factory=Counter)  # how often each site ran
    variables: dict[Site, dict[str, Any]] = field(default_factory=dict)  # the locals, at first
    failure: Event | None = None  # the operation that raised the exception which ended the run

    @property
    def error(self) -> BaseException | None:
        """The exception that ended the run, if one did."""
        return self.result.error if isinstance(self.result, Failed) else None

    @cached_property
    def ran_once(self) -> set[Site]:
        """The sites that are in no loop. A run that crashed may have been in a first round."""
        return set() if self.error else {site for site, count in self.counts.items() if count == 1}


class Traced:
    """A function whose every operation is a `Site`. Running it never touches the original."""

    def __init__(
        self, namespace: dict[str, Any], name: str, texts: Mapping[str, str] | None
    ) -> None:
        self.steps = Steps()
        self.steps_in_libraries = 0  # what each run is taken to spend inside libraries
        self.definitions: dict[str, Outline] = {}
        self._sites_of: dict[str, list[Site]] = {}
        self._namespace, self._texts = namespace, texts
        names = namespace | dict.fromkeys(("display", "breakpoint"), lambda *_args: None)
        self._hooks: list[Hook] = []
        names.update({HOOKS: self._hooks, TAKE_STEPS: self.steps.take, "input": None})
        rewriter, wanted, modules = Rewriter(names), [name], []
        for one in wanted:
            if found := _find_definition(namespace, one, texts):
                file, source, node = found
                outline = self.definitions[one] = Outline(node, source)
                wanted += sorted(outline.read.difference(wanted))
                first_site = len(rewriter.sites)
                rewritten = rewriter.rewrite(node, source, outline.bound)
                self._sites_of[one] = rewriter.sites[first_site:]
                modules.append((file, ast.Module([rewritten], [])))
            elif type(namespace.get(one)) in (np.ndarray, list, dict, set):
                names[one] = copy.copy(namespace[one])
        self.sites = rewriter.sites
        self._hooks += (site.original for site in self.sites)
        for file, module in reversed(modules):
            exec(_compiled(module, file), names)
        # The last entry of the table is what a run calls, so that an edit can replace it.
        self._hooks.append(names.get(name, unchanged))
        self.name, self._names, self._modules = name, names, modules

    @classmethod
    def of(cls, function: Any, name: str, texts: Mapping[str, str] | None) -> Self | None:
        """A copy of a function, or None if its source is not found.

        `texts` are the student's modules and cells. With None, Python is asked for the source.
        """
        plain = _plain_function(function)
        traced = cls(plain.__globals__, name, texts) if plain else None
        return traced if traced and name in traced.definitions else None

    def leave_alone(self, names: Collection[str]) -> None:
        """From now on, only count the steps of these helpers, and neither watch nor edit them."""
        self.definitions = {n: one for n, one in self.definitions.items() if n not in names}
        self.sites = [site for name in self.definitions for site in self._sites_of[name]]

    def definition(self, name: str) -> ast.stmt:
        """One of the definitions, as it was written."""
        found = _find_definition(self._namespace, name, self._texts)
        assert found
        return found[2]

    @cached_property
    def as_written(self) -> tuple[ast.FunctionDef, Flow] | None:
        """The exercise's own definition and its flow, unless it is a class or a lambda."""
        found = self.definition(self.name)
        return (found, Flow.of(found)) if isinstance(found, ast.FunctionDef) else None

    def rearrangements(self) -> Iterator[tuple[Edit, str]]:
        """Each edit that moves statements of the exercise, and the slip that it undoes."""
        rewritten = self._modules[0][1].body[0]
        if self.as_written and isinstance(rewritten, ast.FunctionDef):
            for move in moves(rewritten.body, self.as_written[1]):
                yield self._moved(move), move.slip

    def _moved(self, move: Move) -> Edit:
        """The edit that calls the function with its statements in other places."""
        (file, module), name = self._modules[0], self.name
        self.steps.taken += _STEPS_TO_COMPILE * len(self._sites_of[name])
        made: dict[str, Any] = {}
        originals = [(block, block[:]) for block, _new in move.blocks]
        try:
            for block, new in move.blocks:
                block[:] = new
            with suppress(SyntaxError):  # a `break` may have left its loop
                exec(_compiled(module, file), self._names, made)
        finally:
            for block, old in originals:
                block[:] = old
        place = Place(self.definitions[name].place.source, move.moved[0].lineno)
        # A value may now grow from round to round, so the assignments belong to the edit too.
        lines = range(place.line, (move.moved[-1].end_lineno or 0) + 1)
        assignments = (one for one in self._sites_of[name] if one.kind in ("assign", "update"))
        edit = {site: site.original for site in assignments if site.place.line in lines}
        return edit | {Site(-1, "function", place, self._hooks[-1]): made.get(name, unchanged)}

    def only_returns(self, place: Place) -> bool:
        """Whether a line only returns a variable. An edit there can mask a fault on any other."""
        kinds = [site.kind for site in self.sites if site.place == place and site.kind != "end"]
        return kinds == ["name", "return"]

    def line_of(self, site: Site) -> str:
        """The line on which a site starts."""
        return source_lines(_text(site.place.source, self._texts))[site.place.line - 1]

    def text_of(self, site: Site) -> str:
        """The student's own words for a site, or "" if they take more than one line."""
        return self.line_of(site).encode()[slice(*site.columns)].decode(errors="ignore")

    def run(self, case: Case, edit: Edit, most_steps: int = _MOST_STEPS) -> Any:
        """The result of a call with this edit in place, or `Failed`."""
        self.steps.taken += _STEPS_TO_START + self.steps_in_libraries + case.size // 50
        self.steps.limit = self.steps.taken + most_steps
        for site, hook in edit.items():
            self._hooks[site.index] = hook
        try:
            return case.run(self._hooks[-1])
        except (Exception, OutOfSteps, SystemExit) as error:
            return Failed(error)
        finally:
            for site in edit:
                self._hooks[site.index] = site.original

    def observe(
        self,
        case: Case,
        edit: Edit,
        *,
        keep_values: bool = False,
        kinds: Collection[str] = (),
        most_steps: int = _MOST_STEPS,
    ) -> Observation:
        """Make a call, and record what each operation was given and what it gave.

        With `keep_values`, an array is recorded as it was before any later change. With `kinds`,
        only such sites are watched.
        """
        seen = Observation(edit)

        def watched(site: Site) -> Hook:
            hook = edit.get(site, site.original)

            def watch(*args: Any, **kwargs: Any) -> Any:
                seen.counts[site] += 1
                if not keep_values and site not in seen.variables:
                    seen.variables[site] = dict(sys._getframe(1).f_locals)
                try:
                    result = hook(*args, **kwargs)
                except Exception as error:
                    if not (seen.failure and seen.failure.result is error):
                        seen.failure = Event(site, args, kwargs, error)
                    seen.first.setdefault(site, Event(site, args, kwargs, None))
                    raise
                if len(seen.events) < _MOST_EVENTS or site not in seen.first:
                    is_copied = keep_values and isinstance(result, np.ndarray)
                    kept = result.copy() if is_copied else result
                    event = Event(site, args, kwargs, kept)
                    seen.events.append(event)
                    seen.first.setdefault(site, event)
                return result

            return watch

        sites = (site for site in self.sites if not kinds or site.kind in kinds)
        watchers = {site: watched(site) for site in sites if site.name not in READ_THEIR_CALLER}
        seen.result = self.run(case, {**edit, **watchers}, most_steps)
        if seen.failure and seen.failure.result is not seen.error:  # the code caught it
            seen.failure = None
        return seen


def _compiled(module: ast.Module, file: str) -> CodeType:
    code: CodeType = compile(module, file, "exec", __future__.annotations.compiler_flag)
    return code


def _plain_function(value: Any) -> FunctionType | None:
    """The function behind any decorators or, of a class, one of its methods."""
    members = vars(value).values() if isinstance(value, type) else [value]
    unwrapped = (inspect.unwrap(member) for member in members if callable(member))
    return next((one for one in unwrapped if isinstance(one, FunctionType)), None)


def _find_definition(
    namespace: dict[str, Any], name: str, texts: Mapping[str, str] | None
) -> tuple[str, str, ast.stmt] | None:
    """The file name, the module or cell, and the statement that made a global name's value."""
    function = _plain_function(namespace.get(name))
    if function is None or function.__globals__ is not namespace:
        return None
    file, first = function.__code__.co_filename, function.__code__.co_firstlineno
    source = file if texts is None else source_of(file)
    # Parsing starts at the definition, and the empty lines before it keep its line numbers.
    lines = source_lines(_text(source, texts))
    start, end = 0, len(lines)
    if isinstance(namespace[name], FunctionType) and function.__code__.co_qualname == name:
        start, last = first - 1, _last_line(function.__code__)
        end = next((i for i in range(last, end) if re.match(r"def |class |@", lines[i])), end)
    text = "\n" * start + "\n".join(lines[start:end])
    for node in top_level_statements(text, file):
        if isinstance(node, ast.stmt) and first <= (node.end_lineno or 0):
            named = node.targets[0] if isinstance(node, ast.Assign) else node
            is_it = getattr(named, "name", getattr(named, "id", None)) == name
            is_plain = not isinstance(node, ast.Assign) or isinstance(node.value, ast.Lambda)
            return (file, source, node) if is_it and is_plain else None
    return None


def _text(source: str, texts: Mapping[str, str] | None) -> str:
    return "".join(linecache.getlines(source)) if texts is None else texts.get(source, "")


def _last_line(code: CodeType) -> int:
    return max(line or 0 for _start, _end, line in code.co_lines())
