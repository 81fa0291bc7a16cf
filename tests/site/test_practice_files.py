"""What the practice site holds, and that its marking is the grader's own."""

import io
import json
import zipfile
from contextlib import ExitStack
from types import SimpleNamespace

import numpy as np
import pytest

from grader.authoring.exercises import update_exercises
from grader.cli.common import progress
from grader.course.course import Course
from grader.handout.pictures import live_picture
from grader.problems.asking import ask
from grader.problems.drawing import draw_variant, kept_for_practice
from grader.problems.marking import mark_answers
from grader.problems.problem import load_problem, problems_of
from grader.records.plain import decode
from grader.records.questions import Variant
from grader.records.results import Outcome
from grader.releases.freezing import releasing
from grader.releases.store import read_release
from grader.runner.watchdog import Watchdog
from grader.site.browser.packages import Packages
from grader.site.browser.picture import frame
from grader.site.browser.practice import mark
from grader.site.excerpts import following_parts
from grader.site.practice import course_practice, formula_files, marking_record
from grader.student.live import live_frame
from grader.student.workspace.workspace import find_workspace
from solutions.interior_point import train
from tests.problems.authored import empty_course, write_problem
from tests.site.conftest import mldrills
from tests.support import ROOT, copy_course, edit, solution

pytestmark = pytest.mark.slow

CHAIN = """
    from ._shared import doubled

    def draw(rng):
        return {"n": rng.integers(3, 9000), "unused": "PLANTED"[:0]}

    @number()
    def square(n):
        return n * n + len("PLANTED") - 7

    @number()
    def twice(square):
        return doubled(square)
"""
SHARED = "def doubled(x):\n    return 2 * x\n\nOTHER = 'PLANTED'\n"
CONCEPT = 'draw = lambda rng: {}\n@choice("planted", "r")\ndef side():\n    return "r"'


@pytest.fixture
def root(tmp_path):
    root = empty_course(tmp_path / "course")
    write_problem(root, "chain", CHAIN)
    write_problem(root, "concept", CONCEPT)
    (root / "templates/margin/_shared.py").write_text(SHARED)
    return root


def built(root, *options):
    """What the command said, the site's problems by name, and all of its bytes, unzipped."""
    done = mldrills("site", "--out", root / "www", *options, cwd=root)
    assert done.exit_code == 0, done.output
    files = {path: path.read_bytes() for path in root.glob("www/**/*.*") if path.is_file()}
    for path in [path for path in files if path.suffix == ".zip"]:
        with zipfile.ZipFile(io.BytesIO(files[path])) as archive:
            files[path] = b"".join(map(archive.read, archive.namelist()))
    problems = {p.stem: json.loads(p.read_bytes()) for p in root.glob("www/*/practice/en/*/*")}
    return done.output, problems, b"".join(files.values())


def numbers(records):
    return [decode(one["marking"].encode())["question"]["variant"]["params"] for one in records]


def test_it_holds_no_graded_numbers_no_concept_key_and_no_first_formula(root):
    said, problems, everything = built(root)
    assert list(problems) == ["chain"] and "margin/concept" in said and "--concepts" in said
    assert b"PLANTED" not in everything and b"Option planted" not in everything
    chain, published = load_problem(Course(root), "margin", "chain"), numbers(problems["chain"])
    assert len(published) == 8 and all(kept_for_practice(chain, Variant(p)) for p in published)
    assert "concept" in built(root, "--concepts")[1]

    with releasing(Course(root), "core", language="en"):
        path = root / "releases" / "core.json"
    graded = [variant.params for variant in read_release(path).problems[0].variants]
    assert not [params for params in published if params in graded]
    # A release of an earlier version may hold numbers that are kept for practice now.
    stored = json.loads(path.read_bytes())
    stored["problems"][0]["variants"][0]["params"] = published[0]
    path.write_text(json.dumps(stored))
    _said, problems, _everything = built(root, "--concepts")
    assert list(problems) == ["chain"] and published[0] not in numbers(problems["chain"])


def test_follow_through_never_takes_a_solution_along(root):
    (root / "solutions" / "answers.py").write_text(SHARED)
    edit(root / "templates/margin/chain.py", "._shared", "...solutions.answers")
    practice = course_practice(Course(root), concepts=False, track=progress)
    assert not practice.files and "outside templates/: margin/chain" in practice.note


def test_every_chain_of_the_course_is_marked_as_grade_marks_it(tmp_path):
    course = Course(ROOT)
    problems = [p for name in course.topic_names() for p in problems_of(course, name)]
    chains = {p: [draw_variant(p, "agreement")] for p in problems if following_parts(p)}
    for name, code in formula_files(course, chains).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(code)
        assert b"matplotlib" not in code and b"def draw" not in code
    session, followed = SimpleNamespace(handout=SimpleNamespace(root=tmp_path)), 0
    for problem, (variant,) in chains.items():
        question, given = ask(problem, variant, "en"), {}
        for part in question.parts:  # a slip in each first step, carried on rightly
            carried = part.follow and part.follow({name: given[name] for name in part.uses})
            given[part.name] = carried[0] if carried else part.answer
            if not (part.uses or part.options):
                slipped = (0.9 * np.array(part.answer)).tolist()
                given[part.name] = tuple(slipped) if part.kind == "vector" else slipped
        typed = {p.label: ", ".join(map(str, np.ravel(given[p.name]))) for p in question.parts}
        text = "\n".join(f"{label} = {answer}" for label, answer in typed.items())
        marks = mark(session, marking_record(problem, question), typed)
        for part, item in zip(question.parts, mark_answers([question], text, "7")[0], strict=True):
            found = marks[item.name]
            assert (found["verdict"] == "right") == (item.outcome is Outcome.PASSED), problem
            assert item.message.endswith(found["text"]) and (part.options or found["text"])
            followed += "follows rightly" in found["text"]
    assert followed > len(chains) / 2


@pytest.mark.parametrize("topic", sorted(path.parent.name for path in ROOT.glob("*s/*/live.py")))
def test_each_live_picture_is_drawn_by_a_learners_code_as_by_the_solution(topic, tmp_path):
    course = Course(copy_course(tmp_path / "course", [topic]))
    update_exercises(course, "en")
    workspace = find_workspace(course.root, "en")
    session = SimpleNamespace(
        handout=workspace,
        time_limit=Watchdog(workspace.folder, workspace.limits),
        kept=ExitStack(),
        packages=Packages(()),
        save_code=lambda code: workspace.file(topic).write_text(code[topic], "utf-8"),
    )
    settings = live_picture(course, course.topic(topic))
    start = settings["points"], {slider["name"]: slider["start"] for slider in settings["sliders"]}
    stub = workspace.file(topic).read_text("utf-8")
    with session.kept:
        unwritten = frame(session, topic, {topic: stub}, *start)
        written = frame(session, topic, {topic: solution(topic)}, *start)
    assert not unwritten["layers"] and unwritten["trouble"][0].startswith("Write `")
    live = course.modules.load(course.root / "solutions" / topic / "live.py")
    expected = live_frame(live, SimpleNamespace(**workspace.references(topic)), *start)
    assert written["layers"] == list(expected) and not written["trouble"]
    assert {"scores", "rings"} <= {kind for layer in written["layers"] for kind in layer}


def test_the_pictures_solver_is_optimal_wherever_points_are_dragged():
    rng, y = np.random.default_rng(0), np.resize([-1.0, 1.0], 12)
    for trial in range(300):
        X = rng.integers(0, 3, (12, 2)) * 3.0 if trial % 2 else rng.uniform(0, 6, (12, 2))
        C = rng.choice([0.01, 1, 100, 1e4])
        weights, b = train(X @ X.T, y, C)
        margins = y * (X @ X.T @ weights + b)
        assert np.all(margins[np.abs(weights) < 0.999 * C] > 0.99), trial
        assert np.all(margins[weights != 0] < 1.01), trial
