"""Practice signers, and corpora of them. Everything follows from the signer's number."""

from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path

import cv2
import numpy as np

from sigdesk.formats import encode
from sigdesk.pen.render import MM_PER_INCH, frame, render, tinted
from sigdesk.signature import Kind, Scan, Trace
from sigdesk.synthesis.signing import UNITS_PER_MM, forge, sign
from sigdesk.synthesis.style import Style, invent_style

DPI = 300.0
# Owners and forgers pick from the same pens and papers, so neither tells them apart.
INKS = ((24, 40, 120), (20, 30, 84), (30, 30, 38), (28, 58, 148))
PAPERS = ((255, 255, 255), (253, 252, 249), (251, 252, 253))

_STYLE, _TRACE, _SCAN, _FORGED_TRACE, _FORGED_SCAN = range(5)


@dataclass(frozen=True)
class PracticeSigner:
    """Each method takes the sample's number, from 0. A scan and a trace are separate signings."""

    number: int

    @property
    def name(self) -> str:
        return f"Practice signer {self.number}"

    def trace(self, index: int) -> Trace:
        trace = sign(self._style, self._rng(_TRACE, index))
        return replace(trace, source=f"{self.name}, pen {index + 1}")

    def forged_trace(self, index: int) -> Trace:
        trace = forge(self._style, self._rng(_FORGED_TRACE, index))
        return replace(trace, source=f"{self.name}, forged pen {index + 1}")

    def scan(self, index: int) -> Scan:
        rng = self._rng(_SCAN, index)
        return _scanned(sign(self._style, rng), rng, f"{self.name}, scan {index + 1}")

    def forged_scan(self, index: int) -> Scan:
        rng = self._rng(_FORGED_SCAN, index)
        return _scanned(forge(self._style, rng), rng, f"{self.name}, forged scan {index + 1}")

    @cached_property
    def _style(self) -> Style:
        return invent_style(self._rng(_STYLE, 0))

    def _rng(self, stream: int, index: int) -> np.random.Generator:
        return np.random.default_rng([self.number, stream, index])


def practice_signer(number: int) -> PracticeSigner:
    return PracticeSigner(number)


def write_corpus(
    folder: str | PathLike[str], kind: Kind | str, writers: int, genuine: int, forgeries: int
) -> Path:
    """Write practice signers 1 to `writers` as <writer>/genuine/* and <writer>/forgery/*."""
    scans = Kind(kind) is Kind.SCAN
    suffix = ".png" if scans else ".csv"
    for signer in map(practice_signer, range(1, writers + 1)):
        for label, count, make in (
            ("genuine", genuine, signer.scan if scans else signer.trace),
            ("forgery", forgeries, signer.forged_scan if scans else signer.forged_trace),
        ):
            place = Path(folder, f"{signer.number:03}", label)
            place.mkdir(parents=True, exist_ok=True)
            for index in range(count):
                (place / f"{index + 1:02}{suffix}").write_bytes(encode(make(index), suffix))
    return Path(folder)


def _scanned(trace: Trace, rng: np.random.Generator, source: str) -> Scan:
    extent = max(np.ptp(trace.x[trace.down]), np.ptp(trace.y[trace.down]))
    size = round(extent / UNITS_PER_MM / MM_PER_INCH * DPI)
    within = frame(trace, size, margin=int(rng.integers(24, 44)))
    cover = 255 - render(trace, within, pen_width=rng.uniform(3.6, 4.8)).pixels
    # A ballpoint lays its ink unevenly on the fibres of the paper.
    rows, columns = within.shape
    grain = rng.integers(205, 256, (rows // 3, columns // 3), dtype=np.uint8)
    uneven = cv2.multiply(cover, cv2.resize(grain, (columns, rows)), scale=1 / 255)
    ink, paper = INKS[rng.integers(len(INKS))], PAPERS[rng.integers(len(PAPERS))]
    return Scan(tinted(np.asarray(uneven, np.uint8), ink, paper), DPI, source=source)
