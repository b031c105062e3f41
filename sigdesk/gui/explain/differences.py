"""Where the network, or the stroke matcher, finds no good match in the other signature."""

from sigdesk.engine.profiles import expert
from sigdesk.engine.verdict import Verdict
from sigdesk.gui.explain.colours import deviation_ramp
from sigdesk.gui.explain.figure import Choices, Figure, Split, explanations
from sigdesk.gui.explain.sheets import graded_centreline, ink_sheet, scans, titles
from sigdesk.scan.matching import MatchExplanation


def picture(verdict: Verdict, choices: Choices) -> Figure:
    matchers = explanations(verdict, MatchExplanation)
    explanation = choices.one("Expert", {expert(n).title: each for n, each in matchers.items()})
    known = choices.known(verdict)
    match = explanation.matches[known]
    ramp, panels = deviation_ramp(most=2), []
    for title, scan, side in zip(
        titles(verdict, known), scans(verdict, known), (match.questioned, match.known), strict=True
    ):
        heat = graded_centreline(side.points, ramp, side.difference / explanation.usual)
        average = f"{side.distance / explanation.usual:.1f} × usual on average"
        panels.append(ink_sheet(f"{title}  ·  {average}", scan, heat))
    caption = (
        "The darker a stroke, the less it is like anything near its place in the other signature,"
        " measured against how much this signer's own signatures differ."
    )
    return Figure(caption, Split(panels))
