"""How the fused score becomes a likelihood ratio, and the ratio a decision."""

import numpy as np

from sigdesk.engine.verdict import Verdict
from sigdesk.fusion.calibration import as_odds
from sigdesk.gui import theme
from sigdesk.gui.explain import charts
from sigdesk.gui.explain.colours import faded
from sigdesk.gui.explain.figure import Axis, Choices, Figure, Panel
from sigdesk.gui.explain.marks import Curves, Mark, Shapes, Words, box


def picture(verdict: Verdict, _choices: Choices) -> Figure:
    caption = (
        "The line turns the fused score into the odds of the signer's own hand against a skilled"
        " imitation, and is flat where the calibration data supports no more."
    )
    here = charts.questioned_marks([verdict.score], [verdict.log10_lr], "This signature")
    title = f"Likelihood ratio: {as_odds(verdict.log10_lr)}"
    if verdict.log10_lr != verdict.scale.calibration.log10_lr(verdict.score):
        title += ", set by a finding and not by the score"
    return Figure(caption, calibration_chart(verdict, title, [verdict.score], here))


def calibration_chart(verdict: Verdict, title: str, scores: list[float], *marks: Mark) -> Panel:
    """The calibration line over the three decisions, with room for these fused scores."""
    colours, line, policy = theme.colours(), verdict.scale.calibration, verdict.policy
    knees = [line.score_at(line.lower), line.score_at(line.upper)]
    x = Axis(min(*knees, *scores) - 0.5, max(*knees, *scores) + 0.5, title="Fused score")
    low, high = (
        min(line.lower, policy.reject - 0.5) - 0.3,
        max(line.upper, policy.accept + 0.5) + 0.3,
    )
    ticks = {float(power): as_odds(power) for power in range(int(low), int(high) + 1)}
    zones: list[Mark] = []
    for decision, bottom, top, across in (
        ("reject", low, policy.reject, 0.88),
        ("refer", policy.reject, policy.accept, 0.12),
        ("accept", policy.accept, high, 0.12),
    ):
        colour = getattr(colours, decision)
        place = np.array([(x.low + across * (x.high - x.low), (bottom + top) / 2)])
        zones.append(Shapes([box(x.low, bottom, x.high, top)], colour=faded(colour, 0.1)))
        zones.append(Words(place, [decision.title()], colour=colour))
    course = np.array([(score, line.log10_lr(score)) for score in (x.low, *knees, x.high)])
    curve = Curves([course], 2, colour=colours.accent, label="Calibration")
    return Panel(title, x, Axis(low, high, ticks), [*zones, curve, *marks], "evidence")
