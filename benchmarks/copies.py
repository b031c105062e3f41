"""How many copies of a known signature are found, and how many honest ones are taken for copies.

Usage: python benchmarks/copies.py CORPORA

Each test writer of each corpus under CORPORA/scans gives five references. Every reference is
copied in each way below, and every other genuine signature is checked against all five.
Corpora do hold some signatures twice, so each genuine one that is called a copy is listed.
"""

import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import cv2
import numpy as np

from sigdesk.evaluation.corpus import open_corpus, split
from sigdesk.formats import read
from sigdesk.scan.copies import is_copy, superimpose
from sigdesk.scan.registration import figure
from sigdesk.signature import Scan

REFERENCES = 5


def moved(pixels, random, degrees, stretch=1.0):
    """Turned, rescaled by 0.5 to 2, and given unequal margins."""
    scale = 2 ** random.uniform(-1, 1)
    matrix = cv2.getRotationMatrix2D((0, 0), degrees, 1) * [stretch, 1, 1]
    height, width = pixels.shape
    corners = np.array([[0, 0], [width, 0], [0, height], [width, height]]) @ matrix[:, :2].T
    matrix[:, 2] = random.uniform(0, 80, 2) - corners.min(axis=0)
    size = (corners.max(axis=0) + matrix[:, 2] + random.uniform(0, 80, 2)).astype(int)
    turned = cv2.warpAffine(pixels, matrix, size.tolist(), borderValue=255)
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    return cv2.resize(turned, None, fx=scale, fy=scale, interpolation=method)


def recompressed(pixels, random):
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(30, 91))]
    return cv2.imdecode(cv2.imencode(".jpg", pixels, quality)[1], cv2.IMREAD_GRAYSCALE)


def cut_out(pixels, random):
    return recompressed(moved(pixels, random, random.uniform(-30, 30)), random)


def turned_over(pixels, random):
    return recompressed(moved(pixels, random, 90 * int(random.integers(1, 4))), random)


def stretched(pixels, random):
    stretch = 1.15 ** random.uniform(-1, 1)
    return recompressed(moved(pixels, random, random.uniform(-5, 5), stretch), random)


def rescanned(pixels, random):
    """Blurred, paler, unevenly lit and grainy."""
    soft = cv2.GaussianBlur(pixels, (0, 0), random.uniform(0.6, 1.3))
    soft = moved(soft, random, random.uniform(-5, 5))
    paper = np.linspace(*random.uniform(0.8, 0.97, 2), soft.shape[1], dtype=np.float32)
    tone = (255 - (255 - soft) * np.float32(random.uniform(0.6, 1))) * paper
    grain = 3 * random.standard_normal(soft.shape, np.float32)
    return recompressed((tone + grain).clip(0, 255).astype(np.uint8), random)


def other_pen(pixels, random):
    """Two or four pixels bolder, or one finer and paler."""
    if side := random.choice([0, 3, 5]):
        redrawn = cv2.erode(pixels, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))
    else:
        redrawn = cv2.addWeighted(cv2.dilate(pixels, np.ones((2, 2))), 0.8, pixels, 0.2, 0)
    return cut_out(redrawn, random)


def clipped(pixels, random):
    """Up to 6% of the ink is cut off at one end."""
    ink = np.cumsum((pixels < 200).sum(axis=0))
    share = random.uniform(0, 0.06)
    left, right = np.searchsorted(ink, [share * ink[-1], (1 - share) * ink[-1]])
    return cut_out(pixels[:, left:] if random.random() < 0.5 else pixels[:, :right], random)


def traced(pixels, random):
    """A model of tracing: the line strays by 0.15 mm (r.m.s., in x and y), anew every 3 mm."""
    height, width = pixels.shape
    knots = random.standard_normal((height // 35 + 2, width // 35 + 2, 2), np.float32)
    stray = cv2.resize(knots, (width, height), interpolation=cv2.INTER_CUBIC)
    places = np.indices((width, height), np.float32).T + stray * (1.8 / stray.std())
    return other_pen(cv2.remap(pixels, places, None, cv2.INTER_LINEAR, borderValue=255), random)


COPIERS = (cut_out, turned_over, stretched, rescanned, other_pen, clipped, traced)


def shared_ink(questioned, known):
    """The intersection over union of the dark pixels, which is near 1 only for the same scan."""
    matrix, size = superimpose(questioned, known).matrix, known.pixels.shape[::-1]
    ours = cv2.warpAffine(questioned.pixels, matrix, size, borderValue=255) < 128
    theirs = known.pixels < 128
    return (ours & theirs).sum() / (ours | theirs).sum()


def main(corpora):
    random = np.random.default_rng(0)
    hits, tries, pair_ms = defaultdict(Counter), defaultdict(Counter), defaultdict(list)

    def check(corpus, case, questioned, known):
        figure(questioned)
        began = time.process_time()
        matches = [is_copy(questioned, each) for each in known]
        pair_ms[case].append(1000 * (time.process_time() - began) / len(known))
        for row in (corpus, "all"):
            hits[row][case] += any(matches)
            tries[row][case] += 1
        return any(matches)

    folders = sorted((corpora / "scans").iterdir())
    for writer in split(map(open_corpus, folders)).test:
        known = [read(path) for path in writer.genuine[:REFERENCES]]
        for original in known:
            figure(original)
            for copier in COPIERS:
                copy = Scan(copier(original.pixels, random))
                check(writer.corpus, copier.__name__, copy, [original])
        for path in writer.genuine[REFERENCES:]:
            if check(writer.corpus, "genuine", genuine := read(path), known):
                shared = max(shared_ink(genuine, each) for each in known)
                print(f"{path.relative_to(corpora)} shares {shared:.0%} of its ink pixels")

    print("Called a copy".ljust(14), *(f"{case:>17}" for case in pair_ms))
    for row in (*(folder.name for folder in folders), "all"):
        counts = ((hits[row][case], tries[row][case]) for case in pair_ms)
        print(row.ljust(14), *(f"{hit}/{of} {hit / of:6.1%}".rjust(17) for hit, of in counts))
    print("ms a pair".ljust(14), *(f"{np.mean(times):17.2f}" for times in pair_ms.values()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
