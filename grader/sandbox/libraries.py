"""Importing the slow libraries that a student's code uses, before their time limit starts."""

import os
import random
import site
import sys
from contextlib import suppress
from importlib import import_module

from grader.records.calls import Code
from grader.runner.imports import imported_names
from grader.sandbox.shortcuts import speed_up_scikit_learn

# Fixed lists, so that what a worker inherits never depends on who was graded before.
_MODULES = {
    "matplotlib": ("pyplot", "backends.backend_agg"),
    "pandas": ("api",),
    "scipy": ("linalg", "optimize", "spatial.distance", "special", "stats"),
    "sklearn": ("datasets", "linear_model", "model_selection", "pipeline", "svm"),
}
_DEPENDS_ON = {"mpl_toolkits": "matplotlib", "pylab": "matplotlib", "seaborn": "matplotlib"}


def wanted(code: Code) -> tuple[str, ...]:
    """The slow libraries that this code imports."""
    names = {name.partition(".")[0] for text in code.texts for name in imported_names(text)}
    found = {_DEPENDS_ON.get(name, name) for name in names} & _MODULES.keys()
    if "sklearn" in found:
        found.add("scipy")
    return tuple(sorted(found))


def prepare(libraries: list[str], scratch: str, cache: str) -> None:
    """Import the libraries, and set this process up for student code with `scratch` as home."""
    os.chdir(scratch)
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), scratch))
    os.environ["XDG_CACHE_HOME"] = cache
    for library in libraries:
        for module in _MODULES[library]:
            with suppress(ImportError):  # the student's own import will report it
                import_module(f"{library}.{module}")
    del os.environ["XDG_CACHE_HOME"]
    if matplotlib := sys.modules.get("matplotlib"):
        vars(matplotlib)["use"] = lambda *args, **kwargs: None  # a worker has no display
    # scikit-learn asks threadpoolctl for the thread pools. That reads /proc, which a worker may not
    # do, so make it ask the dynamic linker instead.
    if threadpoolctl := sys.modules.get("threadpoolctl"):
        vars(threadpoolctl)["_HAS_PROCFS"] = False
    speed_up_scikit_learn()
    # Code that forgets to seed gets the same score on every run.
    import_module("numpy.random").seed(0)
    random.seed(0)
    site.setquit()
    site.sethelper()
    sys.dont_write_bytecode = True
    sys.argv[:] = [""]
