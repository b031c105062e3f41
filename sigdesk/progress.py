"""How long work reports its progress, and how it is cancelled."""

from collections.abc import Callable, Iterator, Sequence

# Called with (steps done, steps in all, what is being done). Raising Cancelled stops the work.
type Progress = Callable[[int, int, str], None]


class Cancelled(Exception):
    """The user asked to stop. Work lets this pass, and leaves nothing half done."""


def silent(done: int, total: int, label: str) -> None:
    """The progress of work that nobody watches."""


def steps[T](items: Sequence[T], progress: Progress, label: str) -> Iterator[T]:
    """Yield the items, with a report before each and one after the last."""
    for done, item in enumerate(items):
        progress(done, len(items), label)
        yield item
    progress(len(items), len(items), label)
