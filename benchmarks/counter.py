"""The counter with 10,000 customers in an encrypted library: search, verdict, ink and memory.

    python benchmarks/counter.py [VERIFICATIONS]

The real window runs offscreen. The customers share the signatures of 20 practice signers, which
keeps the library quick to build; each still has five samples of their own in its tables.
The 2,000 verifications take about three minutes, and memory is read from Linux's /proc.
"""

import gc
import os
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import numpy as np
from PySide6.QtCore import QEventLoop, QSettings, QTimer

from sigdesk.counter import drift
from sigdesk.counter.desk import Desk
from sigdesk.counter.rules import ENROLLED, MOST_RECENT
from sigdesk.gui import application
from sigdesk.gui.counter.practice import PracticePen
from sigdesk.gui.counter.window import CounterWindow
from sigdesk.library import Item, Library, Person, audit
from sigdesk.progress import Progress
from sigdesk.signature import Trace
from sigdesk.synthesis import alter, practice_signer

CUSTOMERS = 10_000
HANDS = 20
VISITS = 10
SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]


@cache
def signed(hand: int, index: int) -> Trace:
    return practice_signer(hand).trace(index)


def fresh(person: Person, index: int) -> Trace:
    """A signature of this customer for which nothing has been computed yet."""
    return replace(signed((person.id - 1) % HANDS + 1, ENROLLED + index))


def fill(library: Library) -> None:
    rng, db = np.random.default_rng(0), library.db
    with db.transaction():
        for n in range(1, CUSTOMERS + 1):
            name = " ".join("".join(rng.choice(SYLLABLES, 3)).title() for _ in range(2))
            library.add_signer(name, str(500_000 + n))
            db.run("INSERT INTO counter_consent VALUES (?, ?, 'Yes', 1)", (n, audit.now()))
            if n <= HANDS:
                library.add_samples(n, [Item.capture(signed(n, i), "a") for i in range(ENROLLED)])
            else:
                columns = "kind, source, sha256, device, added, recipe"
                db.run(
                    f"INSERT INTO sample (signer, {columns}) SELECT ?, {columns} FROM sample"
                    " WHERE signer = ?",
                    (n, (n - 1) % HANDS + 1),
                )


def until(condition: Callable[[], object]) -> None:
    loop, poll = QEventLoop(), QTimer(interval=2)
    poll.timeout.connect(lambda: condition() and loop.quit())
    poll.start()
    loop.exec()
    poll.stop()
    poll.timeout.disconnect()


def clocks() -> np.ndarray:
    return np.array([time.perf_counter(), time.process_time()])


def report(what: str, seconds: list, limit: int) -> None:
    """Each entry is a time on the clock, or a difference of `clocks`."""
    print(f"{what} ({len(seconds)} times, limit {limit} ms)")
    columns = 1000 * np.reshape(seconds, (len(seconds), -1)).T
    for clock, ms in zip(("on the clock", "of processor time"), columns, strict=False):
        print(f"  median {np.median(ms):.0f} ms, worst {ms.max():.0f} ms {clock}")


def search(window: CounterWindow, people: Iterator[Person]) -> None:
    finder, times = window.serving.finder, []
    for person in islice(people, 5):
        for text in (person.name, person.number):
            for length in range(1, len(text) + 1):
                start = clocks()
                finder.field.setText(text[:length])
                finder.repaint()
                times.append(clocks() - start)
            assert person in finder.people
    report("Search, from a key to the painted list", times, 50)


def verdicts(window: CounterWindow, people: Iterator[Person], recent: int) -> None:
    surface, worker, times = window.surface, window.workspace.worker, []
    pen = PracticePen(window, surface.pad)
    for person in islice(people, 8):
        for index in range(recent):
            window.desk.db.run("UPDATE counter_update SET time = '2000-01-01T00:00:00+00:00'")
            drift.refresh(window.desk.library, person.id, Item.capture(fresh(person, index), "b"))
        window.visit.serve(person)
        pen.write(fresh(person, recent))
        while pen.due:
            pen.send(*pen.due.popleft())
        until(lambda: not (pen.isActive() or worker.busy))
        window.desk.forget()
        start = clocks()
        surface.done.click()
        until(lambda: not window.visit.step.busy)
        window.repaint()
        times.append(clocks() - start)
        assert window.visit.outcome
        window.visit.end()
    report(f"Done to the painted verdict, {ENROLLED + recent} references not in memory", times, 300)


def ink(window: CounterWindow, people: Iterator[Person]) -> None:
    lags, person = [], next(people)

    class TimedPen(PracticePen):
        def send(self, ms: float, *sample: float) -> None:
            super().send(ms, *sample)
            lags.append((self.clock.nsecsElapsed() / 1e6 - ms) / 1000)

    def enrol_others(progress: Progress) -> None:
        for done in count():
            progress(done, 0, "Enrolling")
            window.desk.template(done % CUSTOMERS + 1)

    window.visit.serve(person)
    job = window.workspace.worker.start("Enrolling", enrol_others, print)
    pen = TimedPen(window, window.surface.pad)
    trace = alter.change_device(fresh(person, 0), rate=240)
    pen.write(trace)
    until(lambda: not pen.isActive())
    job.cancel()
    kept = window.surface.pad.trace().down.sum()
    report("Ink at 240 Hz while a job runs, delay of a sample", lags, 50)
    print(f"  {kept} of {trace.down.sum()} samples recorded")
    window.visit.end()


def resident_mb() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def memory(window: CounterWindow, people: Iterator[Person], verifications: int) -> None:
    visit, sizes, index, person = window.visit, [], 0, next(people)
    for done in range(1, verifications + 1):
        if index == VISITS or not window.desk.attempts_left(person.id):
            visit.end()
            index, person = 0, next(people)
        visit.serve(person)
        window.surface.signed.emit(fresh(person, index))
        until(lambda: not window.workspace.worker.busy)
        assert visit.outcome
        index += 1
        if done % (verifications // 5) == 0:
            sizes.append(f"{resident_mb():.0f} MB after {done:,}")
    print("Memory:", ", ".join(sizes))


def main(verifications: int) -> None:
    with TemporaryDirectory() as folder, Library(Path(folder, "bank"), "a passphrase") as library:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
        desk = Desk(library)
        fill(library)
        application.start()
        sys.excepthook = sys.__excepthook__
        window = CounterWindow(desk)
        window.arrange()
        until(lambda: not window.workspace.worker.busy)
        people = map(library.signer, range(1, CUSTOMERS + 1, 3))
        search(window, people)
        verdicts(window, people, 0)
        verdicts(window, people, MOST_RECENT)
        ink(window, people)
        memory(window, people, verifications)
        window.dismiss()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
