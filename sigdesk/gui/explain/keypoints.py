"""SIFT: the keypoints, their matches, and the histogram of the transformations they vote for."""

from itertools import pairwise

import numpy as np

from sigdesk.engine.verdict import Verdict
from sigdesk.gui import theme
from sigdesk.gui.explain import charts
from sigdesk.gui.explain.colours import FAINT_INK, faded
from sigdesk.gui.explain.figure import Axis, Choices, Figure, Panel, Split, Spot, first
from sigdesk.gui.explain.layout import signed
from sigdesk.gui.explain.marks import Dots, Lines, Mark, Raster, Shapes, box
from sigdesk.gui.explain.sheets import corners_of, sheet, titles
from sigdesk.gui.widgets import counted
from sigdesk.scan.sift import BIN_SHAPE, BINS, ROTATIONS, SHIFT_EDGES, Matches
from sigdesk.scan.sift_votes import SiftExplanation

BIN = "Bin"
_OTHERS = "#8b94a5"
_COLOURED = 4
_SHIFTS = (
    f"under {SHIFT_EDGES[0]:+.0%}",
    *(f"{low:+.0%} to {high:+.0%}" for low, high in pairwise(SHIFT_EDGES)),
    f"over {SHIFT_EDGES[-1]:+.0%}",
)


def picture(verdict: Verdict, choices: Choices) -> Figure:
    explanation = first(verdict, SiftExplanation)
    shows_all = choices.one("Matches", {"Matches of one bin": False, "All matches": True})
    known = choices.known(verdict)
    matches = explanation.matches[known]
    votes = matches.histogram
    ranked = np.argsort(-votes, kind="stable")[: max(np.count_nonzero(votes), 1)].tolist()
    chosen = choices.one(BIN, {_name(index): index for index in ranked}, listed=False)
    # Few colours can be told apart, so only the most voted bins and the chosen one get theirs.
    colours = dict(zip(ranked[:_COLOURED], theme.SERIES, strict=False))
    colours.setdefault(chosen, theme.SERIES[-1])

    ends = np.stack(
        [matches.questioned.points[matches.pairs[:, 0]], matches.known.points[matches.pairs[:, 1]]],
        axis=1,
    )
    bridges = [
        Lines(ends[matches.bins == index], 1.3, colour=faded(colour, 0.8), label=_name(index))
        for index, colour in reversed(colours.items())
        if shows_all or index == chosen
    ]
    if shows_all:
        rest = ends[~np.isin(matches.bins, list(colours))]
        bridges.insert(0, Lines(rest, 0.8, colour=faded(_OTHERS, 0.45), label="Other bins"))
    pair = []
    for side, (title, found) in enumerate(
        zip(titles(verdict, known), (matches.questioned, matches.known), strict=True)
    ):
        marks: list[Mark] = [
            Raster(found.prepared.kept, colour=FAINT_INK),
            Dots(found.points, 3, colour=theme.INK, label="Keypoint"),
            *(Dots(each.segments[:, side], 7, "ring", colour=each.colour) for each in bridges),
        ]
        pair.append(sheet(title, corners_of(found.prepared.kept), marks))
    caption = (
        "Each line joins two like details and votes for a turn and shift, and one hand's signatures"
        " give one tall bin; click a bin to see its matches."
    )
    return Figure(caption, Split([Split(pair), _chart(matches, colours, chosen)], (2, 1)), bridges)


def _name(index: int) -> str:
    return f"Bin {index + 1}"


def _meaning(index: int) -> str:
    turn, across, down = np.unravel_index(index, BIN_SHAPE)
    shift = f"shifted {_SHIFTS[across]} of the width and {_SHIFTS[down]} of the height"
    return signed(f"turned about {turn * 360 // ROTATIONS}°, {shift}")


def _chart(matches: Matches, colours: dict[int, str], chosen: int) -> Panel:
    votes, per_turn = matches.histogram, BINS // ROTATIONS
    y = Axis(0, 1.1 * max(int(votes.max()), 5))
    bars = charts.columns(votes, 0.9)
    marks = [
        Shapes([box(chosen - 1, 0, chosen + 1, y.high)], colour=theme.colours().selected),
        Shapes([bars[i] for i in np.flatnonzero(votes) if i not in colours], colour=_OTHERS),
        *(Shapes([bars[index]], colour=colour) for index, colour in colours.items()),
    ]
    # A bar is a few pixels wide, so a click goes to the nearest one that has votes.
    voted = np.flatnonzero(votes)
    edges = np.r_[-1, (voted[1:] + voted[:-1]) / 2, BINS]
    spots = [
        Spot(
            box(left, 0, right, y.high),
            f"{_name(index)}: {counted(votes[index], 'vote')}\n{_meaning(index).capitalize()}",
            (BIN, _name(index)),
        )
        for index, (left, right) in zip(voted.tolist(), pairwise(edges), strict=False)
    ]
    turns = {i * per_turn - 0.5: f"{i * 360 // ROTATIONS}°" for i in range(ROTATIONS)}
    x = Axis(-1, BINS, turns, f"{BINS} bins: {per_turn} shifts for each turn")
    title = f"{_name(chosen)} has {votes[chosen]} of {counted(len(matches.bins), 'vote')}"
    return Panel(title, x, y, marks, "bins", spots=spots)
