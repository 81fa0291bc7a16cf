"""A question as a fragment of HTML, for any page that shows one."""

from collections.abc import Callable, Iterable, Mapping

from grader.i18n import _
from grader.problems.numbers import short, show_answer
from grader.records.questions import Part, Question
from grader.releases.problem_set import ProblemSet
from grader.render.figures import draw_figure
from grader.render.html import to_html
from grader.render.pages import page_environment, page_text

# Every rule is under `.question`, so it can go into a page that has styles of its own.
STYLE = page_text("grader.render", "question.css")


def question_html(
    questions: Iterable[Question], *, solved: bool, draw: Callable[..., bytes] = draw_figure
) -> list[str]:
    """A self-contained fragment for each question, in the current language."""
    questions = list(questions)
    html = to_html(text for question in questions for text in markdown_of(question, solved=solved))
    fragments: dict[int, str] = {}
    for question in questions:
        if id(question) not in fragments:
            figure = draw(question, solved=solved) if question.figure else None
            fragments[id(question)] = fragment(question, html, figure, solved=solved)
    return [fragments[id(question)] for question in questions]


def markdown_of(question: Question, *, solved: bool) -> list[str]:
    """The texts of a question that have to be typeset."""
    texts = [question.statement]
    for part in question.asked:
        texts += [part.prompt, *(option.text for option in part.options)]
    guides = [str(part.answer) for part in question.written]
    return [*texts, *guides, question.solution] if solved else texts


def fragment(
    question: Question, html: Mapping[str, str], svg: bytes | None, *, solved: bool
) -> str:
    """Return one question as HTML. `html` maps each of its Markdown texts to HTML."""
    # Inside an <img>, the SVG's ids and styles cannot clash with the page's.
    figure = svg and _data_url(svg.decode())
    template = page_environment("grader.render").get_template("question.html.j2")
    return template.render(
        question=question,
        html=html,
        figure=figure,
        solved=solved,
        instruction=instruction,
        points_text=points_text,
        show_answer=show_answer,
    )


def _data_url(svg: str) -> str:
    """The SVG as a URL. Only what a URL cannot hold is escaped, so that it compresses well."""
    return "data:image/svg+xml," + " ".join(svg.split()).replace("%", "%25").replace("#", "%23")


def instruction(question: Question, part: Part) -> str:
    """What follows a part's prompt on a sheet: how to answer and, if parts differ, its points."""
    how = _("Answer in your own words.") if part.kind == "written" and question.topic else ""
    uneven = len({each.points for each in question.asked}) > 1
    points = f"({points_text(part.points)})".replace(" ", "\u00a0") if uneven else ""
    return " ".join(filter(None, [part.instruction, how, points]))


def points_text(points: float) -> str:
    """Return "1 point" or "N points" in the current language."""
    return _("1 point") if points == 1 else _("{points} points", points=short(points))


def points_note(problems: ProblemSet) -> str:
    """Say how much of the assignment a sheet is. Empty where no code counts, so it is all."""
    on_sheet, for_code = problems.points("answer", "written"), problems.points("code")
    if not for_code:
        return ""
    return _(
        "This sheet is worth {sheet} of the assignment's {total} points. The rest are for code.",
        sheet=short(on_sheet),
        total=short(on_sheet + for_code),
    )


def true_letters(part: Part) -> list[str]:
    """Return the letters of the part's correct options."""
    key = part.answer if isinstance(part.answer, tuple) else (part.answer,)
    return [option.letter for option in part.options if option.letter in key]
