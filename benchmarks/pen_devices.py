"""How many decisions change when the questioned signature comes from another tablet.

Usage: pen_devices.py CORPORA   uses the pen writers that no model was fitted on.
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

import sigdesk
from sigdesk.evaluation.corpus import open_corpus, split
from sigdesk.signature import Trace
from sigdesk.synthesis.alter import change_device, scale

REFERENCES = 5
QUESTIONED = 5


def touch_screen(trace: Trace) -> Trace:
    """60 Hz and position only, in whole pixels, 600 of them across the signature."""
    trace = change_device(trace, rate=60, pressure=False, hover=False, tilt=False)
    trace = scale(trace, 600 / max(np.ptp(trace.x), np.ptp(trace.y)))
    return replace(trace, x=trace.x.round(), y=trace.y.round())


def other_sensor(trace: Trace) -> Trace:
    trace = scale(change_device(trace, rate=133, hover=False), 0.4)
    return replace(trace, pressure=None if trace.pressure is None else 0.8 * trace.pressure**0.6)


DEVICES = {
    "60 Hz": lambda trace: change_device(trace, rate=60),
    "240 Hz, 2.5 times the size": lambda trace: scale(change_device(trace, rate=240), 2.5),
    "no pressure, tilt or hover": lambda trace: change_device(
        trace, pressure=False, hover=False, tilt=False
    ),
    "133 Hz, small, other pressure curve": other_sensor,
    "60 Hz touch screen": touch_screen,
}


def main(corpora: Path) -> None:
    trained = (open_corpus(corpora / "pen" / c) for c in ("svc-task1", "nfi", "dutch", "chinese"))
    writers = split(trained).test + open_corpus(corpora / "pen" / "svc-sample")
    changed, flipped, total = Counter[str](), Counter[str](), 0
    for writer in writers:
        signer = sigdesk.enroll(map(sigdesk.read, writer.genuine[:REFERENCES]))
        for files in (writer.genuine[REFERENCES:], writer.forgeries):
            for place in np.linspace(0, len(files) - 1, QUESTIONED).astype(int):
                trace = sigdesk.read(files[place])
                before = signer.verify(trace).decision
                total += 1
                for name, device in DEVICES.items():
                    after = signer.verify(device(trace)).decision
                    changed[name] += after != before
                    flipped[name] += {before, after} == {"accept", "reject"}
    print(f"{total} signatures of {len(writers)} writers, half of them forged")
    for name in DEVICES:
        print(f"{name:38} {changed[name] / total:6.1%} change {flipped[name] / total:6.1%} flip")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
