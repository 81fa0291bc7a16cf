"""A released course and its teacher, for the tests of any folder."""

import shutil

import pytest

from tests.grading.made_up import Teacher, released_course


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    return released_course(tmp_path_factory.mktemp("released"))


@pytest.fixture
def teacher(tmp_path, released):
    shutil.copytree(released, tmp_path / "course")
    return Teacher(tmp_path)
