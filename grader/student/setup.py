"""How `exercises/conftest.py` turns the plugin on.

There is no pytest11 entry point: other projects' pytest runs pay nothing, and a handout's own copy
of the engine is found before an installed one.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from grader.student.workspace.bytecode import cache_bytecode
from grader.student.workspace.startup import not_installed, remove_from_sys_path, set_libraries_up

if TYPE_CHECKING:
    import pytest


def activate(config: "pytest.Config", folder: Path) -> None:
    """Register the plugin that checks the exercises in `folder`."""
    # pytest puts the folder on the path, where a student's `random.py` would replace the real one.
    remove_from_sys_path(folder)
    cache_bytecode()
    set_libraries_up()
    try:
        from grader.student.plugin import Plugin
    except ModuleNotFoundError as error:
        import pytest

        raise pytest.UsageError(str(not_installed(error))) from None
    config.pluginmanager.register(Plugin(config, folder))
