"""CSV with named columns, in any order and case, parted by commas, semicolons or tabs."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice

import numpy as np

from sigdesk.formats.limits import MOST_SAMPLES, Unreadable, check_samples
from sigdesk.formats.text import is_number, shown, text_of
from sigdesk.formats.traces import build_trace, contact, tilt_angles
from sigdesk.signature import Floats, Ints, Mask, Trace

# Headings, in lower case and without spaces or punctuation.
HEADINGS = {
    "x": ("x", "posx", "xpos", "xcoordinate"),
    "y": ("y", "posy", "ypos", "ycoordinate"),
    "t": ("t", "time", "timestamp"),
    "pressure": ("pressure", "p", "force"),
    "stroke": ("stroke", "strokeid"),
    "down": ("down", "pendown", "penstate", "pen", "state", "button", "contact", "touch"),
    "up": ("penup", "hover"),
    "azimuth": ("azimuth",),
    "altitude": ("altitude", "elevation"),
    "tiltx": ("tiltx", "xtilt"),
    "tilty": ("tilty", "ytilt"),
    "units_per_mm": ("unitspermm",),
    "device": ("device",),
}
TIME_UNITS = {
    **dict.fromkeys(("s", "sec", "seconds"), 1.0),
    **dict.fromkeys(("ms", "msec", "milliseconds"), 1e3),
    **dict.fromkeys(("us", "μs", "microseconds"), 1e6),
    **dict.fromkeys(("ns", "nanoseconds"), 1e9),
}
# Ticks per second, and the longest usual step in seconds that is taken for that unit. A step that
# fits none may be a frame number or a 100 ns tick, so the heading must say.
LONGEST_STEP = {1.0: 0.2, 1e3: 0.2, 1e6: 0.03, 1e9: 0.03}
SHORTEST_STEP = 0.0011
STATES = {"true": "1", "yes": "1", "down": "1", "false": "0", "no": "0", "up": "0"}
MOST_TITLE_LINES = 50
LIFT_SECONDS = 0.07
LIFT_STEPS = 3.5

_ROLES = {heading: role for role, headings in HEADINGS.items() for heading in headings}
_TIMES = {f"{name}{unit}": ticks for name in HEADINGS["t"] for unit, ticks in TIME_UNITS.items()}
_GROUPED = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")


@dataclass(frozen=True)
class _Table:
    headings: dict[str, str]
    cells: dict[str, list[str]]
    line_numbers: list[int]
    decimal_comma: bool

    def numbers(self, role: str) -> Floats | None:
        """A column's values, or None when it is absent or wholly empty."""
        cells = self.cells.get(role, [])
        if role not in ("x", "y") and not any(cells):
            return None
        if role in ("down", "up"):
            cells = [STATES.get(cell.casefold(), cell) for cell in cells]
        if self.decimal_comma:
            self._check_grouping(role)
        if self.decimal_comma and not any("." in cell for cell in cells):
            cells = [cell.replace(",", ".") for cell in cells]
        try:
            return np.array(cells, dtype=np.float64)
        except ValueError as error:
            bad = next(index for index, cell in enumerate(cells) if not is_number(cell))
            raise Unreadable(
                f"line {self.line_numbers[bad]}: {shown(self.cells[role][bad])} under "
                f"{shown(self.headings[role])} is not a plain number"
            ) from error

    def _check_grouping(self, role: str) -> None:
        """Refuse 1.234 or 1,234, unless some other cell shows that its mark is the decimal one."""
        grouped = next(filter(_GROUPED.fullmatch, self.cells[role]), None)
        if grouped and not any(
            grouped[-4] in cell and not _GROUPED.fullmatch(cell)
            for other, cells in self.cells.items()
            if other != "device"
            for cell in cells
        ):
            raise Unreadable(
                f"{shown(grouped)} under {shown(self.headings[role])} could be thousands or "
                "decimals; save the file with commas between values and no thousands separator"
            )


def parse(data: bytes, name: str) -> Trace:
    try:
        table = _table(text_of(data))
    except csv.Error as error:
        raise Unreadable(f"this is not valid CSV: {error}") from error
    x, y, pressure = table.numbers("x"), table.numbers("y"), table.numbers("pressure")
    assert x is not None and y is not None
    t = _seconds(table)
    azimuth, altitude = table.numbers("azimuth"), table.numbers("altitude")
    tilt_x, tilt_y = table.numbers("tiltx"), table.numbers("tilty")
    if tilt_x is not None and tilt_y is not None:
        azimuth, altitude = tilt_angles(tilt_x, tilt_y)
    scale, device = (table.cells.get(role, [""])[0] for role in ("units_per_mm", "device"))
    if scale and not is_number(scale := scale.replace(",", ".")):
        raise Unreadable(f"{shown(scale)} under units_per_mm is not a plain number")
    return build_trace(
        x,
        y,
        _strokes(table, t, pressure),
        t=t,
        pressure=pressure,
        azimuth=azimuth,
        altitude=altitude,
        units_per_mm=float(scale) if scale else None,
        source=name,
        device=device.removeprefix("'"),
    )


def write(trace: Trace) -> bytes:
    """Every channel in full precision. The scale and the device stand in the first row."""
    channels = {
        "x": trace.x,
        "y": trace.y,
        "t_s": trace.t,
        "stroke": trace.stroke,
        "pressure": trace.pressure,
        "azimuth": trace.azimuth,
        "altitude": trace.altitude,
    }
    columns = {name: values.tolist() for name, values in channels.items() if values is not None}
    # The apostrophe keeps a spreadsheet from running a device's name as a formula.
    device = f"'{trace.device}" if trace.device.startswith(_FORMULA) else trace.device
    for name, fact in (("units_per_mm", trace.units_per_mm), ("device", device)):
        if fact:
            columns[name] = [fact] + [""] * (len(trace.x) - 1)
    out = io.StringIO()
    csv.writer(out).writerows([columns, *zip(*columns.values(), strict=True)])
    return out.getvalue().encode()


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _role(heading: str) -> str | None:
    if _key(heading) in _TIMES:
        return "t"
    return _ROLES.get(_key(re.split(r"[(\[]", heading)[0]))


def _header(lines: io.StringIO) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, MOST_TITLE_LINES), 1):
        for delimiter in ",;\t|":
            headings = next(csv.reader([line[:4096]], delimiter=delimiter, skipinitialspace=True))
            if {"x", "y"} <= set(map(_role, headings)):
                return number, delimiter, headings
    raise Unreadable("no row names the columns; a CSV file needs the headings x and y")


def _table(text: str) -> _Table:
    lines = io.StringIO(text, newline=None)
    offset, delimiter, headings = _header(lines)
    columns: dict[str, int] = {}
    for index, heading in enumerate(headings):
        if (role := _role(heading)) and columns.setdefault(role, index) != index:
            first = headings[columns[role]]
            raise Unreadable(f"{shown(first)} and {shown(heading)} name one channel; rename one")
    needed = max(index for role, index in columns.items() if role not in ("units_per_mm", "device"))
    rows: list[list[str]] = []
    numbers: list[int] = []
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for row in islice(reader, 3 * MOST_SAMPLES):
        if not "".join(row).strip() or row == headings:
            continue
        if len(row) <= needed or any(row[len(headings) :]):
            raise Unreadable(
                f"line {offset + reader.line_num} has {len(row)} values under "
                f"{len(headings)} headings: {shown(delimiter.join(row))}"
            )
        rows.append(row + [""] * (len(headings) - len(row)))
        numbers.append(offset + reader.line_num)
    if len(rows) > MOST_SAMPLES or lines.read(1):
        check_samples(max(len(rows), text.count("\n")))
    if not rows:
        raise Unreadable("there are no points under the headings")
    return _Table(
        {role: headings[index] for role, index in columns.items()},
        {role: [row[index].strip() for row in rows] for role, index in columns.items()},
        numbers,
        decimal_comma=delimiter != ",",
    )


def _usual_step(t: Floats) -> float:
    """The time per sample, also where samples come in batches under one stamp; 0 if unknown."""
    moves = np.flatnonzero(np.r_[True, t[1:] != t[:-1]])
    return float(np.median(np.abs(np.diff(t[moves])) / np.diff(moves))) if len(moves) > 1 else 0


def _seconds(table: _Table) -> Floats | None:
    if (raw := table.numbers("t")) is None:
        return None
    heading = table.headings["t"]
    if not (np.abs(raw) < 1e30).all():
        raise Unreadable(f"{shown(heading)} holds a value that is not a time")
    if ticks := _TIMES.get(_key(heading)):
        return (raw - raw[0]) / ticks
    if not (step := _usual_step(raw)):
        return None
    for ticks, longest in LONGEST_STEP.items():
        if SHORTEST_STEP <= step / ticks <= longest:
            return (raw - raw[0]) / ticks
    raise Unreadable(
        f"{shown(heading)} moves in steps of {step:g}, which leaves its unit open; "
        "name the column t_s, t_ms, t_us or t_ns"
    )


def _strokes(table: _Table, t: Floats | None, pressure: Floats | None) -> Ints:
    strokes, down = table.numbers("stroke"), _pen_down(table)
    if strokes is not None:
        if not (np.abs(strokes) <= 2**31).all():
            raise Unreadable(f"{shown(table.headings['stroke'])} should number the strokes")
        return np.where(True if down is None else down, strokes, -1).astype(np.int64)
    if down is None and pressure is not None and (pressure > 0).any():
        down = pressure > 0
    if down is not None and not down.all():
        return contact(down)
    if t is None:
        return np.zeros(len(table.line_numbers), np.int64)
    # Nothing marks the lifts, so they are the gaps in time.
    lift = max(LIFT_SECONDS, LIFT_STEPS * _usual_step(t))
    return np.cumsum(np.diff(t, prepend=t[0]) > lift)


def _pen_down(table: _Table) -> Mask | None:
    for role, touching in (("down", 1), ("up", 0)):
        if (state := table.numbers(role)) is not None:
            if not np.isin(state, (0, 1)).all():
                raise Unreadable(f"{shown(table.headings[role])} should hold only 0 and 1")
            return state == touching
    return None
