"""A recipe: how a signature is taken from a page. It is stored beside the untouched original."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from numbers import Real
from typing import Any, Self

import cv2
import numpy as np

from sigdesk.formats.cleaning import cleaned
from sigdesk.formats.images import plainest
from sigdesk.formats.limits import MOST_SIDE, Unreadable
from sigdesk.formats.paper import Box, grey, paper_tone, window
from sigdesk.signature import Scan

type Recipe = Mapping[str, Any]


@dataclass(frozen=True)
class Plan:
    """A recipe that has been checked. Positions are in the page's upright pixels."""

    page: int | None = None
    crop: Box | None = None
    clean: bool = True
    threshold: int | None = None
    erase: tuple[tuple[int, ...], ...] = ()

    @classmethod
    def of(cls, recipe: Recipe) -> Self:
        if unknown := recipe.keys() - {field.name for field in fields(cls)}:
            steps = ", ".join(sorted(map(str, unknown)))
            raise Unreadable(f"a newer sigdesk prepared it ({steps}); update to use it")
        given = {step: how for step, how in recipe.items() if how is not None}
        try:
            for step in given.keys() & {"page", "threshold"}:
                (given[step],) = _whole([given[step]], 1)
            if "crop" in given:
                given["crop"] = _whole(given["crop"], 4)
            given["erase"] = tuple(_whole(dab, 3) for dab in given.get("erase", ()))
        except (TypeError, ValueError) as error:
            raise Unreadable("its page, crop, threshold or eraser is not valid") from error
        return cls(**given)

    def apply(self, page: Scan) -> Scan:
        """Crop, clean, erase and threshold, in that order, each noted in `steps`."""
        rows, columns = page.pixels.shape[:2]
        x0, y0, x1, y1 = np.clip(
            self.crop or (0, 0, columns, rows), 0, (columns, rows) * 2
        ).tolist()
        if x1 <= x0 or y1 <= y0:
            raise Unreadable("the crop lies outside the picture")
        steps = list(page.steps)
        if self.crop:
            place = "the picture" if self.page is None else f"page {self.page + 1}"
            steps.append(f"Cropped {place} to x {x0}–{x1}, y {y0}–{y1}.")
        pixels = page.pixels[y0:y1, x0:x1]
        # A picture that sigdesk saved with its steps has had all the cleaning that it is due.
        if self.clean and not page.steps:
            down, across = around = window((x0, y0, x1, y1), (x1 - x0) // 6)
            box = x0 - across.start, y0 - down.start, x1 - across.start, y1 - down.start
            pixels, changes = cleaned(page.pixels[around], page.dpi, box)
            steps += changes
        if self.erase:
            paper, pixels = paper_tone(pixels).tolist(), pixels.copy()
            for x, y, radius in self.erase:
                cv2.circle(pixels, (x - x0, y - y0), abs(radius), paper, cv2.FILLED)
            dabs = "1 dab" if len(self.erase) == 1 else f"{len(self.erase)} dabs"
            steps.append(f"Erased by hand, in {dabs}.")
        if self.threshold is not None:
            pixels = pixels.copy()
            pixels[grey(pixels) > self.threshold] = 255
            steps.append(f"Made everything lighter than grey {self.threshold} white.")
        if len(steps) == len(page.steps):
            return page
        # A copy, as a view would keep the whole page in memory.
        return replace(page, pixels=plainest(pixels).copy(), steps=tuple(steps))


def _whole(values: Any, count: int) -> tuple[int, ...]:
    numbers = [value for value in values if isinstance(value, Real)]
    if not len(numbers) == len(values) == count:
        raise ValueError(values)
    return tuple(round(float(np.clip(float(each), -MOST_SIDE, MOST_SIDE))) for each in numbers)
