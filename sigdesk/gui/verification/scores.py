"""Each expert's score and the fused one, on their distributions, and each expert's contribution."""

import numpy as np

from sigdesk.engine.profiles import expert
from sigdesk.engine.verdict import Verdict
from sigdesk.fusion.scale import FUSED
from sigdesk.gui import theme
from sigdesk.gui.explain import charts
from sigdesk.gui.explain.colours import faded
from sigdesk.gui.explain.figure import Axis, Choices, Figure, Panel, Split
from sigdesk.gui.explain.layout import signed
from sigdesk.gui.explain.marks import Shapes, box
from sigdesk.signature import Floats

# Each row is stretched so that all but this share of its two classes, at either end, lies in 0..1.
_TAIL = 0.02
_MARGIN = 0.08


def picture(verdict: Verdict, _choices: Choices) -> Figure:
    colours = theme.colours()
    fused = {name: expert(name) for name in verdict.contributions}
    scores = {FUSED: verdict.score} | {name: verdict.experts[name] for name in fused}
    titles = ["Fused score", *(each.title for each in fused.values())]
    abouts = ["The experts' scores, weighted and joined.", *(e.about for e in fused.values())]
    x = Axis(-_MARGIN - 0.02, 1 + _MARGIN + 0.02, {})
    along = np.linspace(-_MARGIN, 1 + _MARGIN, 80)
    genuine, forged, places = [], [], []
    for row, (name, score) in enumerate(scores.items()):
        ranges = verdict.scale.ranges[name]
        low, high = np.quantile(np.r_[ranges.genuine, ranges.forged], (_TAIL, 1 - _TAIL))
        own, imitated, here = (
            (values - low) / (high - low or 1) for values in (ranges.genuine, ranges.forged, score)
        )
        # Genuine rises above the line and forged hangs below, so they differ by more than colour.
        genuine.append(charts.hill(along, _density(own, along), row, 0.46))
        forged.append(charts.hill(along, _density(imitated, along), row, -0.46))
        places.append(np.clip(here, -_MARGIN, 1 + _MARGIN))
    marks = [
        Shapes([box(x.low, -0.5, x.high, 0.5)], colour=colours.window),
        Shapes(forged, colour=faded(colours.forged, 0.6), label="Skilled forgeries"),
        Shapes(genuine, colour=faded(colours.genuine, 0.6), label="Genuine signatures"),
        charts.questioned_marks(places, range(len(places)), "This signature"),
    ]
    tips = [
        f"{title}: {signed(f'{score:z.2f}')}\n{about}"
        for title, score, about in zip(titles, scores.values(), abouts, strict=True)
    ]
    y, spots = charts.rows(titles), charts.row_spots(x, tips)
    notes = {float(i): signed(f"{score:z.2f}") for i, score in enumerate(scores.values())}
    left = Panel("Score", x, y, marks, "scores", spots=spots, notes=notes)
    parts = [verdict.score, *verdict.contributions.values()]
    right = charts.contributions(
        "Contribution", np.array(parts), charts.rows(titles, labelled=False)
    )
    caption = "The further right a diamond, the more genuine, and the bars add up to the top one."
    return Figure(caption, Split([left, right], (4, 1), across=True))


def _density(sample: Floats, at: Floats) -> Floats:
    width = max(0.25 * float(sample.std()), 0.02)
    return np.exp(-0.5 * ((at[:, None] - sample) / width) ** 2).sum(axis=1)
