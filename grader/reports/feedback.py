"""A student's feedback in their language, with nothing hidden and nothing of a classmate's."""

import re
from collections import defaultdict
from collections.abc import Sequence
from html import unescape

from grader.gradebook.results import StudentResult
from grader.i18n import speaking
from grader.releases.problem_set import ProblemSet
from grader.reports.item_texts import ItemTexts
from grader.reports.rendering import page_template
from grader.reports.sections import Section, next_steps


class Feedback:
    """Renders a student's sections as a page, or as plain text."""

    def __init__(
        self, texts: ItemTexts, students: Sequence[StudentResult], *, solutions: bool
    ) -> None:
        self._texts = texts
        problems = texts.task.problems
        self._style, self._worked = _worked_solutions(problems, students) if solutions else ("", {})

    def page(self, student: StudentResult, sections: Sequence[Section], who: str = "") -> str:
        """The HTML page. `who` heads it in place of the student's name and ID."""
        return self._render("feedback.html.j2", student, sections, who)

    def text(self, student: StudentResult, sections: Sequence[Section], who: str = "") -> str:
        """The same as plain text. It gives the question and code only where points were lost."""
        return self._render("feedback.txt.j2", student, sections, who)

    def _render(
        self, template: str, student: StudentResult, sections: Sequence[Section], who: str
    ) -> str:
        graded = (fate.path for fate in student.files if fate.fate == "graded")
        with speaking(student.language):
            return page_template(template).render(
                title=self._texts.task.title(student.language),
                who=who or " · ".join(filter(None, (student.name, student.id))),
                student=student,
                sections=sections,
                steps=next_steps(sections),
                causes=dict.fromkeys(item.message for item in student.items),
                files=[path.rpartition("/")[2] for path in graded],
                topics=self._by_topic(student),
                style=self._style,
                worked=self._worked.get(student.id, ()),
                as_text=_as_text,
            )

    def _by_topic(self, student: StudentResult) -> list[tuple[str, float, float]]:
        """Each topic's title, score and maximum."""
        return [
            (
                self._texts.topic_title(name, student.language),
                sum(item.score or 0 for item in items),
                sum(item.max_score for item in items),
            )
            for name in self._texts.task.topics
            if (items := [item for item in student.items if item.topic == name])
        ]


def _as_text(html: str) -> str:
    """The text of a question or of code, from the HTML that this package made of it."""
    html = re.sub(r"(?<=</t[dh]>)\n(?=<t[dh])", " | ", str(html)).replace("</figcaption>", "\n")
    html = re.sub(r'<span data-n="(.+?)">', lambda row: f"  {row[1]:>4}  ", html)
    html = re.sub(r'<mark data-n="(.+?)">', lambda row: f"> {row[1]:>4}  ", html)
    return re.sub(r"\n\s*\n", "\n", unescape(re.sub(r"<[^>]*>", "", html))).strip("\n")


def _worked_solutions(
    problems: ProblemSet | None, students: Sequence[StudentResult]
) -> tuple[str, dict[str, list[str]]]:
    """Return the CSS and each student's worked solutions, with one pandoc call a language."""
    from grader.render.question import STYLE, question_html

    if problems is None:
        return "", {}
    by_language = defaultdict(list)
    for student in students:
        # A student who may still submit, or be marked on other numbers, must not see the keys.
        if student.status == "graded":
            by_language[student.language].append(student)
    worked = {}
    for language, group in by_language.items():
        asked = [problems.questions(student.variant_id, language) for student in group]
        with speaking(language):
            fragments = iter(question_html((q for own in asked for q in own), solved=True))
        for student, own in zip(group, asked, strict=True):
            worked[student.id] = [next(fragments) for _question in own]
    return STYLE, worked
