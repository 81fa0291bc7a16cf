"""Importing, ahead of a student's time, the slow libraries that their code names."""

import os
import random
import site
import sys
from contextlib import suppress
from importlib import import_module

from grader.records.calls import Code
from grader.runner.imports import imported_names
from grader.sandbox.parallel import spare_threadpoolctl

# Fixed lists, so that what a worker inherits never depends on who was graded before.
_MODULES = {
    "matplotlib": ("pyplot", "backends.backend_agg"),
    "pandas": ("api",),
    "scipy": ("linalg", "optimize", "spatial.distance", "special", "stats"),
    "sklearn": ("datasets", "linear_model", "model_selection", "pipeline", "svm"),
}
_BRINGS = {"mpl_toolkits": "matplotlib", "pylab": "matplotlib", "seaborn": "matplotlib"}


def wanted(code: Code) -> tuple[str, ...]:
    """The slow libraries that this code imports."""
    names = {name.partition(".")[0] for text in code.texts for name in imported_names(text)}
    found = {_BRINGS.get(name, name) for name in names} & _MODULES.keys()
    return tuple(sorted(found | {"scipy"} if "sklearn" in found else found))


def prepare(libraries: list[str], scratch: str, cache: str) -> None:
    """Make this process what student code expects, with `scratch` as its home."""
    os.chdir(scratch)
    os.environ.update(dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), scratch))
    os.environ["XDG_CACHE_HOME"] = cache
    for library in libraries:
        for module in _MODULES[library]:
            with suppress(ImportError):  # the student will be told, if it matters
                import_module(f"{library}.{module}")
    del os.environ["XDG_CACHE_HOME"]
    if matplotlib := sys.modules.get("matplotlib"):
        vars(matplotlib)["use"] = lambda *args, **kwargs: None  # there is no screen to ask for
    spare_threadpoolctl()
    # Code that forgets to seed gets the same score on every run.
    import_module("numpy.random").seed(0)
    random.seed(0)
    site.setquit()
    site.sethelper()
    sys.dont_write_bytecode = True
    sys.argv[:] = [""]
