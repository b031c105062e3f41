import json
import struct
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sigdesk import InputError, Trace, formats
from sigdesk.formats.traces import build_trace
from sigdesk.signature import HOVER

# One zigzag of two strokes, in every format: x, y (down), milliseconds, stroke.
X, Y, MS, STROKE = np.array(
    [(100 + 30 * n, 500 + 70 * (n % 2), 10 * n + 200 * (n > 3), n > 3) for n in range(8)]
).T
POINTS = list(zip(X.tolist(), Y.tolist(), MS.tolist(), STROKE.tolist(), strict=True))


def lines(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows).encode()


def inkml(body):
    return f'<ink xmlns="http://www.w3.org/2003/InkML">{body}</ink>'.encode()


def iso(count=8, version=b" 10\0"):
    """X, Y, T in milliseconds and the tip's switch."""
    header = struct.pack(">HBBBHB2x", 0b1100_0001_0010_0000, 0, 0, 0x80, 25 << 11 | 1952, 0)
    points = (struct.pack(">HHHB", 32768 + x, 32768 - y, t, 1) for x, y, t, _ in POINTS)
    return b"SDI\0" + version + header + count.to_bytes(3) + b"".join(points)


HALVES = POINTS[:4], POINTS[4:]
FILES = {
    "svc.txt": lines([8], *((x, -y, t, int(n % 4 > 0)) for n, (x, y, t, _) in enumerate(POINTS))),
    "a.hwr": lines(*((x, -y, 300 + x) for x, y, *_ in POINTS)),
    "a.csv": b"x,y,timestamp\n" + lines(*(row[:3] for row in POINTS)).replace(b" ", b","),
    "a.inkml": inkml(
        "<trace>100 500,'30'70,\"0\"-140,0 140</trace>"
        "<trace>220 500,250 570,280 500,310 570</trace>"
    ),
    "a.json": json.dumps(
        [{"points": [{"x": x, "y": y, "time": t} for x, y, t, _ in half]} for half in HALVES]
    ).encode(),
    "a.sign": iso(),
    "plain.txt": lines([8], [2], *(row[:2] for row in POINTS), [0], [4]).hex().encode(),
    "packed.txt": struct.pack(
        "<H" + "3H6b" * 2, 2, *(v for x in (100, 220) for v in (4, x, 500, 30, 70, 30, -70, 30, 70))
    )
    .hex()
    .encode(),
}


@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_zigzag(name):
    trace = formats.decode(FILES[name], name)
    assert np.array_equal(trace.x, X) and np.array_equal(trace.y, Y)
    if name not in ("a.hwr", "a.sign"):
        assert np.array_equal(trace.stroke, STROKE)
    if name in ("svc.txt", "a.csv", "a.json", "a.sign"):
        assert trace.t == pytest.approx(MS / 1000)
    assert (trace.pressure is not None) == (name == "a.hwr")


@pytest.mark.parametrize("name", [name for name in FILES if name != "a.sign"])
def test_a_windows_editor_changes_nothing(name):
    data = b"\xef\xbb\xbf" + FILES[name].replace(b"\n", b"\r\n") + b"\r\n\r\n"
    assert np.array_equal(formats.decode(data, name.upper()).y, Y)


def test_a_spreadsheets_csv():
    rows = "".join(f"{t / 1000:.2f};{y};{x},5;\n".replace(".", ",") for x, y, t, _ in POINTS)
    trace = formats.decode(f"Export 1\n\nTime (s);Y;X;Note\n{rows};;;\n".encode(), "a.csv")
    assert np.array_equal(trace.x, X + 0.5)
    assert trace.t == pytest.approx(MS / 1000)


@pytest.mark.parametrize("suffix", [".csv", ".inkml"])
def test_an_export_reads_back_exactly(trace, suffix):
    trace = replace(trace, device='=Pad, "<A>"')
    data = formats.encode(trace, suffix)
    again = formats.decode(data, "a" + suffix)
    for name in ("x", "y", "t", "stroke", "pressure", "azimuth", "altitude", "units_per_mm"):
        assert np.array_equal(getattr(again, name), getattr(trace, name)), name
    assert again.device == trace.device
    assert b',"=' not in data


def test_repeated_and_backward_times_become_a_rising_clock():
    trace = build_trace(X, Y, STROKE, t=[5, 5, 5.02, 5.01, 5.04, 5.04, 5.04, 5.07])
    assert trace.t[0] == 0 and (np.diff(trace.t) > 0).all()
    assert trace.t[-1] == pytest.approx(0.07)


def test_a_channel_that_never_changes_is_absent():
    trace = build_trace(X, Y, STROKE, t=X * 0, pressure=X * 0 + 0.5, azimuth=X * 0, altitude=X * 0)
    assert trace.t is trace.pressure is trace.azimuth is None


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
REFUSED = {
    "entities.inkml": (f'<!DOCTYPE i [<!ENTITY e0 "1">{ENTITIES}]><ink>&e9;</ink>', "entities"),
    "deep.inkml": (inkml("<traceGroup>" * 500 + "</traceGroup>" * 500), "nested"),
    "deep.json": ("[" * 200_000, "JSON"),
    "billion.txt": (b"1000000000" + FILES["svc.txt"][1:], "too many"),
    "billion.hwr": (b"1 1000000000\n1 2 3 4 5\n", "too many"),
    "billion.sigstring": (b"1000000000\r\n1\r\n1 1\r\n".hex(), "too many"),
    "millions.sign": (iso(count=2**24 - 1), "too many"),
    "nan.txt": (FILES["svc.txt"].replace(b"130", b"nan"), "x of point 2 is nan"),
    "inf.csv": (FILES["a.csv"].replace(b"130", b"inf"), "x of point 2 is inf"),
    "nan.json": (FILES["a.json"].replace(b"130", b"NaN"), "not a number"),
    "nan.inkml": (FILES["a.inkml"].replace(b"250", b"NaN"), "not a number"),
    "hours.txt": (FILES["svc.txt"].replace(b" 270 ", b" 36000000 "), "36,000 s"),
    "hours.hwr": (b"1 2 3\n" * 200_000, "too many"),
    "large.csv": (b"x,y\n" * 5_000_000, "16 MB"),
    "cut.txt": (FILES["svc.txt"][:-15], "cut short"),
    "cut.sign": (iso()[:-3], "cut short"),
    "2014.sign": (iso(version=b"020\0"), "2014"),
    "secret.sigstring": ("A1B2C3D4" * 40, "encrypted"),
    "dot.csv": ("x,y\n" + "5,5\n" * 50, "dot"),
    "bare.csv": ("1,2\n3,4\n", "headings x and y"),
    "typo.csv": (FILES["a.csv"].replace(b"160", b"16O"), "line 4: '16O'"),
    "frames.csv": (b"x,y,t\n" + b"".join(b"%d,1,%d\n" % (n, n) for n in range(9)), "unit"),
    "grouped.csv": ("x;y\n990;1\n1.010;2\n", "thousands or decimals"),
    "seconds.json": ('[[{"x": 1, "y": 1, "time": 5}, {"x": 2, "y": 1, "time": 5.02}]]', "millis"),
    "wide.csv": (FILES["a.csv"].decode().encode("utf-16"), "UTF-8"),
    "empty.csv": (" \n", "empty"),
    "a.docx": ("PK", "not a picture, a PDF or a pen file"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(name):
    data, cause = REFUSED[name]
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        formats.decode(data.encode() if isinstance(data, str) else data, name)


WORDS = b"nan -1 1e308 1e-320 99999999999999999999 \" ' , \n ; [] {} null true <trace> * ? \0"
EDITS = st.tuples(
    st.floats(0, 1), st.integers(0, 6), st.sampled_from(WORDS.split(b" ")) | st.binary(max_size=3)
)


@pytest.mark.parametrize("name", FILES)
@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(edits=st.lists(EDITS, min_size=1, max_size=4))
def test_a_damaged_file_gives_a_valid_trace_or_a_refusal(name, edits):
    data = FILES[name]
    for place, length, word in edits:
        at = int(place * len(data))
        data = data[:at] + word + data[at + length :]
    with suppress(InputError):
        trace = formats.decode(data, name)
        assert np.isfinite(trace.x).all() and np.isfinite(trace.y).all()
        assert trace.t is None or (np.diff(trace.t) > 0).all()
        assert trace.pressure is None or 0 <= trace.pressure.min() <= trace.pressure.max() <= 1


def test_every_real_sample_is_read(shared):
    files = [path for path in shared.glob("formats/*/*") if path.suffix != ".bmp"]
    assert files
    for path in files:
        trace = formats.read(path)
        assert isinstance(trace, Trace)
        if path.parent.name == "inkml":
            assert trace.t is None


def test_both_real_topaz_strings_hold_the_same_points(shared):
    packed, plain = map(formats.read, sorted(shared.glob("formats/topaz/*")))
    assert len(plain.x) == 197
    for name in ("x", "y", "stroke"):
        assert np.array_equal(getattr(packed, name), getattr(plain, name))


def test_the_real_iso_record(shared):
    trace = formats.read(shared / "formats/iso19794-7/asNEW.sign")
    assert len(trace.x) == 137 and trace.pressure is not None
    assert np.diff(trace.t) == pytest.approx(1 / 200)


@pytest.mark.parametrize(
    ("corpus", "pressure", "hover"),
    [("svc-task1", False, False), ("svc-sample", True, False), ("nfi", True, True)],
)
def test_real_corpora_have_their_channels(shared, corpus, pressure, hover):
    trace = formats.read(min(shared.glob(f"corpora/pen/{corpus}/*/genuine/*")))
    assert (trace.pressure is not None, HOVER in trace.stroke) == (pressure, hover)
    assert 0.5 < trace.t[-1] < 30
