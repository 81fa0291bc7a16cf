"""A student's code as HTML, with line numbers and any line that is at fault marked."""

from collections.abc import Collection, Iterator
from html import escape

from markupsafe import Markup

from grader.gradebook.results import ScoredItem
from grader.i18n import _
from grader.records.calls import is_cell
from grader.submissions.listing import Listing, Span

# A pasted table of data must not make a page huge.
_MOST_LINES = 150
_MOST_LINES_OF_FILE = 2000
_LONGEST_LINE = 300
_MOST_DEFINITIONS = 8
_AROUND_MARK = 2  # lines shown on each side of a marked line that lies in no definition


def marked_lines(listing: Listing, item: ScoredItem, *, reveal: bool) -> set[tuple[str, int]]:
    """The source and number of the diagnosed line, and of the line that crashed."""
    marked, crash = set(), item.crash
    if item.diagnosis and item.diagnosis.line and (span := listing.find(item.name, item.topic)):
        marked.add((span.source, item.diagnosis.line))
    if crash and crash.source in listing.sources and (reveal or not crash.hidden):
        marked.add((crash.source, crash.line))
    return marked


def exercise_html(
    listing: Listing, item: ScoredItem, exercises: set[str], *, reveal: bool
) -> Markup:
    """An exercise as the student wrote it, with its helpers and wherever else a line is marked."""
    own = listing.find(item.name, item.topic)
    spans = listing.with_helpers(own, exercises)[:_MOST_DEFINITIONS] if own else []
    marked = marked_lines(listing, item, reveal=reveal)
    for source, line in marked:
        around = Span(source, "", max(1, line - _AROUND_MARK), line + _AROUND_MARK)
        holding = (s for s in listing.spans if s.source == source and s.first <= line <= s.last)
        spans.append(next(holding, around))
    return Markup("".join(span_html(listing, span, marked) for span in dict.fromkeys(spans)))


def files_html(listing: Listing, marked: Collection[tuple[str, int]]) -> Markup:
    """Every file and cell in full."""
    whole = (Span(name, "", 1, len(lines)) for name, lines in listing.sources.items() if any(lines))
    return Markup("".join(span_html(listing, s, marked, _MOST_LINES_OF_FILE) for s in whole))


def span_html(
    listing: Listing, span: Span, marked: Collection[tuple[str, int]] = (), most: int = _MOST_LINES
) -> Markup:
    """Some lines of one source. The docstring, which mostly repeats the task, is left out."""
    marks = {line for source, line in marked if source == span.source}
    rows = []
    for number, text in _numbered(listing, span, marks, most):
        tag = "mark" if number in marks else "span"
        rows.append(f'<{tag} data-n="{number or "⋮"}">{escape(text, quote=False)}\n</{tag}>')
    name = _("code cell {cell}", cell=span.source) if is_cell(span.source) else ""
    caption = f"<figcaption>{escape(name or span.source + '.py')}</figcaption>"
    return Markup(f'<figure class="code">{caption}<pre>{"".join(rows)}</pre></figure>')


def _numbered(
    listing: Listing, span: Span, marks: Collection[int], most: int
) -> Iterator[tuple[int, str]]:
    """The lines to show, with their numbers. Number 0 stands for lines that are left out."""
    lines = listing.sources[span.source][span.first - 1 : span.last]
    shown, was_shown = 0, True
    for number, text in enumerate(lines, span.first):
        in_docstring = span.docstring_first <= number <= span.docstring_last
        is_shown = number in marks or (shown < most and not in_docstring)
        if is_shown:
            shown += 1
            yield number, text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "…"
        elif was_shown:
            yield 0, ""
        was_shown = is_shown
