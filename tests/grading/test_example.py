"""examples/class. After changing a core topic, run `python -m examples.regenerate`."""

import json

import pytest

from grader.releases.store import read_release
from tests.support import ROOT, copy_course, run

pytestmark = pytest.mark.slow

EXAMPLES = ROOT / "examples"
# For each student, the functions that were attempted and did not pass.
FAULTS = {
    "2026001": {},
    "2026002": {"margin_width": "half_width", "soft_margin_objective": "mean_loss"},
    "2026003": {
        "margin_width": "half_width",
        "rbf_kernel": "wrong",
        "fit_normal_equation": "no_ones",
    },
    "2026004": {
        "distance_to_boundary": "signed_distance",
        "margin_width": "half_width",
        "soft_margin_objective": "mean_loss",
        "rbf_kernel": "wrong",
    },
    "2026005": {},
    "2026006": {
        "hinge_loss": "unreadable",
        "gamma_scale": "crashed",
    },
}
SCORES = {"2026001": 65, "2026002": 52, "2026003": 39, "2026004": 29, "2026005": 0, "2026006": 27}


def test_the_example_scores_alike_under_any_secret(tmp_path):
    release = EXAMPLES / "core.json"
    for clone, options in (("one", ()), ("other", ("--roster", EXAMPLES / "roster.csv"))):
        course = copy_course(tmp_path / clone, read_release(release).topics)
        arguments = (EXAMPLES / "class", "--release", release, "--out", "out", *options)
        done = run("mldrills", "grade", *arguments, cwd=course)
        assert (done.returncode, done.stderr) == (0, "")
        students = json.loads((course / "out" / "results.json").read_bytes())["students"]
        graded = {student["id"]: student for student in students if student["status"] == "graded"}
        faults = {
            id: {
                item["name"]: item["mistake"] or item["outcome"]
                for item in student["items"]
                if item["kind"] == "code" and item["outcome"] not in ("passed", "unattempted")
            }
            for id, student in graded.items()
        }
        assert faults == FAULTS
        assert {id: student["score"] for id, student in graded.items()} == SCORES
        assert graded["2026001"]["score"] == graded["2026001"]["max_score"]
        assert [s["status"] for s in students[6:]] == ["unreadable", *["missing"] * bool(options)]
        assert "half_width in margin_width, by 3" in done.stdout
    assert len({path.read_text() for path in tmp_path.glob("*/.mldrills/secret")}) == 2
