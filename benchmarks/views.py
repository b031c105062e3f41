"""How long a change of tab takes once the verdict is in, and the longest pause of the window.

Usage: python benchmarks/views.py [CORPORA]

Without CORPORA the signatures are a practice signer's. A time runs from the change of tab until
its picture is on the screen. "First" includes importing and building the view, and what the
explanation works out on first use; "next" is for further verdicts; "back" returns to a tab.
"CPU" is the most processor time that a change took, and "pause" the longest stretch of it on the
window's own thread; neither grows on a busy machine. Set QT_SCALE_FACTOR=2 for a display at 200%.
"""

import os
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

import sigdesk
from sigdesk.evaluation.corpus import open_corpus
from sigdesk.gui.application import configure
from sigdesk.gui.verification.views import Views
from sigdesk.synthesis import practice_signer

REFERENCES = 5
VERDICTS = 4
SIZE = 1225, 580  # what the enlarged tabs get at 1366x768


def cases(corpora):
    """For each kind: known signatures, and forgeries to question."""
    if corpora is None:
        hand = practice_signer(1)
        for own, forged in ((hand.scan, hand.forged_scan), (hand.trace, hand.forged_trace)):
            yield list(map(own, range(REFERENCES))), list(map(forged, range(VERDICTS)))
        return
    for name in ("scans/cedar", "pen/dutch"):
        writer = open_corpus(corpora / name)[0]
        files = writer.genuine[:REFERENCES], writer.forgeries[:VERDICTS]
        yield [list(map(sigdesk.read, paths)) for paths in files]


def switch(views, change):
    """Milliseconds until the picture shows, of processor time, and of the longest pause."""
    began, spent, stretch = time.perf_counter(), time.process_time(), time.thread_time()
    change()
    longest = time.thread_time() - stretch
    while not views.ready:
        stretch = time.thread_time()
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        longest = max(longest, time.thread_time() - stretch)
    views.repaint()
    return [1000 * t for t in (time.perf_counter() - began, time.process_time() - spent, longest)]


def main(corpora):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    configure(app)
    views = Views()
    views.resize(*SIZE)
    views.show()
    app.processEvents()
    fresh, back = defaultdict(list), defaultdict(list)
    for known, forgeries in cases(corpora):
        for profile in ("default", "classic"):
            signer = sigdesk.enroll(known, profile)
            for verdict in map(signer.verify, forgeries):
                fresh["Scores"].append(switch(views, lambda v=verdict: views.show_verdict(v)))
                others = views.titles[1:]
                for times, titles in ((fresh, others), (back, [*others, "Scores"])):
                    for title in titles:
                        times[title].append(switch(views, lambda t=title: views.show_view(t)))

    print(
        "ms".ljust(16), *(f"{h:>7}" for h in ("first", "next", "slowest", "back", "CPU", "pause"))
    )
    for title, measured in fresh.items():
        (first, *later), spent, pauses = zip(*measured, strict=True)
        returns = median(took for took, *_ in back[title])
        figures = first, median(later), max(later), returns, max(spent), max(pauses)
        print(title.ljust(16), *(f"{figure:7.0f}" for figure in figures))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else None)
