"""The catalogue of scan experts that go past the paper, and those that `default` fuses."""

from sigdesk.expert import Expert

_CATALOGUE = (
    Expert(
        "network",
        "Learned details",
        "Matches each small part of the signature with the known ones', by features that a network "
        "learned from other people's signatures and forgeries.",
        "sigdesk.scan.network:NetworkMatcher",
    ),
    Expert(
        "strokes",
        "Stroke matcher",
        "Matches places along the strokes by the directions of the strokes round them.",
        "sigdesk.scan.strokes:StrokeMatcher",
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
)

EXPERTS = {expert.name: expert for expert in _CATALOGUE}
DEFAULT = ("network", "strokes", "ink-flow", "line-quality", "proportions")
# A trace drawn as ink has no ink of its own to judge.
SHAPE = ("network", "strokes", "proportions")
