"""The JSON that the signature_pad web widget exports: strokes of timed points in pixels."""

import json
from typing import Any

import numpy as np

from sigdesk.formats.limits import MOST_SAMPLES, Unreadable
from sigdesk.formats.text import shown
from sigdesk.formats.traces import build_trace
from sigdesk.signature import Floats, Trace


def parse(data: bytes, name: str) -> Trace:
    if data.count(b"{") + data.count(b"[") > 3 * MOST_SAMPLES:
        raise Unreadable(f"it has more than {MOST_SAMPLES:,} points")
    try:
        groups = json.loads(data)
    except RecursionError as error:
        raise Unreadable("its JSON is nested too deeply") from error
    except ValueError as error:
        raise Unreadable(f"this is not valid JSON: {error}") from error
    if not isinstance(groups, list):
        raise Unreadable("this is not signature_pad JSON, which is a list of strokes")
    # What the widget's eraser draws is not ink.
    strokes = [_points(group) for group in groups if not _erases(group)]
    points = [point for stroke in strokes for point in stroke]
    if not points:
        raise Unreadable("there are no points in it")
    x, y, time, pressure = (_channel(points, key) for key in ("x", "y", "time", "pressure"))
    if x is None or y is None:
        raise Unreadable('its points lack "x" or "y"')
    if time is not None and 0 < np.ptp(time) < len(time) / 2:
        raise Unreadable('its "time" hardly moves; signature_pad counts in milliseconds')
    return build_trace(
        x,
        y,
        np.repeat(np.arange(len(strokes)), [len(stroke) for stroke in strokes]),
        t=None if time is None else time / 1000,
        pressure=pressure if pressure is not None and _is_measured(pressure) else None,
        source=name,
    )


def _erases(group: Any) -> bool:
    return isinstance(group, dict) and group.get("compositeOperation") == "destination-out"


def _points(group: Any) -> list[dict[str, Any]]:
    points = group.get("points") if isinstance(group, dict) else group
    if not (isinstance(points, list) and all(isinstance(point, dict) for point in points)):
        raise Unreadable('this is not signature_pad JSON: a stroke has no list of "points"')
    return points


def _channel(points: list[dict[str, Any]], key: str) -> Floats | None:
    values = [point.get(key) for point in points]
    if all(value is None for value in values):
        return None
    for number, value in enumerate(values, 1):
        if type(value) not in (int, float) or not abs(value) < 1e18:  # type: ignore[arg-type]
            raise Unreadable(f'"{key}" of point {number} is {shown(str(value))}, not a number')
    return np.array(values, dtype=np.float64)


def _is_measured(pressure: Floats) -> bool:
    """Without a sensor a browser reports 0.5 or 1 while down, and 0 as the button comes up."""
    return not np.isin(pressure, (0, 0.5, 1)).all()
