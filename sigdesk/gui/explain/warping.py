"""Time warping: the path that pairs two signatures' samples, and what then still differs."""

from dataclasses import dataclass

import numpy as np

from sigdesk.engine.profiles import expert
from sigdesk.engine.verdict import Verdict
from sigdesk.gui import theme
from sigdesk.gui.explain import charts
from sigdesk.gui.explain.colours import GUIDE, KNOWN_INK, deviation_ramp, faded
from sigdesk.gui.explain.figure import Choices, Figure, Panel, Split, Spot, explanations
from sigdesk.gui.explain.marks import Curves, Lines, Mark, Shapes, Words, box
from sigdesk.gui.explain.sheets import graded_line, runs, segments, titles, within_strokes
from sigdesk.gui.explain.trace import NIB, pen_sheet, traces
from sigdesk.pen.motion import Motion
from sigdesk.pen.warping import WarpingExplanation
from sigdesk.signature import HOVER, Ints

_HALO = "#bfe0f7"


@dataclass(frozen=True, eq=False)
class _Paired:
    """A stretch that differs, as the samples that it has in each signature."""

    number: str
    words: str
    samples: tuple[Ints, Ints]


def picture(verdict: Verdict, choices: Choices) -> Figure:
    warpers = explanations(verdict, WarpingExplanation)
    explanation = choices.one("Expert", {expert(n).title: each for n, each in warpers.items()})
    known = choices.known(verdict)
    path, motions = explanation.paths[known], (explanation.questioned, explanation.known[known])
    stretches = []
    for number, stretch in enumerate(explanation.stretches, 1):
        steps = (stretch.start <= path.questioned) & (path.questioned < stretch.stop)
        words = f"{number}: {stretch.channel.lower()}, {stretch.deviation:.1f} × usual"
        samples = np.unique(path.questioned[steps]), np.unique(path.known[steps])
        stretches.append(_Paired(str(number), words, samples))

    # The known signature takes the colours of the questioned samples that are paired with it.
    back = path.reversed().per_questioned(explanation.deviation[path.questioned])
    pair, deviations = [], (explanation.deviation, back)
    for side, (title, trace, pen, deviation) in enumerate(
        zip(titles(verdict, known), traces(verdict, known), motions, deviations, strict=True)
    ):
        marks: list[Mark] = [_halo(pen, each.samples[side], each.words) for each in stretches]
        if lifts := runs(pen.points, pen.stroke == HOVER):
            marks.append(Curves(lifts, dashed=True, colour=theme.PAPER_TEXT, label="Pen lifted"))
        joined = within_strokes(pen.stroke)
        marks.append(graded_line(pen.points, joined, deviation_ramp(), deviation, NIB))
        worst_last = stretches[::-1]
        middles = pen.points[[int(each.samples[side].mean()) for each in worst_last]]
        marks.append(Words(middles, [each.number for each in worst_last], badge=True, colour=GUIDE))
        pair.append(pen_sheet(title, trace, marks))
    caption = (
        "Dark parts still differ once the two are in step, the numbered ones most, and"
        " the path runs flat where the questioned one lingered and steep where it hurried."
    )
    chart: Panel | Split = _chart(explanation, known, stretches)
    if habits := explanation.habits:
        gains, rows = np.array([-each.cost for each in habits]), [each.name for each in habits]
        bars = charts.contributions(
            "What habits add to the score", gains, charts.rows(rows), reach=0.1
        )
        chart = Split([chart, bars], (7, 3), across=False)
    return Figure(caption, Split([Split(pair), chart], (2, 1), across=True))


def _halo(pen: Motion, samples: Ints, label: str) -> Lines:
    return Lines(segments(pen.points[samples]), 13, colour=_HALO, label=label)


def _chart(explanation: WarpingExplanation, known: int, stretches: list[_Paired]) -> Panel:
    colours, path = theme.colours(), explanation.paths[known]
    ours, theirs = explanation.questioned.t, explanation.known[known].t
    x, y = charts.seconds(ours, title="Time in the questioned signature"), charts.seconds(theirs)
    times = np.column_stack([ours[path.questioned], theirs[path.known]])
    areas = [box(ours[s.samples[0][0]], y.low, ours[s.samples[0][-1]], y.high) for s in stretches]
    numbers = np.array([(area[:2, 0].mean(), 0.88 * y.high) for area in areas]).reshape(-1, 2)
    marks = [
        Shapes(areas, colour=faded(KNOWN_INK, 0.3)),
        Curves([times[[0, -1]]], dashed=True, colour=colours.muted, label="Same rhythm"),
        Lines(segments(times), 2, colour=colours.text, label="Path"),
        Words(numbers, [each.number for each in stretches], badge=True, colour=GUIDE),
    ]
    spots = [Spot(area, each.words) for area, each in zip(areas, stretches, strict=True)]
    return Panel("Warping path: time in the known signature", x, y, marks, charts.TIME, spots=spots)
