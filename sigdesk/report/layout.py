"""The report's page, headings and tables."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from reportlab import rl_config
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, CondPageBreak, Flowable, Frame, PageTemplate, Table

from sigdesk.progress import Progress
from sigdesk.report import shaping
from sigdesk.report.fonts import REGULAR
from sigdesk.report.text import MUTED, RULE, WASH, Style, Text, shortened, write

# Pictures as text would be a quarter larger, and take most of the time.
rl_config.useA85 = 0

MARGIN = 20 * mm
WIDTH = A4[0] - 2 * MARGIN
TONES = {"accept": "#00735f", "refer": "#8a6100", "reject": "#b83a0a"}

TITLE = Style(20, bold=True, after=10)
CELL = Style(8.8)
STRONG = replace(CELL, bold=True)
FIGURE = replace(CELL, align=1)
QUIET = replace(CELL, colour=MUTED)
CAPTION = Style(8.2, colour=MUTED, before=3, after=6)
_MARGINAL = Style(8, colour=MUTED)

type Cell = str | Flowable | list[Flowable]
type Story = list[Flowable]


class Heading(Text):
    """It is also an entry in the PDF's outline."""

    def __init__(self, text: str, level: int = 0, *, room: float) -> None:
        style = (
            Style(11.5, True, before=12, after=5)
            if level
            else Style(13.5, True, before=18, after=6)
        )
        super().__init__(text, style, room=room)
        self._entry = shaping.printable(text), level

    def draw(self) -> None:
        super().draw()
        self.canv.bookmarkHorizontal(key := str(id(self)), 0, self.height + 12)
        self.canv.addOutlineEntry(self._entry[0], key, self._entry[1])


def subheading(text: str, room: float = 100) -> Text:
    return Text(text, Style(9.5, bold=True, before=9, after=3), room=room)


def bullets(items: Sequence[str]) -> Story:
    rows = [[Text("•", Style()), Text(item, Style())] for item in items]
    return [grid(rows, [12, WIDTH - 12], ("BOTTOMPADDING", (0, 0), (-1, -1), 3))] if rows else []


def grid(
    rows: Sequence[Sequence[Cell]], widths: Sequence[float], *styles: Any, **how: Any
) -> Table:
    """Cells in rows and columns, with no rules and no padding."""
    cells = [[Text(cell, CELL) if isinstance(cell, str) else cell for cell in row] for row in rows]
    bare = [(f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    basics = [("VALIGN", (0, 0), (-1, -1), "TOP"), ("FONTNAME", (0, 0), (-1, -1), REGULAR), *bare]
    return Table(cells, list(widths), style=[*basics, *styles], spaceAfter=4, splitInRow=1, **how)


def table(
    header: Sequence[str],
    rows: Sequence[Sequence[Cell]],
    shares: Sequence[float],
    *styles: Any,
    aligned: Sequence[float] = (),
) -> Table:
    """A ruled table of the page's width. `aligned` has the first columns' Style.align."""
    aligns = [*aligned, *[0] * (len(shares) - len(aligned))]

    def set_in(row: Sequence[Cell], style: Style) -> list[Cell]:
        return [
            Text(cell, replace(style, align=align)) if isinstance(cell, str) else cell
            for cell, align in zip(row, aligns, strict=True)
        ]

    head = [set_in(header, replace(QUIET, size=8.2))] if header else []
    return grid(
        head + [set_in(row, CELL) for row in rows],
        [WIDTH * share / sum(shares) for share in shares],
        *((f"{side}PADDING", (0, 0), (-1, -1), 2.5) for side in ("TOP", "BOTTOM")),
        *((f"{side}PADDING", (0, 0), (-1, -1), 4) for side in ("LEFT", "RIGHT")),
        ("LINEBELOW", (0, 0), (-1, -1), 0.4, RULE),
        *([("BACKGROUND", (0, 0), (-1, 0), WASH)] if header else []),
        *styles,
        repeatRows=len(head),
    )


def facts(pairs: Sequence[tuple[str, Cell]]) -> Table:
    return table((), [[Text(name, QUIET), value] for name, value in pairs], (1, 3.4))


def build(path: Path, story: Story, title: str, author: str, progress: Progress) -> None:
    """Every page has the title above it, and its number of the whole below."""

    class Numbered(Canvas):
        def showPage(self) -> None:
            progress(0, 0, f"Writing page {self.getPageNumber()}")
            heading = shortened(title, _MARGINAL, WIDTH - 10)
            write(self, MARGIN, A4[1] - 13 * mm, heading, _MARGINAL)
            self.doForm(f"folio{self.getPageNumber()}")
            super().showPage()

        def save(self) -> None:
            # The pages refer to these, which can be written only now that the count is known.
            pages = self.getPageNumber() - 1
            for page in range(1, pages + 1):
                self.beginForm(f"folio{page}")
                write(self, A4[0] - MARGIN, 11 * mm, f"page {page} of {pages}", _MARGINAL, 1)
                self.endForm()
            super().save()

    frame = Frame(MARGIN, MARGIN, WIDTH, A4[1] - 2 * MARGIN, 0, 0, 0, 0)
    document = BaseDocTemplate(
        str(path),
        pagesize=A4,
        pageTemplates=[PageTemplate(frames=[frame])],
        title=shaping.printable(title),
        author=shaping.printable(author),
        subject="",
        creator="sigdesk",
        lang="en",
        initialFontName=REGULAR,
    )
    # reportlab's keepWithNext would take a long table whole to the next page.
    spaced = [
        each
        for part in story
        for each in ([CondPageBreak(part.room), part] if isinstance(part, Text) else [part])
    ]
    document.build(spaced, canvasmaker=Numbered)
