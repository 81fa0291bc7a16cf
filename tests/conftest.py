import compileall
import os
import re
import shutil
import signal

import pytest
from hypothesis import settings

from tests.support import ROOT, need

# Fixtures that several folders share. As plugins, they are set up once for the whole run.
pytest_plugins = ["tests.grading.fixtures", "tests.student.fixtures"]

for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(variable, "1")

# Where Python is told to write no bytecode, every process of the tests would compile the engine.
compileall.compile_dir(ROOT / "grader", quiet=1)

# A run in the background inherits "ignore Ctrl-C", and would pass that on to the commands it tests.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_ignore_collect(collection_path, config):
    """Spare the quick loop the imports, such as nbgrader, of files that are slow throughout."""
    if config.option.markexpr == "not slow" and collection_path.match("test_*.py"):
        source = collection_path.read_text(encoding="utf-8")
        if re.search(r"(?m)^pytestmark = .*pytest\.mark\.slow", source):
            return True
    return None  # False would overrule pytest's own reasons to ignore a path


@pytest.fixture(scope="module")  # its event loop would break `asyncio.run` in later tests
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    need(chromium, "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()
