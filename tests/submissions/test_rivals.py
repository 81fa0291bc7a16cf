"""Which of several files is the work, and when only the instructor can say."""

from dataclasses import replace

import pytest

from grader.problems.answer_file import read_answers
from grader.submissions.expected import ExpectedWork
from grader.submissions.work import read_work
from tests.submissions.handed import EXPECTED, OTHER, STUB, WORK, book, listed, read, width

TWO_FUNCTIONS = ExpectedWork("core", {"margin": ("margin_width", "norm")}, answers=False)
NORM = "def norm(w):\n    return 5\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *((name, OTHER) for name in ("margin_final.py", "margin2.py", "new/hw.py", "hw.txt")),
        ("Untitled.ipynb", book(OTHER)),
        ("onlinetext.html", f"<pre>{OTHER}</pre>"),
        ("hw.ipynb", book("%%writefile margin.py\n" + OTHER)),
        ("hw.py", OTHER + "    raise NotImplementedError\n"),
    ],
)
def test_different_work_waits_until_one_file_is_accepted(name, content):
    files = {"margin.py": WORK, name: content}
    assert [(flag.kind, flag.holds) for flag in read(files).flags] == [("which_file", True)]
    assert width(read(files, accepted=[name])) == 1
    assert width(read(files, accepted=["margin.py"])) == 2


def test_copies_differ_if_what_they_use_does():
    code = "def two():\n    return TWO\ndef margin_width(w):\n    return two()\nTWO = "
    assert read({"margin.py": code + "1", "margin2.py": code + "2"}).flags


@pytest.mark.parametrize(
    "spare",
    [
        'import os\ndef margin_width( w: list ):\n  """Doc."""\n  return (2)  # two\nprint(1)\n',
        book("w = 3", STUB, WORK, "print(margin_width(w))"),
        "import margin\nmargin_width = margin.margin_width\n",
        "def margin_width(w):\n    pass\n",
        STUB.replace("raise", "if not w:\n        return 0\n    n = 1\n    raise"),
        STUB.replace("raise", "for x in w:\n        raise") + "    return w\n",
    ],
)
@pytest.mark.parametrize("names", [("margin.py", "old.py"), ("final.py", "old/margin.py")])
def test_the_same_code_or_a_stub_is_no_rival(spare, names):
    work = read(dict(zip(names, (WORK, spare), strict=True)))
    assert not work.flags
    assert width(work) == 2


def test_a_class_as_it_was_handed_out_is_no_rival():
    stub = "class Model:\n    def __init__(self):\n        self.w = 0\n    def fit(self):\n        "
    stub, done = stub + "raise NotImplementedError\n", stub + "self.w = 1\n"
    expected = ExpectedWork("core", {"margin": ("Model",)}, answers=False)
    assert read({"margin.py": stub, "mine.py": done}, expected).code.modules["margin"] == done
    assert read({"margin.py": done, "mine.py": done.replace("1", "2")}, expected).flags


@pytest.mark.parametrize("topic", ["import tools\n" + WORK, "from tools import margin_width\n"])
def test_an_imported_helper_is_no_rival(topic):
    work = read({"margin.py": topic, "tools.py": OTHER})
    assert (work.code.modules, work.flags) == ({"margin": topic, "tools": OTHER}, [])


@pytest.mark.parametrize(
    ("name", "time", "waits"),
    [("margin-1.py", "", False), ("final.py", "2026-03-02 10:00", False), ("final.py", "", True)],
)
def test_only_a_later_attempt_replaces_a_file(name, time, waits):
    first, second = listed({"margin.py": OTHER, name: WORK})
    work = read_work([first, replace(second, order=1, time=time)], EXPECTED)
    assert (bool(work.flags), work.code.modules.get("margin")) == (waits, None if waits else WORK)


def test_only_the_later_written_answer_counts():
    first, second = listed({"a/written.txt": "## why\nFirst.", "b/written.txt": "## why\nSecond."})
    work = read_work([first, replace(second, order=1)], replace(EXPECTED, written={"why": []}))
    assert work.written["why"].text == "Second."
    assert [fate.note for fate in work.fates] == ["an earlier attempt", "for a marker"]


def test_a_written_answer_does_not_let_a_damaged_notebook_pass_for_no_work():
    files = {"written.txt": "## why\nSo.", "core.ipynb": book(WORK)[:-9]}
    work = read(files, replace(EXPECTED, written={"why": []}))
    assert [(flag.kind, flag.holds) for flag in work.flags] == [("unread_file", True)]


def test_a_file_and_a_notebook_may_share_a_topic():
    work = read({"margin.py": WORK, "core.ipynb": book(STUB, NORM)}, TWO_FUNCTIONS)
    assert (work.code.modules, work.code.cells, work.flags) == ({"margin": WORK}, (STUB, NORM), [])


def test_one_notebooks_stub_does_not_replace_anothers_work():
    expected = ExpectedWork(
        "core", {"margin": ("margin_width",), "norms": ("norm",)}, answers=False
    )
    assert width(read({"a.ipynb": book(WORK), "b.ipynb": book(STUB, NORM)}, expected)) == 2


def test_answers_are_joined_unless_they_disagree():
    files = {
        "answers.txt": "1a = 3/2\n2 = \n",
        "text.html": "<p>1a=3 / 2</p><p>2 = b</p><p>3 = c</p>",
    }
    assert read_answers(read(files).answers).answers.keys() == {"1a", "2", "3"}
    assert read(files | {"answers_final.txt": "1a = 4\n"}).flags
    split = read({"answers.txt": "1a = 3\n2 = \n", "more.txt": "2 = b\n"})
    assert read_answers(split.answers).answers == {"1a": "3", "2": "b"}
    overlap = read({"answers.txt": "1a = 3/2\n3 = c\n", "more.txt": "1a = 3 / 2\n2 = b\n"})
    assert overlap.flags


@pytest.mark.slow
def test_a_notebook_and_its_own_html_export():
    import nbformat
    from nbconvert import HTMLExporter

    typed = 'ANSWERS_margin = """\n1a = 3\n"""'
    notebook = book("import os", ("markdown", "# Widths\nIt's (so"), WORK, typed)
    page = HTMLExporter().from_notebook_node(nbformat.reads(notebook, 4))[0]
    for files in ({"core.html": page}, {"core.html": page, "core.ipynb": notebook}):
        work = read(files)
        assert (width(work), read_answers(work.answers).answers, work.flags) == (2, {"1a": "3"}, [])
