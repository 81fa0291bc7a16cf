"""Dividing a topic's solution.py into what students are shown and what they must write."""

import ast
import inspect
import io
import re
import textwrap
import tokenize
from collections.abc import Iterator
from itertools import groupby, product
from pathlib import Path

from grader.course.maths import MATHS, is_formula
from grader.errors import CourseError
from grader.records.topic import Piece
from grader.runner.needs import bound_names
from grader.runner.statements import line_numbers

Definition = ast.FunctionDef | ast.ClassDef

MARKER = re.compile(r"#[#\s]*(begin|end)[\s_-]*solution\b", re.IGNORECASE)
_LIKE_A_MARKER = re.compile(r"#[#\s]*(begin|start|end)[\s_-]*sol", re.IGNORECASE)
_HOW_TO_MARK = (
    "Put `### BEGIN SOLUTION` and `### END SOLUTION` around whole statements of one function, "
    "each on a line of its own."
)


class SolutionFile:
    """The source of a solution.py. Its public functions and classes are the exercises."""

    def __init__(self, path: Path, source: str) -> None:
        self.path, self.source = path, source
        self.tree = ast.parse(source)
        self._lines = ["", *source.split("\n")]  # numbered from 1
        self.regions = self._find_regions() if _LIKE_A_MARKER.search(source) else []
        self.exercises = {
            node.name: node
            for node in self.tree.body
            if isinstance(node, Definition) and not node.name.startswith("_")
        }
        for node in self.tree.body:
            if isinstance(node, ast.AsyncFunctionDef) and not node.name.startswith("_"):
                fix = "Write a plain `def`, or start its name with `_` if it is a helper."
                raise self.error(node.lineno, f"`{node.name}` cannot be an exercise.", fix)

    def error(self, line: int, cause: str, fix: str) -> CourseError:
        """Make an error that names a line of this file."""
        return CourseError.at(self.path, line, cause, fix)

    def region_of(self, line: int) -> range | None:
        """The lines from one solution marker to the other, if this line is among them."""
        return next((region for region in self.regions if line in region), None)

    def is_marked_given(self, node: ast.stmt) -> bool:
        """Whether a statement's last line ends with the comment `# given`."""
        return bool(re.search(r"# *given\s*$", self._lines[last_line(node)], re.IGNORECASE))

    def has_starter_code(self, node: Definition) -> bool:
        """Whether solution markers divide this function or class."""
        return any(node.lineno < region.start <= last_line(node) for region in self.regions)

    def docstring(self, node: Definition | ast.Module) -> str:
        r"""A docstring, or "". In a formula, `\theta` is LaTeX even if the string is not raw."""
        text = ast.get_docstring(node, clean=False) or ""
        written = ast.get_source_segment(self.source, node.body[0]) if "$" in text else None
        if written and written[0] in "'\"":
            text = ast.literal_eval(f"({MATHS.sub(_escape_commands, written)})")
        return inspect.cleandoc(text)

    def signature(self, node: Definition) -> str:
        """The lines from `def` or `class` to the colon."""
        first = node.body[0]
        if self._lines[first.lineno].encode()[: first.col_offset].strip():
            cause = f"`{node.name}` is all on one line."
            raise self.error(node.lineno, cause, "Start its body on the next line.")
        return self._code(node.lineno, first_line(first) - 1)

    def pieces(self, node: Definition) -> tuple[Piece, ...]:
        """An exercise's source, divided by what its stub does with each part."""
        starter = self.has_starter_code(node)
        if isinstance(node, ast.ClassDef):
            return tuple(self._class(node, starter))
        if node.decorator_list:
            cause = f"`{node.name}` has a decorator, which its stub would lack."
            fix = "Put the decorator on a helper whose name starts with `_`, and call that."
            raise self.error(node.lineno, cause, fix)
        indent = self._indent(node.body[0].lineno) if starter else "    "
        heading, body = self._heading(node), self._body(node, indent, starter)
        return (heading, Piece("docstring", node.name, indent), *body)

    def _class(self, node: ast.ClassDef, starter: bool) -> Iterator[Piece]:
        indent = self._indent(node.body[0].lineno)
        yield self._heading(node)
        yield Piece("docstring", node.name, indent)
        has_fields = node.decorator_list or any("NamedTuple" in ast.unparse(b) for b in node.bases)
        previous, documented = self._body_start(node) - 1, set()
        for member in _after_docstring(node):
            first, last = first_line(member), last_line(member)
            given = starter and not self.region_of(first)
            between = (n for n in range(previous + 1, first) if not self.region_of(n))
            gap = [self._lines[n] for n in between if given or not self._lines[n].strip()]
            previous = last
            is_field = has_fields and isinstance(member, ast.AnnAssign)
            is_interface = is_field or isinstance(member, ast.FunctionDef)
            if not (given or (is_interface and all(map(_is_public, bound_names(member))))):
                yield Piece("helper", "\n".join(self._lines[first : last + 1]), indent)
                continue
            if gap:
                yield Piece("shown", "\n".join(gap) if given else "")
            if isinstance(member, ast.FunctionDef):
                yield self._heading(member)
                inside = self._indent(member.body[0].lineno)
                if ast.get_docstring(member) and member.name not in documented:
                    documented.add(member.name)  # a property's setter has the same name
                    yield Piece("docstring", f"{node.name}.{member.name}", inside)
                yield from self._body(member, inside, given)
            elif given:
                yield from self._divided(first, last)
            else:
                yield Piece("shown", f"{indent}{ast.get_source_segment(self.source, member)}")

    def _heading(self, node: Definition) -> Piece:
        decorators = self._code(first_line(node), node.lineno - 1)
        return Piece("shown", "\n".join(filter(None, (decorators, self.signature(node)))))

    def _body(self, node: ast.FunctionDef, indent: str, starter: bool) -> Iterator[Piece]:
        first, last = self._body_start(node), last_line(node)
        if starter:
            yield from self._divided(first, last)
        else:
            lines = (line for line in self._lines[first : last + 1] if not MARKER.search(line))
            body = textwrap.indent(textwrap.dedent("\n".join(lines)), indent)
            yield Piece("solution", body, indent)

    def _divided(self, first: int, last: int) -> Iterator[Piece]:
        """These lines as starter code, and as solution where they are between markers."""
        for region, run in groupby(range(first, last + 1), self.region_of):
            numbers = list(run)
            if region is None:
                yield Piece("shown", "\n".join(self._lines[n] for n in numbers))
                continue
            inner = [n for n in numbers if n not in (region[0], region[-1])]
            code = next((n for n in inner if self._code(n, n)), region[0])
            yield Piece("solution", "\n".join(self._lines[n] for n in inner), self._indent(code))

    def _body_start(self, node: Definition) -> int:
        """The line after the docstring or, if there is none, after the signature."""
        if ast.get_docstring(node) is not None:
            return last_line(node.body[0]) + 1
        return 1 + max(n for n in range(node.lineno, first_line(node.body[0])) if self._code(n, n))

    def _code(self, first: int, last: int) -> str:
        """These lines, less the blank ones and the comments."""
        lines = self._lines[first : last + 1]
        return "\n".join(line for line in lines if line.strip() and line.strip()[0] != "#")

    def _indent(self, line: int) -> str:
        return self._lines[line].removesuffix(self._lines[line].lstrip())

    def _find_regions(self) -> list[range]:
        tokens = tokenize.generate_tokens(io.StringIO(self.source).readline)
        comments = [token for token in tokens if token.type == tokenize.COMMENT]
        if not any(MARKER.match(comment.string) for comment in comments):
            return []
        regions, begin = [], 0  # `begin` is the line of the open marker, if there is one
        for comment in (comment for comment in comments if _LIKE_A_MARKER.match(comment.string)):
            line, marker = comment.start[0], MARKER.match(comment.string)
            if not marker or self._code(line, line):
                raise self.error(line, "this is not quite a solution marker.", _HOW_TO_MARK)
            if (marker[1].lower() == "begin") == bool(begin):
                raise self._unmatched(begin or line)
            if begin:
                regions.append(range(begin, line + 1))
            begin = 0 if begin else line
        if begin:
            raise self._unmatched(begin)
        definitions = [node for node in ast.walk(self.tree) if isinstance(node, Definition)]
        for region, node in product(regions, definitions):
            first, last = first_line(node), last_line(node)
            runs_into = first in region and last not in region
            runs_out_of = first < region.start <= last and self._code(last + 1, region[-1])
            if runs_into or runs_out_of:  # then it has lost its own end marker
                raise self._unmatched(region.start)
        return regions

    def _unmatched(self, line: int) -> CourseError:
        return self.error(line, "this solution marker has no partner.", _HOW_TO_MARK)


def first_line(node: ast.stmt) -> int:
    """Where a statement starts, with its decorators."""
    return line_numbers(node)[0]


def last_line(node: ast.stmt) -> int:
    """Where a statement ends."""
    return node.end_lineno or node.lineno


def written_names(node: ast.stmt) -> set[str]:
    """The names that a top-level statement defines or, as in `TABLE[0] = 1`, assigns into."""
    inside = () if isinstance(node, Definition) else ast.walk(node)
    items = (n for n in inside if isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Store))
    return {*bound_names(node), *(ast.unparse(item).partition("[")[0] for item in items)}


def _after_docstring(node: Definition) -> list[ast.stmt]:
    return node.body if ast.get_docstring(node) is None else node.body[1:]


def _is_public(name: str) -> bool:
    return not name.startswith("_") or (name.startswith("__") and name.endswith("__"))


def _escape_commands(found: re.Match[str]) -> str:
    """Double each single backslash in a formula, so that Python reads no escape there."""
    return re.sub(r"\\\\?(?!['\"\n])", r"\\\\", found[0]) if is_formula(found) else found[0]
