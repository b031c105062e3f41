"""How many replayed traces are caught, and how many fresh signatures are taken for one.

Usage: pen_copies.py CORPORA
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

import sigdesk
from sigdesk.evaluation.corpus import open_corpus
from sigdesk.pen.copies import is_copy
from sigdesk.signature import Trace
from sigdesk.synthesis.alter import change_device, rotate, scale, slow_down

REFERENCES = 5
RNG = np.random.default_rng(0)


def noisy(trace: Trace, share: float) -> Trace:
    """Moves each sample by about this share of the signature's length."""
    length = max(np.ptp(trace.x[trace.down]), np.ptp(trace.y[trace.down]))
    x, y = RNG.normal(0, share * length, (2, len(trace.x)))
    return replace(trace, x=trace.x + x, y=trace.y + y)


def retimed(trace: Trace) -> Trace:
    """Played a fifth slower, hurrying and lagging by turns, and recorded afresh."""
    uneven = replace(trace, t=trace.t + 0.05 * np.sin(5 * trace.t))
    return change_device(slow_down(uneven, 1.2), rate=100)


REPLAYS = {
    "rescaled and rotated": lambda trace: rotate(scale(trace, 0.7), 10),
    "resampled to 60 Hz": lambda trace: change_device(trace, rate=60, hover=False),
    "retimed": retimed,
    "noise of 0.2%": lambda trace: noisy(trace, 0.002),
    "noise of 0.5%": lambda trace: noisy(trace, 0.005),
    "all but 60 Hz, noise 0.2%": lambda trace: noisy(rotate(scale(retimed(trace), 1.3), -5), 0.002),
}


def main(corpora: Path) -> None:
    caught, mistaken = Counter[str](), []
    writers = [w for corpus in sorted((corpora / "pen").iterdir()) for w in open_corpus(corpus)]
    for writer in writers:
        traces = [sigdesk.read(path) for path in writer.genuine]
        known = traces[:REFERENCES]
        mistaken += [any(is_copy(trace, k) for k in known) for trace in traces[REFERENCES:]]
        for name, replay in REPLAYS.items():
            caught[name] += is_copy(replay(known[0]), known[0])
    print(f"{sum(mistaken)} of {len(mistaken)} genuine signatures are taken for a copy")
    for name in REPLAYS:
        print(f"{name:28} {caught[name] / len(writers):6.1%} of {len(writers)} caught")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
