"""A file is read as what it is, whatever it is called and however it was wrapped."""

import gzip
import tarfile

import pytest

from grader.problems.answer_file import read_answers
from grader.submissions import archives, carried_kit
from tests.grading.made_up import zipped
from tests.submissions.handed import ANSWERS, OTHER, STUB, WORK, book, fates, read, tarred, width

SET_UP = '# mldrills release core 0123456789ab\nimport sys\n\ndrills = Drills("drills.kit")'
TYPED = 'ANSWERS_margin = """\n1a = 3\n\n2 = b\n"""'
CELLS = [SET_UP, 'STUDENT_ID = "7"  # 학번', "def oops(:", WORK, TYPED]
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def assert_whole(work):
    typed = read_answers(work.answers)
    assert (width(work), typed.student, typed.answers) == (2, "7", {"1a": "3", "2": "b"})
    assert not (work.flags or work.unreadable or typed.unread)


@pytest.mark.parametrize(
    "name",
    ["core.txt", "x.json", "x", "core.ipynb의 사본", "Copy of core.ipynb", "margin.py", "a.zip"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_notebook_under_any_name(name, encoding):
    assert_whole(read({name: book(*CELLS).encode(encoding)}))


@pytest.mark.parametrize(
    "name", ["hw", "hw.txt", "margin.pyw", "core.ipynb", "answers.txt", "a.pdf"]
)
def test_python_under_any_name(name):
    assert read({name: WORK}).code.modules["margin"] == WORK


@pytest.mark.parametrize(
    "name", ["hw", "README.md", "answers.py", "x.csv", "margin.txt", "a.ipynb"]
)
def test_answers_under_any_name(name):
    work = read({name: "1a = 3\n2 = b\n", "margin.py": WORK, "notes.txt": "1. Read\n2. Rest\n"})
    assert (work.answers, work.flags, width(work)) == ("1a = 3\n2 = b\n", [], 2)


@pytest.mark.parametrize(
    "script",
    [
        "".join(f"# In[{n}]:\n\n\n{cell}\n\n\n" for n, cell in enumerate(CELLS)),
        "".join(f"# %% [markdown]\n# Text\n\n# %%\n{cell}\n\n" for cell in CELLS),
        '"""core.ipynb\n\nMade by Colab.\n"""\n\n' + '\n\n"""It\'s text"""\n\n'.join(CELLS),
        "".join(f"# +\n{cell}\n# -\n\n" for cell in CELLS),
        "".join(f"Text\n\n```python\n{cell}\n```\n\n" for cell in CELLS),
    ],
    ids=["jupyter", "percent", "colab", "light", "markdown"],
)
@pytest.mark.parametrize("name", ["core.py", "margin.py"])
def test_a_notebook_exported_as_a_script(script, name):
    work = read({name: script.replace("\n", "\r\n")})
    assert_whole(work)
    assert any("# mldrills release core" in cell for cell in work.code.cells)


@pytest.mark.slow
@pytest.mark.parametrize("magic", ["", "%%time\n", "%%writefile margin.py\n"])
def test_what_nbconvert_really_exports(magic):
    import nbformat
    from nbconvert import PythonExporter

    notebook = nbformat.reads(book(*CELLS[:3], magic + WORK, ("markdown", "Text"), TYPED), 4)
    assert_whole(read({"core.py": PythonExporter().from_notebook_node(notebook)[0]}))


@pytest.mark.slow
def test_work_in_text_cells_survives_an_export_by_nbconvert():
    import nbformat
    from nbconvert import PythonExporter

    cells = (*CELLS[:2], ("markdown", "My work"), ("markdown", WORK), STUB, ("markdown", TYPED))
    script = PythonExporter().from_notebook_node(nbformat.reads(book(*cells), 4))[0]
    assert_whole(read({"core.py": script}))


def test_work_in_a_text_cell_that_was_exported_as_a_string():
    assert_whole(read({"core.py": "\n\n".join([*CELLS[:2], f'"""{WORK}"""', TYPED])}))


def test_a_cell_that_colab_commented_out():
    magic = (
        "# Commented out IPython magic to ensure Python compatibility.\n# %%writefile margin.py\n"
    )
    body = "# def margin_width(w):\n#     two = 2\n# \n#     return two"
    assert_whole(read({"core.py": "\n\n".join([*CELLS[:2], magic + body, TYPED])}))


@pytest.mark.parametrize(
    "cells",
    [
        ["%%writefile margin.py\n" + WORK],
        ['%%file "./my work/margin.py"\n' + WORK.rstrip(), STUB],
        ["%%writefile margin.py\n" + OTHER, "%%writefile ./margin.py\n" + WORK],
        ["%%writefile margin.py\ndef margin_width(w):", "%%writefile -a margin.py\n    return 2"],
    ],
)
def test_a_module_that_the_notebook_writes(cells):
    work = read({"core.ipynb": book(*CELLS[:2], *cells, TYPED), "margin.py": STUB})
    assert_whole(work)
    assert work.code.modules == {"margin": WORK}
    assert "# mldrills release core" in work.answers


def test_a_helper_that_the_notebook_writes():
    cells = ["%%writefile tools.py\nTWO = 2", "import tools\n" + WORK]
    assert read({"core.ipynb": book(*cells), "tools.py": "TWO = 1"}).code.modules == {
        "tools": "TWO = 2\n"
    }


@pytest.mark.parametrize(
    "cells",
    [
        [("markdown", WORK), TYPED],
        [("raw", WORK), STUB, TYPED],
        [STUB, ("markdown", f"Here's mine (I think:\n```python\n{WORK}```\nDone."), TYPED],
        [WORK, ("markdown", OTHER), 'ANSWERS_margin = """\n1a = \n"""', ("markdown", TYPED)],
        [WORK, TYPED, ("raw", TYPED.replace("3", "4"))],
    ],
)
def test_a_text_cell_counts_where_no_code_cell_has_the_work(cells):
    assert_whole(read({"core.ipynb": book(("markdown", 'STUDENT_ID = "7"'), *cells)}))


@pytest.mark.parametrize(
    "page",
    [
        "<p>student = 7</p><p>def margin_width(w):</p><p>&nbsp; &nbsp; return 1 + (0 &lt; 1)</p>"
        "<p>1a = <b>3</b><br>2 = b</p>",
        "<html><head><title>1: Ada</title></head><body><h1>1: Ada</h1>\n  <div>\n"
        f"    <pre>{WORK}</pre>\n    <p>student = 7<br />\n1a = 3</p>"
        '<ol start="2"><li><p>b</p></li></ol></div></body></html>',
    ],
)
def test_work_typed_into_a_text_box(page):
    assert_whole(read({"onlinetext.html": page}))


def test_a_raised_digit_is_a_power():
    typed = read_answers(read({"text.html": "<p>1a = 10<sup>2</sup></p>"}).answers)
    assert typed.answers == {"1a": "10^(2)"}


@pytest.mark.parametrize(
    "files",
    [
        *({"code": tarred({"./hw/margin.py": WORK}, kind)} for kind in ("", "gz", "bz2", "xz")),
        {"margin.py.gz": gzip.compress(WORK.encode())},
        {"work.pdf": zipped({"a.tgz": tarred({"margin.py": WORK, "._margin.py": OTHER})})},
    ],
)
def test_an_archive_under_any_name(files):
    work = read(files | {"answers.txt": ANSWERS})
    assert (work.code.modules, work.flags) == ({"margin": WORK}, [])


def test_a_tar_is_refused_by_its_header_or_its_names():
    header = tarfile.TarInfo("big")
    header.size = 2**32
    assert "more than 250 MB" in read({"a.tgz": gzip.compress(header.tobuf())}).unreadable["margin"]
    assert "points outside" in read({"a.tgz": tarred({"../margin.py": WORK})}).unreadable["margin"]


def test_decompression_stops_at_one_limit_for_all_archives(monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 2**21)
    zeros = gzip.compress(bytes(2**20 + 1))
    assert read({"margin.py": WORK, "a.gz": zeros}).graded
    assert (
        "unpacks to more"
        in read({"margin.py": WORK, "a.gz": zeros, "b.gz": zeros}).unreadable["margin"]
    )


UNREADABLE = {
    "a.7z": b"7z\xbc\xaf\x27\x1c\0\4",
    "a.rar": "x",
    "a.docx": zipped({"[Content_Types].xml": "<a/>"}),
    "scan": "%PDF-1.4",
    "a.rtf": "{\\rtf1\n1a = 3\\par}",
    "photo.png": PNG,
    "a.tgz": tarred({"margin.py": WORK})[:-12],
    "a.zip": zipped({"margin.py": WORK})[:-30],
    "core.txt": book(*CELLS)[:-9],
    "link.html": '<html><a href="x">My notebook</a></html>',
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_a_file_that_cannot_be_read_holds_only_incomplete_work(name):
    spare = {name: UNREADABLE[name]}
    for part in ({"margin.py": WORK}, {"answers.txt": ANSWERS, "margin.py": STUB}):
        (flag,) = read(spare | part).flags
        assert (flag.holds, flag.accept) == (True, "unread_file")
    complete = read(spare | {"margin.py": WORK, "answers.txt": ANSWERS})
    assert not (complete.flags or complete.unreadable)
    assert fates(complete)[name] == "unmatched"
    alone = read(spare)
    assert alone.unreadable and not (alone.flags or alone.graded)


def test_data_is_not_taken_for_work():
    work = read({"margin.py": WORK, "w.npy": b"\x93NUMPY\1\0", "d.csv": "id,x\n1,2\n2,3\n"})
    assert not (work.flags or work.unreadable or work.answers)


@pytest.mark.parametrize("name", ["core.ipynb", "core.py", "core.html"])
def test_the_kit_in_a_notebook_counts_towards_no_limit_and_is_not_read_as_code(name):
    set_up = carried_kit.with_kit(carried_kit.SET_UP, b"PK\x03\x04" + bytes(4 * 2**20))
    cells = [set_up, 'STUDENT_ID = "7"', WORK, TYPED]
    script = "\n\n".join(cells)
    saved = {"core.ipynb": book(*cells), "core.py": script, "core.html": f"<pre>{script}</pre>"}
    work = read({name: saved[name]})
    assert read_answers(work.answers).answers == {"1a": "3", "2": "b"} and not work.unreadable
    assert any("def margin_width" in text for text in work.code.texts)
    assert sum(map(len, work.code.texts)) < 2000
