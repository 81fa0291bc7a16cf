"""The packages that a course lets students import, by pip's names and by Python's."""

import re
import sys
from collections.abc import Iterable
from importlib.util import find_spec

# Well-known packages that are installed under one name and imported under another.
_PIP_NAMES = {
    "bs4": "beautifulsoup4",
    "cv2": "opencv-python",
    "dateutil": "python-dateutil",
    "mpl_toolkits": "matplotlib",
    "PIL": "pillow",
    "pylab": "matplotlib",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
}


def pip_name(name: str) -> str:
    """The name to give pip for a module or package: `sklearn.svm` gives `scikit-learn`."""
    module = name.partition(".")[0]
    return _PIP_NAMES.get(module) or re.sub("_", "-", module.lower())


def is_installed(package: str) -> bool:
    """Whether this Python has the package, which is named as `pip_name` names it."""
    from importlib.metadata import distributions

    modules = [module for module, known in _PIP_NAMES.items() if known == package]
    found = find_spec(modules[0] if modules else package.replace("-", "_"))
    return bool(found and found.origin) or any(distributions(name=package))


def third_party(modules: Iterable[str]) -> list[str]:
    """The packages that these modules come from, the standard library aside."""
    tops = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    return sorted(set(map(pip_name, tops)))
