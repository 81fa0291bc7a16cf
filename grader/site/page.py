"""A site's page in one language: all of its text, and the data that its scripts start from."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from grader.course.course import Course
from grader.course.stubs import library_note, stub_file, stub_function
from grader.handout.pictures import live_picture
from grader.i18n import catalogue, current_language, say
from grader.records.topic import Exercise, Topic
from grader.releases.points import code_topics
from grader.releases.problem_set import ProblemSet
from grader.releases.release import Release
from grader.render.pages import page_environment
from grader.render.question import STYLE, points_note
from grader.site.lesson import typeset
from grader.site.practice import Practice
from grader.site.words import WORDS

_LANGUAGE_NAMES = {"en": "English", "ko": "한국어"}
_LONGEST_GIVEN = 20_000  # characters of a given module that are shown


@dataclass(frozen=True)
class Addresses:
    """Where a page finds the rest of the site, relative to itself."""

    assets: str
    runtime: str
    pages: Mapping[str, str]  # by language


def site_page(course: Course, release: Release, addresses: Addresses, practice: Practice) -> str:
    """Return the page as HTML, in the current language."""
    language, topics = current_language(), code_topics(course, release)
    problems = ProblemSet(course, release)
    exercises = [exercise for topic in topics for exercise in topic.exercises]
    texts = [text for e in exercises for text in (_summary(e), *say(e.hints))]
    texts += [text for topic in topics for text in (say(topic.explanation), library_note(topic))]
    own_limits = [e.limits.wall_seconds for e in exercises if e.limits]
    data = {
        "assignment": release.assignment,
        "salt": release.salt,
        "language": language,
        "runtime": addresses.runtime,
        "wallSeconds": max([course.settings.limits.wall_seconds, *own_limits]),
        "topics": [_topic_data(topic) for topic in topics],
        "words": {key: catalogue(language).get(text, text) for key, text in WORDS.items()},
    }
    template = page_environment("grader.site").get_template("site.html.j2")
    return template.render(
        title=course.title(release.assignment),
        course_title=course.title(),
        data=data,
        addresses=addresses,
        language_names=_LANGUAGE_NAMES,
        topics=topics,
        practice=practice.menus.get(language, {}),
        live={topic.name: live_picture(course, topic) for topic in topics},
        has_sheet=bool(problems.on_sheet),
        has_written=bool(problems.labels("written")),
        points_note=points_note(problems) if problems.on_sheet else "",
        question_style=STYLE,
        html=typeset(texts),
        longest_given=_LONGEST_GIVEN,
        say=say,
        summary=_summary,
        library_note=library_note,
    )


def _summary(exercise: Exercise) -> str:
    return say(exercise.doc).split("\n\n")[0]


def _topic_data(topic: Topic) -> dict[str, Any]:
    return {
        "name": topic.name,
        "stub": stub_file(topic),
        "exercises": [{"name": e.name, "stub": stub_function(e)} for e in topic.exercises],
    }
