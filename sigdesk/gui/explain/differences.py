"""Where a matcher, such as the network, finds the two signatures to differ."""

from sigdesk.engine.profiles import expert
from sigdesk.engine.verdict import Verdict
from sigdesk.gui.explain.colours import deviation_ramp
from sigdesk.gui.explain.figure import Choices, Figure, Split, explanations
from sigdesk.gui.explain.sheets import graded_centreline, ink_sheet, scans, titles
from sigdesk.scan.matching import MatchExplanation

# How many times the usual cost is drawn darkest, and what that says of a stroke.
_SHAPE = 2, "the less it is like anything near its place in the other signature"
# A squared difference scatters more from part to part than a distance does.
_WEIGHT = 6, "the more it is heavy where the other signature is light, or the reverse"


def picture(verdict: Verdict, choices: Choices) -> Figure:
    matchers = explanations(verdict, MatchExplanation)
    name = choices.one("Expert", {expert(name).title: name for name in matchers})
    most, meaning = _WEIGHT if name == "ink-flow" else _SHAPE
    known = choices.known(verdict)
    match, usual = matchers[name].matches[known], matchers[name].usual
    ramp, panels = deviation_ramp(most=most), []
    for title, scan, side in zip(
        titles(verdict, known), scans(verdict, known), (match.questioned, match.known), strict=True
    ):
        heat = graded_centreline(side.points, ramp, side.difference / usual)
        average = f"{side.distance / usual:.1f} × usual on average"
        panels.append(ink_sheet(f"{title}  ·  {average}", scan, heat))
    caption = f"The darker a stroke, {meaning}, measured against the signer's usual variation."
    return Figure(caption, Split(panels))
