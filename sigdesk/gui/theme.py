"""Colours for light and dark, and icons in those colours.

Painting code asks `colours()` each time it paints. Code that keeps a colour, as a plot does, sets
it again on `events.changed`. No meaning rests on colour alone: each also has a word or a shape.
"""

from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cache, partial
from pathlib import Path
from string import Template
from typing import cast

from PySide6.QtCore import QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from sigdesk.models import RESOURCES

ICONS = RESOURCES / "icons"
# Signatures are evidence, so they lie on white paper in both themes.
PAPER = "#ffffff"
INK = "#16245c"
PAPER_GUIDE = "#aab2c0"
PAPER_TEXT = "#667085"
# Okabe and Ito's palette for colour-blind readers, without its yellow and black.
SERIES = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")


class Mode(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


@dataclass(frozen=True)
class Colours:
    """`genuine` and `forged` mark data. `accept`, `refer` and `reject` mark decisions."""

    window: str
    surface: str
    hover: str
    border: str
    text: str
    muted: str
    disabled: str
    accent: str
    on_accent: str
    selected: str
    genuine: str
    forged: str
    accept: str
    refer: str
    reject: str


LIGHT = Colours(
    window="#f3f5f8",
    surface="#ffffff",
    hover="#e9edf3",
    border="#d8dde6",
    text="#1a2233",
    muted="#5a6578",
    disabled="#a3abb9",
    accent="#2856c9",
    on_accent="#ffffff",
    selected="#e2eafc",
    genuine="#0072b2",
    forged="#d55e00",
    accept="#00735f",
    refer="#8a6100",
    reject="#b83a0a",
)
DARK = Colours(
    window="#14171d",
    surface="#1d222b",
    hover="#2a303c",
    border="#333b49",
    text="#e7eaf0",
    muted="#9ca6b7",
    disabled="#5d6778",
    accent="#82a7ff",
    on_accent="#0e1630",
    selected="#26344f",
    genuine="#56b4e9",
    forged="#f0913d",
    accept="#4fd1b0",
    refer="#f0cd5a",
    reject="#ff8f66",
)


class _Events(QObject):
    changed = Signal()


events = _Events()
_current = LIGHT


def colours() -> Colours:
    return _current


def tint(colour: str, opacity: float) -> QColor:
    shade = QColor(colour)
    shade.setAlphaF(opacity)
    return shade


def apply(mode: Mode) -> None:
    global _current
    app = cast(QApplication, QApplication.instance())
    system_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    c = _current = DARK if mode == Mode.DARK or (mode == Mode.SYSTEM and system_dark) else LIGHT
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.surface), QColor(c.window))
    for colour, roles in (
        (c.surface, (role.Base, role.ToolTipBase)),
        (c.window, (role.AlternateBase,)),
        (c.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (c.muted, (role.PlaceholderText,)),
        (c.accent, (role.Highlight, role.Accent, role.Link)),
        (c.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(c.disabled))
    app.setPalette(palette)
    washes = {
        f"{tone}_wash": tint(getattr(c, tone), 0.11).name(QColor.NameFormat.HexArgb)
        for tone in ("accept", "refer", "reject", "accent")
    }
    base = app.font().pointSizeF()
    sizes = {"small": base * 0.9, "heading": base * 1.12, "title": base * 1.65}
    sheet = Template(Path(__file__).with_name("theme.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(
        sheet.substitute(
            asdict(c) | washes | {name: f"{size:.1f}pt" for name, size in sizes.items()},
            ticked=LIGHT.accent,
            icons=ICONS.as_posix(),
        )
    )
    events.changed.emit()


def icon(name: str, tone: str = "text", *, spaced: bool = False) -> QIcon:
    """resources/icons/`name`.svg in one of the current `Colours`, named by `tone`."""
    coloured = partial(glyph, name, spaced=spaced)
    result = QIcon(coloured(getattr(_current, tone)))
    result.addPixmap(coloured(_current.disabled), QIcon.Mode.Disabled)
    result.addPixmap(coloured(_current.accent), QIcon.Mode.Normal, QIcon.State.On)
    return result


@cache
def glyph(name: str, colour: str, size: int = 72, *, spaced: bool = False) -> QPixmap:
    """`spaced` sets it off from a text that follows, which Qt would otherwise have touch it."""
    source = (ICONS / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    right, above = (size // 6, size // 9) if spaced else (0, 0)
    pixmap = QPixmap(QSize(size + right, size + above))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(source).render(painter, QRectF(0, above, size, size))
    return pixmap
