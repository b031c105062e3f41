"""Time and peak memory of `sigdesk find` on small and large documents. Needs Linux.

Usage: python benchmarks/documents.py

Each page is a generated A4 contract with one practice signature.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from sigdesk.synthesis import practice_signer
from sigdesk.synthesis.paperwork import contract


def documents(folder):
    page = Image.fromarray(contract([practice_signer(1).scan(0)])[0].pixels).convert("L")
    for dpi in (300, 600):
        path = folder / f"{dpi}.png"
        page.resize([side * dpi // 300 for side in page.size]).save(path, dpi=(dpi, dpi))
        yield f"One page at {dpi} dpi", path
    for count in (20, 200):
        path = folder / f"{count}.pdf"
        page.save(path, save_all=True, append_images=[page] * (count - 1), resolution=300)
        yield f"A scanned PDF of {count} pages", path


def measured(path):
    """Seconds and megabytes."""
    began = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, "-m", "sigdesk", "find", path], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{path.name}: sigdesk find failed")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for title, path in documents(Path(scratch)):
            print("| {} | {:.1f} s | {:.0f} MB |".format(title, *measured(path)), flush=True)
