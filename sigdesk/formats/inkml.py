"""W3C InkML: traces, and the contexts that say what their columns mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

import numpy as np
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from sigdesk.formats.limits import MOST_SAMPLES, Unreadable, check_samples
from sigdesk.formats.text import is_number, shown
from sigdesk.formats.traces import build_trace, tilt_angles
from sigdesk.signature import HOVER, Floats, Trace

NAMESPACE = "http://www.w3.org/2003/InkML"
MOST_DEPTH = 100
MOST_CHANNELS = 32
MOST_TRACES = 10_000
MILLIMETRES = {"m": 1000, "cm": 10, "mm": 1, "in": 25.4, "pt": 25.4 / 72, "himetric": 0.01}
TICKS_PER_SECOND = {"s": 1, "ms": 1000, "us": 1e6}
DEGREES = {"deg": 1, "rad": 180 / np.pi}

_ID = "{http://www.w3.org/XML/1998/namespace}id"
_VALUE = re.compile(r"""([!'"]?)\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[TF*?])""")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ORDERS = {"!": 0, "'": 1, '"': 2}


@dataclass(frozen=True)
class _Channel:
    """A stored value over `resolution` is in `units`."""

    name: str
    units: str = ""
    resolution: float = 1
    sign: int = 1


@dataclass(frozen=True)
class _Context:
    channels: tuple[_Channel, ...] = (_Channel("X"), _Channel("Y"))
    optional: int = 0
    device: str = ""


def parse(data: bytes, name: str) -> Trace:
    traces = list(_Reader(_tree(data)).traces())
    if not traces:
        raise Unreadable("there are no traces in it")
    first = traces[0][1]
    unit = next((channel for channel in first.channels if channel.name == "X"), _Channel("X"))
    columns = [_columns(trace, context, unit) for trace, context in traces]
    _chain_times(columns, [trace for trace, _ in traces])

    def joined(channel: str) -> Floats | None:
        parts = [each[channel] for each in columns if channel in each]
        return np.concatenate(parts) if len(parts) == len(columns) else None

    x, y, tilt_x, tilt_y, switch = map(joined, ("X", "Y", "OTx", "OTy", "S"))
    if x is None or y is None:
        raise Unreadable("its traces lack an X or a Y channel")
    labels = [HOVER if t.get("type") == "penUp" else n for n, (t, _) in enumerate(traces)]
    stroke = np.repeat(labels, [len(each["X"]) for each in columns])
    azimuth, altitude = joined("OA"), joined("OE")
    if tilt_x is not None and tilt_y is not None:
        azimuth, altitude = tilt_angles(tilt_x, tilt_y)
    return build_trace(
        x,
        y,
        stroke if switch is None else np.where(switch > 0, stroke, HOVER),
        t=joined("T"),
        pressure=joined("F"),
        azimuth=azimuth,
        altitude=altitude,
        units_per_mm=_per_mm(unit),
        source=name,
        device=first.device,
    )


def write(trace: Trace) -> bytes:
    """Every channel in full precision. Hover is written as traces of type penUp."""
    length = "mm" if trace.units_per_mm else "dev"
    channels = [
        ("X", length, trace.x),
        ("Y", length, trace.y),
        ("T", "s", trace.t),
        ("F", "dev", trace.pressure),
        ("OA", "deg", trace.azimuth),
        ("OE", "deg", trace.altitude),
    ]
    ink = Element("ink", xmlns=NAMESPACE)
    context = SubElement(SubElement(ink, "definitions"), "context", {_ID: "pen"})
    device = _NOT_IN_XML.sub("", trace.device)
    source = SubElement(context, "inkSource", {_ID: "device"}, description=device)
    layout = SubElement(source, "traceFormat")
    for name, units, values in channels:
        if values is not None:
            SubElement(layout, "channel", name=name, type="decimal", units=units)
    if trace.units_per_mm:
        properties = SubElement(source, "channelProperties")
        scale = {"name": "resolution", "value": str(trace.units_per_mm), "units": "1/mm"}
        for name in "XY":
            SubElement(properties, "channelProperty", scale, channel=name)
    table = np.column_stack([values for _, _, values in channels if values is not None])
    for run in np.split(np.arange(len(table)), np.flatnonzero(np.diff(trace.stroke)) + 1):
        kind = "penDown" if trace.down[run[0]] else "penUp"
        element = SubElement(ink, "trace", contextRef="#pen", type=kind)
        element.text = ", ".join(" ".join(map(repr, row)) for row in table[run].tolist())
    indent(ink)
    return tostring(ink, "utf-8", xml_declaration=True)


def _tree(data: bytes) -> Element:
    check_samples(data.count(b",") - MOST_TRACES)
    if data.count(b"<") > 2 * MOST_SAMPLES:
        raise Unreadable(f"it has more than {MOST_SAMPLES:,} XML elements")
    try:
        root: Element = fromstring(data.lstrip())
    except DefusedXmlException as error:
        raise Unreadable("it defines XML entities, which InkML has no use for") from error
    except (ParseError, LookupError, ValueError) as error:
        raise Unreadable(f"this is not valid XML: {error}") from error
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{NAMESPACE}}}")
    if (ink := next(root.iter("ink"), None)) is None:
        raise Unreadable("this XML is not InkML: it has no <ink> element")
    return ink


class _Reader:
    """Follows the references between elements, and the context that is in force."""

    def __init__(self, ink: Element) -> None:
        self._ink = ink
        self._named = {each.get(_ID) or each.get("id"): each for each in ink.iter()}
        self._contexts: dict[Element, _Context] = {}
        if len(ink.findall(".//trace")) > MOST_TRACES:
            raise Unreadable(f"it has more than {MOST_TRACES:,} traces")

    def traces(self) -> Iterator[tuple[Element, _Context]]:
        layouts = list(self._ink.iter("traceFormat"))
        # Writers often define one layout and never refer to it.
        default = self._layout(layouts[0], None) if len(layouts) == 1 else _Context()
        return self._walk(self._ink, default, 0)

    def _walk(
        self, group: Element, context: _Context, depth: int
    ) -> Iterator[tuple[Element, _Context]]:
        _check_depth(depth)
        for child in group:
            if child.tag == "context":
                context = self._context(child, context, 0)
            elif child.tag == "traceFormat":
                context = self._layout(child, None)
            elif child.tag in ("trace", "traceGroup"):
                named = self._part(child, "context")
                own = context if named is None else self._context(named, context, 0)
                if child.tag == "traceGroup":
                    yield from self._walk(child, own, depth + 1)
                elif (child.text or "").strip():
                    yield child, own

    def _part(self, element: Element, tag: str) -> Element | None:
        """The child with this tag, or the element that the matching attribute refers to."""
        reference = element.get(f"{tag}Ref", "#Default").removeprefix("#")
        if reference in self._named:
            return self._named[reference]
        if not reference.startswith("Default"):
            raise Unreadable(f"it refers to {shown(reference)}, which it does not define")
        return None if tag == "context" else element.find(tag)

    def _context(self, element: Element, current: _Context, depth: int) -> _Context:
        _check_depth(depth)
        if element not in self._contexts:
            source, layout = self._part(element, "inkSource"), self._part(element, "traceFormat")
            if layout is None and source is not None:
                layout = source.find("traceFormat")
            if layout is not None:
                current = self._layout(layout, source)
            elif (parent := self._part(element, "context")) is not None:
                current = self._context(parent, current, depth + 1)
            self._contexts[element] = current
        return self._contexts[element]

    def _layout(self, layout: Element, source: Element | None) -> _Context:
        source = Element("inkSource") if source is None else source
        optional = layout.findall("intermittentChannels/channel")
        elements = layout.findall("channel") + optional
        if not 0 < len(elements) <= MOST_CHANNELS:
            raise Unreadable(f"a trace format must have 1 to {MOST_CHANNELS} channels")
        found = source.findall("channelProperties/channelProperty[@name='resolution']")
        resolutions = {each.get("channel"): each for each in found}
        maker = " ".join(filter(None, map(source.get, ("manufacturer", "model"))))
        channels = tuple(_channel(each, resolutions.get(each.get("name"))) for each in elements)
        return _Context(channels, len(optional), maker or source.get("description", ""))


def _check_depth(depth: int) -> None:
    if depth > MOST_DEPTH:
        raise Unreadable(f"its groups or contexts are nested more than {MOST_DEPTH} deep")


def _number(text: str, what: str) -> float:
    if not (is_number(text) and np.isfinite(float(text))):
        raise Unreadable(f"{what} is {shown(text)}, not a number")
    return float(text)


def _channel(element: Element, resolution: Element | None) -> _Channel:
    name, units = element.get("name", ""), element.get("units", "")
    sign = -1 if element.get("orientation") == "-ve" else 1
    if name == "F":
        return _Channel(name, units, max(_number(element.get("max", "1"), "the top force"), 1))
    if resolution is not None and (per := _number(resolution.get("value", ""), "a resolution")) > 0:
        return _Channel(name, resolution.get("units", units).removeprefix("1/"), per, sign)
    return _Channel(name, units, 1, sign)


def _per_mm(channel: _Channel) -> float | None:
    return channel.resolution / MILLIMETRES[channel.units] if channel.units in MILLIMETRES else None


def _columns(trace: Element, context: _Context, unit: _Channel) -> dict[str, Floats]:
    """Each channel's values: lengths in the units of `unit`, seconds and degrees."""
    columns = {}
    for channel, values in zip(context.channels, _values(trace.text or "", context).T, strict=True):
        if channel.name in ("X", "Y"):
            own, common = _per_mm(channel), _per_mm(unit)
            factor = common / own if own and common else unit.resolution / channel.resolution
            columns[channel.name] = values * (channel.sign * factor)
        elif channel.name == "T":
            if (ticks := TICKS_PER_SECOND.get(channel.units or "ms")) is None:
                raise Unreadable(f"its time is in {shown(channel.units)}, not in s, ms or us")
            columns["T"] = values / (ticks * channel.resolution)
        else:
            columns[channel.name] = values * DEGREES.get(channel.units, 1) / channel.resolution
    return columns


def _chain_times(columns: list[dict[str, Floats]], traces: list[Element]) -> None:
    """Where each trace counts time from its own start, put them all on one clock."""
    if not all("T" in each and each["T"][0] == 0 for each in columns):
        return
    end = 0.0
    for each, trace in zip(columns, traces, strict=True):
        offset = trace.get("timeOffset")
        each["T"] += end if offset is None else _number(offset, "a time offset") / 1000
        end = float(each["T"][-1])


def _values(text: str, context: _Context) -> Floats:
    """A row per point. A prefix switches its channel to differences until the next prefix."""
    width = len(context.channels)
    if stray := _VALUE.sub("", text).replace(",", "").strip():
        raise Unreadable(f"a trace holds {shown(stray)}, which is not a number")
    value, step, order = [0.0] * width, [0.0] * width, [0] * width
    rows = []
    for point in text.strip().removesuffix(",").split(","):
        tokens = _VALUE.findall(point)
        if not width - context.optional <= len(tokens) <= width:
            raise Unreadable(f"the point {shown(point)} should have {width} values")
        for column, (prefix, token) in enumerate(tokens):
            order[column] = _ORDERS.get(prefix, order[column])
            if token in "*?":
                value[column] += step[column] if order[column] else 0
                continue
            number = float(token == "T") if token in "TF" else float(token)
            if order[column] == 0:
                step[column], value[column] = number - value[column], number
            else:
                step[column] = number + (step[column] if order[column] == 2 else 0)
                value[column] += step[column]
        rows.append(value.copy())
    return np.array(rows)
