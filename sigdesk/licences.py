"""What others made that sigdesk runs on, and the full text of each one's licence."""

import json
import platform
import re
import sysconfig
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

from sigdesk.models import RESOURCES

_TEXTS = RESOURCES / "licences"
# A bundle keeps no package metadata, so its build writes down what it found.
BUNDLED = _TEXTS / "bundled.json"

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_CODE = {".py", ".pyc", ".pyi"}
_LONGEST_NAME = 60
# These wheels leave out a text that they, or a library linked into them, must come with.
_LACKING = {
    "dtaidistance": ("Apache-2.0",),
    "PySide6_Essentials": ("Qt", "LGPL-3.0", "GPL-3.0"),
    "shiboken6": ("LGPL-3.0", "GPL-3.0"),
    "sqlcipher3": ("SQLCipher", "Apache-2.0"),
}


@dataclass(frozen=True)
class Component:
    """`name` includes the version, and `licence` is a short name for `text`."""

    name: str
    licence: str
    text: str


def components() -> list[Component]:
    """Python, each package that sigdesk needs, the fonts and the pretrained weights, by name."""
    if BUNDLED.exists():
        return [Component(**fields) for fields in json.loads(BUNDLED.read_bytes())]
    fonts = Component("Noto fonts", "OFL-1.1", _read([RESOURCES / "fonts" / "OFL.txt"]))
    weights = Component("ResNet-18 weights", "Apache-2.0", _shipped(["ResNet-18", "Apache-2.0"]))
    found = [_python(), fonts, weights, *map(described, _needed("sigdesk"))]
    return sorted(found, key=lambda component: component.name.casefold())


def notices(listed: Sequence[Component] | None = None) -> str:
    """The list, and then every text, as one plain document."""
    listed = components() if listed is None else listed
    lines = [f"{each.name}: {each.licence}" for each in listed]
    rule = "=" * 79
    texts = [f"{rule}\n{each.name}\n{rule}\n\n{each.text}" for each in listed]
    return "\n\n".join(["sigdesk uses the following work of others.", "\n".join(lines), *texts])


def described(package: Distribution) -> Component:
    """An installed package, with every licence file that it installed."""
    files = [
        Path(file.locate())
        for file in sorted(package.files or (), key=lambda file: len(file.parts))
        if _LICENCE_FILE.search(str(file)) and file.suffix not in _CODE
    ]
    text = f"{_read(files)}\n\n{_shipped(_LACKING.get(package.name, ()))}".strip()
    return Component(f"{package.name} {package.version}", _licence_name(package), text)


def _needed(name: str) -> list[Distribution]:
    """What installing this package brings with it on this platform, without extras."""
    found: dict[str, Distribution] = {}
    waiting = [distribution(name)]
    while waiting:
        for wanted in map(Requirement, waiting.pop().requires or ()):
            if wanted.marker is None or wanted.marker.evaluate():
                package = distribution(wanted.name)
                if found.setdefault(package.name, package) is package:
                    waiting.append(package)
    return list(found.values())


def _licence_name(package: Distribution) -> str:
    fields = package.metadata
    names = (
        *fields.get_all("License-Expression", []),
        # Some packages put their whole text in this field.
        *(name for name in fields.get_all("License", []) if 0 < len(name) <= _LONGEST_NAME),
        *(
            classifier.rpartition(" :: ")[2]
            for classifier in fields.get_all("Classifier", [])
            if classifier.startswith("License ::")
        ),
    )
    return next(iter(names), "see the text")


def _python() -> Component:
    library = Path(sysconfig.get_path("stdlib"))
    places = (library / "LICENSE.txt", library.parent / "LICENSE.txt")  # the second on Windows
    text = _read(filter(Path.exists, places)) or "https://docs.python.org/3/license.html"
    return Component(f"Python {platform.python_version()}", "PSF-2.0", text)


def _shipped(names: Iterable[str]) -> str:
    return _read(_TEXTS / f"{name}.txt" for name in names)


def _read(files: Iterable[Path]) -> str:
    texts = (file.read_text("utf-8", "replace").strip("\n") for file in files)
    return f"\n\n{'-' * 79}\n\n".join(dict.fromkeys(texts))
