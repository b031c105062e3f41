"""The report's pages on one questioned signature."""

from dataclasses import replace

from reportlab.platypus import Flowable, KeepTogether

from sigdesk.casework.examination import Examination, Outcome, Piece
from sigdesk.casework.measurements import caveats, measure
from sigdesk.casework.plates import aligned, overlay, plate
from sigdesk.casework.results import outcome_words
from sigdesk.engine.profiles import expert
from sigdesk.engine.verdict import Verdict
from sigdesk.fusion.calibration import as_odds
from sigdesk.fusion.scale import FUSED, Comparison
from sigdesk.report.differences import MARKS, differences
from sigdesk.report.figures import WASHES, Annotated, Gauge, Picture, Speeds, Spread, cropped
from sigdesk.report.layout import (
    CAPTION,
    FIGURE,
    STRONG,
    TONES,
    WIDTH,
    Heading,
    Story,
    bullets,
    facts,
    grid,
    subheading,
    table,
)
from sigdesk.report.text import Style, Text
from sigdesk.signature import InputError, Pixels, Signature, Trace

CONDITIONS = {
    Comparison.SCAN: "signatures on paper",
    Comparison.PEN: "pen recordings with timing",
    Comparison.SHAPE: "pen recordings compared by shape alone",
}
COPY = "Nobody signs twice so alike: of these signatures, at most one is an original."
# A result's heading stays with its outcome and pictures.
_ROOM = 400
_PICTURE = 112
_MOST_OVERLAYS = 4


def signed(value: float) -> str:
    return f"{value:+z.2f}"


def ratio_words(verdict: Verdict) -> str:
    line = verdict.scale.calibration
    if verdict.is_copy:
        return "none: a copy"
    bound = " (bound)" if verdict.log10_lr in (line.lower, line.upper) else ""
    return as_odds(verdict.log10_lr) + bound


def questioned_section(examination: Examination, outcome: Outcome, number: str) -> Story:
    piece, verdict = outcome.piece, outcome.verdict
    heading = Heading(f"{number}  {piece.exhibit.title}", 1, room=_ROOM)
    if verdict is None:
        return [heading, Text(f"It could not be judged: {outcome.refusal}.")]
    compared = examination.compared(verdict)
    notes = [finding.message for finding in verdict.findings if finding.code != "cleaned"]
    return [
        heading,
        _banner(outcome, verdict),
        *_pictures(outcome, verdict, compared),
        *([subheading("Findings")] if notes or verdict.remarks else []),
        *bullets([*notes, *verdict.remarks]),
        *_strength(piece, verdict, copy=bool(outcome.copy_of)),
        KeepTogether(_experts(piece, verdict)),
        KeepTogether(_measurements(piece, examination.known)),
    ]


def annotations(piece: Piece) -> Story:
    exhibit = piece.exhibit
    rows = [
        [str(number), each.tool.title(), each.reading(exhibit.per_mm, exhibit.unit), each.text]
        for number, each in enumerate(exhibit.annotations, 1)
    ]
    return [
        subheading(exhibit.title, 2 * _PICTURE + 40),
        Annotated(plate(piece.signature), exhibit.annotations, 1.6 * _PICTURE, exhibit.per_mm),
        table(("No.", "Kind", "Reading", "Note"), rows, (1, 2, 2.5, 11)),
    ]


def _banner(outcome: Outcome, verdict: Verdict) -> Flowable:
    decision = verdict.decision.value
    words = [
        Text(outcome_words(outcome.result), Style(11, True, TONES[decision])),
        Text(COPY if outcome.copy_of else f"{verdict.headline}. {verdict.strength}", Style()),
    ]
    padding = [(f"{s}PADDING", (0, 0), (0, 0), 7) for s in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    banner = grid([[words]], [WIDTH], ("BACKGROUND", (0, 0), (0, 0), WASHES[decision]), *padding)
    banner.spaceAfter = 8
    return banner


def _pictures(outcome: Outcome, verdict: Verdict, compared: list[Piece]) -> Story:
    piece = outcome.piece
    if outcome.copy_of:
        others = outcome.copy_of[:_MOST_OVERLAYS]
        pairs = [[_shown(piece, piece.signature), _shown(others[0], others[0].signature)]]
        overlays = [_overlay(piece, other, copy=True) for other in others]
        return [_pair(each) for each in (*pairs, overlays[:2], overlays[2:]) if each]

    found = differences(verdict)
    nearest = found.nearest if found else 0
    other, known = compared[nearest], verdict.known[nearest]
    which = "the most similar known signature" if found else "the first known signature"
    marks = (
        [each.highlighted() for each in (found.questioned, found.known)] if found else [None] * 2
    )
    above = [
        _shown(piece, verdict.questioned, ", questioned", marks[0]),
        _shown(other, known, f", {which}", marks[1]),
    ]
    below = [_overlay(piece, other, copy=False)]
    if isinstance(verdict.questioned, Trace) and isinstance(known, Trace):
        caption = f"Speed over time: {piece.label} in orange, {other.label} in blue."
        below.append([Speeds(verdict.questioned, known, _PICTURE), Text(caption, CAPTION)])
    if not found:
        return [_pair(above), _pair(below)]
    legend = (
        f"Marked where the expert “{expert(found.expert).title}” finds a difference: yellow from "
        f"{MARKS[0][0]:g} times the usual variation, orange from {MARKS[1][0]:g} times. Genuine "
        "signatures have some marks too."
    )
    return [_pair(above), Text(legend, replace(CAPTION, before=0)), _pair(below)]


def _shown(
    piece: Piece, signature: Signature, about: str = "", pixels: Pixels | None = None
) -> Story:
    """`signature` is the piece's own, or its trace drawn as ink."""
    per_mm = piece.exhibit.per_mm if signature.kind is piece.exhibit.kind else None
    picture = cropped(plate(signature), _PICTURE, per_mm, pixels)
    return [picture, Text(piece.label + about, CAPTION)]


def _overlay(piece: Piece, other: Piece, *, copy: bool) -> Story:
    moving, fixed = plate(piece.signature), plate(other.signature)
    try:
        pose = aligned(moving, fixed)
    except InputError as error:
        return [Text(f"No overlay can be drawn: {error.cause}.", CAPTION)]
    caption = (
        f"{piece.label} in orange, scaled and turned to fit {other.label} in blue; dark where they "
        + (f"coincide, which is {pose.overlap:.0%} of the line." if copy else "coincide.")
    )
    return [Picture(overlay(moving, fixed, pose.matrix), _PICTURE), Text(caption, CAPTION)]


def _pair(cells: list[Story]) -> Flowable:
    if len(cells) == 1:
        return grid([cells], [WIDTH])
    return grid([[cells[0], "", cells[1]]], [WIDTH / 2 - 5, 10, WIDTH / 2 - 5])


def _strength(piece: Piece, verdict: Verdict, *, copy: bool) -> Story:
    scale, line = verdict.scale, verdict.scale.calibration
    heading = subheading(f"Likelihood ratio for {piece.label}")
    if copy:
        words = (
            "None is given. A copy or a tracing shows the hand of its model, whoever made it, so "
            "the scores below say nothing about who put this signature here."
        )
        return [heading, Text(words)]
    ratio = f"{ratio_words(verdict)}, or {signed(verdict.log10_lr)} as log₁₀"
    bounds = (
        f"Lowest {as_odds(line.lower)}, highest {as_odds(line.upper)}. The calibration data "
        "supports no ratio beyond these."
    )
    about = [
        ("Propositions", "H1, the signer's own hand, against H2, a skilled imitation"),
        ("Ratio", Text(ratio, STRONG)),
        ("Verbal equivalent", verdict.strength),
        ("Bounds", bounds),
    ]
    rates = scale.rates(verdict.policy)
    known = f"{len(verdict.known)} known signature{'s' if verdict.known[1:] else ''}"
    measured = (
        f"For {CONDITIONS[verdict.comparison]} and {known}, {rates.false_accept:.1f}% of skilled "
        f"forgeries were accepted, {rates.false_reject:.1f}% of genuine signatures were rejected, "
        f"and {rates.refer:.1f}% of all were referred. These are estimates from "
        f"{scale.measured_writers} writers on whom nothing was fitted, in steps of 0.5%: a rate "
        "of zero does not mean that no error occurs."
    )
    errors = subheading("Error rates under comparable conditions")
    return [
        KeepTogether([heading, facts(about), Gauge(verdict)]),
        KeepTogether([errors, Text(measured)]),
    ]


def _experts(piece: Piece, verdict: Verdict) -> Story:
    ranges, parts = verdict.scale.ranges, verdict.contributions
    rows = [
        [
            expert(name).title,
            f"{score:+.3f}",
            signed(parts[name]),
            Spread(score, ranges[name]),
        ]
        for name, score in verdict.experts.items()
        if name in parts
    ]
    fused = Text(signed(verdict.score), replace(FIGURE, bold=True))
    rows.append([Text("Fused", STRONG), "", fused, Spread(verdict.score, ranges[FUSED])])
    header = "Expert", "Score", "Part of fused", "Against other writers' signatures"
    caption = (
        "Higher is more genuine. The bars span the middle 90% of genuine signatures (upper, blue) "
        "and of skilled forgeries (lower, orange), and the black line is this signature."
    )
    return [
        subheading(f"The experts' scores for {piece.label}"),
        table(header, rows, (8, 2, 2.6, 6), aligned=(0, 1, 1)),
        Text(caption, CAPTION),
    ]


def _measurements(piece: Piece, known: tuple[Piece, ...]) -> Story:
    rows = [
        [
            each.name,
            each.text(each.value),
            each.span,
            each.position if each.position in ("", "within") else Text(each.position, STRONG),
        ]
        for each in measure(piece, known)
    ]
    header = "Measure", piece.label, "Range of the known signatures", "Position"
    return [
        subheading(f"Measurements of {piece.label}"),
        table(header, rows, (4, 3.2, 6, 2.4)),
        Text(caveats(piece, known), CAPTION),
    ]
