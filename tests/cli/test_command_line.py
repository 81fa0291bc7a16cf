import pytest
from click.testing import CliRunner

from grader.cli.main import COMMANDS, cli
from tests.support import run


@pytest.mark.parametrize("name", COMMANDS)
def test_every_help_has_an_example(name):
    done = CliRunner().invoke(cli, [name, "--help"])
    assert done.exit_code == 0
    assert f"mldrills {name}" in done.output.partition("Example")[2]


@pytest.mark.slow
def test_outside_a_course_it_says_how_to_make_one(tmp_path):
    done = run("mldrills", "verify", cwd=tmp_path)
    assert done.returncode == 2
    assert "mldrills init" in done.stderr
