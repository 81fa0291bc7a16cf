"""Students are told to install what their assignment can use, and no more."""

from dataclasses import replace

import pytest

from grader.course.course import Course, builtin_root
from grader.course.packages import packages_to_install
from grader.files import write_file


def test_a_package_that_every_topic_forbids_is_left_out():
    course = Course(builtin_root())
    margin = course.topic("margin")
    assert packages_to_install(course, [margin]) == ["numpy", "scipy"]
    allows_most = replace(margin, restricted=("sklearn.svm",))
    assert "scikit-learn" in packages_to_install(course, [margin, allows_most])


@pytest.mark.parametrize("name", ["a/given/tools.py", "_shared.py", "b/samples.py"])
def test_it_stays_if_a_file_that_the_topic_needs_imports_it(tmp_path, name):
    write_file(
        tmp_path / "course.toml", 'title = "T"\npackages = ["sklearn"]\n[topics]\na = ["w"]\n'
    )
    write_file(
        tmp_path / "solutions/a/public.py", "from .. import _shared\nfrom ..b import samples"
    )
    course = Course(tmp_path)
    topics = [replace(Course(builtin_root()).topic("margin"), name="a")]
    assert packages_to_install(course, topics) == ["numpy"]
    write_file(tmp_path / "solutions" / name, "from sklearn.datasets import load_iris")
    assert packages_to_install(course, topics) == ["numpy", "scikit-learn"]
