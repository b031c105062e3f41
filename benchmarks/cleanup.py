"""How far a ruled line and print that touch a signature change the verdict on it.

Usage: python benchmarks/cleanup.py CORPORA [WRITERS]

WRITERS test writers of each corpus (6 by default) give five references. Their next four genuine
signatures and first four forgeries are read clean and cluttered, and each pair is compared.
"Kept" is the share of the clean centreline that is still there, "added" the share that is new.
"""

import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import cv2
import numpy as np

import sigdesk
from sigdesk import formats
from sigdesk.evaluation.corpus import open_corpus, split
from sigdesk.scan.centreline import centreline
from sigdesk.scan.ink import ink
from sigdesk.synthesis import paperwork

REFERENCES, QUESTIONED, UNTOUCHED = 5, 4, 100
NEAR = 3  # pixels
WORDS = ("Signature of the account holder", "Authorised signatory", "SIGN HERE  Date: 14/03/2026")


def line(scan, rng):
    tilt = rng.choice([0, rng.normal(0, 0.6)])
    return paperwork.ruled(scan, rng.uniform(0.45, 0.9), tilt, int(rng.integers(2, 5)))


def words(scan, rng):
    return paperwork.captioned(scan, rng.choice(WORDS), rng.uniform(0.8, 0.97), rng.uniform(24, 42))


CLUTTER = {
    "line": line,
    "line and print": lambda scan, rng: line(words(scan, rng), rng),
    "stamp": lambda scan, rng: paperwork.stamped(scan),
    "shadow": lambda scan, rng: paperwork.photographed(scan),
}


def as_read(scan):
    return formats.decode(formats.encode(sigdesk.Scan(scan.pixels, scan.dpi), ".png"), "scan.png")


def share_near(scan, other):
    """The share of one scan's centreline that lies on the other's."""
    own, others = (
        ink(each).to_scan(centreline(each).points).round().astype(int) for each in (scan, other)
    )
    drawn = np.zeros(np.add(scan.pixels.shape[:2], NEAR), np.uint8)
    drawn[others[:, 1], others[:, 0]] = 1
    return cv2.dilate(drawn, np.ones((2 * NEAR + 1,) * 2))[own[:, 1], own[:, 0]].mean()


def cluttered(writers, rng):
    results = defaultdict(list)
    for writer in writers:
        signer = sigdesk.enroll(map(sigdesk.read, writer.genuine[:REFERENCES]))
        for path in writer.genuine[REFERENCES:][:QUESTIONED] + writer.forgeries[:QUESTIONED]:
            clean = paperwork.with_margin(sigdesk.read(path), 50)
            before = signer.verify(clean).decision
            for name, clutter in CLUTTER.items():
                scan = as_read(clutter(clean, rng))
                decisions = {before, signer.verify(scan).decision}
                shares = np.nan, np.nan
                if scan.pixels.shape[:2] == clean.pixels.shape[:2]:  # else it was taken for a page
                    shares = share_near(clean, scan), 1 - share_near(scan, clean)
                results[name].append(
                    (len(decisions) > 1, decisions == {"accept", "reject"}, *shares)
                )
    for name, rows in results.items():
        (changed, flipped), (kept, added) = np.sum(rows, 0)[:2], np.nanmean(rows, 0)[2:]
        print(
            f"{name}: {changed:.0f} of {len(rows)} decisions changed, {flipped:.0f} flipped; "
            f"centreline kept {kept:.1%}, added {added:.1%}"
        )


def untouched(folder, rng):
    steps, seconds = Counter(), []
    for path in rng.choice(sorted(folder.glob("*/*/*")), UNTOUCHED, replace=False):
        data = path.read_bytes()
        start = time.process_time()
        formats.page_image(data, path.name)
        decoded = time.process_time()
        steps.update(formats.decode(data, path.name).steps)
        seconds.append(time.process_time() - 2 * decoded + start)
    print(f"{folder.name}: of {UNTOUCHED}, {dict(steps)}; {1000 * np.median(seconds):.1f} ms added")


if __name__ == "__main__":
    folders = sorted(Path(sys.argv[1], "scans").iterdir())
    count = int(sys.argv[2]) if len(sys.argv) > 2 else 6
    random = np.random.default_rng(0)
    for folder in folders:
        untouched(folder, random)
    cluttered([w for each in folders for w in split([open_corpus(each)]).test[:count]], random)
