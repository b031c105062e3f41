"""How many decisions change when only the pen, the paper or the scanning does.

Usage: python benchmarks/media.py CORPUS...

Each unseen writer gives five references. Their last three genuine signatures and first three
forgeries are judged as they are, and again after each change. A flip is between accept and reject.
"""

import sys
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

import sigdesk
from sigdesk import formats
from sigdesk.evaluation import provenance
from sigdesk.evaluation.corpus import open_corpus
from sigdesk.models import SHIPPED
from sigdesk.synthesis.alter import change_pen

EACH = 3


def resized(factor):
    method = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    return lambda pixels: cv2.resize(pixels, None, None, factor, factor, method)


def jpeg(pixels):
    return cv2.imdecode(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 70])[1], -1)


def felt_tip(width):
    return lambda pixels: change_pen(sigdesk.Scan(pixels), width).pixels


CHANGES = {
    "Blue felt-tip on cream, 1.5 times as wide": felt_tip(1.5),
    "Blue felt-tip on cream, twice as wide": felt_tip(2),
    "Grey paper": lambda pixels: np.uint8(pixels * 0.92),
    "JPEG at quality 70": jpeg,
    "Margins of 150 pixels": lambda pixels: np.pad(pixels, 150, constant_values=255),
    "200 dpi": resized(2 / 3),
    "600 dpi": resized(2),
}


def decision(signer, pixels):
    scan = formats.decode(formats.encode(sigdesk.Scan(pixels), ".png"), "changed.png")
    return signer.verify(scan).decision


def main(folders):
    changed, flipped, count = Counter(), Counter(), 0
    for writer in (w for f in folders for w in provenance.unseen(open_corpus(f), SHIPPED)):
        signer = sigdesk.enroll(map(sigdesk.read, writer.genuine[:5]))
        for path in (*writer.genuine[5:][-EACH:], *writer.forgeries[:EACH]):
            pixels = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_GRAYSCALE)
            before, count = decision(signer, pixels), count + 1
            for name, change in CHANGES.items():
                both = {before, decision(signer, change(pixels))}
                changed[name] += len(both) == 2
                flipped[name] += both == {"accept", "reject"}
    print(f"| Change, on {count} signatures | Decisions changed | Flips |\n|---|---|---|")
    for name in CHANGES:
        print(f"| {name} | {changed[name] / count:.1%} | {flipped[name]} |")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
