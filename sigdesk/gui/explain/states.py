"""The hidden Markov model's states along the trace, and each sample's likelihood."""

from typing import SupportsInt

import numpy as np

from sigdesk.engine.verdict import Verdict
from sigdesk.gui import theme
from sigdesk.gui.explain import charts
from sigdesk.gui.explain.colours import HEAT, Ramp, faded
from sigdesk.gui.explain.figure import Choices, Figure, Panel, Split, first
from sigdesk.gui.explain.marks import Curves, Lines, Mark, Shapes, Words, box
from sigdesk.gui.explain.sheets import graded_line, segments, titles, within_strokes
from sigdesk.gui.explain.trace import NIB, ON_PAPER, over_time, pen_sheet, traces, writing_time
from sigdesk.pen.hmm import HmmExplanation
from sigdesk.pen.motion import Motion
from sigdesk.signature import Ints

# In natural logarithms below the signer's usual likelihood: where the colour is darkest.
_UNLIKELY = 15


def picture(verdict: Verdict, choices: Choices) -> Figure:
    explanation = first(verdict, HmmExplanation)
    by_state = choices.one("Colour", {"States": True, "Likelihood": False})
    known = choices.known(verdict)
    ours, theirs = explanation.questioned, explanation.known[known]
    decoded = (
        (explanation.states, explanation.sample_likelihoods),
        explanation.model.align(theirs.values),
    )
    ramp = Ramp("Likelihood", HEAT, 0, _UNLIKELY, ("usual", "very low"))
    pair = []
    for title, trace, pen, (states, likelihoods) in zip(
        titles(verdict, known),
        traces(verdict, known),
        (ours.motion, theirs.motion),
        decoded,
        strict=True,
    ):
        shortfall = explanation.expected - likelihoods
        heat = graded_line(pen.points, within_strokes(pen.stroke), ramp, shortfall, NIB)
        pair.append(pen_sheet(title, trace, _states(pen, states) if by_state else [heat]))
    caption = (
        "The model passes through its states in order, and where the curve sinks below the dashed"
        " line the pen moved in a way that is unlikely for this signer at that stage."
    )
    return Figure(caption, Split([Split(pair), _chart(explanation)], (3, 2), across=False))


def _colour(state: SupportsInt) -> str:
    return theme.SERIES[int(state) % len(theme.SERIES)]


def _states(pen: Motion, states: Ints) -> list[Mark]:
    joined, (visited, starts) = within_strokes(pen.stroke), np.unique(states, return_index=True)
    lines = [
        Lines(
            segments(pen.points, joined & (states[:-1] == state)),
            NIB,
            colour=_colour(state),
            label=f"State {state + 1}",
        )
        for state in visited
    ]
    numbers = [
        Words(pen.points[[start]], [str(state + 1)], badge=True, colour=_colour(state))
        for state, start in zip(visited, starts, strict=True)
    ]
    return [*lines, *numbers]


def _chart(explanation: HmmExplanation) -> Panel:
    pen, colours = explanation.questioned.motion, theme.colours()
    likelihoods, expected = explanation.sample_likelihoods, explanation.expected
    times = writing_time(pen)
    x, y = charts.seconds(times, title=ON_PAPER), charts.padded(likelihoods, expected)
    marks: list[Mark] = []
    for state in np.unique(explanation.states):
        start, stop = times[explanation.states == state][[0, -1]]
        marks.append(Shapes([box(start, y.low, stop, y.high)], colour=faded(_colour(state), 0.16)))
        place = np.array([((start + stop) / 2, y.low + 0.12 * (y.high - y.low))])
        marks.append(Words(place, [str(state + 1)], badge=True, colour=_colour(state)))
    level = np.array([(x.low, expected), (x.high, expected)])
    marks += [
        Lines(over_time(pen.stroke, times, likelihoods), colour=colours.text, label="Questioned"),
        Curves([level], 1.5, dashed=True, colour=colours.genuine, label="The signer's usual"),
    ]
    mean, usual = charts.figures(explanation.likelihood), charts.figures(expected)
    title = f"Log likelihood per sample: {mean} on average, usually {usual}"
    return Panel(title, x, y, marks, charts.TIME)
