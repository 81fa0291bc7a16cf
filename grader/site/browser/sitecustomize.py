"""Makes Pyodide start sooner. `static/worker.js` installs this before Python starts.

Pyodide's standard library is a zip of source files. Python compiles each module in a zip twice, the
first time only to learn its file's name, and that is about a quarter of the whole start.
"""

from zipimport import zipimporter


def _filename(importer: zipimporter, module: str) -> str:
    stem = f"{importer.archive}/{importer.prefix}{module.rpartition('.')[2]}"
    return f"{stem}/__init__.py" if importer.is_package(module) else f"{stem}.py"


zipimporter.get_filename = _filename  # type: ignore[assignment, method-assign]
