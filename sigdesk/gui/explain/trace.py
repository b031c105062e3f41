"""The pen's path, coloured by speed or pressure, with its hover."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from sigdesk.engine.verdict import Verdict
from sigdesk.gui import theme
from sigdesk.gui.explain import charts
from sigdesk.gui.explain.colours import AMOUNT, FAINT_INK, Ramp
from sigdesk.gui.explain.figure import Axis, Choices, Figure, Panel, Split, explanations
from sigdesk.gui.explain.marks import Curves, Dots, Lines, Mark
from sigdesk.gui.explain.sheets import graded_line, runs, segments, sheet, titles, within_strokes
from sigdesk.pen.motion import Motion
from sigdesk.pen.warping import WarpingExplanation
from sigdesk.signature import HOVER, Floats, Ints, Trace

NIB = 3.0
ON_PAPER = "Time on the paper"


def picture(verdict: Verdict, choices: Choices) -> Figure:
    ours, all_known = _motions(verdict)
    with_pressure = all(each.pressure is not None for each in (ours, *all_known))
    options = {"Speed": False} | ({"Pressure": True} if with_pressure else {})
    by_pressure = choices.one("Colour by", options)
    known = choices.known(verdict)
    motions = ours, all_known[known]
    if by_pressure:
        # Devices differ in their scale of pressure, so only its course can be compared.
        forces = [cast(Floats, each.pressure) for each in motions]
        values = [force / force.max() for force in forces]
        ramp = Ramp("Pressure", AMOUNT[::-1], 0, 1, ("none", "its highest"))
        heading = "Pressure, as a share of each signature's highest"
    else:
        values = [abs(each.velocity) for each in motions]
        on_paper = np.concatenate([abs(each.velocity[each.stroke != HOVER]) for each in motions])
        ramp = Ramp("Speed", AMOUNT, 0, np.quantile(on_paper, 0.97), ("still", "fast"))
        heading = "Speed, in the signature's own size per second"

    pair = []
    for title, trace, pen, value in zip(
        titles(verdict, known), traces(verdict, known), motions, values, strict=True
    ):
        marks: list[Mark] = [graded_line(pen.points, within_strokes(pen.stroke), ramp, value, NIB)]
        if hovers := runs(np.column_stack([trace.x, trace.y]), ~trace.down):
            marks.insert(0, Curves(hovers, dashed=True, colour=theme.PAPER_TEXT, label="Hover"))
        marks.append(Dots(pen.points[:1], 11, "ring", label="Start"))
        pair.append(pen_sheet(f"{title}  ·  {pen.t[-1] - pen.t[0]:.1f} s", trace, marks))

    colours = theme.colours()
    theirs = motions[1]
    curves = [
        Lines(over_time(theirs.stroke, theirs.t, values[1]), colour=colours.genuine, label="Known"),
        Lines(over_time(ours.stroke, ours.t, values[0]), colour=colours.text, label="Questioned"),
    ]
    x, y = (
        charts.seconds(*(each.t for each in motions)),
        Axis(0, charts.padded(*(each.segments[..., 1] for each in curves)).high),
    )
    caption = (
        "Both signatures share one scale of colour: a forger who copies the shape is usually slower"
        " and more even than the signer, and presses in other places."
    )
    chart = Panel(heading, x, y, curves, charts.TIME)
    return Figure(caption, Split([Split(pair), chart], (2, 1), across=False))


def traces(verdict: Verdict, known: int) -> tuple[Trace, Trace]:
    return cast(tuple[Trace, Trace], (verdict.questioned, verdict.known[known]))


def pen_sheet(title: str, trace: Trace, marks: Sequence[Mark]) -> Panel:
    """Over the recorded ink, whose dots and stroke ends may fall between an expert's samples."""
    points = np.column_stack([trace.x, trace.y])
    low, high = points[trace.down].min(axis=0), points[trace.down].max(axis=0)
    margin = 0.03 * (high - low).max()
    recorded = Lines(
        segments(points, within_strokes(trace.stroke)), 2, colour=FAINT_INK, label="As recorded"
    )
    return sheet(title, np.array([low - margin, high + margin]), [recorded, *marks])


def writing_time(pen: Motion) -> Floats:
    """Each sample's time without the lifts, which is how the local experts see a trace."""
    return np.arange(len(pen.t)) / pen.rate


def over_time(stroke: Ints, times: Floats, values: Floats) -> Floats:
    """The segments of a curve with a value for each sample, broken where the pen is lifted."""
    return segments(np.column_stack([times, values]), within_strokes(stroke))


def _motions(verdict: Verdict) -> tuple[Motion, Sequence[Motion]]:
    for found in explanations(verdict, WarpingExplanation).values():
        return found.questioned, found.known
    # Found by name, as importing the type would load hmmlearn for verdicts that never used it.
    hmm = next(e for e in verdict.explanations.values() if type(e).__name__ == "HmmExplanation")
    return hmm.questioned.motion, [each.motion for each in hmm.known]
