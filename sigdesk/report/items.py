"""The report's list of items: what each is, and what was done to it."""

from collections.abc import Callable, Sequence

import numpy as np

from sigdesk import formats
from sigdesk.casework.case import Exhibit
from sigdesk.casework.examination import Piece
from sigdesk.casework.plates import plate
from sigdesk.formats.recipe import Plan
from sigdesk.report.figures import Picture, cropped
from sigdesk.report.layout import (
    CELL,
    STRONG,
    Cell,
    Story,
    subheading,
    table,
)
from sigdesk.report.text import MUTED, Style, Text
from sigdesk.signature import InputError, Scan

_THUMBNAIL = 58
_UNDER = Style(7.2, colour=MUTED, after=3)
_HASH = Style(7.2)


def items(title: str, pieces: Sequence[Piece], original: Callable[[Exhibit], bytes]) -> Story:
    rows: list[list[Cell]] = []
    for piece in pieces:
        exhibit, signature = piece.exhibit, piece.signature
        done = signature.steps if isinstance(signature, Scan) else ()
        dates = f"Signed: {exhibit.signed or 'date not stated'}. Added: {exhibit.added[:10]}."
        lines = [
            Text(exhibit.source, STRONG),
            Text(f"SHA-256 {exhibit.sha256}", _HASH),
            Text(f"{exhibit.capture}. {dates}", CELL),
            Text(f"Condition: {exhibit.condition or 'not stated.'}", CELL),
            Text(f"Preprocessing: {' '.join(done) or 'none.'}", CELL),
        ]
        rows.append([Text(piece.label, STRONG), _thumbnails(piece, original), lines])
    return [subheading(title, 110), table((), rows, (1, 4.2, 10.4))]


def _thumbnails(piece: Piece, original: Callable[[Exhibit], bytes]) -> Story:
    """The item as it was compared and, if cleaning changed it, the same place before that."""
    exhibit, signature = piece.exhibit, piece.signature
    if isinstance(signature, Scan) and signature.steps:
        crop = {step: exhibit.recipe.get(step) for step in ("page", "crop")}
        plan = Plan.of(crop | {"clean": False})
        before = plan.apply(formats.page_image(original(exhibit), exhibit.source, plan.page or 0))
        if not np.array_equal(before.pixels, signature.pixels):
            return [
                *(Picture(before.pixels, _THUMBNAIL), Text("Before cleaning", _UNDER)),
                *(Picture(signature.pixels, _THUMBNAIL), Text("As compared", _UNDER)),
            ]
    try:
        return [cropped(plate(signature), _THUMBNAIL, None)]
    except InputError:  # Its result says why it cannot be judged.
        return []
