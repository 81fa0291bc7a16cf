"""How long a learner waits on the site, against a bare Pyodide page and against pytest.

python -m benchmarks.site [--quick]

It needs Chromium, and `mldrills runtime --out .pyodide`. Every visit starts with an empty cache,
and the runs take turns, so that a busy machine slows each alike.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

from benchmarks.common import print_table, timed
from tests.site.hosting import RUNTIME, Learner, serve
from tests.support import copy_course, solution

TOPICS = ("margin", "hinge", "rbf", "normal_equation", "vc_dimension")
MOST_FIRST, MOST_RECHECK = 1.3, 0.1
MOST_FRAME_MS, MOST_PICTURE_MS = 34, 50  # two frames of a 60 Hz screen, and three
_BARE = """<!DOCTYPE html><script type="module">
import { loadPyodide } from "./RUNTIME/pyodide.mjs";
(await loadPyodide({ packages: ["numpy"] })).runPython("import numpy");
window.loadedAt = performance.now();
</script>"""
# Presses Check, and gives the times before it and after the verdicts are in the page.
_CHECK = """() => new Promise((resolve) => {
  const start = performance.now();
  addEventListener("checked", () => resolve([start, performance.now()]), { once: true });
  document.querySelector(".view:not([hidden]) [data-do=check]").click();
})"""
# Moves a slider at every frame of the screen. Gives the time between frames, and between pictures.
_SLIDE = """async () => {
  const slider = document.querySelector(".view:not([hidden]) [name=gamma]");
  const frames = [], pictures = [];
  addEventListener("drawn", () => pictures.push(performance.now()));
  for (let step = 0; step < 200; step++) {
    slider.value = Math.abs(100 - step);
    slider.dispatchEvent(new Event("input"));
    frames.push(await new Promise(requestAnimationFrame));
  }
  return [frames, pictures].map((times) => times.slice(1).map((time, i) => time - times[i]));
}"""
_PAINTED = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


def browser_cpu() -> float:
    """The milliseconds of CPU that the running processes of the browser have used."""
    seconds = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "chrom" in process.name():
                seconds += sum(process.cpu_times()[:4])
    return 1e3 * seconds


def visit_bare(browser: Browser, address: str) -> dict[str, float]:
    with browser.new_context() as context:
        cpu = browser_cpu()
        page = Learner(context, f"{address}bare.html").page
        wall = page.wait_for_function("window.loadedAt", polling=200).json_value()
        return {"bare": wall, "bare CPU": browser_cpu() - cpu}


def visit_site(browser: Browser, address: str) -> dict[str, float]:
    with browser.new_context() as context:
        cpu = browser_cpu()
        learner = Learner(context, f"{address}#/code/margin")
        learner.write(solution("margin"))
        _start, first = learner.page.evaluate(_CHECK)
        cpu = browser_cpu() - cpu
        rechecks = []
        for number in range(9):
            learner.write(f"{solution('margin')}\nEDIT = {number}\n")
            learner.page.wait_for_timeout(300)
            start, end = learner.page.evaluate(_CHECK)
            rechecks.append(end - start)
        if set(learner.outcomes().values()) != {"passed"}:
            sys.exit("The solution did not pass on the site.")
        text = learner.page.evaluate(_PAINTED)
        sliding = slide(learner)
    recheck = statistics.median(rechecks)
    return {"text": text, "first": first, "first CPU": cpu, "recheck": recheck} | sliding


def slide(learner: Learner) -> dict[str, float]:
    """Move the γ of the RBF picture, which trains an SVM for each value."""
    learner.open("code/rbf")
    learner.write(solution("rbf"))
    learner.check()
    learner.page.wait_for_selector("[data-drawing]", state="detached")
    learner.find(".boundary").scroll_into_view_if_needed()
    devtools = learner.page.context.new_cdp_session(learner.page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})  # counts CPU time from here
    frames, pictures = learner.page.evaluate(_SLIDE)
    used = {
        each["name"]: each["value"] for each in devtools.send("Performance.getMetrics")["metrics"]
    }
    return {
        "frame": statistics.quantiles(frames, n=20)[-1],
        "picture": statistics.median(pictures),
        "frame CPU": 1e3 * used["TaskDuration"] / len(frames),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="3 rounds rather than 9")
    quick = parser.parse_args().quick
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = Path(scratch)
        course = copy_course(root / "course", TOPICS, variants=2 if quick else 100)
        site, handout = root / "site", root / "handout"
        timed("mldrills", "site", "core", "--out", site, "--runtime", RUNTIME, cwd=course)
        timed("mldrills", "release", "core", "--out", handout, cwd=course)
        (handout / "exercises" / "margin.py").write_text(solution("margin"), encoding="utf-8")
        bare = _BARE.replace("RUNTIME", next(site.glob("pyodide-*")).name)
        (site / "bare.html").write_text(bare, encoding="ascii")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with serve(site) as address:
            rounds = [
                visit_bare(browser, address)
                | visit_site(browser, address)
                | {"pytest": 1e3 * timed("pytest", "exercises/margin.py", cwd=handout).wall}
                for _round in range(3 if quick else 9)
            ]
    ms = {key: statistics.median(each[key] for each in rounds) for key in rounds[0]}
    names = {
        "bare": "A bare page loads Pyodide and imports numpy",
        "text": "The site's text is on the screen",
        "first": "The site's first verdict",
        "recheck": "A recheck after an edit",
        "pytest": "pytest on that topic",
        "frame": "A frame while a slider moves, 95th percentile",
        "frame CPU": "The page's own CPU time in such a frame",
        "picture": "From one picture to the next meanwhile",
    }
    print_table((f"Median of {len(rounds)}", "ms"), [(names[k], f"{ms[k]:.0f}") for k in names])
    first, recheck = ms["first"] / ms["bare"], ms["recheck"] / ms["pytest"]
    print(f"\nText / the bare page: {ms['text'] / ms['bare']:.2f}; below 1")
    print(f"First verdict / the bare page: {first:.2f}; at most {MOST_FIRST}")
    print(f"  in CPU time: {ms['first CPU'] / ms['bare CPU']:.2f}")
    print(f"Recheck / pytest: {recheck:.3f}; at most {MOST_RECHECK}")
    print(f"A frame: at most {MOST_FRAME_MS} ms. A picture: at most {MOST_PICTURE_MS} ms")
    missed = ms["text"] >= ms["bare"] or first > MOST_FIRST or recheck > MOST_RECHECK
    missed |= ms["frame"] > MOST_FRAME_MS or ms["picture"] > MOST_PICTURE_MS
    sys.exit(missed and not quick)  # three rounds on a shared machine are too few to fail on


if __name__ == "__main__":
    main()
