"""The catalogue of scan experts that go past the paper, and those that `default` fuses."""

from dataclasses import replace

from sigdesk.expert import Expert
from sigdesk.scan import experts as paper


def _under_one_pen(expert: Expert, **changes: str) -> Expert:
    return replace(
        expert, template="sigdesk.scan.pens:SamePen", options={"expert": expert}, **changes
    )


_CATALOGUE = (
    _under_one_pen(
        Expert(
            "network",
            "Learned details",
            "Matches each small part of the signature with the known ones', by features that a "
            "network learned from other people's signatures and forgeries.",
            "sigdesk.scan.network:NetworkMatcher",
        )
    ),
    _under_one_pen(
        Expert(
            "line-network",
            "Learned line",
            "Matches each small part by features that a second network learned from the line's "
            "course, its tremor, and where it is heavy or light.",
            "sigdesk.scan.line_network:LineMatcher",
        )
    ),
    _under_one_pen(
        Expert(
            "strokes",
            "Stroke matcher",
            "Matches places along the strokes by the directions of the strokes round them.",
            "sigdesk.scan.strokes:StrokeMatcher",
        )
    ),
    Expert(
        "ink-flow",
        "Ink flow",
        "Compares where along the strokes the line is heavy and where it is light.",
        "sigdesk.scan.ink_flow:InkFlow",
    ),
    Expert(
        "line-quality",
        "Line quality",
        "Compares tremor, blunt starts and stops, and patching with the signer's own.",
        "sigdesk.scan.line_quality:LineQuality",
    ),
    Expert(
        "proportions",
        "Proportions",
        "Compares width to height, tilt and density of the writing with the signer's own.",
        "sigdesk.scan.proportions:Proportions",
    ),
    _under_one_pen(paper.EXPERTS["lbp-2f"], name="texture", title="Ink texture"),
    _under_one_pen(paper.EXPERTS["hog-cartesian"], name="directions", title="Stroke directions"),
)

EXPERTS = {expert.name: expert for expert in _CATALOGUE}
DEFAULT = tuple(EXPERTS)
# A trace drawn as ink has no ink of its own to judge.
SHAPE = ("network", "strokes", "proportions", "directions")
