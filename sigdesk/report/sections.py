"""The parts of the report that concern the whole case."""

from collections.abc import Sequence
from dataclasses import astuple, replace
from datetime import date
from itertools import groupby, pairwise

from reportlab.platypus import KeepTogether, Spacer

from sigdesk.casework.case import Details, versions
from sigdesk.casework.examination import Examination
from sigdesk.casework.measurements import ABOUT_MATRIX, complexity_of, matrix
from sigdesk.casework.results import event_words, outcome_words
from sigdesk.casework.store import Event
from sigdesk.engine.profiles import expert, profile
from sigdesk.engine.verdict import Verdict
from sigdesk.fusion.calibration import as_odds, in_words
from sigdesk.progress import Progress
from sigdesk.report import shaping
from sigdesk.report.figures import WASHES
from sigdesk.report.layout import (
    CAPTION,
    CELL,
    QUIET,
    STRONG,
    TITLE,
    TONES,
    WIDTH,
    Cell,
    Story,
    bullets,
    facts,
    grid,
    subheading,
    table,
)
from sigdesk.report.results import COPY, ratio_words
from sigdesk.report.text import BODY, INK, Style, Text

MOST_IN_MATRIX = 12
MOST_EVENTS = 120
_UNSTATED = "Not stated"
_CODES = (
    "A code that starts with U+ stands for a character that no font on this computer has. With a "
    "font for that script installed, a new report prints it."
)

LIMITATIONS = (
    "Disguise. A signer who alters their own signature, to deny it later, may be taken for an "
    "imitator. The ratio does not weigh that proposition.",
    "Age, illness and circumstance. Years between signatures, illness, injury, medication, "
    "alcohol, haste and an awkward posture all change a genuine signature. The error rates do "
    "not allow for them.",
    "Few references. Fewer than five known signatures, or several from one sitting, understate "
    "how the signer varies. That the known signatures are the signer's is taken as given.",
    "Copies and tracings. One is found only when its model is among the items. Pictures cannot "
    "show whether a signature was written on the document or put there from another.",
    "Population. The ratio and the error rates come from research corpora, with volunteers as "
    "imitators. Other scripts, devices, and more practised forgers may give other rates.",
    "Preparation. Cropping and cleaning can remove part of a stroke, or leave marks that are not "
    "the signer's. The steps taken are listed with each item.",
    "The ratio is the strength of this comparison alone, and not the probability that a signature "
    "is genuine. The software supports an examiner's opinion and does not replace it.",
)


def opening(examination: Examination) -> Story:
    details = examination.case.details
    named = {
        "Case": details.identifier,
        "Examiner": details.examiner,
        "Purported signer": details.signer,
        "Items received": details.received,
        "Examined": details.examined or date.today().isoformat(),
        "Report written": date.today().isoformat(),
    }
    return [
        Text("Signature examination report", TITLE),
        facts([(name, value or Text(_UNSTATED, QUIET)) for name, value in named.items()]),
        subheading("Purpose"),
        Text(
            details.purpose
            or "To weigh whether the writer of the known signatures wrote each questioned one."
        ),
        *([Text(_CODES, CAPTION)] if shaping.lacks_font(_typed(examination)) else []),
    ]


def _typed(examination: Examination) -> str:
    """All that the report prints of what people wrote."""
    words = [*astuple(replace(examination.case.details, notes=""))]
    for piece in (*examination.known, *(outcome.piece for outcome in examination.outcomes)):
        each = piece.exhibit
        words += [each.source, each.device, each.signed, each.condition]
        words += [annotation.text for annotation in each.annotations]
    return " ".join(words)


def summary(examination: Examination, opinion_section: int) -> Story:
    rows: list[list[Cell]] = []
    for outcome in examination.outcomes:
        verdict, piece = outcome.verdict, outcome.piece
        tone = TONES[verdict.decision] if verdict else INK
        said = Text(outcome_words(outcome.result), replace(STRONG, colour=tone))
        words = outcome.refusal if verdict is None else verdict.strength
        if verdict and outcome.copy_of:
            words = COPY
        ratio = ratio_words(verdict) if verdict else ""
        rows.append([Text(piece.label, STRONG), piece.exhibit.source, said, ratio, words])
    header = "Item", "Source", "Outcome", "Likelihood ratio", "In words"
    note = (
        f"These are the software's results. The examiner's opinion is in section {opinion_section}."
    )
    # Known signatures that disagree bear on every result, so that is said where the reader starts.
    verdicts = (outcome.verdict for outcome in examination.outcomes if outcome.verdict)
    doubts = {f.message for v in verdicts for f in v.findings if f.code == "references-disagree"}
    warnings = [Text(doubt, replace(BODY, bold=True)) for doubt in doubts]
    return [*warnings, table(header, rows, (1.1, 3.2, 2.7, 2.7, 6.8)), Text(note, CAPTION)]


def method(details: Details, verdicts: Sequence[Verdict]) -> Story:
    made_with = versions()
    experts = [expert(name) for name in dict.fromkeys(n for v in verdicts for n in v.experts)]
    story: Story = [
        facts(
            [
                ("Software", f"sigdesk {made_with['sigdesk']}"),
                ("Models", made_with["models"]),
                ("Profile", f"{details.profile}. {profile(details.profile).about}"),
            ]
        ),
        Spacer(0, 4),
        Text(
            "The original files are never altered. After the preprocessing listed with each item, "
            "ink is told from paper, or a pen's samples are brought to an even rate. Several "
            "automatic methods, called experts, then each score the questioned signature against "
            "the known ones. Their scores are fused, and the fused score is calibrated as a "
            "likelihood ratio. Each questioned signature is also laid over every other item, to "
            "find copies and tracings."
        ),
    ]
    if experts:
        story.append(
            table(("Expert", "What it compares"), [[e.title, e.about] for e in experts], (1, 2.2))
        )
    story += [
        subheading("Propositions"),
        facts(
            [
                ("H1", "The writer of the known signatures wrote the questioned signature."),
                ("H2", "Someone else wrote it, as a skilled imitation of that writer's signature."),
            ]
        ),
        Spacer(0, 4),
        Text(
            "The likelihood ratio says how many times more probable the fused score is if H1 is "
            f"true than if H2 is. {_thresholds(verdicts)}"
        ),
        KeepTogether(
            [
                table(
                    ("Ratio", "Verbal equivalent, which holds for H2 with the sides exchanged"),
                    _verbal_scale(),
                    (1, 5.6),
                )
            ]
        ),
    ]
    return story


def known_signatures(examination: Examination, progress: Progress) -> Story:
    known = examination.known[:MOST_IN_MATRIX]
    story: Story = [Text(complexity_of(examination.known))]
    if len(known) > 1:
        cells = matrix(known, examination.case.details.profile, progress)
        washes = [
            ("BACKGROUND", (column, row), (column, row), WASHES[cell.decision])
            for row, line in enumerate(cells, 1)
            for column, cell in enumerate(line, 1)
            if cell.decision
        ]
        labels = [piece.label for piece in known]
        rows = [[name, *(c.text for c in line)] for name, line in zip(labels, cells, strict=True)]
        shares = [1.0] * (len(known) + 1)
        caption = f"The known signatures against each other. {ABOUT_MATRIX}"
        if len(known) < len(examination.known):
            caption += f" These are the first {len(known)} of {len(examination.known)}."
        shown = table(["", *labels], rows, shares, *washes, aligned=[0.5] * len(shares))
        story.append(KeepTogether([shown, Text(caption, CAPTION)]))
    return story


def limitations(examination: Examination) -> Story:
    count = len(examination.known)
    few = [f"This case has only {count} known signature{'s' * (count > 1)}."] if count < 5 else []
    return bullets([*few, *LIMITATIONS])


def opinion(details: Details) -> Story:
    note = "Written by the examiner. The software takes no part in this section."
    written = [Text(each) for each in details.opinion.splitlines() if each.strip()]
    blank = [[""]] * 5
    ruled = ("LINEBELOW", (0, 0), (-1, -1), 0.4, "#b5bcc8")
    lines = [[Text(details.examiner, Style()), "", "", "", ""]]
    captions = [[Text(each, QUIET) for each in ("Examiner", "", "Signature", "", "Date")]]
    widths = [WIDTH * share for share in (0.36, 0.04, 0.36, 0.04, 0.2)]
    underlined = [("LINEBELOW", (n, 0), (n, 0), 0.6, INK) for n in (0, 2, 4)]
    signing = [Spacer(0, 34), grid(lines + captions, widths, *underlined)]
    # The signature never stands on a page without some of what it signs.
    *earlier, last = written or [grid(blank, [WIDTH], ruled, rowHeights=22)]
    return [
        Text(note, replace(CAPTION, before=0), room=250),
        *earlier,
        KeepTogether([last, *signing]),
    ]


def record(log: Sequence[Event], head: tuple[int, str]) -> Story:
    shown = log[-MOST_EVENTS:]
    small = Style(7.6)
    rows = [
        [
            Text(event.time[:19].replace("T", " "), small),
            Text(event.action + " *" * event.foreign, small),
            Text(event_words(event, edits=False), small),
        ]
        for event in shown
    ]
    notes = [
        f"When this report was written, the library's audit log had {head[0]:,} entries. The "
        "command “sigdesk library check --head” with this hash shows that none has changed since:"
    ]
    after = [f"These are the last {len(shown)} of {len(log):,} entries."] * (len(shown) < len(log))
    if any(event.foreign for event in shown):
        after.append("* From the archive that the case came in. This library cannot check these.")
    return [
        Text(" ".join(notes)),
        Text(head[1], replace(CELL, after=6)),
        table(("Time (UTC)", "Action", "Detail"), rows, (3, 1.5, 12)),
        *(Text(each, CAPTION) for each in after),
    ]


def _thresholds(verdicts: Sequence[Verdict]) -> str:
    return " ".join(
        f"The software's outcome is “accept” from {as_odds(policy.accept)}, “reject” from "
        f"{as_odds(policy.reject)}, and “refer” in between and for every copy."
        for policy in dict.fromkeys(verdict.policy for verdict in verdicts)
    )


def _verbal_scale() -> list[list[Cell]]:
    """Read off `in_words`, so that the table cannot disagree with the sentences."""
    steps = [(words, min(group)) for words, group in groupby(range(41), lambda n: in_words(n / 10))]
    starts = [as_odds(start / 10).removesuffix(" to 1") for _, start in steps]
    spans = [f"{low} to {high}" for low, high in pairwise(starts)]
    spans.append(f"{starts[-1]} or more")
    return [[span, words] for span, (words, _) in zip(spans, steps, strict=True)]
