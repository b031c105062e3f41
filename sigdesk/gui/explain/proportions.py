"""The proportions and tilt of the writing, which the matchers do not see."""

from sigdesk.engine.verdict import Verdict
from sigdesk.gui.explain import measures
from sigdesk.gui.explain.figure import Choices, Figure, Split, first
from sigdesk.gui.explain.sheets import ink_sheet, scans, titles
from sigdesk.scan.proportions import ProportionsExplanation


def picture(verdict: Verdict, choices: Choices) -> Figure:
    known = choices.known(verdict)
    pair = list(map(ink_sheet, titles(verdict, known), scans(verdict, known), strict=True))
    chart = measures.chart(first(verdict, ProportionsExplanation).measures)
    caption = (
        "A diamond inside the band is as usual for this signer, and one far to either side counts"
        " against the signature."
    )
    return Figure(caption, Split([Split(pair), chart], measures.SHARES, across=False))
