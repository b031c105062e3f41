"""A paragraph. It takes the place of reportlab's, so that no text is ever read as markup."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from reportlab.platypus import Flowable

from sigdesk.report import shaping
from sigdesk.report.fonts import BOLD, REGULAR

INK, MUTED, RULE, WASH = "#1a2233", "#566175", "#cfd5df", "#f3f5f8"


@dataclass(frozen=True)
class Style:
    """`align` is 0 for left, 0.5 for the middle and 1 for right."""

    size: float = 9.5
    bold: bool = False
    colour: str = INK
    align: float = 0
    before: float = 0
    after: float = 0

    @property
    def font(self) -> str:
        return BOLD if self.bold else REGULAR

    @property
    def leading(self) -> float:
        return 1.38 * self.size


BODY = Style(after=5)

type Line = tuple[str, bool]  # the text, and whether its paragraph reads leftward


class Text(Flowable):
    def __init__(self, text: str, style: Style = BODY, *, room: float = 0) -> None:
        """A heading asks for `room` below it, or goes to the next page."""
        super().__init__()
        self.style, self.room = style, room
        self.spaceBefore, self.spaceAfter = style.before, style.after
        self._paragraphs = shaping.printable(text).split("\n")
        self._lines: Sequence[Line] = ()
        self.width = -1.0

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        if width != self.width and self._paragraphs:
            self._lines = [
                (line, leftward)
                for paragraph in self._paragraphs
                for leftward in [shaping.reads_leftward(paragraph)]
                for line in _broken(paragraph, self.style, width)
            ]
        self.width, self.height = width, len(self._lines) * self.style.leading
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Text]:
        self.wrap(width, height)
        fit = min(int(height / self.style.leading), len(self._lines) - 2)
        if fit < 2:
            return []
        parts = [Text("", self.style), Text("", self.style)]
        for part, lines in zip(parts, (self._lines[:fit], self._lines[fit:]), strict=True):
            part._paragraphs, part._lines = [], lines
        return parts

    def draw(self) -> None:
        style = self.style
        for index, (line, leftward) in enumerate(self._lines):
            # A name stays beside its label, but running leftward text is set flush right.
            align = 1 if leftward and len(self._lines) > 1 else style.align
            baseline = self.height - index * style.leading - style.size
            write(self.canv, align * self.width, baseline, line, style, align, leftward)


def write(
    canvas: Any,
    x: float,
    y: float,
    line: str,
    style: Style,
    align: float = 0,
    leftward: bool = False,
) -> None:
    """One `printable` line, with its left end, middle or right end at `x`."""
    canvas.setFillColor(style.colour)
    start = x - (align and align * shaping.width(line, style.font, style.size))
    shaping.draw(canvas, start, y, line, style.font, style.size, leftward)


def shortened(text: str, style: Style, width: float) -> str:
    """As much of the text as fits on one line."""
    first, *rest = _broken(" ".join(shaping.printable(text).split()), style, width)
    return f"{first}…" if rest else first


def _broken(paragraph: str, style: Style, room: float) -> Iterator[str]:
    """Lines that end at spaces, or anywhere within a word that is longer than a line."""

    def measured(text: str) -> float:
        return shaping.width(text, style.font, style.size)

    line, used = "", 0.0
    for word in paragraph.split(" "):
        gap = " " if line else ""
        for part in shaping.clusters(word) if measured(word) > room else [word]:
            if line and used + measured(gap) + measured(part) > room:
                yield line
                line, used, gap = "", 0.0, ""
            line, used, gap = line + gap + part, used + measured(gap) + measured(part), ""
    yield line
