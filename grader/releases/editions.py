"""Recording what students are shown: the stubs, and the words of the problems."""

import ast
import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from grader.course.course import Course
from grader.errors import CourseError
from grader.problems.problem import load_problem
from grader.problems.wording import render
from grader.records.seeds import short_hash
from grader.records.topic import Topic
from grader.releases.figures import describe_figure
from grader.releases.release import Edition, FrozenProblem, Release

_FIGURES_COMPARED = 8  # of a pool, since each takes milliseconds
# The spaces that rewrapping may add or remove: all but those between two words or numbers.
_LAYOUT = re.compile(r"(?<![A-Za-z0-9]) | (?![A-Za-z0-9])")


def current_edition(course: Course, release: Release) -> Edition:
    """What this release would show if it were handed out now, in each of the course's languages.

    Keys, checks, hints, explanations and worked solutions are no part of it.
    """
    topics = course.topics(release.topics)
    sources = {topic.name: _sources(course, topic.name) for topic in topics}
    return Edition(
        signatures={
            f"{topic.name}.{exercise.name}": _bare_signature(exercise.signature)
            for topic in topics
            for exercise in topic.exercises
        },
        restricted={topic.name: sorted(topic.restricted) for topic in topics},
        tolerances={
            frozen.labels[part.name]: part.tag.tolerance
            for frozen in release.problems
            for part in load_problem(course, frozen.topic, frozen.name).parts
            if part.name in frozen.parts
        },
        docstrings={topic.name: _docstrings(topic) for topic in topics},
        problems={name: _problems(course, release, name, sources[name]) for name in sources}
        | _written_questions(course, release),
        sources=sources,
    )


def _digest(text: str) -> str:
    return short_hash(_LAYOUT.sub("", " ".join(unicodedata.normalize("NFC", text).split())))


def _bare_signature(signature: str) -> str:
    """A signature without its annotations, which change nothing about a call."""
    tree = ast.parse(f"{signature} ...")
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return ast.unparse(tree).removesuffix("...").strip().removeprefix("def ").removesuffix(":")


def _docstrings(topic: Topic) -> dict[str, dict[str, str]]:
    """By language, the digest of each thing that a topic's stubs and given files show."""
    texts = {f"the introduction to `{topic.name}`": topic.explanation}
    docs = (pair for exercise in topic.exercises for pair in exercise.docs.items())
    texts |= {f"the docstring of `{topic.name}.{name}`": doc for name, doc in docs}
    digests: dict[str, dict[str, str]] = defaultdict(dict)
    for name, versions in texts.items():
        for language, text in versions.items():
            digests[language][name] = _digest(text)
    for exercise in topic.exercises:
        # A plain function shows only its signature, which is recorded apart.
        if len(shown := [piece.text for piece in exercise.pieces if piece.kind == "shown"]) > 1:
            name = f"the starter code of `{topic.name}.{exercise.name}`"
            digests["en"][name] = _digest("".join(shown))
    for name, data in topic.given.files.items():
        lines = b"\n".join(data.splitlines())  # git may change line endings
        digests["en"][f"the given file {name}"] = hashlib.sha256(lines).hexdigest()[:16]
    return dict(digests)


def _written_questions(course: Course, release: Release) -> dict[str, dict[str, dict[str, str]]]:
    """The digests of the questions in course.toml, as one more entry beside the topics."""
    table = course.settings.assignments.get(release.assignment)
    digests: dict[str, dict[str, str]] = defaultdict(dict)
    for label, question in table.marked_by_hand.items() if table else ():
        for language, text in question.text.items():
            digests[language][f"the written question `{label}`"] = _digest(text)
    return {"course.toml": dict(digests)} if digests else {}


def _sources(course: Course, topic: str) -> str:
    """A digest of a topic's templates, and of the files that they can be expected to import."""
    patterns = (
        f"templates/{topic}/**/*",
        "templates/*",
        "templates/*/_*",
        "solutions/*/solution.py",
    )
    files = {file for pattern in patterns for file in course.root.glob(pattern) if file.is_file()}
    digests = (hashlib.sha256(file.read_bytes()).hexdigest() for file in files)
    names = (file.relative_to(course.root).as_posix() for file in files)
    return short_hash(course.languages, sorted(zip(names, digests, strict=True)))


def _problems(
    course: Course, release: Release, topic: str, sources: str
) -> dict[str, dict[str, str]]:
    """By language, the digest of each text of a topic's problems, over its whole pool."""
    for edition in release.editions:
        if edition.sources.get(topic) == sources:
            return edition.problems[topic]
    digests = {}
    for language in course.languages:
        texts = defaultdict(list)
        for frozen in release.problems:
            if frozen.topic == topic:
                for name, text in _texts(course, frozen, language):
                    texts[name].append(text)
        digests[language] = {name: _digest("\0".join(pool)) for name, pool in texts.items()}
    return digests


def _texts(course: Course, frozen: FrozenProblem, language: str) -> Iterator[tuple[str, str]]:
    """The named texts of every variant, since a template may branch on its numbers."""
    problem, labels = load_problem(course, frozen.topic, frozen.name), frozen.labels
    label = {part.name: labels.get(part.name, "") for part in problem.parts}
    if problem.figure and language == course.languages[0]:  # one figure serves them all
        with suppress(CourseError):
            keys, drawn = describe_figure(problem, frozen.variants[:_FIGURES_COMPARED])
            # A corrected key may move a figure, so only those of the same keys are compared.
            yield f"the figure of problem {frozen.number} (`{problem}`) #{short_hash(keys)}", drawn
    for variant in frozen.variants:
        with suppress(CourseError):  # whatever asks this variant reports the fault
            wording = render(problem, problem.work(variant.params) | {"label": label}, language)
            yield f"the statement of problem {frozen.number} (`{problem}`)", wording.statement
            for part in (part for part in problem.parts if part.name in labels):
                where = f"{labels[part.name]} (`{problem}`)"
                prompt, options = wording.options(part.name, part.tag.options)
                yield f"the prompt of {where}", f"{part.tag.kind} {prompt}"
                for option in variant.options.get(part.name, []):
                    yield f"the options of {where}", options.get(option, ("", ""))[0]
