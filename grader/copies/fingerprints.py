"""What stays the same in a function when its variables are renamed and its layout is changed."""

import ast
import builtins
import re
from dataclasses import dataclass
from functools import lru_cache

from grader.runner.statements import parsable_statements

_NGRAM_LENGTH = 8  # consecutive nodes of the syntax tree
_RECENT_NAMES = 6  # a name is replaced by the distance back to its last use, up to this
_MOST_CHARACTERS = 20_000  # of one definition
_SKIPPED_FIELDS = {"ctx", "annotation", "returns", "decorator_list"}
_BUILTINS = frozenset(dir(builtins))


@dataclass(frozen=True, eq=False)
class Fingerprint:
    """One definition, reduced to what can be compared."""

    shape: int  # equal for the same code under any names
    spelling: int  # equal for the same code under the same names
    ngrams: frozenset[int]  # the hash of each sequence of consecutive nodes
    variables: frozenset[str]  # those that it assigns, whose names its writer chose
    comments: frozenset[str]  # its comments and the lines of its docstrings, as `words` gives them


@lru_cache(maxsize=2048)
def fingerprint(text: str) -> Fingerprint:
    """Reduce the source of one definition. Code with a syntax error gives only its comments."""
    text = text[:_MOST_CHARACTERS]
    tokens: list[object] = []
    names: list[str] = []
    variables: list[str] = []
    comments = re.findall(r"#(.*)", text)
    last_used: dict[str, int] = {}
    waiting: list[ast.AST] = list(reversed(parsable_statements(text)))
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Name):
            distance = len(names) - last_used.get(node.id, -_RECENT_NAMES)
            tokens.append(node.id if node.id in _BUILTINS else min(distance, _RECENT_NAMES))
            last_used[node.id] = len(names)
            names.append(node.id)
            if isinstance(node.ctx, ast.Store):
                variables.append(node.id)
        elif isinstance(node, ast.Constant):
            tokens.append(("constant", node.value))
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            comments += node.value.value.split("\n") if isinstance(node.value.value, str) else []
        elif not isinstance(node, ast.arguments):
            tokens.append(node.attr if isinstance(node, ast.Attribute) else type(node))
            for field in reversed(node._fields):
                child = None if field in _SKIPPED_FIELDS else getattr(node, field, None)
                if isinstance(child, ast.AST):
                    waiting.append(child)
                elif isinstance(child, list):
                    waiting += [one for one in reversed(child) if isinstance(one, ast.AST)]
    shape = hash(tuple(tokens))
    ngrams = zip(*(tokens[start:] for start in range(_NGRAM_LENGTH)), strict=False)
    return Fingerprint(
        shape,
        hash((shape, *names)),
        frozenset(map(hash, ngrams)),
        frozenset(variables),
        frozenset(filter(None, map(words, comments))),
    )


@lru_cache(maxsize=4096)
def words(text: str) -> str:
    """Text without its case, punctuation or spacing."""
    return " ".join(re.findall(r"\w+", text.casefold()))
