"""Long work on a thread of its own, with progress and cancel. Callbacks run on the GUI thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from sigdesk.progress import Cancelled, Progress
from sigdesk.signature import InputError

type Work[T] = Callable[[Progress], T]


@dataclass(eq=False)
class Job:
    label: str
    done: Callable[[Any], object]
    refused: Callable[[InputError], object] | None
    ended: Callable[[], object] | None
    cancelled: bool = False
    dropped: bool = False

    def cancel(self) -> None:
        """Ask the work to stop at its next progress report. If it finishes first, it counts."""
        self.cancelled = True

    def drop(self) -> None:
        """Cancel, and run none of the callbacks whatever becomes of the work."""
        self.cancelled = self.dropped = True


class Worker(QObject):
    """Runs jobs one at a time, in order. Work must touch no widget."""

    progressed = Signal(int, int, str)
    busy_changed = Signal(bool)
    refused = Signal(InputError)
    _finished = Signal(object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(1, "sigdesk-worker")
        self._jobs: set[Job] = set()
        self._others: list[Worker] = []
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    @cached_property
    def aside(self) -> Worker:
        """A second thread, for a long job that must not hold up this worker's short ones."""
        self._others.append(Worker(self))
        return self._others[-1]

    def start[T](
        self,
        label: str,
        work: Work[T],
        done: Callable[[T], object],
        *,
        refused: Callable[[InputError], object] | None = None,
        ended: Callable[[], object] | None = None,
    ) -> Job:
        """`done` gets the result, and `refused` an InputError, which else goes to the signal.

        `ended` runs before either, and also after a cancel or a fault. A fault is raised again on
        the GUI thread.
        """
        job = Job(label, done, refused, ended)
        self._jobs.add(job)
        future = self._pool.submit(self._run, job, work)
        future.add_done_callback(lambda outcome: self._finished.emit(job, outcome))
        self.busy_changed.emit(True)
        return job

    def cancel(self) -> None:
        for job in self._jobs:
            job.cancel()

    def drop(self) -> None:
        for job in self._jobs:
            job.drop()

    def close(self) -> None:
        """Drop every job, and wait for the running one to reach its next progress report."""
        self.drop()
        for other in self._others:
            other.close()
        self._pool.shutdown()
        self._jobs.clear()

    def _run[T](self, job: Job, work: Work[T]) -> T:
        def progress(done: int, total: int, label: str) -> None:
            if job.cancelled:
                raise Cancelled
            self.progressed.emit(done, total, label)

        progress(0, 0, job.label)
        return work(progress)

    def _deliver(self, job: Job, outcome: Future[Any]) -> None:
        self._jobs.discard(job)
        try:
            if job.dropped:
                return
            if job.ended:
                job.ended()
            match outcome.exception():
                case Cancelled():
                    pass
                case InputError() as error:
                    (job.refused or self.refused.emit)(error)
                case _:
                    job.done(outcome.result())
        finally:
            self.busy_changed.emit(self.busy)


class Latest:
    """Holds the one job whose result is still wanted, so that a late result lands nowhere."""

    def __init__(self, owner: QObject) -> None:
        self._job: Job | None = None
        owner.destroyed.connect(lambda: self.replace())

    def replace(self, job: Job | None = None) -> None:
        if self._job:
            self._job.drop()
        self._job = job
