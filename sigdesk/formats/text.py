"""What the text formats share: lines, and tables of numbers."""

import numpy as np

from sigdesk.formats.limits import Unreadable, check_samples
from sigdesk.signature import Floats


def text_of(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Unreadable("this is not UTF-8 text; save it with the UTF-8 encoding") from error


def shown(text: str) -> str:
    """A piece of a file, short and on one line, for a message."""
    text = text.strip()
    return repr(text if len(text) <= 40 else f"{text[:40]}…")


def counted_table(data: bytes, header_words: int) -> tuple[Floats, bool]:
    """Rows of numbers parted by spaces, and whether a first line declared how many there are.

    That line has `header_words` words, of which the count is the last.
    """
    lines = text_of(data).splitlines()
    start = next((index for index, line in enumerate(lines) if line.strip()), 0)
    words = lines[start].split() if lines else []
    declared = None
    if len(words) == header_words:
        if not (words[-1].isdecimal() and len(words[-1]) < 20):
            first = f"line {start + 1} is {shown(lines[start])}"
            raise Unreadable(f"a pen file of this kind starts with a point count, but {first}")
        declared = int(words[-1])
        check_samples(declared)
        start += 1
    table = _numbers(lines, start)
    if declared is not None and declared != len(table):
        raise Unreadable(
            f"{declared} points are declared but there are {len(table)}; "
            "the file was cut short or edited"
        )
    return table, declared is not None


def _numbers(lines: list[str], start: int) -> Floats:
    rows = [line for line in lines[start:] if line.strip()]
    check_samples(len(rows))
    if not rows:
        raise Unreadable("there are no points in it")
    try:
        return np.loadtxt(rows, comments=None, ndmin=2)
    except ValueError as error:
        width = len(rows[0].split())
        for number, line in enumerate(lines[start:], start + 1):
            if words := line.split():
                if not all(map(is_number, words)):
                    raise Unreadable(
                        f"line {number} should be numbers parted by spaces: {shown(line)}"
                    ) from error
                if len(words) != width:
                    raise Unreadable(
                        f"line {number} has {len(words)} numbers where the first row has {width}"
                    ) from error
        raise Unreadable("its rows should be plain numbers parted by spaces") from error


def is_number(word: str) -> bool:
    try:
        float(word)
    except ValueError:
        return False
    return True
