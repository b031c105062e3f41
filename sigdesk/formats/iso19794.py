"""ISO/IEC 19794-7:2007 signature records, in the full binary format."""

from io import BytesIO

import numpy as np

from sigdesk.formats.limits import Unreadable, check_samples
from sigdesk.formats.traces import build_trace, contact, tilt_angles
from sigdesk.signature import Floats, Trace

MAGIC = b"SDI\0"
# In the order of the channel mask's bits, from the highest.
CHANNELS = ("X", "Y", "Z", "VX", "VY", "AX", "AY", "T", "DT", "F", "S", "TX", "TY", "AZ", "EL", "R")
SIGNED = ("X", "Y", "VX", "VY", "AX", "AY", "TX", "TY")
LONGEST_WRAPPER = 4096

_SCALED, _CONSTANT = 0x80, 0x04
# Minimum, maximum, mean and deviation: each adds a number that is not needed.
_STATISTICS = 0x78


def holds_record(data: bytes) -> bool:
    return MAGIC in data[:LONGEST_WRAPPER]


def parse(data: bytes, name: str) -> Trace:
    if not holds_record(data):
        raise Unreadable("there is no ISO/IEC 19794-7 record in it")
    values, scales, count = _record(BytesIO(data[data.index(MAGIC) + len(MAGIC) :]))
    if "X" not in values or "Y" not in values:
        raise Unreadable("the record lacks an X or a Y channel")

    def scaled(channel: str) -> Floats | None:
        return values[channel] / scales[channel] if {channel} <= values.keys() & scales else None

    t = scaled("T")
    if t is None and "DT" in scales:
        t = np.cumsum(values.get("DT", np.ones(count))) / scales["DT"]
    azimuth, altitude, tilt_x, tilt_y = map(scaled, ("AZ", "EL", "TX", "TY"))
    if tilt_x is not None and tilt_y is not None:
        azimuth, altitude = tilt_angles(tilt_x, -tilt_y)
    touch = values.get("S", values.get("F", np.ones(count)))
    per_metre = scales.get("X")
    stretch = per_metre / scales["Y"] if per_metre and "Y" in scales else 1
    return build_trace(
        values["X"],
        -stretch * values["Y"],
        contact((touch > 0) | (not touch.any())),
        t=t,
        pressure=values.get("F"),
        azimuth=azimuth,
        altitude=altitude,
        units_per_mm=per_metre and per_metre / 1000,
        source=name,
    )


def _record(stream: BytesIO) -> tuple[dict[str, Floats], dict[str, float], int]:
    """The stored values and the scale of each channel that has them, and the point count."""

    def take(size: int) -> bytes:
        if len(piece := stream.read(size)) < size:
            raise Unreadable("the ISO/IEC 19794-7 record is cut short")
        return piece

    if (version := take(4)) != b" 10\0":
        edition = "the 2014 edition" if version == b"020\0" else "an unknown edition"
        raise Unreadable(f"this is {edition} of ISO/IEC 19794-7; only that of 2007 is read")
    mask = int.from_bytes(take(2))
    scales: dict[str, float] = {}
    fields = []
    for channel in (name for bit, name in enumerate(CHANNELS) if mask & 0x8000 >> bit):
        flags = take(1)[0]
        if flags & _SCALED:
            exponent, fraction = divmod(int.from_bytes(take(2)), 2048)
            scales[channel] = (1 + fraction / 2048) * 2.0 ** (exponent - 16)
        take(2 * (flags & _STATISTICS).bit_count())
        if not flags & _CONSTANT:
            fields.append((channel, "u1" if channel == "S" else ">u2"))
    take(2)
    check_samples(count := int.from_bytes(take(3)))
    if not (count and fields):
        raise Unreadable("there are no points in it")
    layout = np.dtype(fields)
    points = np.frombuffer(take(count * layout.itemsize), layout)
    values = {name: points[name] - (32768.0 if name in SIGNED else 0.0) for name, _ in fields}
    return values, scales, count
