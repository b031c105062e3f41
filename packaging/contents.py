"""What goes into the bundle, and what stays out. sigdesk.spec imports this."""

import re
import shutil
import subprocess
import sys
from dataclasses import replace
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from sigdesk.licences import Component, described
from sigdesk.models import RESOURCES

ROOT = Path(__file__).parents[1]

UNWANTED_MODULES = [
    # The extras.
    *("torch", "timm", "onnx", "onnxscript", "dask", "distributed"),
    # Libraries import these only if they find them. readline is under the GPL.
    *("matplotlib", "pandas", "tkinter", "readline", "setuptools", "pytest", "hypothesis", "mypy"),
    *("PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick"),
]
# Qt's plugins for embedded screens and remote display, and its GTK theme, which brings all of GTK.
_UNWANTED_FILES = re.compile(
    r"PySide6/(Qt/)?(translations/|plugins/(egldeviceintegrations|generic)/"
    r"|plugins/.*(gtk3|vnc|eglfs|linuxfb|minimal|vkkhr|virtualkeyboard|qpdf))"
)


def modules():
    """All of them, because experts, pages, views, commands and formats are imported by name."""
    files = (path.relative_to(ROOT) for path in ROOT.glob("sigdesk/**/*.py"))
    return [".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files]


def data(release):
    """Pairs of a file and its folder in the bundle, which is laid out like the wheel."""
    shipped = [path.relative_to(ROOT) for path in RESOURCES.rglob("*") if path.is_file()]
    metadata = next(file for file in release.files if file.name == "METADATA")
    return [
        *((ROOT / file, "sigdesk" / file.parent) for file in shipped if "work" not in file.parts),
        *((path, path.parent.relative_to(ROOT)) for path in ROOT.glob("sigdesk/**/*.qss")),
        (metadata.locate(), metadata.parent),
    ]


def pruned(binaries, files):
    """PyInstaller's two lists without the unwanted files, and the libraries only they needed."""
    binaries, files = (
        [entry for entry in entries if not _UNWANTED_FILES.match(Path(entry[0]).as_posix())]
        for entries in (binaries, files)
    )
    if sys.platform != "linux":
        return binaries, files
    # Extension modules, plugins and Python are loaded by name; the rest only by being linked to.
    linked = re.compile(r"(PySide6/Qt/lib/)?lib(?!python)[^/]*")
    loaded = [source for name, source, _ in binaries if not linked.fullmatch(name)]
    needed = {Path(name).name for source in loaded for name, _ in get_imports(source)}
    spare = {Path(name).name for name, *_ in binaries if linked.fullmatch(name)} - needed
    return tuple(
        [entry for entry in entries if Path(entry[0]).name not in spare]
        for entries in (binaries, files)
    )


def draw_icon(target):
    """A PNG, which PyInstaller converts to each platform's format."""
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES / "icons" / "sigdesk.svg")).render(painter)
    image.save(str(target))
    return target


def other_licences(binaries):
    """What a bundle adds to the packages: PyInstaller's loader and the system's libraries."""
    loader = described(distribution("pyinstaller"))
    found = [replace(loader, licence="GPL-2.0-or-later WITH Bootloader-exception")]
    libraries = {
        Path(name).name
        for name, source, _ in binaries
        # Qt's wheel brings ICU, but not its licence.
        if ("site-packages" not in source or "libicu" in name) and name.count(".so.")
        if not name.startswith("libpython")
    }
    by_text = {}
    for library in sorted(libraries):
        by_text.setdefault(_debian_copyright(library), []).append(library.partition(".so")[0])
    for text, names in by_text.items():
        listing = f"In this bundle: {', '.join(names)}"
        found.append(Component(min(names, key=len), "see the text", f"{listing}\n\n{text}"))
    return found


def _debian_copyright(library):
    """The terms of the Debian or Ubuntu package that has a library of this name."""
    search = ["dpkg-query", "--search", f"*/{library.partition('.so')[0]}.so.*"]
    if shutil.which(search[0]) and (owners := subprocess.run(search, capture_output=True).stdout):
        package = owners.decode().partition(":")[0]
        text = Path("/usr/share/doc", package, "copyright").read_text()
        cited = sorted(set(re.findall(r"/usr/share/common-licenses/[\w.+-]*\w", text)))
        texts = (Path(name).read_text() for name in cited if Path(name).exists())
        return "\n\n".join([text, *texts])
    print(f"No licence text was found for {library}", file=sys.stderr)
    return "The system that built this bundle had no licence text for these."
