"""What a stub shows of solution.py, and the settings that a topic may have."""

import re

import pytest

from grader.authoring.verify.surprises import surprises_in
from grader.course.course import Course
from grader.course.stubs import stub_file
from grader.errors import InputError
from grader.notebooks.prose import as_markdown
from grader.records.calls import TopicLimits
from grader.render.topic_text import for_terminal
from tests.authoring.topics import write_course

CLASS = '''
from __future__ import annotations

import math
from dataclasses import dataclass, field

SECRET = 42


@dataclass
class Tally(dict):
    """Counts."""

    start: float = 0.0
    _cache: dict = field(default_factory=dict)
    SECRET_STEP = 3

    def __len__(self):
        return SECRET  # SECRET remark

    # SECRET remark
    def _secret(self):
        return math.pi

    @property
    def size(self) -> Tally:
        """The size."""
        return self._secret()
'''
STARTER = '''
import math
import random

RATE = math.e / 2  # SECRET remark
total = "SECRET"
x = "SECRET"


def _helper():
    return random.random()


def grow(x):
    """Grows by RATE."""
    # Step 1
    for _ in range(3):
        ### BEGIN SOLUTION
        total = _helper() * x  # SECRET
        ### END SOLUTION
    return total * RATE * x
'''


def topic_of(tmp_path, solution, files=(), points=""):
    name = re.search(r"(?m)^(?:def|class) ([^_]\w*)", solution)[1]
    public = f'from grader import check\n@check("{name}"{points})\ndef a(student):\n    "A."\n'
    own = {"solution.py": solution, "public.py": public, **dict(files)}
    return Course(write_course(tmp_path, {"one": own})).topic("one")


def code_of(topic):
    return stub_file(topic).split('"""\n\n', 1)[1]


def test_a_class_keeps_its_public_face_and_nothing_else(tmp_path):
    topic = topic_of(tmp_path, CLASS, {"en.toml": '[functions]\n"Tally.size" = "How many."'})
    assert topic.exercises[0].signature == "class Tally(dict):"
    assert code_of(topic) == (
        "from __future__ import annotations\nfrom dataclasses import dataclass\n\n\n"
        '@dataclass\nclass Tally(dict):\n    """Counts."""\n\n    start: float = 0.0\n\n'
        "    def __len__(self):\n        raise NotImplementedError\n\n"
        '    @property\n    def size(self) -> Tally:\n        """How many."""\n'
        "        raise NotImplementedError\n"
    )


@pytest.mark.parametrize(
    ("begin", "end"),
    [("### BEGIN SOLUTION", "### END SOLUTION"), ("#begin solution", "##### End  Solution ###")],
)
def test_starter_code_is_given_with_the_constants_that_it_reads(tmp_path, begin, end):
    solution = STARTER.replace("### BEGIN SOLUTION", begin).replace("### END SOLUTION", end)
    assert code_of(topic_of(tmp_path, solution)) == (
        'import math\n\nRATE = math.e / 2\n\n\ndef grow(x):\n    """Grows by RATE."""\n'
        "    # Step 1\n    for _ in range(3):\n        raise NotImplementedError\n"
        "    return total * RATE * x\n"
    )


def test_a_constant_or_import_can_be_marked_as_given(tmp_path):
    solution = 'import math\nimport os\nDAYS = [\n    math.e,\n]\ndef f():\n    """Uses DAYS."""\n'
    (remark,) = surprises_in(topic_of(tmp_path, solution)).remarks
    assert "names `DAYS` in its docstring" in remark.cause
    topic = topic_of(tmp_path, solution.replace("]", "]  # given").replace("os", "os # Given"))
    assert topic.imports == "import math\nimport os\n\nDAYS = [\n    math.e,\n]"
    assert not surprises_in(topic).remarks
    with pytest.raises(InputError, match="this given line uses `_KEY`"):
        topic_of(tmp_path, f"_KEY = 1\nHINT = _KEY  # given\n{solution}")


def test_a_class_with_markers_gives_all_that_is_outside_them(tmp_path):
    solution = (
        'class Bag:\n    """A bag."""\n\n    def _given(self):\n        return 1\n\n'
        "    ### BEGIN SOLUTION\n    def _secret(self):\n        return 2\n    ### END SOLUTION\n\n"
        "    def size(self):\n        ### BEGIN SOLUTION\n        return self._secret()\n"
        "        ### END SOLUTION\n"
    )
    code = code_of(topic_of(tmp_path, solution))
    assert "return 1" in code
    assert "secret" not in code
    assert code.endswith("    def size(self):\n        raise NotImplementedError\n")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("### END SOLUTION", "", "solution.py:18: this solution marker has no partner"),
        ("### BEGIN SOLUTION", "", "solution.py:20: this solution marker has no partner"),
        ("END SOLUTION", "BEGIN SOLUTION", "has no partner"),
        ("END SOLUTION", "END SOLUTON", "not quite a solution marker"),
        ("# SECRET\n        ### END", "### END", "not quite a solution marker"),
        ("* RATE", "* _helper()", "the stub of `grow` uses `_helper`"),
        ("RATE = math.e / 2", "_E = 2\nRATE = _E", "the stub of `grow` uses `_E`"),
        ("RATE = math.e / 2", "_E = 2\nRATE = [1]\nRATE[0] = _E", "uses `_E`"),
        ("RATE = math.e / 2", "RATE, KEY = 1, 2", "one plain `RATE = ...`"),
        ("RATE = math.e / 2", "### BEGIN SOLUTION\nRATE = 1\n### END SOLUTION", "uses `RATE`"),
    ],
)
def test_starter_code_that_could_leak_is_refused(tmp_path, old, new, said):
    with pytest.raises(InputError, match=re.escape(said)):
        topic_of(tmp_path, STARTER.replace(old, new))


@pytest.mark.parametrize(
    "doc", [r'r"""$\theta \nu$, $5"""', r'"""$\theta \nu$, $5"""', r'"""$\\theta \\nu$, $5"""']
)
def test_maths_reads_as_written_in_a_stub_and_as_text_in_a_terminal(tmp_path, doc):
    hints = {"en.toml": "[hints]\nf = ['Use $x^2$, not $5 or $6.']"}
    topic = topic_of(tmp_path, f"def f():\n    {doc}\n    return 1\n", hints)
    assert r'r"""$\theta \nu$, $5"""' in stub_file(topic)
    (exercise,) = for_terminal(topic).exercises
    assert (exercise.doc["en"], exercise.hints["en"]) == ("θν, $5", ("Use x², not $5 or $6.",))


def test_a_notebook_keeps_formulas_and_escapes_prices():
    text = as_markdown("It costs $5, and a_b is $x_i * y$:\n\n    $$a < b$$")
    assert text == "It costs <span>&#36;</span>5, and a&#95;b is $x_i * y$:\n\n$$a < b$$"


def test_a_topic_sets_its_own_limits_and_restrictions(tmp_path):
    settings = (
        'restricted = ["np.linalg.inv", "sorted", "list.sort"]\nallow = ["sorted"]\n'
        "[limits]\ncpu_seconds = 20\n"
    )
    (exercise,) = topic_of(tmp_path, STARTER, {"topic.toml": settings}, ", points=3.5").exercises
    assert exercise.limits == TopicLimits(20, 60, 1024, 8)
    assert exercise.restricted == ("numpy.linalg.inv", "list.sort")
    assert exercise.points == 3.5


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("topic.toml", "points = { grow = 3 }", "its checks carry points"),
        ("topic.toml", "[limits]\noutput_kb = 3", "holds for a whole course"),
        ("given/one.py", "", "would hide the topic"),
        ("given/random.py", "", "would hide the library"),
        ("given/click/__init__.py", "", "would hide the library"),
        ("given/answers.txt", "", "taken for a student's work"),
    ],
)
def test_a_setting_or_given_file_that_cannot_work_is_refused(tmp_path, name, text, said):
    with pytest.raises(InputError, match=said):
        topic_of(tmp_path, STARTER, {name: text}, ", points=1")


def test_given_files_must_fit_in_one_folder(tmp_path):
    topic_of(tmp_path, STARTER, {"given/rows.csv": "1"})
    write_course(tmp_path, {"one": {}, "two": {"given/Rows.csv": "1"}})
    assert Course(tmp_path).topic("one").given.files == {"rows.csv": b"1"}
    write_course(tmp_path, {"one": {}, "two": {"given/Rows.csv": "2"}})
    with pytest.raises(InputError, match="another file of this name"):
        Course(tmp_path).topic("one")
    with (
        (tmp_path / "solutions/two/given/Rows.csv")
        .rename(tmp_path / "solutions/two/given/big.csv")
        .open("wb") as file
    ):
        file.truncate(51 * 2**20)
    with pytest.raises(InputError, match=r"big\.csv.*limit is 50 MB"):
        Course(tmp_path).topic("one")
