"""Where the line is heavy and where it is light: what paper keeps of pressure and speed.

An imitator copies the course of the line, and seldom where the signer bears down. Only the
pattern counts, not how heavy the line is or how much it varies, which depend on the pen.
"""

from dataclasses import replace

import numpy as np

from sigdesk.expert import Abstain, Opinion
from sigdesk.scan import canvas, strokes
from sigdesk.scan.line_quality import heaviness, line
from sigdesk.scan.matching import Match, Matcher, MatchExplanation
from sigdesk.scan.pens import pen_width, require_like_pens
from sigdesk.signature import Floats, Scan, feature

# A drawn line, or a printed copy of one, varies by less than this; ink on paper by 0.15 to 1.3.
_EVEN_LINE = 0.13


class InkFlow(Matcher):
    """Over the stroke matcher's pairs of parts, the distance is 1 minus the correlation."""

    prior = 0.44
    remark = (
        "The line is heavy and light in other places than in the known signatures: it differs "
        "{:.1f} times as much as they do from each other."
    )

    def compare(self, questioned: Scan) -> Opinion[MatchExplanation]:
        require_like_pens(questioned, pen_width(self._known))
        if min(_variation(questioned), np.median([*map(_variation, self._known)])) < _EVEN_LINE:
            raise Abstain("the line is of one weight throughout")
        return super().compare(questioned)

    def match(self, questioned: Scan, known: Scan) -> Match:
        found = strokes.matched(questioned, known, self._shape)
        first, second = _flow(questioned, self._shape), _flow(known, self._shape)
        return Match(
            replace(found.questioned, costs=(first - second[found.questioned.partners]) ** 2 / 2),
            replace(found.known, costs=(second - first[found.known.partners]) ** 2 / 2),
        )


@feature
def _variation(scan: Scan) -> float:
    """The logarithm of the heaviest tenth of the free line over the lightest."""
    free = line(scan).points[~np.isnan(line(scan).tremor)]
    return float(np.ptp(np.log(np.quantile(heaviness(scan, free), (0.1, 0.9))))) if len(free) else 0


@feature
def _flow(scan: Scan, shape: canvas.Shape) -> Floats:
    """The standardised logarithm of the amount of ink in each of the stroke matcher's parts."""
    parts = strokes.parts(scan, shape)
    amount = np.bincount(parts.owner, heaviness(scan, parts.points)) / np.bincount(parts.owner)
    flow = np.log(amount) - parts.weights @ np.log(amount)
    return flow / (np.sqrt(parts.weights @ flow**2) + 0.01)
