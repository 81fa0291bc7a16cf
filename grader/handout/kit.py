"""Building a kit. `grader.student.workspace.kit` describes its layout, and reads it."""

import ast
import json
from collections import ChainMap
from collections.abc import Iterable, Iterator
from functools import partial
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import grader
from grader.checks.trial import TrustedFunction, mistake_trial, run_check
from grader.course.course import Course
from grader.course.decorators import error_at_function
from grader.course.packages import course_packages
from grader.course.topics import public_check_fault
from grader.diagnosis.collecting import Collector
from grader.handout.pictures import reference_values
from grader.handout.public_files import public_files
from grader.i18n import speaking
from grader.problems.part_marks import answer_shape
from grader.records.calls import Reply
from grader.records.plain import encode
from grader.records.results import Outcome
from grader.records.topic import Exercise, Topic
from grader.releases.points import code_topics
from grader.releases.problem_set import ProblemSet
from grader.releases.release import FrozenProblem, Release
from grader.render.cache import cached, cached_figure
from grader.render.question import STYLE, points_note, question_html
from grader.render.topic_text import for_terminal
from grader.render.workers import Track, Workers
from grader.student.workspace.kit import FORMAT
from grader.zipping import zipped

# The student's side of the engine.
ENGINE = (
    "__init__.py",
    "errors.py",
    "files.py",
    "i18n.py",
    "packages.py",
    "zipping.py",
    "locale/*/*.toml",
    "checks/*.py",
    "diagnosis/**/*.py",
    "records/*.py",
    "runner/*.py",
    "student/**/*.py",
    "course/__init__.py",
    "course/decorators.py",
    "course/modules.py",
    "problems/__init__.py",
    "problems/answer_file.py",
    "problems/typed*.*",
    "problems/written_file.py",
    "releases/__init__.py",
    "releases/release.py",
    "render/__init__.py",
    "render/spelling.py",
)
LIBRARIES = ("lark", "charset_normalizer")
# The parts of those libraries that a kit does not need.
_UNUSED = {"__pyinstaller", "cli", "tools", "__main__.py"}
# Fewer variants than this are typeset in less time than other processes take to start.
_PARALLEL_FROM_VARIANTS = 500

Entries = dict[str, bytes]


def kit_zip(
    course: Course,
    release: Release,
    language: str,
    track: Track,
    *,
    pictures: bool = False,
) -> bytes:
    """Return the kit: a zip of all that a student may have of a release.

    The same inputs give the same bytes.
    """
    problems = ProblemSet(course, release)
    build = partial(_build_kit, problems, language, track, pictures)
    return cached(problems, ("kit", language, pictures), build)


def _build_kit(problems: ProblemSet, language: str, track: Track, pictures: bool) -> bytes:
    course, release, entries = problems.course, problems.release, dict(engine_files())
    many = sum(len(frozen.variants) for frozen in release.problems) >= _PARALLEL_FROM_VARIANTS
    with Workers(problems, None if many else 1) as workers, speaking(language):
        pools = workers.map(partial(_pool_entries, language), problems.on_sheet)
        for topic in code_topics(course, release):  # while other processes typeset
            entries |= topic_entries(course, topic)
            if pictures:
                entries[f"pictures/{topic.name}.json"] = _json(reference_values(course, topic))
        entries["kit.json"] = _json(_metadata(problems, language))
        for pool in track(pools, "Typesetting", len(problems.on_sheet)):
            entries |= pool
    return zipped(entries)


def code_kit(course: Course, topics: list[Topic], parts: Iterable[Entries]) -> bytes:
    """A kit with no problems, from the `topic_entries` of these topics."""
    about = _code_metadata(course, topics, course.settings.language)
    about |= {"title": "", "problems": [], "labels": [], "salt": ""}
    entries: Entries = dict(ChainMap(*parts, dict(engine_files()), {"kit.json": _json(about)}))
    return zipped(entries)


def _pool_entries(language: str, problems: ProblemSet, frozen: FrozenProblem) -> Entries:
    with speaking(language):
        pool = problems.pool(frozen, language)
        html = question_html(pool, solved=False, draw=partial(cached_figure, problems))
        return {
            f"blanks/{frozen.number}.json": _json([list(map(answer_shape, q.parts)) for q in pool]),
            f"problems/{frozen.number}.json": _json(html),
        }


def _metadata(problems: ProblemSet, language: str) -> dict[str, Any]:
    course, release = problems.course, problems.release
    return _code_metadata(course, code_topics(course, release), language) | {
        "assignment": release.assignment,
        "title": course.title(release.assignment),
        "problems": [frozen.number for frozen in problems.on_sheet],
        "labels": problems.labels("answer"),
        "written": problems.written_prompts(),
        "points_note": points_note(problems),
        "salt": release.salt,
    }


def _code_metadata(course: Course, topics: list[Topic], language: str) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "language": language,
        "languages": course.languages,
        "topics": [topic.name for topic in topics],
        "packages": course_packages(course),
        "style": STYLE,
        "diagnosis": course.settings.diagnosis,
        **course.settings.limits.model_dump(include={"cpu_seconds", "wall_seconds", "memory_mb"}),
    }


def topic_entries(course: Course, topic: Topic) -> Entries:
    """What a kit holds of one topic's code."""
    files = public_files(course.root, topic.name)
    entries = {
        f"course/solutions/{topic.name}/given/{name}": data
        for name, data in topic.given.files.items()
    }
    for path in files:
        inside = "course" / path.relative_to(course.root)
        entries[inside.as_posix()] = path.read_bytes()
        for package in inside.parents[:-2]:  # to import from a zip, each folder must be a package
            if package.name != "given":  # which is never imported from the zip
                entries.setdefault(f"{package.as_posix()}/__init__.py", b"")
    if course.settings.diagnosis:
        casebooks = {e.name: Collector(e, topic.exercises).for_kit() for e in topic.exercises}
        entries[f"cases/{topic.name}.json"] = _json(casebooks)
    entries[f"topics/{topic.name}.json"] = _json(_topic_record(topic, files))
    return entries


def _topic_record(topic: Topic, files: dict[Path, ast.Module]) -> dict[str, Any]:
    """A topic as a kit stores it. `files` are its public files."""
    # Only the messages of public checks are translated: a hidden check's could reveal it.
    nodes = (node for tree in files.values() for node in ast.walk(tree))
    public = {node.value for node in nodes if isinstance(node, ast.Constant)}
    return {
        "title": topic.title,
        "explanation": topic.explanation,
        "imports": topic.imports,
        "restricted": topic.restricted,
        "limits": topic.exercises[0].limits,
        "picture": any(path.parts[-2:] == (topic.name, "picture.py") for path in files),
        "messages": {
            language: {text: translated for text, translated in table.items() if text in public}
            for language, table in topic.exercises[0].messages.items()
        },
        "exercises": list(map(_exercise_record, topic.exercises, for_terminal(topic).exercises)),
    }


def _exercise_record(exercise: Exercise, shown: Exercise) -> dict[str, Any]:
    """An exercise as a kit stores it. `shown` has its texts as the terminal shows them."""
    assert exercise.reference
    if fault := public_check_fault(exercise):
        raise fault
    for check in exercise.public_checks:
        trial = run_check(exercise, check, TrustedFunction(exercise.reference), "")
        if trial.outcome is not Outcome.PASSED:
            cause = f"does not pass the solution of `{exercise.name}`."
            raise error_at_function(check.run, cause, "Run `mldrills verify` to see why.")
    mistakes = []
    for mistake in shown.mistakes:
        trials = [mistake_trial(exercise, check, mistake, "") for check in exercise.public_checks]
        # A mistake that only hidden checks catch is left out: the kit could never recognise it,
        # and it would reveal what those checks test.
        if any(trial.outcome is not Outcome.PASSED for trial in trials):
            trace = {trial.check.name: list(map(_reply_record, trial.replies)) for trial in trials}
            mistakes.append((mistake.name, mistake.explanation, trace))
    return {
        "name": exercise.name,
        "points": exercise.points,
        "signature": exercise.signature,
        "doc": shown.doc,
        "hints": shown.hints,
        "checks": [(check.name, check.label, check.points) for check in shown.public_checks],
        "mistakes": mistakes,
    }


def _reply_record(reply: Reply) -> dict[str, str | None]:
    if reply.fault:
        return {"raised": reply.fault.exception}
    return {"value": encode(reply.value).decode()}


def engine_files() -> Iterator[tuple[str, bytes]]:
    """The student's side of the engine, and the libraries that it needs, by path in a kit."""
    package = Path(grader.__file__).parent
    for pattern in ENGINE:
        for path in package.glob(pattern):
            yield path.relative_to(package.parent).as_posix(), path.read_bytes()
    for library in LIBRARIES:
        for file in distribution(library).files or ():
            if file.name.startswith("LICENSE"):
                yield f"licenses/{library}.txt", file.read_binary()
            is_source = file.parts[0] == library and file.suffix in (".py", ".lark")
            if is_source and _UNUSED.isdisjoint(file.parts):
                yield file.as_posix(), file.read_binary()
    for file in distribution("mldrills").files or ():
        if file.name == "LICENSE":
            yield "licenses/mldrills.txt", file.read_binary()


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
