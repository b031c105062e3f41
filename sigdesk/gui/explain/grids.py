"""The zones over both signatures, with each zone's difference and histograms."""

from dataclasses import dataclass

import numpy as np

from sigdesk.engine.verdict import Verdict
from sigdesk.gui import theme
from sigdesk.gui.explain import charts
from sigdesk.gui.explain.colours import GUIDE, WASH, Graded, deviation_ramp, faded
from sigdesk.gui.explain.figure import Axis, Choices, Figure, Panel, Split, Spot, explanations
from sigdesk.gui.explain.marks import Curves, Lines, Mark, Raster, Shapes
from sigdesk.gui.explain.preprocessing import frame_of
from sigdesk.gui.explain.sheets import corners_of, sheet, titles
from sigdesk.scan.descriptors import Descriptor, Features, HogDescriptor
from sigdesk.scan.grids import COLUMNS, POLAR, ROWS, Zone
from sigdesk.scan.lbp import GROUPS
from sigdesk.scan.zones import ZoneExplanation, ZoneView
from sigdesk.signature import Floats

ZONE = "Zone"


@dataclass(frozen=True, eq=False)
class _Layer:
    """The zones of one origin and level, as indices into the view's rows, and the chosen one."""

    view: ZoneView
    zones: dict[str, int]
    chosen: int

    @property
    def indices(self) -> list[int]:
        return list(self.zones.values())


def picture(verdict: Verdict, choices: Choices) -> Figure:
    # Experts that share a descriptor share its histograms too, so each is offered once.
    options = {
        _title(view.descriptor): (explanation, view)
        for explanation in explanations(verdict, ZoneExplanation).values()
        for view in explanation.views
    }
    explanation, view = choices.one("Histograms", options)
    layer = _choose_layer(view, choices)
    known = choices.known(verdict)
    ours, theirs = titles(verdict, known)
    pair = [
        _sheet(ours, layer, explanation.questioned, view.questioned, shaded=True),
        _sheet(theirs, layer, explanation.known[known], view.known.histograms[known], shaded=False),
    ]
    caption = (
        "The darker a zone, the further it lies from the signer's own variation; click one to see"
        " its histograms and its whole extent, as each zone half covers its neighbours."
    )
    return Figure(caption, Split([Split(pair), _histograms(layer, known)], (2, 1)))


def _title(descriptor: Descriptor) -> str:
    if isinstance(descriptor, HogDescriptor):
        return f"HOG, {'log-polar' if descriptor.grid is POLAR else 'Cartesian'} grid"
    return f"LBP {GROUPS[descriptor.group].name}, {descriptor.selection}"


def _choose_layer(view: ZoneView, choices: Choices) -> _Layer:
    grid = view.descriptor.grid
    origin = choices.one("Origin", {f"From the {each.name}": each for each in grid.origins})
    levels: dict[int, list[int]] = {}
    for index, zone in enumerate(grid.zones):
        if zone.origin == origin:
            levels.setdefault(zone.level, []).append(index)
    # Without their number of zones in the title, a level stays chosen from origin to origin.
    indices = choices.one("Level", {f"Level {n + 1}": each for n, each in levels.items()}, -1)
    zones = {f"Zone {number}": index for number, index in enumerate(indices, 1)}
    worst = int(view.deviation[indices].argmax())
    return _Layer(view, zones, choices.one(ZONE, zones, worst, listed=False))


def core(zone: Zone) -> Floats:
    """The middle of a zone, out to where a neighbour's begins. Cores tile the frame."""

    def middle(span: range, length: int, wraps: bool) -> tuple[float, float]:
        margin = len(span) / 4
        first, last = span.start == 0 and not wraps, span.stop == length and not wraps
        return span.start + margin * (not first), span.stop - margin * (not last)

    arc = np.linspace(*middle(zone.columns, COLUMNS, zone.origin.wraps), 17)
    rings = np.repeat(middle(zone.rows, ROWS, wraps=False), len(arc))
    points = zone.origin.from_lattice(rings, np.r_[arc, arc[::-1]]).clip(0, 1)
    return np.vstack([points, points[0]])


def _sheet(
    title: str, layer: _Layer, features: Features, histograms: Floats, *, shaded: bool
) -> Panel:
    ready, descriptor = features.prepared, layer.view.descriptor
    zones, deviation = descriptor.grid.zones, layer.view.deviation[layer.indices]
    cores = [ready.from_box(core(zones[index])) for index in layer.indices]
    is_hog = isinstance(descriptor, HogDescriptor)
    marks: list[Mark] = [
        *([Shapes(cores, colour=Graded(deviation_ramp(WASH), deviation))] if shaded else []),
        Curves(cores, 0.7, colour=theme.PAPER_GUIDE),
        Raster(ready.kept, colour=faded(theme.INK, 0.4 if is_hog else 1)),
        Curves([ready.from_box(zones[layer.chosen].outline)], 2, colour=GUIDE, label="Chosen zone"),
    ]
    if isinstance(descriptor, HogDescriptor):
        angles = descriptor.hog(features).angles[layer.indices]
        stars = _stars(np.array(cores), histograms[layer.indices], angles)
        marks.append(Lines(stars, 1.2, colour="#000000", label="Stroke directions (HOG)"))
    spots = [
        Spot(area, f"{name}: {times:.1f} times the usual difference", (ZONE, name))
        for name, area, times in zip(layer.zones, cores, deviation, strict=True)
    ]
    return sheet(title, np.vstack([corners_of(ready.kept), frame_of(ready)]), marks, spots)


def _stars(cores: Floats, histograms: Floats, angles: Floats) -> Floats:
    """For each zone and bin, a line along the strokes, as long as their share is large."""
    corners = cores @ np.array([1, 1j])
    areas = abs((corners[:, :-1].conj() * corners[:, 1:]).imag.sum(axis=1)) / 2
    reach = np.minimum(np.sqrt(np.minimum(areas, np.median(areas))), np.ptp(cores, axis=1).min(1))
    # Histograms are stored as square roots, and hold gradients, across which strokes run.
    shares = histograms**2 / max(float(histograms.max()) ** 2, 1e-12)
    arms = 0.48 * reach[:, None] * shares * 1j * np.exp(1j * np.radians(angles))
    centres = corners[:, :-1].mean(axis=1, keepdims=True)
    ends = np.stack([centres - arms, centres + arms], axis=-1)[shares > 0]
    return np.stack([ends.real, ends.imag], axis=-1)


def _histograms(layer: _Layer, known: int) -> Panel:
    view, zone, colours = layer.view, layer.chosen, theme.colours()
    ours, theirs = view.questioned[zone], view.known.histograms[:, zone]
    bins = np.arange(len(ours))
    spans = np.stack([np.c_[bins + 0.18, ends] for ends in (theirs.min(0), theirs.max(0))], axis=1)
    x = Axis(-0.6, len(bins) - 0.4, title="Pattern, by rank")
    if isinstance(view.descriptor, HogDescriptor):
        turns = {float(i): f"{180 * i // len(bins)}°" for i in bins}
        x = Axis(x.low, x.high, turns, "Turn from the zone's main direction")
    marks = [
        Shapes(charts.columns(ours, 0.34, -0.18), colour=colours.text, label="Questioned"),
        Shapes(
            charts.columns(theirs[known], 0.34, 0.18),
            colour=faded(colours.genuine, 0.5),
            label="This known one",
        ),
        Lines(spans, 2, colour=colours.genuine, label="Range of the known"),
    ]
    name = next(name for name, index in layer.zones.items() if index == zone)
    title = f"{name}: {view.deviation[zone]:.1f} times the usual difference"
    y = Axis(0, 1.08 * max(float(np.r_[ours, theirs.ravel()].max()), 0.01))
    return Panel(title, x, y, marks, "histogram")
