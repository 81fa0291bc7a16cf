"""Starting a Python that can import the libraries, and inherits nothing else from the grader."""

import json
import os
import site
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
# The engine's parent folder is kept off `sys.path`, because in a checkout that folder is a course.
# So the engine is imported by its location.
_BOOT = """
import importlib.util as util, json, sys
package, module, libraries = json.loads(sys.argv.pop(1))
sys.path += [folder for folder in libraries if folder not in sys.path]
spec = util.spec_from_file_location("grader", package + "/__init__.py")
sys.modules["grader"] = util.module_from_spec(spec)
__import__(module, fromlist=["main"]).main()
"""
# Python itself may not start without these environment variables.
_INHERITED = ["LD_LIBRARY_PATH", "PYTHONHOME"]
if os.name == "nt":
    _INHERITED += ["PATH", "SYSTEMROOT"]


def library_folders() -> list[str]:
    """Where installed packages are. Editable projects and the working folder are left out."""
    sites = {*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("purelib")}
    for name in ("numpy", "py_landlock"):
        if (spec := find_spec(name)) and spec.origin:
            sites.add(str(Path(spec.origin).parent.parent))
    paths = (Path(entry).absolute() for entry in sys.path)
    named = ("site-packages", "dist-packages")
    return [str(path) for path in paths if str(path) in sites or path.name in named]


def command(module: str) -> list[str]:
    """Return the command line that runs this module's `main()` in a new Python."""
    # On Windows, a virtual environment's python.exe only starts the real one as its child.
    python = getattr(sys, "_base_executable", sys.executable) if os.name == "nt" else sys.executable
    where = json.dumps([str(PACKAGE), module, library_folders()])
    return [python, "-S", "-P", "-X", "utf8", "-c", _BOOT, where]


def environment() -> dict[str, str]:
    """Return the environment variables that a worker starts with."""
    # A library's own threads would hang a fork, and the cores are busy with other students.
    set_to_one = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "MALLOC_ARENA_MAX")
    return (
        {name: os.environ[name] for name in _INHERITED if name in os.environ}
        | dict.fromkeys(set_to_one, "1")
        | dict.fromkeys(("USER", "USERNAME", "LOGNAME"), "student")  # every home machine has one
        | {
            "JOBLIB_MULTIPROCESSING": "0",
            "MPLBACKEND": "Agg",
            "PYTHONBREAKPOINT": "0",
            "PYTHONHASHSEED": "0",
        }
    )


def cache_folder() -> str:
    """Where matplotlib keeps its list of fonts, which takes seconds to make."""
    return os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
