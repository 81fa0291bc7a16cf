"""A small course with a class, starter code, given files and a topic that has only problems."""

from grader.files import write_file

# Every text that students must never get holds this word.
PLANTED = "PLANTED"

SHOP = {
    "solution.py": r'''r"""Prices.

The mean is $\bar{x}$, and a pen costs $5.
"""

import math

from ledger import Ledger, read_prices

TAX = 1.25
_NOTE = "PLANTED constant"


def with_tax(count):
    r"""The first $n$ prices, times $\tau$."""
    prices = read_prices("prices.csv")[:count]
    ### BEGIN SOLUTION
    total = math.fsum(prices)  # PLANTED comment
    ### END SOLUTION
    return total * TAX


class Till(Ledger):
    """Keeps the sales."""

    def _rounded(self, value):
        return math.floor(value) if _NOTE else "PLANTED helper"

    def total(self):
        r"""The sum $\sum_i x_i$, rounded down."""
        return self._rounded(sum(self.sales))
''',
    "public.py": '''from pathlib import Path

from grader import assert_close, check

from .data import SALES

FIRST = float((Path(__file__).parent / "given" / "prices.csv").read_text().split()[0])


@check("with_tax")
def first_prices(student):
    """Adds the tax."""
    assert_close(student(1), FIRST * 1.25)
    assert_close(student(2), 15)


@check("Till", points=1)
def whole_sales(student):
    """Adds whole sales."""
    assert_close(student(SALES).total(), 7)


@check("Till", points=2)
def rounds_down(student):
    """Rounds down."""
    assert_close(student([1.5, 2.25]).total(), 3)
''',
    "data.py": "SALES = [3, 4]\n",
    "checks.py": '''from pathlib import Path

from grader import assert_close, check

SALES = [float(x) for x in Path(__file__).with_name("held_out.csv").read_text().split()[1:]]


@check("Till", points=4)
def held_out(student, reference):
    """PLANTED label."""
    assert_close(student(SALES).total(), reference(SALES).total())
''',
    "held_out.csv": "PLANTED\n10\n20\n",
    "mistakes.py": '''from grader import mistake

from .solution import Till


@mistake("Till")
class Unrounded(Till):
    """The total is not rounded."""

    def total(self):
        return sum(self.sales)  # PLANTED mistake
''',
    "picture.py": """from ledger import read_prices


def draw(figure, functions):
    figure.subplots().plot([functions.Till(read_prices("prices.csv")).total()])
""",
    "en.toml": "[hints]\nTill = ['Start from $x_1$.']\n",
    "topic.toml": 'restricted = ["sorted"]\n[limits]\ncpu_seconds = 9\n',
    "given/prices.csv": "4\n8\n16\n",
    "given/notes.pdf": "%PDF-1.7",
    "given/ledger.py": """from money.parse import amount


class Ledger:
    def __init__(self, sales):
        self.sales = sales


def read_prices(name):
    with open(name) as file:
        return [amount(line) for line in file]
""",
    "given/money/__init__.py": "",
    "given/money/parse.py": "amount = float\n",
    "given/test_rig.py": "raise SystemExit('This is no test.')\n",
}
_PROBLEM = """from grader import number


def draw(rng):
    return {"n": rng.integers(2, 5000)}


@number()
def twice(n):
    return 2 * n
"""


def write_course(root, topics, settings=""):
    """Write topics, each given as its files by name, or as None for one problem and no code."""
    for topic, files in topics.items():
        for name, text in (files or {}).items():
            write_file(root / "solutions" / topic / name, text)
        if files is None:
            write_file(root / "templates" / topic / "double.py", _PROBLEM)
            words = "# Double\n\n## twice\nWhat is twice << n >>?\n\n## solution\n<< twice >>\n"
            write_file(root / "templates" / topic / "double.en.md.j2", words)
    listed = "".join(f'{topic} = ["week"]\n' for topic in topics)
    write_file(root / "course.toml", f'title = "T"\nvariants = 3\n[topics]\n{listed}{settings}')
    return root
