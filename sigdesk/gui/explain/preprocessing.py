"""From the scan to what the experts work on, step by step."""

from collections.abc import Callable

import numpy as np

from sigdesk.engine.verdict import Verdict
from sigdesk.gui import theme
from sigdesk.gui.explain.colours import ALERT, FAINT_INK, GUIDE, KNOWN_INK, faded
from sigdesk.gui.explain.figure import Choices, Figure, Panel, Split, Spot, explanations
from sigdesk.gui.explain.layout import signed
from sigdesk.gui.explain.marks import Curves, Mark, Photo, Raster, box
from sigdesk.gui.explain.sheets import corners_of, scans, sheet, titles
from sigdesk.gui.pictures import preview
from sigdesk.scan.centreline import centreline
from sigdesk.scan.ink import ink
from sigdesk.scan.preprocessing import Prepared, prepared
from sigdesk.scan.zones import ZoneExplanation
from sigdesk.signature import Floats, Scan

# A caption, and the marks for one scan. Alignment has none, as it draws two over each other.
type Step = tuple[str, Callable[[Scan], list[Mark]] | None]


# Each signature keeps its ink and centreline, so the steps show the arrays that the experts had.
def picture(verdict: Verdict, choices: Choices) -> Figure:
    zones = list(explanations(verdict, ZoneExplanation).values())
    steps = _STEPS | _ZONE_STEPS if zones else _STEPS
    numbered = {f"{i}. {name}": step for i, (name, step) in enumerate(steps.items(), 1)}
    caption, marks_of = choices.one("Step", numbered, default=1)
    known = choices.known(verdict)
    if marks_of is None:
        return Figure(caption, _alignment(zones[0], known))
    panels = []
    for title, scan in zip(titles(verdict, known), scans(verdict, known), strict=True):
        corners = corners_of(ink(scan).mask)
        done = Spot(box(*corners.ravel()), " ".join(scan.steps) or "Read as it was.")
        if zones:
            corners = np.vstack([corners, frame_of(prepared(scan))])
        panels.append(sheet(title, corners, marks_of(scan), [done]))
    return Figure(caption, Split(panels))


def _given(scan: Scan) -> list[Mark]:
    found = ink(scan)
    corners = (corners_of(scan.pixels) + 0.5 - found.origin) * found.scale - 0.5
    outline = box(*corners_of(found.mask).ravel())
    return [
        Photo(preview(scan).image, corners),
        Curves([outline], dashed=True, colour=GUIDE, label="Where ink was found"),
    ]


def _ink(scan: Scan) -> list[Mark]:
    return [Raster(ink(scan).mask, label="Ink")]


def _centreline(scan: Scan) -> list[Mark]:
    return [
        Raster(ink(scan).mask, colour=FAINT_INK, label="Ink"),
        Raster(centreline(scan).skeleton, label="Centreline"),
    ]


def _one_pen(scan: Scan) -> list[Mark]:
    return [Raster(prepared(scan).ink, label="Ink at one width")]


def _far(scan: Scan) -> list[Mark]:
    ready = prepared(scan)
    return [
        Raster(ready.kept, label="Kept"),
        Raster(ready.removed, colour=ALERT, label="Removed, if any"),
        Curves([frame_of(ready)], dashed=True, colour=GUIDE, label="Frame of the grids"),
    ]


def _contours(scan: Scan) -> list[Mark]:
    return [Raster(prepared(scan).contour, label="Contour")]


def _alignment(explanation: ZoneExplanation, known: int) -> Split:
    found = explanation.alignment(known)
    ours, theirs = explanation.questioned.prepared.kept, explanation.known[known].prepared.kept
    extremes = np.c_[box(*corners_of(ours).ravel()), np.ones(5)]
    corners = np.vstack([corners_of(theirs), extremes @ found.before.T, extremes @ found.after.T])

    def overlay(title: str, matrix: Floats) -> Panel:
        marks = [
            Raster(theirs, colour=KNOWN_INK, label="Known"),
            Raster(ours, matrix, colour=faded(theme.INK, 0.85), label="Questioned"),
        ]
        return sheet(title, corners, marks)

    move = "Aligned: scaled to {:.0%}, turned {:.1f}°, shifted {:.0f} and {:.0f} px"
    after = signed(move.format(found.scale, found.angle, *found.shift))
    return Split([overlay("Frame on frame", found.before), overlay(after, found.after)])


def frame_of(ready: Prepared) -> Floats:
    return ready.from_box(box(0, 0, 1, 1))


_STEPS: dict[str, Step] = {
    "As given": (
        "Each picture as the experts got it; point at one to see what was done to it on reading.",
        _given,
    ),
    "Ink": (
        "Ink is told from paper and brought to one size, so that pen colour, paper and resolution"
        " no longer count.",
        _ink,
    ),
    "Centreline": (
        "The ink is thinned to the line that the pen's tip followed, which is much the same for"
        " every pen.",
        _centreline,
    ),
}
_ZONE_STEPS: dict[str, Step] = {
    "One pen": (
        "Strokes are brought to one average width, so that patterns of ink tell writers apart and"
        " not pens.",
        _one_pen,
    ),
    "Removed strokes": (
        "Ink far from the centre is removed, so that the length of a flourish does not move the"
        " frame that the grids lie in.",
        _far,
    ),
    "Contours": (
        "Both edges of each stroke are kept, and their directions are what HOG counts.",
        _contours,
    ),
    "Alignment": (
        "The small scaling, turn and shift that bring the two signatures' patterns nearest, as"
        " used to train the global experts; no score here uses it.",
        None,
    ),
}
