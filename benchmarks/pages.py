"""How often the page finder proposes the marked signature, and whether crops pass for pages.

Usage: python benchmarks/pages.py CORPORA

The network learnt from none of the signed pages. Grouping and ranking were set on those with an
even place in order of name, so the others are reported apart.
"""

import json
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from sigdesk import formats
from sigdesk.evaluation.corpus import open_corpus, split
from sigdesk.formats.layout import is_page
from sigdesk.formats.paper import scaled
from sigdesk.formats.regions import LIKELY
from sigdesk.synthesis import paperwork

# As in sigdesk.training.pages, which needs torch to be imported.
KEPT_BACK = 4
CONTRACTS, CROPS = 4, 20


def iou(a, b):
    common = np.prod((np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2])).clip(0))
    return common / (sum((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b)) - common)


def rank(regions, box):
    return next((n for n, each in enumerate(regions, 1) if iou(each.box, box) >= 0.5), np.inf)


def report(name, ranks):
    first, three = (sum(each <= most for each in ranks) for most in (1, 3))
    print(f"{name}: first {first}/{len(ranks)}, in the first three {three}/{len(ranks)}")


def real_pages(folder):
    boxes = dict(sorted(json.loads((folder / "boxes.json").read_bytes()).items()))
    ranks, seconds = [], []
    for name, box in boxes.items():
        if box:
            start = time.process_time()
            ranks.append(rank(formats.find(folder / name), box))
            seconds.append(time.process_time() - start)
    report("Signed pages, used to set the grouping", ranks[::2])
    report("Signed pages, kept out of everything", ranks[1::2])
    print(f"Seconds a page: median {np.median(seconds):.2f}, most {max(seconds):.2f}")
    unsigned = [name for name, box in boxes.items() if not box][KEPT_BACK - 1 :: KEPT_BACK]
    found = [any(each.score >= LIKELY for each in formats.find(folder / name)) for name in unsigned]
    print(f"Unsigned pages kept out of fitting with a likely proposal: {sum(found)}/{len(found)}")


def corpus(folder):
    writers = open_corpus(folder)
    rng = np.random.default_rng(0)
    files = [path for writer in writers for path in writer.genuine + writer.forgeries]
    mistaken = 0
    for path in rng.choice(files, CROPS, replace=False):
        crop = formats.page_image(path.read_bytes(), path.name)
        fine = replace(crop, pixels=scaled(crop.pixels, 2), dpi=600.0)
        mistaken += any(map(is_page, (crop, fine, paperwork.with_margin(crop, 400))))
    print(f"{folder.name}: crops taken for a page as they are, at 600 dpi or with wide margins: "
          f"{mistaken}/{CROPS}")  # fmt: skip
    ranks = []
    for writer in split([writers]).test[-CONTRACTS:]:
        page, (box,) = paperwork.contract([formats.read(writer.genuine[0])])
        ranks.append(rank(formats.find_in(formats.encode(page, ".png"), "contract.png"), box))
    report(f"{folder.name}: test writers on a generated contract", ranks)


if __name__ == "__main__":
    corpora = Path(sys.argv[1])
    real_pages(corpora / "pages" / "tobacco800")
    for each in sorted((corpora / "scans").iterdir()):
        corpus(each)
