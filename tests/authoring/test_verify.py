import shutil

import pytest

from grader.authoring.scaffold import new_topic
from grader.authoring.verify.course import verify_topic
from grader.authoring.verify.words import name_clashes
from grader.course.course import Course
from tests.support import edit, run

pytestmark = pytest.mark.slow

GUESSABLE = '''
from grader import choice, mistake

def draw(rng):
    return {"n": rng.integers(5, 500)}

@choice(places=0)
def pick(n):
    return 10 * n

@mistake(pick)
def low(n):
    """Low."""
    return n

@mistake(pick)
def high(n):
    """High."""
    return 20 * n
'''
SAME_LETTER = """
from grader import choice

def draw(rng):
    return {"side": rng.choice(["p", "q", "r"])}

@choice("p", "q", "r", shuffle=False)
def pick(side):
    return side

@choice("p", "q", "r", shuffle=False)
def again(side):
    return side
"""
CONSTANT = """
from grader import number

def draw(rng):
    return {"n": rng.integers(1, 500)}

@number()
def pick(n):
    return min(n, 40)
"""
OPTIONS = "Which?\n- p: P\n- q: Q\n- r: R\n"


@pytest.fixture(scope="module")
def skeleton(tmp_path_factory):
    root = tmp_path_factory.mktemp("skeleton")
    (root / "course.toml").write_text(
        'title = "T"\nlanguages = ["en", "ko"]\nrestricted = ["statistics"]\n[topics]\n',
        encoding="utf-8",
    )
    new_topic(Course(root), "stats", ())
    return root


@pytest.fixture
def root(skeleton, tmp_path):
    return shutil.copytree(skeleton, tmp_path / "course")


@pytest.fixture
def code(root):
    """The folder of the topic's code. Its problem is taken out, which saves drawing it."""
    shutil.rmtree(root / "templates")
    return root / "solutions" / "stats"


@pytest.fixture
def problems(root):
    """The folder of the topic's problems. Its code is taken out."""
    shutil.rmtree(root / "solutions")
    return root / "templates" / "stats"


def faults(root, seeds=60, mutants=False):
    return "\n".join(map(str, verify_topic(Course(root), "stats", seeds, mutants).faults))


def test_a_new_topic_is_sound_in_both_languages(root):
    done = run("mldrills", "verify", "--seeds", 200, "--mutants", cwd=root)
    assert done.returncode == 0, done.stdout
    assert "stats/average" in done.stdout
    assert "Caught 100.0%" in done.stdout


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        (
            "solution.py",
            "/ len(values)",
            "/ 2",
            "solution.py:7: `stats_mean` fails `worked_example`",
        ),
        (
            "solution.py",
            "sum(values) / len",
            "__import__('statistics').mean(values) + 0 * len",
            "as a submission (wrong)",
        ),
        ("mistakes.py", "return sum(values)", "return sum(values) / len(values)", "passes every"),
        ("mistakes.py", "(min(values) + max(values)) / 2", "sum(values)", "not recognised"),
        (
            "mistakes.py",
            "return sum(values)",
            "return __import__('os').urandom(9).hex()",
            "repeatable",
        ),
        ("mistakes.py", "def midrange", "def total_only", "defined twice"),
        ("checks.py", "student(values),", "student(values) + 0,", "crashes on a function that"),
        ("public.py", "from grader", "from . import solution\nfrom grader", "goes to students"),
        ("ko.toml", "midrange =", "mid_range =", "[mistakes] lacks ['midrange']"),
        ("checks.py", "reference(values))", "reference(values), 'Off.')", "[messages] lacks"),
        (
            "checks.py",
            "    for length",
            "    if not rng: raise AssertionError('Off.')\n    for length",
            "[messages] lacks ['Off.']",
        ),
        (
            "checks.py",
            '@check("stats_mean")',
            "@check",
            "checks.py:6: `any_length` has a decorator",
        ),
        ("mistakes.py", '@mistake("stats_mean")', "@mistake", "with no brackets"),
        ("checks.py", '@check("stats_mean")', "", "checks.py:7: `any_length` is never used"),
        ("mistakes.py", '@mistake("stats_mean")', "", "`total_only` is never used"),
        ("checks.py", "@check(", '@check("other")\n@check(', "marked twice"),
        ("public.py", "assert_close(student", "return max(student", "returns is ignored"),
        ("public.py", "assert_close(student", "close(student", "public.py:9: NameError"),
        ("public.py", '@check("stats_mean")', "", "has no public check"),
        ("mistakes.py", "sum(", "summ(", "mistakes.py:6: `total_only` raises NameError"),
        ("solution.py", "def ", "async def bag(): ...\ndef ", "solution.py:7: `bag` cannot be"),
        ("solution.py", "def ", "@staticmethod\ndef ", "its stub would lack"),
        (
            "solution.py",
            "/ len(values)",
            "\nstats_mean = 3",
            "solution.py:10: `stats_mean` is also",
        ),
        ("solution.py", "def ", "_G = 9.8\ndef fall(g=_G):\n    pass\ndef ", "uses `_G`"),
        ("solution.py", "def ", "def twice(x): return 2 * x\ndef ", "all on one line"),
        ("solution.py", "def ", "raise SystemExit\ndef ", "solution.py:7: SystemExit"),
        ("en.toml", "[hints]", '[hints]\nother = "One."', "Write a list"),
    ],
)
def test_a_fault_in_a_topic_is_found(root, code, file, old, new, said):
    edit(code / file, old, new)
    assert said in faults(root)


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("average.py", "rng.integers(1, 20, size=3)", "[1, 2, 3]", "no fair"),
        ("average.py", "integers(1, 20, size=3)", "permutation([1, 2, 9])", "distinct variants"),
        ("average.py", "def mean(total,", "def mean(totl,", "average.py:16: `mean` takes `totl`"),
        ("average.en.md.j2", "<< total >>$", "<< totl >>$", "average.en.md.j2:12: Undefined"),
        ("average.en.md.j2", "<< total >>$", "<< total | >>$", "average.en.md.j2:12"),
        ("average.en.md.j2", "= << total >>", "+ << -total >>", "`signed`"),
        ("average.en.md.j2", r"\approx", r"\nonsense", "could not be typeset"),
        ("average.en.md.j2", "<< total >>$", "<< total >>", "left open"),
        ("average.en.md.j2", "<< total >>$", "<< total >> $", "no space just inside"),
        ("average.en.md.j2", ">>.** $", ">>.**x $", "markup shows"),
        ("average.ko.md.j2", "## mean", "## meen", "no section for `mean`"),
        ("average.ko.md.j2", "- midrange:", "- other:", "`## mistakes` has ['other']"),
        ("average.py", "@mistake(mean)", "@mistake", "with no brackets"),
        ("average.py", "def draw", "def steps(): return [1]\ndef draw", "`steps` returned [1]"),
        ("average.py", "def draw", "def figure(ax): ax.plt()\ndef draw", "py:6: AttributeError"),
        (
            "average.py",
            "@number()",
            'from grader import choice\n@choice("y", "n")\ndef big(values): return values[0] > 0\n'
            "@number()",
            "returned True, which is not an option",
        ),
        ("average.en.md.j2", "<< values >>", "{{ values }}", "j2:3: `{{ values }}` would be"),
        ("average.en.md.j2", "<< values >>", "{{values}}", "j2:3: `{{values}}` would be"),
        ("average.en.md.j2", "## mean", "## Note\nRead.\n## mean", "its text would be lost"),
        ("average.en.md.j2", "## mean", "## total\nAgain.\n## mean", "stands twice"),
    ],
)
def test_a_fault_in_a_problem_is_found(root, problems, file, old, new, said):
    edit(problems / file, old, new)
    assert said in faults(root)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (GUESSABLE, "has 1 smaller options in 100%"),
        (SAME_LETTER, "have the same letter in 100%"),
        (CONSTANT, "the key of `pick` is 40"),
    ],
    ids=["second smallest", "same letter", "nearly constant"],
)
def test_a_key_that_can_be_guessed_fails(root, problems, source, said):
    (problems / "average.py").unlink()
    (problems / "guess.py").write_text(source, encoding="utf-8")
    for language in ("en", "ko"):
        again = f"## again\n{OPTIONS}" * ("def again" in source)
        text = f"# T\n## pick\n{OPTIONS}{again}## solution\nS"
        (problems / f"guess.{language}.md.j2").write_text(text, "utf-8")
    assert said in faults(root)


def test_braces_in_maths_and_code_are_no_slip(root, problems):
    edit(problems / "average.en.md.j2", "## total", "$x^{{n}}$ and `{{ x }}`\n\n## total")
    assert faults(root) == ""


@pytest.mark.parametrize(
    ("source", "said"),
    [("def draw(figure, functions)", "SyntaxError"), ("def draw(a, b): a.plt()", "AttributeError")],
)
def test_a_broken_picture_is_found(root, code, source, said):
    (code / "picture.py").write_text(source, encoding="utf-8")
    assert f"picture.py:1: {said}" in faults(root)


def test_a_solution_may_have_a_byte_order_mark_but_must_be_utf8(root, code):
    path = code / "solution.py"
    text = path.read_text(encoding="utf-8") + "# 평균\n"
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert faults(root, mutants=True) == ""
    path.write_text(text, encoding="cp949")
    assert "solution.py:10: this is not UTF-8" in faults(root)


def test_a_surviving_mutant_fails_until_it_is_recorded(root, code):
    edit(code / "solution.py", "/ len(values)", "/ len(values) + 0")
    done = run("mldrills", "verify", "--mutants", cwd=root)
    assert done.returncode == 1
    survivors = [
        line.split("  ", 1)[1] for line in done.stdout.splitlines() if "survived in" in line
    ]
    assert len(survivors) == 2
    record = "".join(f'"{name}" = "Adding 0 changes nothing."\n' for name in survivors)
    (code / "equivalent.toml").write_text(record + '"gone" = "Stale."', encoding="utf-8")
    found = verify_topic(Course(root), "stats", 60, mutants=True)
    assert (found.mutants.equivalent, found.mutants.survivors) == (2, ())
    assert "no surviving mutant is called 'gone'" in str(*found.faults)


@pytest.mark.parametrize("assignment", ["stats", "another"])
def test_two_topics_may_share_a_name_only_in_different_assignments(root, assignment):
    new_topic(Course(root), "more", (assignment,))
    for file in (root / "solutions" / "more").iterdir():
        file.write_bytes(file.read_bytes().replace(b"more_mean", b"stats_mean"))
    course = Course(root)
    said = "".join(map(str, name_clashes(course, course.topics())))
    assert ("also a name in the topic `stats`" in said) == (assignment == "stats")
