"""Which of one student's files are graded, what becomes of the rest, and the limits."""

import io
import unicodedata
import zipfile
from dataclasses import replace

import pytest

from grader.submissions import archives, candidates
from grader.submissions.entries import folder_entries, zip_entries
from grader.submissions.work import read_work
from tests.grading.made_up import notebook, write_files, zipped
from tests.submissions.handed import ANSWERS, EXPECTED, OTHER, STUB, WORK, fates, listed, read


@pytest.mark.parametrize(
    "name",
    [
        *("margin (1).py", "margin(2).py", "margin-1.py", "Margin.PY", "margin.py.txt"),
        *("margin - 복사본.py", "margin copy 2.py", "hw/exercises/margin.py", "hw\\margin.py"),
        "my homework.py",
    ],
)
def test_the_only_candidate_is_graded_whatever_its_name(name):
    assert read({name: WORK}).code.modules["margin"] == WORK


@pytest.mark.parametrize(
    "name", ["answers.txt.txt", "Answers (1).TXT", "answers", "답안.txt", "7.txt"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_answers_as_they_are_really_saved(name, encoding):
    assert read({name: ANSWERS.encode(encoding)}).answers == ANSWERS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_short_file_full_of_signs(encoding):
    text = "1a = 10²\n2a = 2√2\n"
    assert read({"answers.txt": text.encode(encoding)}).answers == text


def test_a_renamed_notebook_is_graded():
    assert read({"core (1).ipynb": notebook(WORK)}).code.cells == (WORK,)


@pytest.mark.parametrize("spare", [STUB, WORK.replace("\n", "\r\n")])
def test_a_stub_or_a_copy_is_no_rival(spare):
    work = read({"margin (1).py": WORK, "margin.py": spare})
    assert work.code.modules["margin"] == WORK
    assert fates(work) == {"margin (1).py": "graded", "margin.py": "ignored"}


@pytest.mark.parametrize(
    "rival", [{"margin (1).py": OTHER}, {"old/margin.py": OTHER}, {"core.ipynb": notebook(OTHER)}]
)
def test_between_different_files_nothing_is_guessed(rival):
    work = read({"margin.py": WORK} | rival)
    assert not work.code.modules
    assert not work.code.cells
    (flag,) = work.flags
    assert flag.holds and all(f"`{path}`" in flag.message for path in ("margin.py", *rival))


def test_every_file_is_accounted_for():
    inner = {"margin.py": "import tools\n" + WORK, "tools.py": "", "__MACOSX/._margin.py": "x"}
    spare = ["dual.py", "README.md", ".DS_Store", "__pycache__/a.pyc", "essay.pdf", "scratch.py"]
    work = read({"a.zip": zipped({"b.zip": zipped(inner)})} | dict.fromkeys(spare, "x"))
    assert fates(work) == {
        **dict.fromkeys(["a.zip", "a.zip/b.zip"], "opened"),
        **dict.fromkeys(["a.zip/b.zip/margin.py", "a.zip/b.zip/tools.py"], "graded"),
        **dict.fromkeys(["a.zip/b.zip/__MACOSX/", "__pycache__/", *spare[:3]], "ignored"),
        **dict.fromkeys(spare[4:], "unmatched"),
    }
    assert all(fate.note for fate in work.fates)


@pytest.mark.parametrize(
    "name",
    [
        "김하늘".encode("cp949"),
        "김하늘".encode(),
        unicodedata.normalize("NFD", "김하늘").encode(),
    ],
)
def test_hangul_names_without_the_utf8_flag(name):
    data = zipped({"Z" * len(name) + "/margin.py": WORK}).replace(b"Z" * len(name), name)
    assert [e.path for e in zip_entries(zipfile.ZipFile(io.BytesIO(data)))] == ["김하늘/margin.py"]


def nested(depth):
    files = {"margin.py": WORK}
    for _level in range(depth):
        files = {"more.zip": zipped(files)}
    return files


def spare_files(count):
    return {"margin.py": WORK} | {f"{number}.png": "" for number in range(count - 1)}


@pytest.mark.parametrize(
    ("make", "limit", "cause"),
    [
        (nested, archives.MAX_NESTING, "nested more than 4"),
        (spare_files, archives.MAX_FILES, "2000"),
    ],
)
def test_up_to_a_limit_is_graded_and_past_it_refused(make, limit, cause):
    assert read(make(limit)).code.modules == {"margin": WORK}
    refused = read(make(limit + 1))
    assert cause in refused.unreadable["margin"]
    assert not refused.graded


@pytest.mark.parametrize("name", ["../x", "a/../../x", "..\\x", "/tmp/x", "C:\\x"])
@pytest.mark.parametrize("inside", [False, True])
def test_a_name_that_points_outside_is_refused(name, inside):
    files = {"margin.py": WORK, name: "x"}
    assert (
        "points outside" in read({"a.zip": zipped(files)} if inside else files).unreadable["margin"]
    )


def test_ten_gigabytes_are_refused_without_unpacking_any():
    code, big = listed({"margin.py": WORK, "big.txt": ""})
    big = replace(big, size=10 * 2**30, load=lambda: pytest.fail("it was unpacked"))
    assert "more than 250 MB" in read_work([code, big], EXPECTED).unreadable["margin"]


def test_a_file_that_lies_about_its_size_is_cut_short():
    archive = zipfile.ZipFile(io.BytesIO(zipped({"margin.py": WORK + "#" * 2**22})))
    archive.infolist()[0].file_size = 100
    assert "damaged" in read_work(list(zip_entries(archive)), EXPECTED).unreadable["margin"]


def test_junk_counts_across_all_of_a_students_zips(monkeypatch):
    monkeypatch.setattr(archives, "MAX_ENTRIES", 2500)
    junk = zipped({f"venv/{number}": "" for number in range(2100)})
    assert read({"margin.py": WORK, "a.zip": junk}).graded
    assert not read({"margin.py": WORK, "a.zip": junk, "b.zip": junk}).graded


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"margin.py": "#" * (candidates.MAX_TEXT + 1)}, "larger than 2 MB"),
        ({"margin.pdf": "%PDF"}, "cannot be read as"),
        ({"work.zip": zipped({"margin.py": WORK})[:-30]}, "damaged"),
        ({"core.ipynb": ""}, "empty file"),
        ({"core.ipynb": notebook(WORK)[:-9]}, "cut short"),
    ],
)
def test_an_unreadable_file_costs_only_its_own_part(files, cause):
    work = read(files | {"answers.txt": ANSWERS})
    assert cause in work.unreadable["margin"]
    assert work.answers == ANSWERS


def test_a_link_is_not_followed(tmp_path):
    write_files(tmp_path, {"classmate/margin.py": WORK, "own/answers.txt": ANSWERS})
    (tmp_path / "own" / "margin.py").symlink_to(tmp_path / "classmate" / "margin.py")
    (tmp_path / "own" / "more").symlink_to(tmp_path / "classmate")
    work = read_work(list(folder_entries(tmp_path / "own")), EXPECTED)
    assert not work.code.modules
    assert "is a link" in work.unreadable["margin"]
