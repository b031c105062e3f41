"""The bundle, for the platform that builds it. Only Linux is tested. See docs/install.md."""

import json
import shutil
import sys
from dataclasses import asdict
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF

HERE, WORK, DIST = (Path(CONF[name]) for name in ("specpath", "workpath", "distpath"))
sys.path[:0] = [str(HERE), str(HERE.parent)]

import contents  # noqa: E402
from sigdesk import licences  # noqa: E402

release = distribution("sigdesk")
icon = contents.draw_icon(WORK / "sigdesk.png")
found = Analysis(
    [str(HERE / "launcher.py")],
    pathex=[str(HERE.parent)],
    hiddenimports=contents.modules(),
    datas=contents.data(release),
    excludes=contents.UNWANTED_MODULES,
)
binaries, data = contents.pruned(found.binaries, found.datas)

listed = [*licences.components(), *contents.other_licences(binaries)]
record = WORK / licences.BUNDLED.name
record.write_text(json.dumps([asdict(component) for component in listed]), encoding="utf-8")
data.append((f"sigdesk/resources/licences/{record.name}", str(record), "DATA"))

code = PYZ(found.pure)
# Elsewhere than on Linux, a program either has a terminal or opens without one.
programs = {"sigdesk": True} | ({} if sys.platform == "linux" else {"sigdesk-app": False})
executables = [
    EXE(
        code,
        found.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else str(icon),
    )
    for name, console in programs.items()
]
folder = COLLECT(*executables, binaries, data, name="sigdesk")

(DIST / "sigdesk" / "THIRD-PARTY.txt").write_text(licences.notices(listed), encoding="utf-8")
if sys.platform == "linux":
    for file in (icon, HERE / "sigdesk.desktop", HERE / "add-to-menu.sh"):
        shutil.copy(file, DIST / "sigdesk")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="sigdesk.app",
        icon=str(icon),
        version=release.version,
        info_plist={"CFBundleExecutable": "sigdesk-app", "LSBackgroundOnly": False},
    )
