import os
import tempfile
from pathlib import Path

import pytest

from tests.sandbox.installed import NO_LANDLOCK, Office, install


@pytest.fixture(scope="module", params=["root", "ordinary", NO_LANDLOCK])
def user(request):
    if request.param != "ordinary" and os.getuid() != 0:
        pytest.skip("the tests are not run by root")
    return request.param


@pytest.fixture(scope="session")
def make_office():
    # Not under pytest's own folder, which only its owner can enter.
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder).resolve()
        top.chmod(0o755)
        umask = os.umask(0o022)
        layouts = install(top)
        os.umask(umask)
        yield lambda user="ordinary", layout="wheel", **limits: Office(
            top, layouts[layout], user, **limits
        )
