"""The global features of a trace, the most deviant first, each over its Parzen density."""

from collections.abc import Sequence

import numpy as np

from sigdesk.engine.verdict import Verdict
from sigdesk.gui import theme
from sigdesk.gui.explain import charts
from sigdesk.gui.explain.colours import faded
from sigdesk.gui.explain.figure import Axis, Choices, Figure, Panel, Split, Spot, first
from sigdesk.gui.explain.marks import Dots, Shapes, box
from sigdesk.pen.parzen import FeatureView, ParzenExplanation

RANKS = "Ranks"
PAGE = 8
# In window widths. What lies further out is drawn at the edge.
REACH = 8.0


def picture(verdict: Verdict, choices: Choices) -> Figure:
    ranked = first(verdict, ParzenExplanation).features
    pages = {
        f"Ranks {start + 1} to {min(start + PAGE, len(ranked))}": start
        for start in range(0, len(ranked), PAGE)
    }
    start = choices.one(RANKS, pages)
    known = choices.known(verdict)
    caption = (
        "Each hill is where the signer's own values are expected, and the features are ranked by"
        " how far outside it the questioned signature's value lies."
    )
    panels = [_overview(ranked, pages, start), _densities(ranked[start : start + PAGE], known)]
    return Figure(caption, Split(panels, (1, 5), across=True))


def _overview(ranked: Sequence[FeatureView], pages: dict[str, int], start: int) -> Panel:
    colours = theme.colours()
    sizes = np.minimum([abs(view.deviation) for view in ranked], REACH)
    x, y = Axis(0, max(sizes[0], 3) * 1.05), charts.rows([""] * len(ranked), labelled=False)
    areas = {at: box(0, at - 0.5, x.high, at + PAGE - 0.5) for at in pages.values()}
    marks = [
        Shapes([areas[start]], colour=colours.selected),
        Shapes(charts.row_bars(sizes), colour=colours.muted),
    ]
    spots = [Spot(areas[at], title, (RANKS, title)) for title, at in pages.items()]
    return Panel(f"All {len(ranked)}", x, y, marks, "overview", spots=spots)


def _densities(views: Sequence[FeatureView], known: int) -> Panel:
    colours, rows = theme.colours(), np.arange(len(views))
    x, y = Axis(-REACH - 0.4, REACH + 0.4), charts.rows([view.feature.name for view in views])
    widths = np.linspace(-REACH, REACH, 129)
    hills = [
        charts.hill(widths, view.density(view.known.mean() + widths * view.width), row, 0.75)
        + np.array([0, 0.3])
        for row, view in enumerate(views)
    ]
    theirs = np.array([(view.known - view.known.mean()) / view.width for view in views])
    dots = np.stack(np.broadcast_arrays(theirs.clip(-REACH, REACH), rows[:, None] + 0.3), axis=-1)
    marks = [
        Shapes(hills, colour=faded(colours.genuine, 0.35), label="Parzen density"),
        Dots(dots.reshape(-1, 2), 4, colour=colours.genuine, label="Known"),
        Dots(dots[:, known], 8, "ring", colour=colours.genuine, label="This known one"),
        charts.questioned_marks(np.clip([view.deviation for view in views], -REACH, REACH), rows),
    ]
    tips = [
        f"Feature {view.feature.number}, {view.feature.name.lower()}:"
        f" {charts.figures(view.deviation)} window widths from the known signatures' mean"
        for view in views
    ]
    notes = {float(i): charts.against(v.value, v.known_values) for i, v in enumerate(views)}
    title = f"Window widths from the known signatures' mean, cut off at {REACH:.0f}"
    return Panel(title, x, y, marks, "densities", spots=charts.row_spots(x, tips), notes=notes)
