"""How much input is read. Each limit lies well above what a real signature or file needs."""

from collections.abc import Iterator
from contextlib import contextmanager

from sigdesk.signature import InputError

MOST_FILE_BYTES = 512 * 2**20
MOST_PEN_BYTES = 16 * 2**20
MOST_SAMPLES = 100_000
MOST_SECONDS = 600
MOST_COORDINATE = 1e12
# An A3 page at 600 dpi has 70 million pixels.
MOST_PIXELS = 80_000_000
MOST_SIDE = 30_000
MOST_PAGES = 2000
MOST_REGIONS = 200


class Unreadable(Exception):
    """A parser's refusal. It gives the cause; `refusing` adds the name of the file."""


@contextmanager
def refusing(name: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        raise InputError(name, str(error)) from error


def check_samples(count: int) -> None:
    if count > MOST_SAMPLES:
        raise Unreadable(f"{count:,} points are too many; the limit is {MOST_SAMPLES:,}")
