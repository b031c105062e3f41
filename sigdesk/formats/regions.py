"""The signatures in a picture or a PDF: proposing them, and taking the one that is meant."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from sigdesk.formats.document import Document
from sigdesk.formats.layout import Proposal, is_page, proposals
from sigdesk.formats.limits import MOST_REGIONS, Unreadable, refusing
from sigdesk.formats.paper import FAINTEST_INK, Box, bounds, grey, paper_tone
from sigdesk.formats.recipe import Plan, Recipe
from sigdesk.progress import Progress, silent, steps
from sigdesk.signature import InputError, Scan

# A proposal with this score counts as a signature when nobody is there to choose.
LIKELY = 0.35
_DOT = 16  # pixels across


class NeedsChoice(InputError):
    """A page has several signatures or none, so someone must pick one or draw a box."""


@dataclass(frozen=True, eq=False)
class Region:
    """A place that may hold a signature, and that signature, cleaned.

    `page` counts from 0 and `box` is in its upright pixels. `score`, from 0 to 1, ranks the
    regions and is no probability.
    """

    page: int
    box: Box
    score: float
    signature: Scan

    @property
    def recipe(self) -> Recipe:
        """With this, `decode` gives `signature` again from the original."""
        return {"page": self.page, "crop": list(self.box)}


def find_in(data: bytes, name: str, progress: Progress = silent) -> list[Region]:
    """The signatures on every page, most likely first. A lone signature is its own region."""
    with Document(data, name) as document:
        return _best(region for region, _ in _search(document, range(len(document)), progress))


def specimens(data: bytes, name: str, progress: Progress = silent) -> list[Region]:
    """All the signatures on a sheet of one person's specimens, in reading order."""
    with Document(data, name) as document:
        found = _search(document, range(len(document)), progress)
        regions = _best(replace(region, score=look) for region, look in found if look >= LIKELY)
    if not regions:
        raise NeedsChoice(name, "no signature was found on the sheet")
    sizes = np.array([np.subtract(each.box[2:], each.box[:2]) for each in regions])
    usual = np.median(sizes, axis=0)
    # One person's signatures are of a size, unlike a date or a note beside them.
    alike = np.abs(np.log(sizes.prod(axis=1) / np.median(sizes.prod(axis=1)))) < np.log(3)
    regions = [each for each, kept in zip(regions, alike, strict=True) if kept] or regions
    return _in_reading_order(regions, usual[1])


def signature_in(document: Document, plan: Plan) -> tuple[Scan, Recipe]:
    """The plan's crop, a picture that is one signature, or the only one found and its place."""
    with refusing(document.name):
        if plan.crop or len(document) == 1 or plan.page is not None:
            page = document.page(plan.page or 0)
            if plan.crop or page.steps or not is_page(page):
                return _inked(page, plan.apply(page)), {}
            del page
        pages = range(len(document)) if plan.page is None else [plan.page]
        found = _best(each for each, _ in _search(document, pages, silent) if each.score >= LIKELY)
        if len(found) != 1:
            raise NeedsChoice(document.name, _dilemma(len(found)))
        only = found[0]
        if plan.clean and not plan.erase and plan.threshold is None:
            return only.signature, only.recipe
        placed = replace(plan, page=only.page, crop=only.box)
        return placed.apply(document.page(only.page)), only.recipe


def _search(
    document: Document, pages: range | list[int], progress: Progress
) -> Iterator[tuple[Region, float]]:
    """Each region with its look. Only one page is in memory at a time."""
    for number in steps(pages, progress, "Looking for signatures"):
        if document.may_hold_ink(number):
            yield from _on_page(document.page(number), number)


def _on_page(page: Scan, number: int) -> Iterator[tuple[Region, float]]:
    found = proposals(page)
    if found and not is_page(page):
        rows, columns = page.pixels.shape[:2]
        boxes = np.array([each.box for each in found])
        x0, y0 = boxes[:, :2].min(axis=0).tolist()
        x1, y1 = boxes[:, 2:].max(axis=0).tolist()
        fills = (x1 - x0) * (y1 - y0) > 0.1 * rows * columns
        look = max(found[0].look, LIKELY)
        found = [Proposal((0, 0, columns, rows) if fills else (x0, y0, x1, y1), look, look)]
    for each in found:
        signature = Plan(number, each.box).apply(page)
        yield Region(number, each.box, round(each.score, 4), signature), each.look


def _best(regions: Iterable[Region]) -> list[Region]:
    return heapq.nlargest(MOST_REGIONS, regions, key=lambda region: region.score)


def _in_reading_order(regions: list[Region], height: float) -> list[Region]:
    rows: list[list[Region]] = []
    for region in sorted(regions, key=lambda each: (each.page, _middle(each))):
        first = rows[-1][0] if rows else None
        if first and first.page == region.page and _middle(region) - _middle(first) < 0.7 * height:
            rows[-1].append(region)
        else:
            rows.append([region])
    return [region for row in rows for region in sorted(row, key=lambda each: each.box[0])]


def _middle(region: Region) -> float:
    return (region.box[1] + region.box[3]) / 2


def _inked(page: Scan, scan: Scan) -> Scan:
    tones = grey(scan.pixels)
    x0, y0, x1, y1 = bounds(tones <= int(paper_tone(tones)[0]) - FAINTEST_INK)
    if x1 == 0 and scan is not page:
        raise Unreadable("no handwriting was found, only blank paper, print or lines")
    if x1 == 0:
        raise Unreadable("the image is blank: no ink darker than the paper was found")
    if max(x1 - x0, y1 - y0) < _DOT:
        raise Unreadable("only a dot was found, not a signature")
    return scan


def _dilemma(count: int) -> str:
    if not count:
        return "this is a whole page, and no signature was found on it; crop the signature"
    return (
        f"this is a whole page with several signatures or other handwriting ({count} places); "
        "choose one in the app or with `sigdesk find`, or enrol them all with --sheet"
    )
