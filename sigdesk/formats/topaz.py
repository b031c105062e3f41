"""Topaz SigString: hexadecimal text of a path without time or pressure, plain or compressed."""

import re
import struct

import numpy as np

from sigdesk.formats.limits import Unreadable, check_samples
from sigdesk.formats.text import text_of
from sigdesk.formats.traces import build_trace
from sigdesk.signature import Ints, Trace

# Pads pad the compressed form to a block, but never by this many bytes.
MOST_TRAILING = 64

_START = re.compile(rb"(\xef\xbb\xbf)?\s*[0-9A-Fa-f]{24}")
_UNKNOWN = (
    "this Topaz SigString is encrypted, cut short or in a lossy compression mode; "
    "export it without encryption, in compression mode 0 or 1"
)


def is_sigstring(data: bytes) -> bool:
    return bool(_START.match(data))


def parse(data: bytes, name: str) -> Trace:
    try:
        raw = bytes.fromhex("".join(text_of(data).split()))
    except ValueError as error:
        raise Unreadable("a Topaz SigString is pairs of hexadecimal digits only") from error
    points, stroke = _plain(raw) if re.match(rb"\d+\r?\n", raw) else _compressed(raw)
    return build_trace(points[:, 0], points[:, 1], stroke, source=name, device="Topaz pad")


def _plain(raw: bytes) -> tuple[Ints, Ints]:
    check_samples(raw.count(b"\n") // 2)
    try:
        count, strokes, *numbers = np.array(raw.rstrip(b"\0").split(), dtype=np.int64).tolist()
    except (ValueError, OverflowError) as error:
        raise Unreadable(_UNKNOWN) from error
    check_samples(count)
    starts = numbers[2 * count :]
    if len(numbers) != 2 * count + strokes or strokes < 1 or starts != sorted(starts):
        raise Unreadable(_UNKNOWN)
    points = np.array(numbers[: 2 * count]).reshape(-1, 2)
    return points, np.searchsorted(starts, np.arange(count), side="right")


def _compressed(raw: bytes) -> tuple[Ints, Ints]:
    strokes = []
    at = 2
    try:
        for _ in range(struct.unpack_from("<H", raw)[0]):
            count, x, y = struct.unpack_from("<3H", raw, at)
            steps = np.frombuffer(raw, np.int8, 2 * max(count - 1, 0), at + 6).reshape(-1, 2)
            strokes.append(np.cumsum(np.vstack([(x, y), steps]), axis=0))
            at += 6 + steps.size
    except (struct.error, ValueError) as error:
        raise Unreadable(_UNKNOWN) from error
    if not strokes or len(raw) - at > MOST_TRAILING:
        raise Unreadable(_UNKNOWN)
    return np.vstack(strokes), np.repeat(np.arange(len(strokes)), [len(each) for each in strokes])
