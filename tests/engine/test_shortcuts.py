"""Paper, pen, size and file format give the label away in the corpora, and must not count."""

from functools import cache

import cv2
import numpy as np
import pytest
from PIL import Image

import sigdesk
from sigdesk.synthesis import alter
from sigdesk.synthesis.practice import practice_signer

HAND = practice_signer(3)


@cache
def signer():
    return sigdesk.enroll(HAND.scan(index) for index in range(5))


def grey(scan):
    return cv2.cvtColor(scan.pixels, cv2.COLOR_RGB2GRAY)


def saved(pixels, path, **options):
    Image.fromarray(pixels).save(path, **options)
    return signer().verify(sigdesk.read(path))


CHANGES = {
    "grey paper": lambda pixels: np.uint8(pixels * 0.9),
    "pale ink": lambda pixels: np.uint8(pixels * 0.5 + 127),
    "margins": lambda pixels: np.pad(pixels, 200, constant_values=pixels[0, 0]),
    "200 dpi": lambda pixels: cv2.resize(pixels, None, None, 2 / 3, 2 / 3, cv2.INTER_AREA),
    "600 dpi": lambda pixels: cv2.resize(pixels, None, None, 2, 2, cv2.INTER_CUBIC),
    "felt-tip": lambda pixels: alter.change_pen(sigdesk.Scan(pixels)).pixels,
}


@pytest.mark.parametrize("change", [*CHANGES, "jpeg"])
def test_a_change_of_medium_moves_the_score_far_less_than_a_change_of_hand(change, tmp_path):
    pictures = [grey(make(index)) for make in (HAND.scan, HAND.forged_scan) for index in (5, 6)]
    before = np.array([saved(pixels, tmp_path / "a.png").score for pixels in pictures])
    if change == "jpeg":
        after = [saved(pixels, tmp_path / "b.jpg", quality=60).score for pixels in pictures]
    else:
        after = [saved(CHANGES[change](pixels), tmp_path / "b.png").score for pixels in pictures]
    gap = before[:2].mean() - before[2:].mean()
    assert np.abs(after - before).mean() < 0.25 * gap


def test_lossless_formats_give_the_same_score(tmp_path):
    pixels = grey(HAND.scan(5))
    names = ("a.png", "a.tiff", "a.bmp", "a.webp")
    assert len({saved(pixels, tmp_path / name, lossless=True).score for name in names}) == 1


def test_cedars_paper_tone_is_not_used(shared):
    (folder,) = (shared / "corpora/raw/cedar").iterdir()
    own, forged = (
        [sigdesk.read(path) for path in sorted(folder.glob(f"{label}/*"))[:10]]
        for label in ("genuine", "forgery")
    )
    enrolled = sigdesk.enroll(own[:5])

    def scores(scans, tone=None):
        pictures = (scan.pixels * (tone / np.median(scan.pixels) if tone else 1) for scan in scans)
        return np.mean(
            [enrolled.verify(sigdesk.Scan(np.uint8(p.clip(0, 255)))).score for p in pictures]
        )

    gap = scores(own[5:]) - scores(forged)
    assert scores(own[5:], tone=252) - scores(forged, tone=239) == pytest.approx(gap, rel=0.1)
