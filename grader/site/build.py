"""The files of a site.

index.html, ko.html       a page for each language, which holds all the text to read
assets-HASH/              scripts and styles, from `static/`
assets-HASH/python.json   the engine and `browser/`, by path. A zip would be slow to unpack
assets-HASH/en.zip        the handout in each language
assets-HASH/practice/     with no assignment, each problem's variants in each language
pyodide-HASH/             with `--runtime`

A folder is named after its contents, so that no browser mixes a rebuilt site with its cache.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import grader
from grader.course.course import Course
from grader.handout.folder import handout_files
from grader.handout.kit import engine_files
from grader.i18n import speaking
from grader.releases.release import Release
from grader.render.workers import Track
from grader.site.page import Addresses, site_page
from grader.site.practice import Practice
from grader.site.runtime import DISTRIBUTION
from grader.zipping import zipped

_MARKING = ("closeness", "following", "formulas", "keys", "part_marks", "slips")
# What the browser imports besides a kit's own modules, under `grader/`.
BROWSER_MODULES = (
    "site/__init__.py",
    "site/browser/*.py",
    "quiz/__init__.py",
    "quiz/schedule.py",
    *(f"problems/{name}.py" for name in _MARKING),
)
_STATIC = ("*.js", "*.css", "vendor/*.js", "vendor/LICENSES.txt")

Files = dict[str, bytes]


def page_names(languages: Sequence[str]) -> dict[str, str]:
    """The file of each language's page. The first language is the one that a visitor meets."""
    return {code: f"{code}.html" for code in languages} | {languages[0]: "index.html"}


def site_files(
    course: Course,
    release: Release,
    languages: Sequence[str],
    runtime: Files,
    track: Track,
    practice: Practice,
) -> Files:
    """Return each file of the site by its path. With no `runtime`, pages load Pyodide's own."""
    package = Path(grader.__file__).parent
    modules = {f"grader/{name}": data for name, data in _read(package, BROWSER_MODULES)}
    modules["sitecustomize.py"] = modules.pop("grader/site/browser/sitecustomize.py")
    assets = dict(_read(package / "site" / "static", _STATIC)) | practice.files
    sources = {name: data.decode() for name, data in (dict(engine_files()) | modules).items()}
    assets["python.json"] = json.dumps(sources, sort_keys=True, ensure_ascii=False).encode()
    for language in languages:
        handout = handout_files(course, release, language, track)
        assets[f"{language}.zip"] = zipped(handout | practice.formulas)
    addresses = Addresses(
        assets=_folder_name("assets", assets),
        runtime=_folder_name("pyodide", runtime) if runtime else DISTRIBUTION,
        pages=page_names(languages),
    )
    files = {addresses.assets + name: data for name, data in assets.items()}
    files |= {addresses.runtime + name: data for name, data in runtime.items()}
    for language, name in addresses.pages.items():
        with speaking(language):
            files[name] = site_page(course, release, addresses, practice).encode()
    return files


def _read(folder: Path, patterns: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    for pattern in patterns:
        for path in folder.glob(pattern):
            yield path.relative_to(folder).as_posix(), path.read_bytes()


def _folder_name(stem: str, files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + files[name])
    return f"{stem}-{digest.hexdigest()[:10]}/"
