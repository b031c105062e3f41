"""The time functions of the questioned signature, over the band of the known ones."""

import math
from collections.abc import Mapping

import numpy as np

from sigdesk.engine.verdict import Verdict
from sigdesk.gui import theme
from sigdesk.gui.explain import charts
from sigdesk.gui.explain.colours import faded
from sigdesk.gui.explain.figure import Choices, Figure, Panel, Split, Spot, first
from sigdesk.gui.explain.marks import Lines, Mark, Shapes, box
from sigdesk.gui.explain.sheets import within_strokes
from sigdesk.gui.explain.trace import ON_PAPER, over_time, writing_time
from sigdesk.pen.hmm import HmmExplanation
from sigdesk.signature import Floats

FUNCTION = "Function"
# In standard deviations: how far a curve may reach from the middle of its row, when all are shown.
ROW_REACH = 3.0
# A row has about this many pixels, so a long trace is thinned. A function alone has every sample.
ROW_SAMPLES = 400


def picture(verdict: Verdict, choices: Choices) -> Figure:
    explanation = first(verdict, HmmExplanation)
    names = explanation.questioned.names
    everything = f"All {len(names)} functions"
    options: dict[str, int | None] = {everything: None} | {n: i for i, n in enumerate(names)}
    chosen = choices.one(FUNCTION, options)
    known = choices.known(verdict)
    x = charts.seconds(writing_time(explanation.questioned.motion), title=ON_PAPER)
    caption = (
        "The known signatures are brought into step with the questioned one, whose line should stay"
        " near their band; click a function to see it alone, and again to see all."
    )
    if chosen is not None:
        low, high = explanation.band
        y = charts.padded(low[:, chosen], high[:, chosen], explanation.questioned.values[:, chosen])
        back = Spot(box(x.low, y.low, x.high, y.high), "Click to see all", (FUNCTION, everything))
        marks = _marks(explanation, known, {chosen: None})
        title = f"{names[chosen]}, in standard deviations"
        return Figure(caption, Panel(title, x, y, marks, charts.TIME, spots=[back]))

    half, panels = len(names) // 2, []
    for title, start in (("The function", 0), ("Its change", half)):
        shown = names[start : start + half]
        spots = [
            Spot(spot.area, spot.tip, (FUNCTION, spot.tip)) for spot in charts.row_spots(x, shown)
        ]
        y = charts.rows(["Δ"] * half if start else shown)
        marks = _marks(explanation, known, {start + row: row for row in range(half)})
        panels.append(Panel(title, x, y, marks, charts.TIME, spots=spots))
    return Figure(caption, Split(panels, (1.25, 1), across=True))


def _marks(explanation: HmmExplanation, known: int, rows: Mapping[int, int | None]) -> list[Mark]:
    """`rows` gives each function to be drawn its row, or None for an axis of its own."""
    pen, colours = explanation.questioned.motion, theme.colours()
    shown = slice(None, None, math.ceil(len(pen.t) / ROW_SAMPLES) if len(rows) > 1 else 1)
    times, stroke = writing_time(pen)[shown], pen.stroke[shown]
    strokes = np.split(np.arange(len(times)), np.flatnonzero(~within_strokes(stroke)) + 1)
    curves = *explanation.band, explanation.warped[known], explanation.questioned.values
    bands, ours, theirs = [], [], []
    for column, row in rows.items():
        low, high, other, own = (_in_row(values[shown, column], row) for values in curves)
        lower, upper = np.column_stack([times, low]), np.column_stack([times, high])
        bands += [np.vstack([lower[each], upper[each[::-1]]]) for each in strokes]
        theirs.append(over_time(stroke, times, other))
        ours.append(over_time(stroke, times, own))
    return [
        Shapes(bands, colour=faded(colours.genuine, 0.3), label="Band of the known"),
        Lines(np.concatenate(theirs), 1, colour=colours.genuine, label="This known one"),
        Lines(
            np.concatenate(ours), 1 if len(rows) > 1 else 2, colour=colours.text, label="Questioned"
        ),
    ]


def _in_row(values: Floats, row: int | None) -> Floats:
    return values if row is None else row - values.clip(-ROW_REACH, ROW_REACH) / (2 * ROW_REACH)
