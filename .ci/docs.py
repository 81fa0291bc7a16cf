"""Run each page's `sh` blocks, in order, in a copy of the repository."""

import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parent.parent
# Unsolved exercises exit with 1.
PRELUDE = 'pytest() { command pytest "$@" || [ $? = 1 ]; }\n'


def run(page: Path) -> bool:
    blocks = re.findall(r"(?ms)^ *```sh\n(.*?)^ *```", page.read_text(encoding="utf-8"))
    # .ci/run has made the environment and run the tests already.
    lines = [line.split(" && ")[-1] if "-m venv" in line else line for line in _lines(blocks)]
    script = "\n".join(line.replace(".venv/bin/", "") for line in lines if "-n auto" not in line)
    if not script:
        return True
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "mldrills"
        for name in filter(None, listed.split("\0")):
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
        done = subprocess.run(
            ["bash", "-exc", PRELUDE + script],
            cwd=copy,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
    verdict = f"failed\n{done.stdout}" if done.returncode else "ran"
    print(f"{page.relative_to(ROOT)}: {verdict}", flush=True)
    return done.returncode == 0


def _lines(blocks: list[str]) -> list[str]:
    return [line for block in blocks for line in block.splitlines()]


if __name__ == "__main__":
    pages = [ROOT / name for name in sys.argv[1:]]
    with ThreadPoolExecutor(2) as pool:
        ran = list(pool.map(run, pages or [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]))
    sys.exit(not all(ran))
