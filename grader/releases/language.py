"""Which language feedback is written in, for a student whom the roster gives none."""

from collections.abc import Iterable
from dataclasses import dataclass

from grader.course.course import Course
from grader.i18n import asked_language
from grader.releases.release import Release
from grader.releases.stamp import LANGUAGE_LINE


@dataclass(frozen=True)
class FeedbackLanguage:
    """The language that was asked for, or else the one that the work was handed out in."""

    default: str
    offered: tuple[str, ...] = ()  # those that a student's own handout may choose instead

    def of_work(self, texts: Iterable[str]) -> str:
        """The language for the student who handed in these texts."""
        named = (language for text in texts for language in LANGUAGE_LINE.findall(text))
        return next((one for one in named if one in self.offered), self.default)


def feedback_language(
    course: Course, release: Release | None, asked: str | None
) -> FeedbackLanguage:
    """The rule for one run. A release in several languages defaults to the course's own."""
    if asked or asked_language() or not release:
        return FeedbackLanguage(course.language(asked))
    handed_out = [language for language in release.languages if language in course.languages]
    only = handed_out[0] if len(handed_out) == 1 else None
    return FeedbackLanguage(course.language(only), course.languages)
