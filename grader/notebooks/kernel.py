"""The kernel that our source notebooks name, for when nbgrader runs without our configuration.

Stock nbgrader gives full marks to a cell that shows no error, and a student's code can see to that.
But it takes the kernel's name from the gradebook, not from the submission. So under stock
`autograde` this kernel runs nothing and fails every cell. Anywhere else it is the usual Python one.
"""

import json
import os
import sys
from pathlib import Path
from typing import Any

from ipykernel.kernelapp import IPKernelApp
from ipykernel.kernelbase import Kernel

from grader.notebooks.unconfigured import MARK, NOT_LOADED, has_kit


def main() -> None:
    """Start the usual kernel, or under stock `autograde` one that fails every cell."""
    if os.environ.get("NBGRADER_EXECUTION") != "autograde" or (cells := _our_cells()) is None:
        sys.path.insert(0, "")  # kernel.json's -P has kept the notebook's folder out until now
        IPKernelApp.launch_instance()
        return
    print(*NOT_LOADED, file=sys.stderr, flush=True)
    if any(map(_may_be_skipped, cells)):
        sys.exit("A graded cell is tagged or empty, so this whole submission is refused.")
    IPKernelApp.launch_instance(kernel_class=_Refusing, ignore_cwd=True)


def _our_cells() -> list[dict[str, Any]] | None:
    """The cells as nbgrader restored them, or None if the assignment is not ours."""
    notebooks = (json.loads(path.read_bytes()) for path in Path().glob("*.ipynb"))
    cells = [cell for notebook in notebooks for cell in notebook["cells"]]
    tested = any(MARK in "".join(cell["source"]) for cell in cells)
    return cells if tested or has_kit(Path()) else None


def _may_be_skipped(cell: dict[str, Any]) -> bool:
    """Whether nbgrader might skip this graded cell, which would then pass without running.

    Any unexpected tag counts, because the tag that skips a cell is a setting.
    """
    metadata = cell["metadata"]
    graded = cell["cell_type"] == "code" and metadata.get("nbgrader", {}).get("grade")
    tagged = set(metadata.get("tags", ())) - {"raises-exception"}
    return bool(graded and (tagged or not "".join(cell["source"]).strip()))


class _Refusing(Kernel):
    implementation, implementation_version, banner = "mldrills", "1", ""
    language_info = {"name": "python"}  # noqa: RUF012

    async def do_execute(self, *arguments: Any, **options: Any) -> dict[str, Any]:
        error = {"ename": "RuntimeError", "evalue": " ".join(NOT_LOADED), "traceback": NOT_LOADED}
        self.send_response(self.iopub_socket, "error", error)  # type: ignore[no-untyped-call]
        return {"status": "error", "execution_count": self.execution_count, **error}


if __name__ == "__main__":
    main()
