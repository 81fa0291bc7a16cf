import shutil

import pytest

from grader.errors import InputError
from grader.sheets.folder import RECORD, replacing
from tests.sheets.courses import contents


def build(out, *names, text="new"):
    with replacing(out, names) as draft:
        for name in names:
            (draft / name).write_text(text, encoding="utf-8")


def test_stale_sheets_go_and_the_instructors_files_stay(tmp_path):
    build(tmp_path, "sheets/1.html", "sheets/2.html", "keys/2.pdf", "print.pdf", text="old")
    for own in ("notes.txt", "sheets/cover.html"):
        (tmp_path / own).write_bytes(b"mine")
    build(tmp_path, "sheets/1.html")
    left = contents(tmp_path)
    del left[RECORD]
    assert left == {"sheets/1.html": b"new", "notes.txt": b"mine", "sheets/cover.html": b"mine"}


@pytest.mark.parametrize(
    ("own", "cause"),
    [
        ("sheets/1.html", "has changed"),  # about to be replaced
        ("sheets/2.html", "has changed"),  # about to be stale
        ("print.pdf", "not written by mldrills"),
        ("sheets/AB.html", "not written by mldrills"),  # ab.html, on a case-blind disk
    ],
)
def test_a_file_of_the_instructors_stops_the_run(tmp_path, own, cause):
    build(tmp_path, "sheets/1.html", "sheets/2.html")
    (tmp_path / own).write_bytes(b"mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=cause):
        build(tmp_path, "sheets/1.html", "sheets/ab.html", "print.pdf")
    assert contents(tmp_path) == before


def test_a_file_edited_during_the_run_is_kept(tmp_path):
    build(tmp_path, "print.pdf")
    with pytest.raises(InputError), replacing(tmp_path, ["print.pdf"]) as draft:
        (draft / "print.pdf").write_bytes(b"new")
        (tmp_path / "print.pdf").write_bytes(b"annotated")
    assert (tmp_path / "print.pdf").read_bytes() == b"annotated"


def test_an_interrupted_run_leaves_the_earlier_one(tmp_path):
    build(tmp_path, "sheets/1.html", text="old")
    before = contents(tmp_path)
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path, ["sheets/1.html"]) as draft:
        (draft / "sheets/1.html").write_bytes(b"half")
        raise KeyboardInterrupt
    assert contents(tmp_path) == before


def test_the_next_run_mends_an_interrupted_move(tmp_path, monkeypatch):
    def move_one(source, target):
        if target.name == "2.html":
            raise KeyboardInterrupt
        source.rename(target)

    build(tmp_path, "sheets/1.html", "sheets/2.html", text="old")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(shutil, "move", move_one)
        build(tmp_path, "sheets/1.html", "sheets/2.html")
    build(tmp_path, "sheets/3.html")
    assert contents(tmp_path).keys() == {RECORD, "sheets/3.html"}


@pytest.mark.parametrize(
    ("record", "cause"),
    [("{", "damaged"), ('{"format": 2, "files": {}}', "format 2"), ("[]", "damaged")],
)
def test_an_unknown_record_is_refused(tmp_path, record, cause):
    (tmp_path / RECORD).write_text(record, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        build(tmp_path, "print.pdf")
