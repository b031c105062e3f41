"""Local binary patterns: the code at each pixel, and the patterns that the experts count."""

import numpy as np

from sigdesk.engine.verdict import Verdict
from sigdesk.gui import theme
from sigdesk.gui.explain import charts
from sigdesk.gui.explain.colours import ALERT, AMOUNT, FAINT_INK, Graded, Ramp
from sigdesk.gui.explain.figure import Axis, Choices, Figure, Panel, Split, Spot, explanations
from sigdesk.gui.explain.layout import signed
from sigdesk.gui.explain.marks import Dots, Glyphs, Mark, Raster, Shapes, box
from sigdesk.gui.explain.sheets import corners_of, sheet, titles
from sigdesk.scan.descriptors import Features, LbpDescriptor
from sigdesk.scan.lbp import CODES, GROUPS, SELECTIONS, NeighbourGroup
from sigdesk.scan.zones import ZoneExplanation
from sigdesk.signature import Ints

PATTERN = "Pattern"
_SELECTIONS = {"best": "32 best patterns", "n32": "Next 32 (n32)", "min": "32 weakest (min)"}
_RAMP = Ramp("Code", AMOUNT[::-1], 1, CODES - 1, ("1", str(CODES - 1)))


def picture(verdict: Verdict, choices: Choices) -> Figure:
    counted: dict[int, dict[str, ZoneExplanation]] = {}
    for each in explanations(verdict, ZoneExplanation).values():
        for descriptor in (view.descriptor for view in each.views):
            if isinstance(descriptor, LbpDescriptor) and descriptor.selection in SELECTIONS:
                counted.setdefault(descriptor.group, {})[descriptor.selection] = each
    group = choices.one("Neighbours", {_title(GROUPS[i]): i for i in sorted(counted)})
    selection = choices.one("Selection", {_SELECTIONS[name]: name for name in counted[group]})
    known = choices.known(verdict)
    explanation = counted[group][selection]
    codes = explanation.patterns.chosen(group, selection)
    options: dict[str, int | None] = {"None": None} | {_name(code): code for code in codes.tolist()}
    lit = choices.one(PATTERN, options, listed=False)
    sides = explanation.questioned, explanation.known[known]
    pair = [
        _sheet(title, features, group, lit)
        for title, features in zip(titles(verdict, known), sides, strict=True)
    ]
    caption = (
        "Each pixel's code says which of eight neighbours are ink (dark in a glyph); click a"
        " pattern to light its pixels, and note the bars that lean as forgeries do."
    )
    chart = _chart(explanation, known, group, codes, lit)
    return Figure(caption, Split([Split(pair), chart], (3, 2), across=False))


def _title(group: NeighbourGroup) -> str:
    phase = f", group {group.phase + 1}" if group.distance > 1 else ""
    return f"Distance {group.distance}{phase}"


def _name(code: int) -> str:
    return f"Pattern {code}"


def _sheet(title: str, features: Features, group: int, lit: int | None) -> Panel:
    codes = features.lbp.code_map(group)
    marks: list[Mark] = [Raster(codes > 0, colour=Graded(_RAMP, codes[codes > 0].astype(float)))]
    if lit is not None:
        places = np.argwhere(codes == lit)[:, ::-1].astype(float)
        title += f"  ·  {len(places):,} pixels"
        marks = [
            Raster(features.prepared.kept, colour=FAINT_INK, label="Ink"),
            Dots(places, 2.5, colour=ALERT, label=_name(lit)),
        ]
    return sheet(title, corners_of(codes), marks)


def _chart(
    explanation: ZoneExplanation, known: int, group: int, codes: Ints, lit: int | None
) -> Panel:
    colours, places = theme.colours(), np.arange(len(codes))
    ours, theirs = (
        100 * features.lbp.frequencies[group, codes]
        for features in (explanation.questioned, explanation.known[known])
    )
    forgeries = -100 * explanation.patterns.difference[group, codes]
    values = charts.padded(ours - theirs, forgeries, 0)
    # The glyphs get a strip of their own, below the lowest bar.
    y = Axis(values.low - 0.45 * (values.high - values.low), values.high)
    areas = [box(i - 0.5, y.low, i + 0.5, y.high) for i in places]
    marks = [
        Shapes([areas[i] for i in np.flatnonzero(codes == lit)], colour=colours.selected),
        Shapes(
            charts.columns(ours - theirs, 0.5), colour=colours.muted, label="Questioned − known"
        ),
        Dots(
            np.column_stack([places, forgeries]),
            colour=colours.forged,
            label="Forged − genuine, in training",
        ),
        Glyphs(
            np.column_stack([places, np.full(len(codes), (y.low + values.low) / 2)]),
            [GROUPS[group].glyph(code) for code in codes],
        ),
    ]
    tip = "{}: {:.2f}% of the questioned signature's pixels, {:.2f}% of the known one's"
    spots = [
        Spot(area, tip.format(_name(code), here, there), (PATTERN, _name(code)))
        for area, code, here, there in zip(areas, codes, ours, theirs, strict=True)
    ]
    reach = float(f"{0.7 * max(-values.low, values.high):.1g}")
    ticks = {at: signed(f"{at:+g}") if at else "0" for at in (-reach, 0, reach) if at >= values.low}
    x = Axis(-0.5, len(codes) - 0.5, {})
    title = "Difference in frequency, in percentage points"
    return Panel(title, x, Axis(y.low, y.high, ticks), marks, "patterns", spots=spots)
