"""Installs sigdesk in fresh environments, and verifies signatures from outside the checkout.

    python packaging/installs.py [uv] [uv-compiled] [pip] [git]

The wheel is built from the sdist. `git` installs the last commit. It needs uv and a package index.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from checks import Installed, Samples, require

ROOT = Path(__file__).resolve().parents[1]


def installers(wheel, python):
    uv = ["uv", "pip", "install", "--quiet", "--python", python]
    return {
        "uv": [*uv, "--no-compile-bytecode", wheel],
        "uv-compiled": [*uv, "--compile-bytecode", wheel],
        "pip": [python, "-m", "pip", "install", "--quiet", wheel],
        "git": [*uv, f"git+{ROOT.as_uri()}"],
    }


def check(way, wheel, home, scans, traces):
    seed = ["--seed"] if way == "pip" else []
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, *seed, home], check=True)
    subprocess.run(installers(wheel, home / "bin" / "python")[way], check=True)
    require(not any(home.glob("lib/*/site-packages/torch")), "torch was installed")
    sigdesk = Installed(home / "bin" / "sigdesk", home.parent)
    print(f"{way}: first verify {sigdesk.timed_verify(scans)}")
    print(f"{way}: second verify {sigdesk.timed_verify(scans)}")
    sigdesk.check_verdicts(scans)
    sigdesk.check_verdicts(traces)


def main():
    every = list(installers("", ""))
    ways = sys.argv[1:] or every
    require(set(ways) <= set(every), f"choose from {', '.join(every)}")
    with TemporaryDirectory(prefix="sigdesk-") as name:
        scratch = Path(name)
        subprocess.run(["uv", "build", "--quiet", "--out-dir", scratch, ROOT], check=True)
        (wheel,) = scratch.glob("*.whl")
        print(f"{wheel.name}: {wheel.stat().st_size / 1e6:.1f} MB")
        scans, traces = (Samples.write(scratch, kind) for kind in ("scan", "pen"))
        for way in ways:
            check(way, wheel, scratch / way, scans, traces)


if __name__ == "__main__":
    main()
